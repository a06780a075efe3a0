//! What the two joins have in common.

use super::block::{PairTables, Squares};
use super::hits::Queues;
use super::pieces::Cell;
use super::table::Table;
use crate::simd::bits::Bits;
use crate::{Backend, Control};

/// The streamed side of one join, and where its result goes.
pub(super) struct Join<'a> {
    /// The streamed cells that take part.
    pub cells: &'a [Cell],
    pub squares: Squares,
    /// What turns the stream's numbers for diagonals into the index's.
    pub offset: [i32; 2],
    /// The least that the moments of two cells must add up to.
    pub needed_moment: i32,
    pub table: &'a mut Table,
    pub scratch: &'a mut Scratch,
    pub backend: Backend,
    pub control: &'a Control,
}

/// Memory that one thread uses for join after join.
#[derive(Default)]
pub(super) struct Scratch {
    pub pair_tables: Vec<PairTables>,
    /// The streamed pieces that survive to each depth of a tree.
    pub survivors: Vec<u64>,
    pub queues: Queues,
    /// The bundled join's counts for one batch.
    pub sums: Vec<Bits>,
}
