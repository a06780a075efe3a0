//! The model of what a unit costs.

use super::class::{Class, Symmetry};
use super::dense;
use super::worker::{Method, Tactics};
use crate::Backend;

/// About how many pieces there are with so many queens and columns.
pub(super) fn pieces(queens: u32, width: u32) -> f64 {
    // Two queens in different rows and columns share a diagonal with a chance of about 4 / (3 · width).
    let apart = 1.0 - 4.0 / (3.0 * f64::from(width.max(2)));
    let columns: f64 = (0..queens).map(|placed| f64::from(width.saturating_sub(placed))).product();
    (0..queens * queens.saturating_sub(1) / 2).fold(columns, |pieces, _| pieces * apart)
}

pub(super) fn tactics(class: &Class, _backend: Backend) -> Tactics {
    let method = |colour| {
        let queens = class.queens(colour, 0) + class.queens(colour, 1);
        if 2 * queens >= class.size + 4 || class.queens(colour, 1).max(class.queens(colour, 0)) > dense::MAX_ROWS {
            Method::Pruned
        } else {
            Method::Dense
        }
    };
    Tactics { methods: [method(0), method(1)], moment_bound: true }
}

pub(super) struct Model<'a> {
    class: &'a Class,
    ranks: Vec<u32>,
}

impl<'a> Model<'a> {
    pub fn new(class: &'a Class) -> Self {
        let mut ranks: Vec<u32> = class.row_halves(0).map(|half| class.rank(half, 0)).collect();
        ranks.sort_unstable();
        Model { class, ranks }
    }

    pub fn unit_cost(&self, even_half: u32) -> u64 {
        let class = self.class;
        let rank = class.rank(even_half, 0);
        let share = self.ranks.partition_point(|&other| other <= rank) as f64 / self.ranks.len() as f64;
        let share = if class.symmetry == Symmetry::Even { share * share } else { share };
        let pairs =
            |colour| (0..2).map(|parity| pieces(class.queens(colour, parity), class.width(parity))).product::<f64>();
        1 + ((pairs(0) + pairs(1)) * share / 512e3) as u64
    }
}
