//! The leaves of a sparse walk. A block holds pieces of any keys, and each match adds one to its entry.
//!
//! A branch on each outcome would be mispredicted often, so the work goes in stages:
//!
//! ```text
//! streamed pieces  →  those with a match  →  a queue of the words of their vectors  →  an increment for each bit
//! ```

use super::block::{self, Block, LANE_WORDS, Slots};
use super::filter::Level;
use super::layout::Layout;
use super::stream::{Node, Piece, Trie};
use crate::Error;
use crate::engine::colour::cpu::pieces::words::{eight_mut, make_room};
use crate::engine::colour::cpu::table::Table;
use crate::engine::colour::plan::BLOCK_PIECES;
use crate::engine::simd::Kernel;
use crate::engine::simd::bits::{Bits, LANES, Simd};
use crate::host::narrow::narrow;

/// The place in a block of the first piece of each word.
const WORD_STARTS: [u64; 8] = [0, 64, 128, 192, 256, 320, 384, 448];

/// Matches that are yet to be counted.
#[derive(Default)]
pub struct Queue {
    /// A bit for each of 64 indexed pieces. None is zero.
    words: Vec<u64>,
    /// For each word, the place of its streamed key in the table, and below that of its first piece in the level.
    origins: Vec<u64>,
    pub length: usize,
}

/// Meets one block of a level with all the leaves among `nodes`, which are a node and those under it.
pub struct Sift<'a> {
    pub trie: &'a Trie,
    pub nodes: std::ops::Range<usize>,
    pub needed_moment: i32,
    pub level: &'a Level,
    /// The place in the level of the block's first word.
    pub first: u32,
    pub block: &'a mut Block,
    pub slots: &'a mut Slots,
    pub queue: &'a mut Queue,
}

impl Kernel for Sift<'_> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Sift { trie, mut nodes, needed_moment, level, first, block, slots, queue } = self;
        let (mut starts, end) = ([0; LANES], narrow(level.length));
        starts.iter_mut().zip((first..).step_by(LANE_WORDS)).for_each(|(start, own)| *start = own);
        // For each depth, the pieces that the queens down to it leave.
        let mut alive = [block::make(simd, block, level.words(), &starts, &[end; LANES]); 16];
        let top = trie.nodes[nodes.start].depth;
        while let Some(at) = nodes.next() {
            let node @ Node { depth, queen, .. } = &trie.nodes[at];
            let own = usize::from(*depth);
            if *depth > top {
                alive[own] = block.safe_for(simd, alive[own - 1], *queen);
            }
            if simd.mark(alive[own]) == 0 || node.moment < needed_moment {
                nodes.start = node.end as usize;
            } else if own == trie.leaf_depth && simd.mark(block.fill_squares(simd, alive[own], trie, node)) != 0 {
                block.fill_slots(simd, trie, node, slots);
                for pieces in trie.pieces(node).chunks(64) {
                    queue.add(simd, pieces, slots, first)?;
                }
            }
        }
        Ok(())
    }
}

impl Queue {
    /// Adds the matches of at most 64 `pieces`.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, pieces: &[Piece], [firsts, seconds]: &Slots, first: u32) -> Result<(), Error> {
        let mut marks = Bits::default();
        for (mark, piece) in bytemuck::bytes_of_mut(&mut marks).iter_mut().zip(pieces) {
            *mark = simd.mark(simd.and(firsts.get(simd, piece.pairs[0]), seconds.get(simd, piece.pairs[1])));
        }
        let (mut marked, mut length) = (simd.nonzero_bytes(simd.load(&marks)), self.length);
        make_room(&mut self.words, length + BLOCK_PIECES)?;
        make_room(&mut self.origins, length + BLOCK_PIECES)?;
        let (words, origins) = (&mut self.words[..], &mut self.origins[..]);
        let starts = simd.or(simd.splat_word(first.into()), simd.load_words(&WORD_STARTS));
        while marked != 0 {
            let piece = pieces[marked.trailing_zeros() as usize];
            marked &= marked - 1;
            let matches = simd.and(firsts.get(simd, piece.pairs[0]), seconds.get(simd, piece.pairs[1]));
            let (chosen, key) = (!simd.zero_words(matches), u64::from(Table::counter_of_key(piece.key)));
            simd.keep_words(matches, chosen, eight_mut(words, length));
            simd.keep_words(simd.or(simd.splat_word(key << 32), starts), chosen, eight_mut(origins, length));
            length += chosen.count_ones() as usize;
        }
        self.length = length;
        Ok(())
    }
}

/// Empties the queue into the table.
pub struct Record<'a> {
    pub queue: &'a mut Queue,
    pub layout: Layout,
    pub level: &'a Level,
    /// For each lane of the walk, its place in the table.
    pub places: &'a [u32],
    pub counters: &'a mut [u16],
}

impl Kernel for Record<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let Record { queue, layout, level, places, counters } = self;
        let (pieces, mut length) = (level.words(), std::mem::take(&mut queue.length));
        // A word holds four lanes, in the order of their bytes.
        let swapped = if cfg!(target_endian = "little") { 0 } else { 48 };
        // Each pass takes the lowest bit of every word, and keeps the words that have more.
        while length > 0 {
            let (words, origins, mut left) = (&mut queue.words[..length], &mut queue.origins[..length], 0);
            for at in 0..length {
                let (word, origin) = (words[at], origins[at]);
                let piece =
                    pieces[narrow::<_, usize>(origin & 0xffff_ffff) + (word.trailing_zeros() ^ swapped) as usize];
                let count = &mut counters[places[usize::from(layout.lane(piece))] as usize + (origin >> 32) as usize];
                *count = count.saturating_add(1);
                let rest = word & word.wrapping_sub(1);
                (words[left], origins[left]) = (rest, origin);
                left += usize::from(rest != 0);
            }
            length = left;
        }
    }
}
