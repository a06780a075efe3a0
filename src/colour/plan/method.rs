//! Choosing the join for each colour of a class. No choice changes the value of a unit.

use super::class::Class;
use super::sizes::{cell, matching_share, pieces};
use crate::Backend;

/// The indexed pieces that a streamed one meets at once.
pub const BLOCK_PIECES: usize = 512;

/// The most rows in a piece of the dense join.
pub const MAX_DENSE_ROWS: u32 = 8;

/// How one colour's table is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Dense { pivoted: bool, lookups: usize },
    Pruned,
}

impl Method {
    /// A method of each kind, for checking kernels that the cost model picks only on large boards.
    pub const EXAMPLES: [Method; 5] = [
        Method::Dense { pivoted: false, lookups: 4 },
        Method::Dense { pivoted: false, lookups: 2 },
        Method::Dense { pivoted: true, lookups: 3 },
        Method::Dense { pivoted: true, lookups: 2 },
        Method::Pruned,
    ];
}

/// How the units of a class are computed.
#[derive(Clone, Copy, Debug)]
pub struct Tactics {
    /// For black, and for white.
    pub methods: [Method; 2],
    pub moment_bound: bool,
}

impl Tactics {
    pub fn fastest(class: &Class, backend: Backend) -> Tactics {
        Tactics { methods: [0, 1].map(|colour| method(class, colour, backend)), moment_bound: true }
    }
}

fn method(class: &Class, colour: usize, backend: Backend) -> Method {
    let queens = [0, 1].map(|parity| class.queens(colour, parity));
    // Without a vector popcount, counting by lanes costs more, while recording a match and filtering cost much the same.
    let (few_matches, long_cell) = match backend {
        Backend::Avx512 => (2.4, 170.0),
        Backend::Avx2 => (3.5, 100.0),
        Backend::Portable => (7.0, 60.0),
    };
    if BLOCK_PIECES as f64 * matching_share(class, colour) < few_matches || queens[0].max(queens[1]) > MAX_DENSE_ROWS {
        return Method::Pruned;
    }
    let (pivoted, width) = (cell(class, colour, 0) >= long_cell, f64::from(class.width(1 - colour)));
    // A look-up of three rows has more slots to fill, which pays only if the stream uses each several times.
    let stream = pieces(class, colour, 1) / if pivoted { 2.0 * width } else { 1.0 } / f64::from(1 + class.size % 2);
    let rows_a_lookup = if stream > 5.0 * width * width * width { 3 } else { 2 };
    Method::Dense { pivoted, lookups: queens[1].saturating_sub(pivoted.into()).div_ceil(rows_a_lookup).max(2) as usize }
}
