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
    pub thinning: &'a mut Thinning,
    pub backend: Backend,
    pub control: &'a Control,
}

/// Memory that one thread uses for join after join.
#[derive(Default)]
pub(super) struct Scratch {
    /// The dense join's look-up entries.
    pub entries: Vec<Bits>,
    pub pair_tables: Option<Box<PairTables>>,
    /// The streamed pieces that survive to each depth of a tree.
    pub survivors: Vec<u64>,
    pub queues: Queues,
}

/// Lets an estimate time a part of each join. Tables are then wrong, and only the time is of use.
pub(super) struct Thinning {
    /// A join does one of its steps in so many: a group of a dense index, or a batch of a pruned stream.
    pub one_in: usize,
    /// Which of them, from 0 to 1.
    pub phase: f64,
    /// How many times as long the last join would have taken in full.
    pub factor: f64,
}

impl Thinning {
    pub const NONE: Thinning = Thinning { one_in: 1, phase: 0.0, factor: 1.0 };

    pub fn keep<I: ExactSizeIterator>(&mut self, steps: I) -> impl Iterator<Item = I::Item> + use<I> {
        let stride = self.one_in.min(steps.len()).max(1);
        self.factor = stride as f64;
        steps.skip((self.phase * self.factor) as usize).step_by(stride)
    }
}
