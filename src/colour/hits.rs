//! The leaves of the pruned join, where each pair that fits adds one to its table entry.
//!
//! A branch on each outcome would be mispredicted often, so the work at a leaf goes in stages, through queues.

use super::block::{BLOCK_PIECES, Block, PairTables};
use super::join::Join;
use super::pieces::{Cell, Pieces};
use super::pruned::Survivors;
use super::table::Table;
use super::tag;
use super::tree::{Item, Splitter, Tree};
use super::words::{eight, eight_mut, first_words, make_room};
use crate::simd::Kernel;
use crate::simd::bits::{Bits, Simd};
use crate::{Control, Error};

/// The streamed pieces that go through the stages together.
const ROUND: usize = 1024;

/// The place in a block of the first piece of each word.
const WORD_STARTS: [u64; 8] = [0, 64, 128, 192, 256, 320, 384, 448];

#[derive(Default)]
pub(super) struct Queues {
    /// The streamed pieces that fit some piece of the leaf.
    tags: Vec<u64>,
    /// The words of their vectors that are not zero.
    words: Vec<u64>,
    /// For each word, the place of its streamed key in the table, and below that its entry of `WORD_STARTS`.
    origins: Vec<u64>,
}

struct Leaf {
    block: Block,
    /// For each piece, the lane of its key in a table.
    lanes: [u16; BLOCK_PIECES],
}

/// Leaves of one block, whose pieces may have any keys.
pub(super) struct Leaves {
    pub lanes: Vec<u16>,
    pub tree: Tree,
    leaves: Vec<Leaf>,
}

impl Leaves {
    /// An index for streams on `streamed_rows`.
    pub fn new(pieces: Pieces, streamed_rows: u32, control: &Control) -> Result<Self, Error> {
        let (cells, diagonals) = pieces.without_columns();
        let splitter = Splitter::new(
            &diagonals,
            tag::window_width(streamed_rows.count_ones().div_ceil(2).max(1) as usize),
            control,
        );
        let mut lanes_of_pieces = vec![0; diagonals.len()];
        for (cell, lane) in cells.iter().zip(0u16..) {
            lanes_of_pieces[cell.pieces.clone()].fill(lane);
        }
        let mut items: Vec<_> =
            diagonals.iter().enumerate().map(|(number, &piece)| splitter.item(piece, number)).collect();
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
        let (mut leaves, mut moments) = (Vec::with_capacity(items.len().div_ceil(BLOCK_PIECES)), Vec::new());
        for items in items.chunks(BLOCK_PIECES) {
            control.check()?;
            let (leaf, moment) = leaf(items);
            leaves.push(leaf);
            moments.push(moment);
        }
        let lanes = cells.iter().map(|cell| cell.key).collect();
        Ok(Leaves { lanes, tree: tree.with_moments(|leaf| moments[leaf]), leaves })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.leaves.as_slice())
    }

    /// About how many streamed pieces go down the tree together. More share the work at a leaf; fewer stay cached.
    pub fn batch_pieces(&self) -> usize {
        // The deeper the tree, the fewer of a batch reach each leaf.
        (64 * self.leaves.len()).max(1 << 15)
    }

    /// Counts the pairs of a survivor and a piece of the leaf that fit, and tells whether there are any.
    pub fn meet<const PAIRS: usize>(&self, leaf: usize, survivors: Survivors, join: &mut Join) -> bool {
        let (Leaf { block, lanes }, Survivors { batch, tags, length }) = (&self.leaves[leaf], survivors);
        let (queues, tables) =
            (&mut join.scratch.queues, join.scratch.pair_tables.get_or_insert_with(bytemuck::zeroed_box));
        tables.fill(join.backend, block, &join.squares);
        make_room(&mut queues.tags, ROUND);
        let mut any = false;
        for start in (0..length).step_by(ROUND) {
            let (tags, length) = (&tags[start..], ROUND.min(length - start));
            let hits = join.backend.run(Sift::<PAIRS> { tables, tags, length, hits: &mut queues.tags });
            if hits > 0 {
                any = true;
                make_room(&mut queues.words, 8 * hits);
                make_room(&mut queues.origins, 8 * hits);
                let (height, counts) = (join.table.height, join.table.counters_mut());
                join.backend.run(Record::<PAIRS> { tables, lanes, batch, hits, queues, height, counts });
            }
        }
        any
    }
}

