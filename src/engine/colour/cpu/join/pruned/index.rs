//! The index of the pruned join: a tree, and a block for each of its leaves.

use super::leaf::Leaf;
use super::tree::{Item, Splitter, Tree};
use crate::engine::colour::cpu::join::block::Block;
use crate::engine::colour::cpu::join::interface::Index;
use crate::engine::colour::cpu::pieces::{Held, Pieces};
use crate::engine::colour::plan::BLOCK_PIECES;
use crate::host::control::Pacer;
use crate::host::memory;
use crate::{Control, Error};

pub struct PrunedIndex {
    lanes: Vec<u16>,
    pub tree: Tree,
    pub leaves: Vec<Leaf>,
}

impl PrunedIndex {
    pub fn new(pieces: Pieces, window_width: u32, control: &Control) -> Result<Self, Error> {
        let (cells, diagonals) = pieces.without_columns();
        let (splitter, mut pacer) = (Splitter::new(&diagonals, window_width, control)?, Pacer::new(control));
        let (mut lanes_of_pieces, mut items) =
            (memory::zeros(diagonals.len())?, memory::with_capacity(diagonals.len())?);
        for (cell, lane) in cells.iter().zip(0u16..) {
            pacer.take(cell.pieces.len())?;
            lanes_of_pieces[cell.pieces.clone()].fill(lane);
            items.extend(cell.pieces.clone().map(|number| splitter.item(diagonals[number], number)));
        }
        let tree = splitter.arrange(&mut items)?;
        let leaf = |items: &[Item]| {
            // These reads miss the cache, and overlap best in a loop that does nothing else.
            let piece = |item: &Item| (diagonals[item.number as usize], lanes_of_pieces[item.number as usize]);
            let pieces: Vec<_> = items.iter().map(piece).collect();
            let (mut lanes, mut moment) = ([0; BLOCK_PIECES], 0);
            for (own, &(_, lane)) in lanes.iter_mut().zip(&pieces) {
                (*own, moment) = (lane, moment.max(cells[usize::from(lane)].moment));
            }
            let block = Block::new(pieces.iter().map(|&(diagonals, _)| diagonals));
            (Leaf { block, lanes }, moment)
        };
        let (mut leaves, mut moments) = (memory::with_capacity(items.len().div_ceil(BLOCK_PIECES))?, Vec::new());
        for items in items.chunks(BLOCK_PIECES) {
            control.check()?;
            let (leaf, moment) = leaf(items);
            leaves.push(leaf);
            moments.push(moment);
        }
        let lanes = cells.iter().map(|cell| cell.key).collect();
        Ok(PrunedIndex { lanes, tree: tree.with_moments(|leaf| moments[leaf]), leaves })
    }

    /// About how many streamed pieces go down the tree together. More share the work at a leaf; fewer stay cached.
    pub fn batch_pieces(&self) -> usize {
        // The deeper the tree, the fewer of a batch reach each leaf.
        (64 * self.leaves.len()).max(1 << 15)
    }
}

impl Index for PrunedIndex {
    fn lanes(&self) -> &[u16] {
        &self.lanes
    }
}

impl Held for PrunedIndex {
    fn bytes(&self) -> usize {
        size_of_val(self.leaves.as_slice())
    }
}
