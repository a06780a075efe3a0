//! A streamed piece goes down a tree as one word, its tag.
//!
//! From the lowest bit, a tag holds the piece's columns, its diagonals in the tree's window,
//! and the place of its cell in the batch.

use super::block::PairTables;
use crate::simd::bits::Simd;

pub(super) const fn cell_bits(row_pairs: usize) -> usize {
    if row_pairs <= 3 { 12 } else { 8 }
}

/// The width of window that fits the tags of a stream with so many row pairs.
pub(super) const fn window_width(row_pairs: usize) -> u32 {
    let fits = (64 - 8 * row_pairs - cell_bits(row_pairs)) / 2;
    if fits < 16 { fits as u32 } else { 16 }
}

#[inline(always)]
pub(super) fn new<const PAIRS: usize>(columns: u64, in_window: u64, cell: usize) -> u64 {
    columns | in_window << (8 * PAIRS) | (cell as u64) << (64 - cell_bits(PAIRS))
}

/// The columns of a pair of rows. Loading the byte takes fewer instructions than shifting it out of the word.
#[inline(always)]
fn columns(tag: &u64, pair: usize) -> usize {
    let bytes: &[u8; 8] = bytemuck::cast_ref(tag);
    usize::from(bytes[if cfg!(target_endian = "little") { pair } else { 7 - pair }])
}

#[inline(always)]
pub(super) fn cell<const PAIRS: usize>(tag: u64) -> usize {
    (tag >> (64 - cell_bits(PAIRS))) as usize
}

/// The pieces of a block that fit a streamed one.
#[inline(always)]
pub(super) fn fitting<S: Simd, const PAIRS: usize>(simd: S, tables: &PairTables, tag: &u64) -> S::Vector {
    let mut fitting = simd.load(&tables.pairs[0][columns(tag, 0)]);
    for pair in 1..PAIRS {
        fitting = simd.and(fitting, simd.load(&tables.pairs[pair][columns(tag, pair)]));
    }
    fitting
}
