//! A weight for each line, scaled until the open squares look like a solution in fractions of queens.
//!
//! A square's **share** is the product of its four weights. The shares guide the search, and any weights at all
//! give a bound that can prove a board impossible: docs/solving.md has the proof. Only operations that IEEE 754
//! defines exactly are used, so every machine makes the same choices.

use super::cover::{Open, keep};

/// Weights stay within this factor of 1, so that no share overflows or loses precision.
const RANGE: f32 = (1 << 30) as f32;
/// More than the rounding of one queen's part in the bound.
const MARGIN: f32 = 1.0 + 1.0 / (1 << 18) as f32;

pub(super) struct Weights {
    pub of_line: Vec<f32>,
    starts: [usize; 5],
    scratch: Vec<f32>,
}

impl Weights {
    pub fn new(starts: [usize; 5]) -> Self {
        Weights { of_line: vec![1.0; starts[4]], starts, scratch: vec![0.0; starts[4]] }
    }

    #[inline(always)]
    pub fn share(&self, square: Open) -> f32 {
        share(&self.of_line, square)
    }

    /// Moves each row and column towards holding one queen, and each diagonal towards holding at most one.
    pub fn scale(&mut self, squares: &[Open]) {
        self.scale_direction::<2>(squares);
        self.scale_direction::<0>(squares);
        self.scale_direction::<3>(squares);
        self.scale_direction::<1>(squares);
    }

    fn scale_direction<const DIRECTION: usize>(&mut self, squares: &[Open]) {
        let lines = self.starts[DIRECTION]..self.starts[DIRECTION + 1];
        let (weights, held) = (&mut self.of_line[..], &mut self.scratch[..self.starts[4]]);
        held[lines.clone()].fill(0.0);
        for &square in squares {
            held[square.lines()[DIRECTION]] += share(weights, square);
        }
        let most = if DIRECTION < 2 { RANGE } else { 1.0 };
        for (weight, &held) in weights[lines.clone()].iter_mut().zip(&held[lines]) {
            let factor = 1.0 / held.max(1.0 / RANGE);
            // Overshooting settles in fewer rounds.
            let scaled = (*weight * factor * factor.sqrt().min(2.0)).clamp(1.0 / RANGE, most);
            *weight = if held > 0.0 { scaled } else { 1.0 };
        }
    }

    /// The bound, which is below 1 only if there is no solution. Also moves to the front of `squares` those that
    /// the bound leaves possible, and counts them. It must follow [`scale`](Self::scale) on the same squares.
    pub fn prune(&mut self, squares: &mut [Open]) -> (Slack, usize) {
        let (weights, largest) = (&self.of_line, &mut self.scratch[..self.starts[1]]);
        largest.fill(0.0);
        for &square in squares.iter() {
            let largest = &mut largest[square.lines()[0]];
            *largest = largest.max(share(weights, square));
        }
        let rows = Slack::product(largest.iter().map(|&share| if share > 0.0 { share * MARGIN } else { 1.0 }));
        let slack = rows.over(Slack::product(weights.iter().copied()));
        let room = slack.value();
        let possible = |square: Open| f64::from(share(weights, square)) * room >= largest[square.lines()[0]].into();
        (slack, keep(squares, possible))
    }
}

#[inline(always)]
fn share(weights: &[f32], square: Open) -> f32 {
    let [row, column, rising, falling] = square.lines().map(|line| weights[line]);
    (row * column) * (rising * falling)
}

/// A positive number with a far wider range than a float: `fraction`, from 1 to 2, times 2 to the `exponent`.
#[derive(Clone, Copy)]
pub(super) struct Slack {
    fraction: f64,
    exponent: i64,
}

impl Slack {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    const BIAS: i64 = f64::MAX_EXP as i64 - 1;

    fn new(value: f64, exponent: i64) -> Self {
        let bits = value.to_bits();
        Slack {
            fraction: f64::from_bits(bits & ((1 << Self::FRACTION_BITS) - 1) | 1f64.to_bits()),
            exponent: exponent + (bits >> Self::FRACTION_BITS) as i64 - Self::BIAS,
        }
    }

    fn product(factors: impl Iterator<Item = f32>) -> Self {
        factors
            .fold(Slack::new(1.0, 0), |so_far, factor| Slack::new(so_far.fraction * f64::from(factor), so_far.exponent))
    }

    fn over(self, divisor: Slack) -> Self {
        Slack::new(self.fraction / divisor.fraction, self.exponent - divisor.exponent)
    }

    /// The number itself, unless it is so far from 1 that no ratio of shares could tell the difference.
    fn value(self) -> f64 {
        self.fraction * f64::from_bits(((self.exponent.clamp(-500, 500) + Self::BIAS) as u64) << Self::FRACTION_BITS)
    }

    /// Roughly the logarithm to base 2. It is negative exactly when the number is below 1.
    pub fn bits(self) -> f64 {
        self.exponent as f64 + (self.fraction - 1.0)
    }
}
