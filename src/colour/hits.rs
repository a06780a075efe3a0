//! Counting the few pairs that fit at a leaf of the pruned join.
//!
//! A branch on each outcome would be mispredicted often, so the work goes in stages, through queues.

use super::block::{BLOCK_PIECES, PairTables};
use super::pieces::Cell;
use super::table::Table;
use super::tag;
use super::words::{eight, eight_mut, first_words, make_room};
use crate::Backend;
use crate::simd::Kernel;
use crate::simd::bits::{Bits, Simd};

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

/// One leaf, and the batch of streamed cells that comes down to it.
pub(super) struct Meeting<'a> {
    pub tables: &'a PairTables,
    /// For each piece of the leaf, the place of its lane in the table.
    pub counters: &'a [u32; BLOCK_PIECES],
    pub batch: &'a [Cell],
}

impl Meeting<'_> {
    /// Adds one to `table` for each of the first `length` tags and each piece that it fits. Tells whether any does.
    pub fn count<const PAIRS: usize>(
        &self,
        backend: Backend,
        (tags, length): (&[u64], usize),
        queues: &mut Queues,
        table: &mut Table,
    ) -> bool {
        make_room(&mut queues.tags, ROUND);
        let mut any = false;
        for start in (0..length).step_by(ROUND) {
            let (tags, length) = (&tags[start..], ROUND.min(length - start));
            let hits = backend.run(Sift::<PAIRS> { tables: self.tables, tags, length, hits: &mut queues.tags });
            if hits > 0 {
                any = true;
                make_room(&mut queues.words, 8 * hits);
                make_room(&mut queues.origins, 8 * hits);
                backend.run(Record::<PAIRS> { meeting: self, hits, queues, counts: table.counters_mut() });
            }
        }
        any
    }
}

/// The pieces of the leaf that fit a streamed one.
#[inline(always)]
fn fitting<S: Simd, const PAIRS: usize>(simd: S, tables: &PairTables, tag: &u64) -> S::Vector {
    let mut fitting = simd.load(&tables.pairs[0][tag::columns(tag, 0)]);
    for pair in 1..PAIRS {
        fitting = simd.and(fitting, simd.load(&tables.pairs[pair][tag::columns(tag, pair)]));
    }
    fitting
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
                *mark = simd.mark(fitting::<S, PAIRS>(simd, tables, tag));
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
    meeting: &'a Meeting<'a>,
    hits: usize,
    queues: &'a mut Queues,
    counts: &'a mut [u16],
}

impl<const PAIRS: usize> Kernel for Record<'_, PAIRS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Record { meeting: &Meeting { tables, counters, batch }, hits, queues, counts } = self;
        let (mut words, mut origins) = (&mut queues.words[..], &mut queues.origins[..]);
        let mut length = 0;
        for tag in &queues.tags[..hits] {
            let fitting = fitting::<S, PAIRS>(simd, tables, tag);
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
                let count = &mut counts[counters[piece] as usize + (origin >> 32) as usize];
                *count = count.saturating_add(1);
                let rest = word & word.wrapping_sub(1);
                (words[left], origins[left]) = (rest, origin);
                left += usize::from(rest != 0);
            }
            length = left;
        }
    }
}
