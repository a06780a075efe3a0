//! A weight for each line, scaled until the open squares look like a solution in fractions of queens.
//!
//! A square's **share** is the product of its four weights. The shares guide the search, and the logarithms of the
//! weights are prices for the [bound](super::bound). Only operations that IEEE 754 defines exactly are used, so every
//! machine makes the same choices.

use super::bound::{self, price};
use super::cover::{COLUMN, FALLING, Open, RISING, ROW};
use crate::Error;
use crate::host::memory;

/// Weights stay within this factor of 1, so that no share overflows or loses precision.
pub(super) const RANGE: f64 = 1e60;

pub(super) struct Weights {
    pub of_line: Vec<f64>,
    starts: [usize; 5],
    before: Vec<f64>,
    held: Vec<f64>,
    prices: Vec<i64>,
    dearest: Vec<i64>,
}

impl Weights {
    pub fn new(starts: [usize; 5]) -> Result<Self, Error> {
        let ones = || memory::collect(std::iter::repeat_n(1.0, starts[4]));
        let (prices, dearest) = (memory::zeros(starts[4])?, memory::zeros(starts[COLUMN])?);
        Ok(Weights { of_line: ones()?, starts, before: ones()?, held: ones()?, prices, dearest })
    }

    #[inline(always)]
    pub fn share(&self, square: Open) -> f64 {
        share(&self.of_line, square)
    }

    /// Moves each required line towards holding one queen, and each other line towards holding less.
    fn scale<const DIRECTION: usize>(&mut self, squares: &[Open], required: &[bool]) {
        let lines = self.starts[DIRECTION]..self.starts[DIRECTION + 1];
        let (weights, held) = (&mut self.of_line[..], &mut self.held[..self.starts[4]]);
        held[lines.clone()].fill(0.0);
        for &square in squares {
            held[square.lines()[DIRECTION]] += share(weights, square);
        }
        let facts = held[lines.clone()].iter().zip(&required[lines.clone()]);
        for (weight, (&held, &required)) in weights[lines].iter_mut().zip(facts) {
            // The weight of a line that may stay empty stands for the chance that it does.
            let (total, most) = if required { (held, RANGE) } else { (held + *weight, 1.0) };
            let factor = 1.0 / total.max(1.0 / RANGE);
            // Overshooting settles in fewer scalings.
            let scaled = (*weight * factor * factor.sqrt().min(2.0)).max(1.0 / RANGE).min(most);
            *weight = if held > 0.0 { scaled } else { 1.0 };
        }
    }

    /// Scales `times` times, then moves to the front of `squares` those that the bound leaves possible, and counts them.
    pub fn prune(&mut self, squares: &mut [Open], required: &[bool], times: u64) -> usize {
        self.before.copy_from_slice(&self.of_line);
        for _ in 0..times {
            self.scale::<RISING>(squares, required);
            self.scale::<ROW>(squares, required);
            self.scale::<FALLING>(squares, required);
            self.scale::<COLUMN>(squares, required);
        }
        self.prices.iter_mut().zip(&self.of_line).for_each(|(slot, &weight)| *slot = price(weight));
        let possible = bound::prune(&mut self.prices, squares, required, &mut self.dearest);
        // On an impossible board the weights drift for ever, and their drift is a proof long before they are.
        for (line, slot) in self.prices.iter_mut().enumerate() {
            let drift = if self.held[line] > 0.0 { price(self.of_line[line] / self.before[line]) } else { 0 };
            *slot = if required[line] { drift } else { drift.min(0) };
        }
        bound::prune(&mut self.prices, &mut squares[..possible], required, &mut self.dearest)
    }
}

#[inline(always)]
pub(super) fn share(weights: &[f64], square: Open) -> f64 {
    let [row, column, rising, falling] = square.lines().map(|line| weights[line]);
    (row * column) * (rising * falling)
}
