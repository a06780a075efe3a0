//! The dense join, which tests every pair and has no branch that depends on the outcome.

use std::cmp::Reverse;

use super::block::{Block, LANE_PIECES, PairTables, with_row_pairs};
use super::join::Join;
use super::pieces::{Cell, Pieces};
use crate::Error;
use crate::simd::Kernel;
use crate::simd::bits::{Bits, LANES, Simd};

/// The most rows in a streamed piece.
pub(super) const MAX_ROWS: u32 = 8;

/// A cell of so many pieces uses each entry that it brings into the cache often enough to pay for it.
const LONG_CELL: usize = 128;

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
                Block::of_lanes(
                    group
                        .iter()
                        .map(|cell| pieces.diagonals[cell.pieces.clone()].get(layer * LANE_PIECES..).unwrap_or(&[])),
                )
            };
            (0..group[0].pieces.len().div_ceil(LANE_PIECES)).map(block).collect()
        });
        DenseIndex { groups: groups.collect(), lanes: cells.iter().map(|cell| cell.key).collect() }
    }

    pub fn bytes(&self) -> usize {
        self.groups.iter().map(|blocks| size_of_val(blocks.as_slice())).sum()
    }

    pub fn join(&self, stream: &DenseStream, join: &mut Join) -> Result<(), Error> {
        with_row_pairs!(stream.row_pairs, PAIRS in [1, 2, 3, 4] => self.join_rows::<PAIRS>(stream, join))
    }

    fn join_rows<const PAIRS: usize>(&self, stream: &DenseStream, join: &mut Join) -> Result<(), Error> {
        let long_cells = stream.choices.len() >= LONG_CELL * stream.cells.len();
        for (group, blocks) in self.groups.iter().enumerate() {
            // Blocks share the cost of reading the stream, but their tables compete for the first-level cache.
            let (fours, rest) = if long_cells { blocks.as_chunks::<4>() } else { (&[][..], &blocks[..]) };
            let (twos, ones) = rest.as_chunks::<2>();
            passes::<PAIRS, 4>(fours, group, stream, join)?;
            passes::<PAIRS, 2>(twos, group, stream, join)?;
            passes::<PAIRS, 1>(ones.as_chunks().0, group, stream, join)?;
        }
        Ok(())
    }
}

/// A streamed piece: for each pair of rows, the distance of its entry into [`PairTables`], in 8-byte words.
///
/// The CPU scales such a number as it loads, where a byte of columns would first have to be masked and shifted.
#[derive(Clone, Copy)]
struct Choice(u64);

impl Choice {
    fn new(columns: u64) -> Choice {
        let bytes = (columns & 0xffff) | (columns & 0xffff_0000) << 16;
        let fields = (bytes | bytes << 8) & 0x00ff_00ff_00ff_00ff;
        Choice((fields | 0x0300_0200_0100_0000) << 3)
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn entry(self, tables: &PairTables, pair: usize) -> &Bits {
        let words = usize::from((self.0 >> (16 * pair)) as u16);
        // SAFETY: `new` makes each field 8 × (256 × pair + a byte), which is a whole entry of the first four tables.
        unsafe { &*tables.pairs.as_ptr().cast::<u64>().add(words).cast() }
    }
}

/// The streamed pieces in the form that the inner loop reads fastest.
pub(super) struct DenseStream {
    pub cells: Vec<Cell>,
    choices: Vec<Choice>,
    row_pairs: usize,
}

impl DenseStream {
    pub fn new(pieces: Pieces) -> Self {
        let (row_pairs, mut cells) = (pieces.row_pairs(), pieces.cells);
        // Neighbours of like length let the CPU predict where each loop ends.
        cells.sort_by_key(|cell| cell.pieces.len());
        let mut choices = Vec::with_capacity(pieces.columns.len());
        for cell in &mut cells {
            let start = choices.len();
            choices.extend(pieces.columns[cell.pieces.clone()].iter().copied().map(Choice::new));
            cell.pieces = start..choices.len();
        }
        DenseStream { cells, choices, row_pairs }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.choices.as_slice())
    }
}

fn passes<const PAIRS: usize, const BLOCKS: usize>(
    passes: &[[Block; BLOCKS]],
    group: usize,
    stream: &DenseStream,
    join: &mut Join,
) -> Result<(), Error> {
    for blocks in passes {
        join.control.check()?;
        let tables = PairTables::room::<BLOCKS>(&mut join.scratch.pair_tables);
        for (tables, block) in tables.iter_mut().zip(blocks) {
            tables.fill(join.backend, block, &join.squares);
        }
        let counts = &mut join.table.counts[group * join.table.height..];
        join.backend.run(Pass::<PAIRS, BLOCKS> { tables, cells: join.cells, choices: &stream.choices, counts });
    }
    Ok(())
}

/// Meets every streamed piece with some blocks of one group.
struct Pass<'a, const PAIRS: usize, const BLOCKS: usize> {
    tables: &'a [PairTables; BLOCKS],
    cells: &'a [Cell],
    choices: &'a [Choice],
    counts: &'a mut [Bits],
}

impl<const PAIRS: usize, const BLOCKS: usize> Kernel for Pass<'_, PAIRS, BLOCKS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Pass { tables, cells, choices, counts } = self;
        for cell in cells {
            let counts = &mut counts[usize::from(cell.key)];
            for run in choices[cell.pieces.clone()].chunks(S::TALLY_LIMIT / BLOCKS) {
                let mut tally = simd.zero();
                for choice in run {
                    for tables in tables {
                        let mut fitting = simd.load(choice.entry(tables, 0));
                        for pair in 1..PAIRS {
                            fitting = simd.and(fitting, simd.load(choice.entry(tables, pair)));
                        }
                        tally = simd.tally(tally, fitting);
                    }
                }
                *counts = simd.store(simd.settle(tally, simd.load(counts)));
            }
        }
    }
}
