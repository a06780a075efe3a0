//! Newton's method for the weights that scaling approaches. On a tight board it needs a few steps, where scaling needs
//! thousands, and if there are no such weights its step is a proof.
//!
//! It lowers a convex function: the sum of all shares, less each line's demand times the logarithm of its weight.
//! The arithmetic is written out, since a library's kernels round differently from one CPU to the next.

use crate::Backend;
use crate::engine::simd::Kernel;
use crate::engine::simd::bits::Simd;
use crate::engine::solver::cover::Open;
use crate::engine::solver::weights::{RANGE, share};

/// It keeps the equations solvable, though some follow from the others.
const RIDGE: f64 = 1e-8;
/// The most that the logarithm of a weight moves at once.
const MAX_MOVE: f64 = 30.0;

/// Lines whose items must have shares that add up to their demands.
pub(super) struct System {
    /// Each lies on up to one line of each direction. In place of any other it has the last, whose weight stays 1.
    pub items: Vec<Open>,
    pub demands: Vec<f64>,
    pub weights: Vec<f64>,
}

pub(super) struct Step {
    /// How the logarithm of each weight should change.
    pub moves: Vec<f64>,
    /// Twice what the function is expected to fall by.
    pub gain: f64,
}

impl System {
    /// Meets the demands of each direction in turn, which cures the errors that are too large for Newton's method.
    pub fn scale(&mut self) {
        let mut held = vec![0.0; self.weights.len()];
        for direction in [2, 0, 3, 1] {
            held.fill(0.0);
            self.items.iter().for_each(|&item| held[item.lines()[direction]] += share(&self.weights, item));
            for ((weight, &held), demand) in self.weights.iter_mut().zip(&held).zip(&self.demands) {
                if held > 0.0 {
                    *weight = (*weight * demand / held).clamp(1.0 / RANGE, RANGE);
                }
            }
        }
    }

    pub fn step(&self, backend: Backend) -> Step {
        let size = self.demands.len();
        let (mut matrix, mut lack) = (vec![0.0; (size + 1) * (size + 1)], self.demands.clone());
        lack.push(0.0);
        for &item in &self.items {
            let share = share(&self.weights, item);
            for a in item.lines() {
                lack[a] -= share;
                item.lines().into_iter().for_each(|b| matrix[a * (size + 1) + b] += share);
            }
        }
        lack.pop();
        let moves = backend.run(Solve { matrix, values: lack.clone() });
        Step { gain: moves.iter().zip(&lack).map(|(a, b)| a * b).sum(), moves }
    }

    /// Goes along `step` about as far as the function falls.
    pub fn advance(&mut self, step: &Step) {
        let largest = step.moves.iter().fold(0.0, |largest, change| change.abs().max(largest));
        let slope: f64 = step.moves.iter().zip(&self.demands).map(|(a, b)| a * b).sum();
        let value = |(length, factors): &(f64, Vec<f64>)| {
            let shares = self.items.iter().map(|&item| share(&self.weights, item) * share(factors, item));
            shares.sum::<f64>() - length * slope
        };
        let length = (MAX_MOVE / largest).min(1.0);
        let mut best = (length, step.moves.iter().map(|change| libm::exp(length * change)).chain([1.0]).collect());
        let mut lowest = value(&best);
        for (stretch, change) in [(0.5, f64::sqrt as fn(f64) -> f64), (2.0, |factor| factor * factor)] {
            for _ in 0..30 {
                let next = (best.0 * stretch, best.1.iter().copied().map(change).collect());
                match value(&next) {
                    lower if lower < lowest && next.0 * largest <= MAX_MOVE => (best, lowest) = (next, lower),
                    _ => break,
                }
            }
        }
        for (weight, factor) in self.weights.iter_mut().zip(best.1) {
            *weight = (*weight * factor).clamp(1.0 / RANGE, RANGE);
        }
    }
}

/// Gaussian elimination in the upper half of a symmetric matrix, whose last row and column are spare.
struct Solve {
    matrix: Vec<f64>,
    values: Vec<f64>,
}

impl Kernel for Solve {
    type Output = Vec<f64>;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Vec<f64> {
        let Solve { mut matrix, mut values } = self;
        let (size, width) = (values.len(), values.len() + 1);
        for line in 0..size {
            let (pivot, below) = matrix[line * width..].split_at_mut(width);
            pivot[line] = pivot[line].max(0.0) + RIDGE;
            for (other, row) in (line + 1..size).zip(below.chunks_exact_mut(width)) {
                if pivot[other] != 0.0 {
                    let factor = pivot[other] / pivot[line];
                    values[other] -= factor * values[line];
                    for (entry, pivot) in row[other..size].iter_mut().zip(&pivot[other..size]) {
                        *entry -= factor * pivot;
                    }
                }
            }
        }
        for line in (0..size).rev() {
            values[line] /= matrix[line * width + line];
            for above in 0..line {
                values[above] -= matrix[above * width + line] * values[line];
            }
        }
        values
    }
}
