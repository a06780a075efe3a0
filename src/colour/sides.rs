//! The two sides of a join, each in the form that its method needs.

use super::cache::Held;
use super::choices::{Choices, Lookups};
use super::dense::DenseIndex;
use super::hits::Leaves;
use super::join::Join;
use super::pieces::{Cell, Pieces, Strip};
use super::{pivot, pruned};
use crate::Error;

/// How one colour's table is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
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

    /// How a dense join of these strips looks up the streamed rows.
    pub fn lookups(self, indexed: Strip, streamed: Strip, offset: [i32; 2]) -> Option<Lookups> {
        let Method::Dense { pivoted, lookups } = self else { return None };
        let pivot = pivot::row(indexed, streamed, offset).filter(|_| pivoted);
        Some(Lookups { rows: streamed.rows & !pivot.map_or(0, |row| 1 << row), count: lookups, pivot })
    }
}

pub(super) enum Index {
    Dense(DenseIndex),
    Pruned(Leaves),
}

impl Index {
    /// The indexed keys, in the order of their lanes.
    pub fn lanes(&self) -> &[u16] {
        let (Index::Dense(DenseIndex { lanes, .. }) | Index::Pruned(Leaves { lanes, .. })) = self;
        lanes
    }

    pub fn join(&self, stream: &Stream, join: &mut Join) -> Result<(), Error> {
        match (self, stream) {
            (Index::Dense(index), Stream::Dense(stream)) => index.join(stream, join),
            (Index::Pruned(leaves), Stream::Pruned(stream)) => pruned::join(leaves, stream, join),
            _ => unreachable!("both sides of a colour take its method"),
        }
    }
}

impl Held for Index {
    fn bytes(&self) -> usize {
        match self {
            Index::Dense(index) => index.bytes(),
            Index::Pruned(leaves) => leaves.bytes(),
        }
    }
}

pub(super) enum Stream {
    Dense(Choices),
    Pruned(Pieces),
}

impl Stream {
    pub fn cells(&self) -> &[Cell] {
        let (Stream::Dense(Choices { cells, .. }) | Stream::Pruned(Pieces { cells, .. })) = self;
        cells
    }
}

impl Held for Stream {
    fn bytes(&self) -> usize {
        match self {
            Stream::Dense(stream) => stream.bytes(),
            Stream::Pruned(pieces) => pieces.bytes(),
        }
    }
}