/// Copies the tags that fit some piece of the leaf to `hits`, and returns their number.
struct Sift<'a, const PAIRS: usize> {
    tables: &'a PairTables,
    tags: &'a [u64],
    length: usize,
    hits: &'a mut [u64],
}

impl<const PAIRS: usize> Kernel for Sift<'_, PAIRS> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        let Sift { tables, tags, length, hits } = self;
        let eights = &tags.as_chunks::<8>().0[..length.div_ceil(8)];
        // All the marks are written before any is read, or reading them as a vector would wait for the writes.
        let mut marks = [Bits::default(); ROUND / 64];
        let by_eights = bytemuck::cast_slice_mut::<_, [u8; 8]>(&mut marks);
        for (marks, tags) in by_eights.iter_mut().zip(eights) {
            for (mark, tag) in marks.iter_mut().zip(tags) {
                *mark = simd.mark(tag::fitting::<S, PAIRS>(simd, tables, *tag));
            }
        }
        let mut found = 0;
        for (start, marks) in (0..length).step_by(64).zip(&marks) {
            let mut marked = simd.nonzero_bytes(simd.load(marks));
            if marked == 0 {
                continue;
            }
            for at in (start..length.min(start + 64)).step_by(8) {
                let chosen = marked as u8 & first_words(length - at);
                simd.keep_words(simd.load_words(eight(tags, at)), chosen, eight_mut(hits, found));
                found += chosen.count_ones() as usize;
                marked >>= 8;
            }
        }
        found
    }
}

/// Finds the pieces that each of the first `hits` queued tags fits, and counts the pairs.
struct Record<'a, const PAIRS: usize> {
    tables: &'a PairTables,
    lanes: &'a [u16; BLOCK_PIECES],
    batch: &'a [Cell],
    hits: usize,
    queues: &'a mut Queues,
    height: usize,
    counts: &'a mut [u16],
}

impl<const PAIRS: usize> Kernel for Record<'_, PAIRS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Record { tables, lanes, batch, hits, queues, height, counts } = self;
        let (mut words, mut origins) = (&mut queues.words[..], &mut queues.origins[..]);
        let mut length = 0;
        for tag in &queues.tags[..hits] {
            let fitting = tag::fitting::<S, PAIRS>(simd, tables, *tag);
            let origin = u64::from(Table::counter_of_key(batch[tag::cell::<PAIRS>(*tag)].key)) << 32;
            let origins_of_words = simd.or(simd.splat_word(origin), simd.load_words(&WORD_STARTS));
            let chosen = !simd.zero_words(fitting);
            simd.keep_words(fitting, chosen, eight_mut(words, length));
            simd.keep_words(origins_of_words, chosen, eight_mut(origins, length));
            length += chosen.count_ones() as usize;
        }
        // Each pass takes the lowest bit of every word, and keeps the words that have more.
        while length > 0 {
            (words, origins) = (&mut words[..length], &mut origins[..length]);
            let mut left = 0;
            for at in 0..length {
                let (word, origin) = (words[at], origins[at]);
                let piece = (origin as usize + word.trailing_zeros() as usize) % BLOCK_PIECES;
                let count =
                    &mut counts[Table::counter_of_lane(lanes[piece], height) as usize + (origin >> 32) as usize];
                *count = count.saturating_add(1);
                let rest = word & word.wrapping_sub(1);
                (words[left], origins[left]) = (rest, origin);
                left += usize::from(rest != 0);
            }
            length = left;
        }
    }
}
