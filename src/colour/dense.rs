//! The dense join, which tests every pair and has no branch that depends on the outcome.

use std::cmp::Reverse;

use super::block::{Block, fitting, with_row_pairs};
use super::join::Join;
use super::pieces::Pieces;
use crate::simd::bits::{Kernel, LANES, Simd};
use crate::{Backend, Error};

/// The pieces of one key that a 16-bit lane holds.
const LANE_PIECES: usize = 16;

/// Blocks of 32 keys by 16 pieces, so that counting the bits of each lane adds to 32 table entries at once.
pub(super) struct DenseIndex {
    pub lanes: Vec<u16>,
    /// For each group of 32 keys, as many blocks as its longest cell needs.
    groups: Vec<Vec<Block>>,
}

impl DenseIndex {
    pub fn new(pieces: &Pieces) -> Self {
        // Cells of like length share a group, which keeps the padding small.
        let mut cells = pieces.cells.clone();
        cells.sort_by_key(|cell| Reverse(cell.pieces.len()));
        let groups = cells.chunks(LANES).map(|group| {
            let block = |layer: usize| {
                Block::new(group.iter().enumerate().flat_map(|(lane, cell)| {
                    let in_layer = pieces.diagonals[cell.pieces.clone()].iter().skip(layer * LANE_PIECES);
                    let first = if cfg!(target_endian = "little") { lane } else { lane ^ 3 } * LANE_PIECES;
                    (first..first + LANE_PIECES).zip(in_layer.copied())
                }))
            };
            (0..group[0].pieces.len().div_ceil(LANE_PIECES)).map(block).collect()
        });
        DenseIndex { groups: groups.collect(), lanes: cells.iter().map(|cell| cell.key).collect() }
    }

    pub fn bytes(&self) -> usize {
        self.groups.iter().map(|blocks| size_of_val(blocks.as_slice())).sum()
    }

    pub fn join(&self, backend: Backend, join: &mut Join) -> Result<(), Error> {
        with_row_pairs!(join.stream.row_pairs(), PAIRS => self.join_rows::<PAIRS>(backend, join))
    }

    fn join_rows<const PAIRS: usize>(&self, backend: Backend, join: &mut Join) -> Result<(), Error> {
        for (group, blocks) in self.groups.iter().enumerate() {
            join.control.check()?;
            // Two blocks share the cost of reading the stream, as long as their tables fit the first-level cache.
            let (twos, ones) = if PAIRS <= 3 { blocks.as_chunks::<2>() } else { (&[][..], &blocks[..]) };
            for blocks in twos {
                backend.run_bits(Pass::<PAIRS, 2> { blocks, group, join });
            }
            for blocks in ones.as_chunks().0 {
                backend.run_bits(Pass::<PAIRS, 1> { blocks, group, join });
            }
        }
        Ok(())
    }
}

/// Meets every streamed piece with some blocks of one group.
struct Pass<'a, 'j, const PAIRS: usize, const BLOCKS: usize> {
    blocks: &'a [Block; BLOCKS],
    group: usize,
    join: &'a mut Join<'j>,
}

impl<const PAIRS: usize, const BLOCKS: usize> Kernel for Pass<'_, '_, PAIRS, BLOCKS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Join { stream, cells, offset, table, scratch, .. } = self.join;
        let tables = scratch.pair_tables.fill::<S, PAIRS, BLOCKS>(simd, self.blocks, stream, *offset);
        let counts = &mut table.counts[self.group * table.height..];
        let all_columns = stream.columns.as_slice();
        for cell in *cells {
            let counts = &mut counts[usize::from(cell.key)];
            for run in all_columns[cell.pieces.clone()].chunks(S::TALLY_LIMIT / BLOCKS) {
                let mut tally = simd.zero();
                for &columns in run {
                    for block in 0..BLOCKS {
                        tally = simd.tally(tally, fitting(simd, tables, block, columns));
                    }
                }
                *counts = simd.store(simd.settle(tally, simd.load(counts)));
            }
        }
    }
}
