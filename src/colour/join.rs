//! What the two joins have in common.

use super::block::PairTables;
use super::hits::Hits;
use super::pieces::{Cell, Pieces};
use super::table::Table;
use crate::Control;

/// The streamed side of one join, and where its result goes.
pub(super) struct Join<'a> {
    pub stream: &'a Pieces,
    /// The cells of `stream` that take part.
    pub cells: &'a [Cell],
    /// What turns the stream's numbers for diagonals into the index's.
    pub offset: [i32; 2],
    /// The least that the moments of two cells must add up to.
    pub needed_moment: i32,
    pub table: &'a mut Table,
    pub scratch: &'a mut Scratch,
    pub control: &'a Control,
}

/// Memory that one thread uses for join after join.
pub(super) struct Scratch {
    pub pair_tables: PairTables,
    /// The streamed pieces that survive to each depth of a tree.
    pub survivors: Vec<u64>,
    pub hits: Hits,
}
