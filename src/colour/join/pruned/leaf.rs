//! A leaf of the pruned join, where each match adds one to its entry of the table.
//!
//! A branch on each outcome would be mispredicted often, so the work goes in stages, through queues:
//!
//! ```text
//! tags  →  those with a match  →  the words of their vectors that are not zero  →  an increment for each bit
//! ```

use super::pairs::PairTables;
use super::tag;
use crate::colour::join::block::{Block, Squares};
use crate::colour::pieces::Cell;
use crate::colour::pieces::words::{eight, eight_mut, first_words, make_room};
use crate::colour::plan::BLOCK_PIECES;
use crate::colour::table::Table;
use crate::narrow::narrow;
use crate::simd::Kernel;
use crate::simd::bits::{Bits, Simd};
use crate::{Backend, Error};

/// The streamed pieces that go through the stages together.
const CHUNK: usize = 1024;

/// The place in a block of the first piece of each word.
const WORD_STARTS: [u64; 8] = [0, 64, 128, 192, 256, 320, 384, 448];

#[derive(Default)]
pub struct Queues {
    tables: Option<Box<PairTables>>,
    /// The tags that match some piece of the leaf.
    matching: Vec<u64>,
    /// The words of their vectors that are not zero.
    words: Vec<u64>,
    /// For each word, the place of its streamed key in the table, and below that its entry of `WORD_STARTS`.
    origins: Vec<u64>,
}

/// The streamed pieces of a batch that reach a leaf, in the order of their cells.
#[derive(Clone, Copy)]
pub struct Survivors<'a> {
    pub batch: &'a [Cell],
    /// At least a vector's worth of other words follows the first `length`.
    pub tags: &'a [u64],
    pub length: usize,
}

/// One block, whose pieces may have any keys.
pub struct Leaf {
    pub block: Block,
    /// For each piece, the lane of its key in a table.
    pub lanes: [u16; BLOCK_PIECES],
}

impl Leaf {
    /// Counts the matches of the survivors with this leaf's pieces, and tells whether there are any.
    pub fn meet<const PAIRS: usize>(
        &self,
        Survivors { batch, tags, length }: Survivors,
        squares: &Squares,
        queues: &mut Queues,
        table: &mut Table,
        backend: Backend,
    ) -> Result<bool, Error> {
        let Queues { tables, matching, words, origins } = queues;
        let tables = &mut **tables.get_or_insert_with(bytemuck::zeroed_box);
        tables.fill(backend, &self.block, squares);
        make_room(matching, CHUNK)?;
        let mut any = false;
        for start in (0..length).step_by(CHUNK) {
            let (tags, length) = (&tags[start..], CHUNK.min(length - start));
            let found = backend.run(Sift::<PAIRS> { tables, tags, length, matching });
            if found > 0 {
                any = true;
                make_room(words, 8 * found)?;
                make_room(origins, 8 * found)?;
                let (tags, height, counts) = (&matching[..found], table.height, table.counters_mut());
                backend.run(Record::<PAIRS> {
                    tables,
                    lanes: &self.lanes,
                    batch,
                    tags,
                    words,
                    origins,
                    height,
                    counts,
                });
            }
        }
        Ok(any)
    }
}

/// Copies the tags that match some piece of the leaf to `matching`, and returns their number.
struct Sift<'a, const PAIRS: usize> {
    tables: &'a PairTables,
    tags: &'a [u64],
    length: usize,
    matching: &'a mut [u64],
}

impl<const PAIRS: usize> Kernel for Sift<'_, PAIRS> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        let Sift { tables, tags, length, matching } = self;
        let eights = &tags.as_chunks::<8>().0[..length.div_ceil(8)];
        // All the marks are written before any is read, or reading them as a vector would wait for the writes.
        let mut marks = [Bits::default(); CHUNK / 64];
        let by_eights = bytemuck::cast_slice_mut::<_, [u8; 8]>(&mut marks);
        for (marks, tags) in by_eights.iter_mut().zip(eights) {
            for (mark, tag) in marks.iter_mut().zip(tags) {
                *mark = simd.mark(tag::matches::<S, PAIRS>(simd, tables, *tag));
            }
        }
        let mut found = 0;
        for (start, marks) in (0..length).step_by(64).zip(&marks) {
            let mut marked = simd.nonzero_bytes(simd.load(marks));
            if marked == 0 {
                continue;
            }
            for at in (start..length.min(start + 64)).step_by(8) {
                let chosen = narrow::<_, u8>(marked & 0xff) & first_words(length - at);
                simd.keep_words(simd.load_words(eight(tags, at)), chosen, eight_mut(matching, found));
                found += chosen.count_ones() as usize;
                marked >>= 8;
            }
        }
        found
    }
}

/// Finds the pieces that each of `tags` matches, and counts the matches.
struct Record<'a, const PAIRS: usize> {
    tables: &'a PairTables,
    lanes: &'a [u16; BLOCK_PIECES],
    batch: &'a [Cell],
    tags: &'a [u64],
    words: &'a mut [u64],
    origins: &'a mut [u64],
    height: usize,
    counts: &'a mut [u16],
}

impl<const PAIRS: usize> Kernel for Record<'_, PAIRS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Record { tables, lanes, batch, tags, mut words, mut origins, height, counts } = self;
        let mut length = 0;
        for tag in tags {
            let matches = tag::matches::<S, PAIRS>(simd, tables, *tag);
            let origin = u64::from(Table::counter_of_key(batch[tag::cell::<PAIRS>(*tag)].key)) << 32;
            let origins_of_words = simd.or(simd.splat_word(origin), simd.load_words(&WORD_STARTS));
            let chosen = !simd.zero_words(matches);
            simd.keep_words(matches, chosen, eight_mut(words, length));
            simd.keep_words(origins_of_words, chosen, eight_mut(origins, length));
            length += chosen.count_ones() as usize;
        }
        // Each pass takes the lowest bit of every word, and keeps the words that have more.
        while length > 0 {
            (words, origins) = (&mut words[..length], &mut origins[..length]);
            let mut left = 0;
            for at in 0..length {
                let (word, origin) = (words[at], origins[at]);
                let piece = narrow::<_, usize>((origin + u64::from(word.trailing_zeros())) % BLOCK_PIECES as u64);
                let count = &mut counts[Table::counter_of_lane(lanes[piece], height) + (origin >> 32) as usize];
                *count = count.saturating_add(1);
                let rest = word & word.wrapping_sub(1);
                (words[left], origins[left]) = (rest, origin);
                left += usize::from(rest != 0);
            }
            length = left;
        }
    }
}
