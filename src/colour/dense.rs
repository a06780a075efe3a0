//! The dense join, which tests every pair and has no branch that depends on the outcome.

use std::cmp::Reverse;
use std::ops::Range;

use super::block::{Block, LANE_PIECES, with_constant};
use super::choices::{Choices, Fill, Pass};
use super::join::Join;
use super::pieces::{Cell, Pieces};
use crate::simd::bits::{Bits, LANES};
use crate::{Control, Error};

/// The most rows in a streamed piece.
pub(super) const MAX_ROWS: u32 = 8;

/// The blocks of a pass share the cost of reading the stream.
const PASS_BLOCKS: usize = 4;

/// Blocks of 32 keys by 16 pieces, so that counting the bits of each lane adds to 32 table entries at once.
pub(super) struct DenseIndex {
    pub lanes: Vec<u16>,
    /// For each group of 32 keys and each column of the pivot row, as many blocks as the longest cell needs.
    groups: Vec<Vec<Range<usize>>>,
    blocks: Vec<Block>,
}

impl DenseIndex {
    /// An index with a part for each of the `pivots`, which are the diagonals of a queen. It holds the pieces that
    /// leave that queen safe.
    pub fn new(pieces: Pieces, pivots: &[u64], control: &Control) -> Result<Self, Error> {
        let (mut cells, diagonals) = pieces.without_columns();
        // Cells of like length share a group, which keeps the padding small.
        cells.sort_by_key(|cell| Reverse(cell.pieces.len()));
        let mut safe = vec![Vec::new(); LANES];
        let mut blocks = Vec::new();
        let mut part = |group: &[Cell], pivot: u64| {
            control.check()?;
            for (safe, cell) in safe.iter_mut().zip(group) {
                safe.resize(cell.pieces.len(), 0);
                let mut length = 0;
                for &piece in &diagonals[cell.pieces.clone()] {
                    safe[length] = piece;
                    length += usize::from(piece & pivot == 0);
                }
                safe.truncate(length);
            }
            let lanes = &safe[..group.len()];
            let block = |start| Block::of_lanes(lanes.iter().map(|lane| lane.get(start..).unwrap_or(&[])));
            let first = blocks.len();
            blocks.extend((0..lanes.iter().map(Vec::len).max().unwrap_or(0)).step_by(LANE_PIECES).map(block));
            Ok(first..blocks.len())
        };
        let groups = cells.chunks(LANES).map(|group| pivots.iter().map(|&pivot| part(group, pivot)).collect());
        let groups = groups.collect::<Result<_, Error>>()?;
        Ok(DenseIndex { groups, blocks, lanes: cells.iter().map(|cell| cell.key).collect() })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.blocks.as_slice())
    }

    pub fn join(&self, stream: &Choices, join: &mut Join) -> Result<(), Error> {
        let Join { cells, squares, table, scratch, thinning, backend, control, .. } = join;
        if scratch.entries.len() < PASS_BLOCKS * stream.entries() {
            scratch.entries.resize(PASS_BLOCKS * stream.entries(), Bits::default());
        }
        let by_column: Vec<_> = cells.chunk_by(|a, b| a.pivot_column == b.pivot_column).collect();
        for (group, parts) in thinning.keep(self.groups.iter().enumerate()) {
            for &cells in &by_column {
                let Range { mut start, end } = parts[usize::from(cells[0].pivot_column)];
                for passes in (1..=(end - start).div_ceil(PASS_BLOCKS)).rev() {
                    control.check()?;
                    let (blocks, later) = self.blocks[start..].split_at((end - start).div_ceil(passes));
                    start += blocks.len();
                    for (block, entries) in blocks.iter().zip(scratch.entries.chunks_mut(stream.entries())) {
                        backend.run(Fill { stream, block, squares, entries });
                    }
                    let (entries, counts) = (&scratch.entries[..], &mut table.counts[group * table.height..]);
                    let next = bytemuck::cast_slice(&later[..blocks.len().max(2).min(later.len())]);
                    with_constant!(stream.lookups.count, LOOKUPS in [2, 3, 4] => {
                        with_constant!(blocks.len(), BLOCKS in [1, 2, 3, 4] => {
                            backend.run(Pass::<LOOKUPS, BLOCKS> { stream, cells, entries, counts, next })
                        })
                    });
                }
            }
        }
        Ok(())
    }
}
