//! Counting the few pairs that fit at a leaf of the pruned join.
//!
//! A branch on each outcome would be mispredicted often. So the work goes through queues instead: each stage
//! writes every item, and moves on to the next place only if the item is to be kept.

use super::block::{BLOCK_PIECES, PairTable, fitting};
use super::table::Table;
use super::words::{SPARE, eight_mut};
use crate::simd::bits::Simd;

/// The streamed pieces that go through the stages together. A byte can count them.
const ROUND: usize = 255;

/// The place in a block of the first piece of each word.
const WORD_STARTS: [u64; 8] = [0, 64, 128, 192, 256, 320, 384, 448];

/// The queues.
pub(super) struct Hits {
    /// The streamed pieces that fit some piece of the leaf.
    tags: [u64; 256],
    /// The words of their vectors that are not zero.
    words: Box<[u64; 8 * ROUND + SPARE]>,
    /// For each word, where its streamed key's counters start, and below that its entry of `WORD_STARTS`.
    origins: Box<[u64; 8 * ROUND + SPARE]>,
}

impl Hits {
    pub fn new() -> Self {
        Hits { tags: [0; _], words: Box::new([0; _]), origins: Box::new([0; _]) }
    }

    /// Adds one to `table` for each of `tags` and each piece of the leaf that it fits. Tells whether any does.
    #[inline(always)]
    pub fn count<S: Simd, const PAIRS: usize>(
        &mut self,
        simd: S,
        tables: &[PairTable<1>; PAIRS],
        tags: &[u64],
        key: impl Fn(u64) -> u16,
        counters: &[u32; BLOCK_PIECES],
        table: &mut Table,
    ) -> bool {
        let (words, origins, counts) = (&mut *self.words, &mut *self.origins, table.counters_mut());
        let mut any = false;
        for tags in tags.chunks(ROUND) {
            let mut queued = 0u8;
            for &tag in tags {
                self.tags[usize::from(queued)] = tag;
                queued = queued.wrapping_add(u8::from(!simd.is_zero(fitting(simd, tables, 0, tag))));
            }
            any |= queued > 0;

            let mut length = 0;
            for &tag in &self.tags[..usize::from(queued)] {
                let fitting = fitting(simd, tables, 0, tag);
                let origin = simd.splat_word(u64::from(Table::counter_of_key(key(tag))) << 32);
                let chosen = !simd.zero_words(fitting);
                simd.keep_words(fitting, chosen, eight_mut(words, length));
                simd.keep_words(simd.or(origin, simd.load_words(&WORD_STARTS)), chosen, eight_mut(origins, length));
                length += chosen.count_ones() as usize;
            }

            // Each pass takes the lowest bit of every word.
            while length > 0 {
                let mut left = 0;
                for at in 0..length.min(words.len()) {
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
        any
    }
}
