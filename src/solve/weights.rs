//! A weight for each line, scaled until the open squares look like a solution in fractions of queens.
//!
//! A square's **share** is the product of its four weights. The shares guide the search, and any weights at all
//! give a bound that can prove a board impossible: docs/solving.md has the proof. Only operations that IEEE 754
//! defines exactly are used, so every machine makes the same choices.

use super::cover::{Open, keep};
use crate::{Error, memory};

/// Weights stay within this factor of 1, so that no share overflows or loses precision.
const RANGE: f64 = 1e60;
/// More than all the rounding in the bound.
const MARGIN: f64 = 1.0 + 1e-8;

pub(super) struct Weights {
    pub of_line: Vec<f64>,
    starts: [usize; 5],
    /// The factor by which each weight has lately changed.
    drift: Vec<f64>,
    scratch: Vec<f64>,
}

impl Weights {
    pub fn new(starts: [usize; 5]) -> Result<Self, Error> {
        let ones = || memory::collect(std::iter::repeat_n(1.0, starts[4]));
        Ok(Weights { of_line: ones()?, starts, drift: ones()?, scratch: ones()? })
    }

    #[inline(always)]
    pub fn share(&self, square: Open) -> f64 {
        share(&self.of_line, square)
    }

    /// Moves each row or column towards holding one queen, or each diagonal towards holding less.
    fn scale<const DIRECTION: usize>(&mut self, squares: &[Open]) {
        let lines = self.starts[DIRECTION]..self.starts[DIRECTION + 1];
        let (weights, held) = (&mut self.of_line[..], &mut self.scratch[..self.starts[4]]);
        held[lines.clone()].fill(0.0);
        for &square in squares {
            held[square.lines()[DIRECTION]] += share(weights, square);
        }
        let most = if DIRECTION < 2 { RANGE } else { 1.0 };
        for (weight, &held) in weights[lines.clone()].iter_mut().zip(&held[lines]) {
            // A diagonal's own weight stands for the chance that it stays empty.
            let total = if DIRECTION < 2 { held } else { held + *weight };
            let factor = 1.0 / total.max(1.0 / RANGE);
            // Overshooting settles in fewer scalings.
            let scaled = (*weight * factor * factor.sqrt().min(2.0)).clamp(1.0 / RANGE, most);
            *weight = if held > 0.0 { scaled } else { 1.0 };
        }
    }

    /// Scales `times` times, then moves to the front of `squares` those that the bound leaves possible, and counts them.
    pub fn prune(&mut self, squares: &mut [Open], times: u64) -> usize {
        self.drift.copy_from_slice(&self.of_line);
        for _ in 0..times {
            self.scale::<2>(squares);
            self.scale::<0>(squares);
            self.scale::<3>(squares);
            self.scale::<1>(squares);
        }
        // On an impossible board the weights drift for ever, and their drift is a proof long before they are.
        for (line, (drift, weight)) in self.drift.iter_mut().zip(&self.of_line).enumerate() {
            *drift = (weight / *drift).clamp(1.0 / RANGE, if line < self.starts[2] { RANGE } else { 1.0 });
        }
        let largest = &mut self.scratch[..self.starts[2]];
        let possible = bound(&self.of_line, squares, largest);
        bound(&self.drift, &mut squares[..possible], largest)
    }
}

/// Keeps the squares that `weights` leave possible. `largest` is room for each row's and column's largest share.
fn bound(weights: &[f64], squares: &mut [Open], largest: &mut [f64]) -> usize {
    largest.fill(0.0);
    for &square in squares.iter() {
        let share = share(weights, square);
        square.row_and_column().into_iter().for_each(|line| largest[line] = largest[line].max(share));
    }
    // Rows and columns with no square are filled, and take no part.
    let (rows, (exact, diagonals)) = (&largest[..largest.len() / 2], weights.split_at(largest.len()));
    let most = Product::of(rows.iter().map(|&share| if share > 0.0 { share * MARGIN } else { 1.0 }));
    let unfilled = exact.iter().zip(&*largest).map(|(&weight, &share)| if share > 0.0 { weight } else { 1.0 });
    let slack = most.over(Product::of(unfilled.chain(diagonals.iter().copied())));
    keep(squares, |square| share(weights, square) * slack >= largest[square.lines()[0]])
}

#[inline(always)]
fn share(weights: &[f64], square: Open) -> f64 {
    let [row, column, rising, falling] = square.lines().map(|line| weights[line]);
    (row * column) * (rising * falling)
}

/// A positive number with a far wider range than a float: `fraction`, from 1 to 2, times 2 to the `exponent`.
#[derive(Clone, Copy)]
struct Product {
    fraction: f64,
    exponent: i64,
}

impl Product {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    const BIAS: i64 = f64::MAX_EXP as i64 - 1;

    fn new(value: f64, exponent: i64) -> Self {
        let bits = value.to_bits();
        Product {
            fraction: f64::from_bits(bits & ((1 << Self::FRACTION_BITS) - 1) | 1f64.to_bits()),
            exponent: exponent + (bits >> Self::FRACTION_BITS) as i64 - Self::BIAS,
        }
    }

    fn of(factors: impl Iterator<Item = f64>) -> Self {
        factors.fold(Product::new(1.0, 0), |so_far, factor| Product::new(so_far.fraction * factor, so_far.exponent))
    }

    /// The quotient. One that is too far from 1 for a float is rounded up.
    fn over(self, divisor: Product) -> f64 {
        // The largest exponent stands for infinity.
        let exponent = (self.exponent - divisor.exponent + Self::BIAS).clamp(2, 2 * Self::BIAS + 1);
        self.fraction / divisor.fraction * f64::from_bits((exponent as u64) << Self::FRACTION_BITS)
    }
}
