//! A streamed piece goes down a tree as one word, its tag.
//!
//! From the lowest bit, a tag holds the piece's columns, its diagonals in the tree's window,
//! and the place of its cell in the batch.

use super::block::PairTables;
use super::pieces::Packing;
use super::sets::members;
use crate::simd::bits::Simd;

/// A byte for each pair of rows: the first row's column, plus `width` times the second's.
pub(super) fn packing(rows: u32, width: u32) -> Packing {
    let unit = |place: usize| u64::from(if place.is_multiple_of(2) { 1 } else { width }) << (place / 2 * 8);
    members(rows).enumerate().map(|(place, row)| (row, unit(place))).collect()
}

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

#[inline(always)]
pub(super) fn cell<const PAIRS: usize>(tag: u64) -> usize {
    (tag >> (64 - cell_bits(PAIRS))) as usize
}

/// The pieces of a block that fit a streamed one.
#[inline(always)]
pub(super) fn fitting<S: Simd, const PAIRS: usize>(simd: S, tables: &PairTables, tag: u64) -> S::Vector {
    let columns = |pair: usize| usize::from((tag >> (8 * pair)) as u8);
    let mut fitting = simd.load(&tables.pairs[0][columns(0)]);
    for pair in 1..PAIRS {
        fitting = simd.and(fitting, simd.load(&tables.pairs[pair][columns(pair)]));
    }
    fitting
}
