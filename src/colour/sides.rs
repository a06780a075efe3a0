//! The two sides of a join, each in the form that its method needs.

use std::cmp::Reverse;

use super::bundles::BundledIndex;
use super::cache::Held;
use super::dense::{DenseIndex, DenseStream};
use super::hits::SparseIndex;
use super::join::Join;
use super::pieces::{Cell, Pieces};
use super::{pruned, tag};
use crate::{Control, Error};

/// How one colour's table is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Dense,
    Bundled,
    Sparse,
}

pub(super) enum Index {
    Dense(DenseIndex),
    Bundled(BundledIndex),
    Sparse(SparseIndex),
}

impl Index {
    /// An index for streams of so many row pairs and keys.
    pub fn new(
        method: Method,
        pieces: Pieces,
        row_pairs: usize,
        keys: usize,
        control: &Control,
    ) -> Result<Index, Error> {
        let window_width = tag::window_width(row_pairs);
        Ok(match method {
            Method::Dense => Index::Dense(DenseIndex::new(&pieces)),
            Method::Bundled => Index::Bundled(BundledIndex::new(pieces, window_width, control)?),
            Method::Sparse => Index::Sparse(SparseIndex::new(pieces, window_width, keys, control)?),
        })
    }

    /// The indexed keys, in the order of their lanes.
    pub fn lanes(&self) -> &[u16] {
        match self {
            Index::Dense(index) => &index.lanes,
            Index::Bundled(index) => &index.lanes,
            Index::Sparse(index) => &index.lanes,
        }
    }

    pub fn join(&self, stream: &Stream, mut join: Join) -> Result<(), Error> {
        match (self, stream) {
            (Index::Dense(index), Stream::Dense(stream)) => index.join(stream, &mut join),
            (Index::Bundled(index), Stream::Pruned(stream)) => {
                pruned::join(index, stream, &mut Join { needed_moment: 0, ..join })
            }
            (Index::Sparse(index), Stream::Pruned(stream)) => pruned::join(index, stream, &mut join),
            _ => unreachable!("both sides of a colour take its method"),
        }
    }
}

impl Held for Index {
    fn bytes(&self) -> usize {
        match self {
            Index::Dense(index) => index.bytes(),
            Index::Bundled(index) => index.bytes(),
            Index::Sparse(index) => index.bytes(),
        }
    }
}

pub(super) enum Stream {
    Dense(DenseStream),
    Pruned(Pieces),
}

impl Stream {
    pub fn new(method: Method, mut pieces: Pieces) -> Stream {
        match method {
            Method::Dense => Stream::Dense(DenseStream::new(pieces)),
            // Neighbouring keys share most columns, and so most entries of the pair tables.
            Method::Bundled => Stream::Pruned(pieces),
            Method::Sparse => {
                pieces.cells.sort_by_key(|cell| Reverse(cell.moment));
                Stream::Pruned(pieces)
            }
        }
    }

    pub fn cells(&self) -> &[Cell] {
        let (Stream::Dense(DenseStream { cells, .. }) | Stream::Pruned(Pieces { cells, .. })) = self;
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
