//! The pruned join, for a colour with few matches. The index is a tree, and a streamed piece that clashes with a
//! whole subtree never enters it.

mod descent;
mod index;
mod leaf;
mod pairs;
mod tag;
mod tree;

use std::cmp::Reverse;

#[cfg(test)]
pub use self::pairs::MAX_ROW_PAIRS;

use self::descent::Descent;
use self::index::PrunedIndex;
use super::block::{Squares, with_constant};
use super::interface::{Join, Request, Task};
use crate::engine::colour::cpu::pieces::{Pieces, Source};
use crate::{Control, Error};

#[derive(Default)]
pub struct Scratch {
    tags: Vec<u64>,
    stages: Option<Box<leaf::Stages>>,
}

pub struct Pruned<'a> {
    request: &'a Request,
    row_pairs: usize,
    scratch: &'a mut Scratch,
}

impl<'a> Pruned<'a> {
    pub fn new(request: &'a Request, scratch: &'a mut Scratch) -> Self {
        Pruned { request, row_pairs: request.streamed.rows.count_ones().div_ceil(2).max(1) as usize, scratch }
    }
}

impl Join for Pruned<'_> {
    type Index = PrunedIndex;
    type Stream = Pieces;

    fn index(&self, pieces: Pieces, control: &Control) -> Result<PrunedIndex, Error> {
        PrunedIndex::new(pieces, tag::window_width(self.row_pairs), control)
    }

    /// The cells that the moment bound rules out then come last.
    fn stream(&self, source: &Source) -> Result<Pieces, Error> {
        let mut pieces = Pieces::new(source, Some(&tag::packing(self.request.streamed.rows, self.request.width)))?;
        pieces.cells.sort_by_key(|cell| Reverse(cell.moment));
        Ok(pieces)
    }

    fn count(&mut self, index: &PrunedIndex, stream: &Pieces, task: Task) -> Result<(), Error> {
        let (Task { keys, table, sampling, backend, control }, request) = (task, self.request);
        let cells = request.wanted(&stream.cells, keys)?;
        let needed = request.needed_moment - index.tree.greatest_moment;
        let mut cells = &cells[..cells.partition_point(|cell| cell.moment >= needed)];
        let mut batches = Vec::new();
        while !cells.is_empty() {
            let mut pieces = 0;
            let wanted = cells.iter().take(1 << tag::cell_bits(self.row_pairs)).take_while(|cell| {
                pieces += cell.pieces.len();
                pieces - cell.pieces.len() < index.batch_pieces()
            });
            batches.push(cells.split_off(..wanted.count()).expect("the batch is among the cells"));
        }
        let squares = Squares::new(request.streamed.rows, request.width, request.offset);
        let (tags, stages) = (&mut self.scratch.tags, self.scratch.stages.get_or_insert_with(bytemuck::zeroed_box));
        let mut descent = Descent { index, stream, request, squares, tags, stages, table, backend, control };
        let mut has_matches = false;
        for batch in sampling.keep(batches.into_iter()) {
            has_matches |= with_constant!(self.row_pairs, PAIRS in [1, 2, 3, 4, 5, 6] => descent.run::<PAIRS>(batch))?;
        }
        table.is_zero = !has_matches;
        Ok(())
    }
}
