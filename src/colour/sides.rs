//! The two sides of a join, each in the form that its method needs.

use super::cache::Held;
use super::dense::{DenseIndex, DenseStream};
use super::join::Join;
use super::pieces::{Cell, Pieces};
use super::pruned;
use super::tree::Tree;
use crate::Error;

/// How one colour's table is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Dense,
    Pruned,
}

pub(super) enum Index {
    Dense(DenseIndex),
    Pruned(Tree),
}

impl Index {
    /// The indexed keys, in the order of their lanes.
    pub fn lanes(&self) -> &[u16] {
        let (Index::Dense(DenseIndex { lanes, .. }) | Index::Pruned(Tree { lanes, .. })) = self;
        lanes
    }

    pub fn join(&self, stream: &Stream, join: &mut Join) -> Result<(), Error> {
        match (self, stream) {
            (Index::Dense(index), Stream::Dense(stream)) => index.join(stream, join),
            (Index::Pruned(tree), Stream::Pruned(stream)) => pruned::join(tree, stream, join),
            _ => unreachable!("both sides of a colour take its method"),
        }
    }
}

impl Held for Index {
    fn bytes(&self) -> usize {
        match self {
            Index::Dense(index) => index.bytes(),
            Index::Pruned(tree) => tree.bytes(),
        }
    }
}

pub(super) enum Stream {
    Dense(DenseStream),
    Pruned(Pieces),
}

impl Stream {
    pub fn new(method: Method, pieces: Pieces) -> Stream {
        match method {
            Method::Dense => Stream::Dense(DenseStream::new(pieces)),
            Method::Pruned => Stream::Pruned(pruned::stream(pieces)),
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
