//! The index of the dense join. Each 16-bit lane of a block holds pieces of one key, so counting the bits of each
//! lane adds to 32 entries of the table at once.
//!
//! ```text
//!           key in lane 0     key in lane 1     …   key in lane 31
//! block 0   pieces 0 to 15    pieces 0 to 15        pieces 0 to 15       one lane group
//! block 1   pieces 16 to 31   pieces 16 to 20       padding
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use crate::engine::colour::cpu::join::block::{Block, LANE_PIECES};
use crate::engine::colour::cpu::join::interface::Index;
use crate::engine::colour::cpu::pieces::{Cell, Held, Pieces};
use crate::engine::simd::bits::LANES;
use crate::host::memory;
use crate::{Control, Error};

pub struct DenseIndex {
    lanes: Vec<u16>,
    /// For each lane group and each column of the pivot row, as many of `blocks` as the longest cell needs.
    pub lane_groups: Vec<Vec<Range<usize>>>,
    pub blocks: Vec<Block>,
}

impl DenseIndex {
    /// An index with a part for each of the `pivots`, which are the diagonals of a queen. It holds the pieces that
    /// leave that queen safe.
    pub fn new(pieces: Pieces, pivots: &[u64], control: &Control) -> Result<Self, Error> {
        let (mut cells, diagonals) = pieces.without_columns();
        // Cells of like length share a lane group, which keeps the padding small.
        cells.sort_by_key(|cell| Reverse(cell.pieces.len()));
        let mut safe = vec![Vec::new(); LANES];
        // Growing the list would copy it, which on a large board takes long and cannot be stopped.
        let mut needed = 0;
        for (group, &pivot) in cells.chunks(LANES).flat_map(|group| pivots.iter().map(move |pivot| (group, pivot))) {
            control.check()?;
            let safe = |cell: &Cell| match pivot {
                0 => cell.pieces.len(),
                _ => diagonals[cell.pieces.clone()].iter().filter(|&piece| piece & pivot == 0).count(),
            };
            needed += group.iter().map(safe).max().unwrap_or(0).div_ceil(LANE_PIECES);
        }
        let mut blocks = memory::with_capacity(needed)?;
        let mut part = |group: &[Cell], pivot: u64| {
            control.check()?;
            for (safe, cell) in safe.iter_mut().zip(group) {
                memory::resize(safe, cell.pieces.len(), 0)?;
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
            let starts = (0..lanes.iter().map(Vec::len).max().unwrap_or(0)).step_by(LANE_PIECES);
            blocks.extend(starts.map(block));
            Ok(first..blocks.len())
        };
        let groups = cells.chunks(LANES).map(|group| pivots.iter().map(|&pivot| part(group, pivot)).collect());
        let lane_groups = groups.collect::<Result<_, Error>>()?;
        Ok(DenseIndex { lane_groups, blocks, lanes: cells.iter().map(|cell| cell.key).collect() })
    }
}

impl Index for DenseIndex {
    fn lanes(&self) -> &[u16] {
        &self.lanes
    }
}

impl Held for DenseIndex {
    fn bytes(&self) -> usize {
        size_of_val(self.blocks.as_slice())
    }
}
