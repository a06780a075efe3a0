//! The pruned join, for a colour in which few pairs fit.
//!
//! Streamed pieces go down the tree. Those that clash with a whole subtree are filtered out on the way,
//! and each pair that fits at a leaf adds one to its table entry.

use std::ops::Range;

use super::block::with_row_pairs;
use super::join::Join;
use super::pieces::Cell;
use super::tree::{Node, Tree, Window};
use super::words::{eight, eight_mut, first_words, make_room};
use crate::simd::bits::{Kernel, Simd};
use crate::{Backend, Error};

/// About how many streamed pieces go down the tree together, so that they and their table rows stay in the cache.
const BATCH_PIECES: usize = 1 << 15;

/// A streamed piece travels as one word, its tag. From the lowest bit it holds the piece's columns,
/// its diagonals in the tree's window, and the place of its cell in the batch.
const fn cell_bits(row_pairs: usize) -> usize {
    if row_pairs <= 3 { 12 } else { 8 }
}

/// The width of window that fits the tags of a stream with so many row pairs.
pub(super) fn window_width(row_pairs: usize) -> u32 {
    ((64 - 8 * row_pairs - cell_bits(row_pairs)) / 2).min(16) as u32
}

#[inline(always)]
fn cell_of<const PAIRS: usize>(tag: u64) -> usize {
    (tag >> (64 - cell_bits(PAIRS))) as usize
}

/// The cells of `join` must be in descending order of their moments.
pub(super) fn join(tree: &Tree, backend: Backend, join: &mut Join) -> Result<(), Error> {
    let row_pairs = join.stream.row_pairs();
    let (mut cells, mut hits) = (join.cells, false);
    while !cells.is_empty() {
        let mut pieces = 0;
        let wanted = cells.iter().take(1 << cell_bits(row_pairs)).take_while(|cell| {
            pieces += cell.pieces.len();
            pieces - cell.pieces.len() < BATCH_PIECES
        });
        let batch = cells.split_off(..wanted.count()).expect("the batch is among the cells");
        hits |= with_row_pairs!(row_pairs, PAIRS => backend.run_bits(Walk::<PAIRS> { tree, batch, join }))?;
    }
    join.table.is_zero = !hits;
    Ok(())
}

/// Takes one batch through the whole tree, and tells whether any pair fits.
struct Walk<'a, 'j, const PAIRS: usize> {
    tree: &'a Tree,
    batch: &'a [Cell],
    join: &'a mut Join<'j>,
}

impl<const PAIRS: usize> Kernel for Walk<'_, '_, PAIRS> {
    type Output = Result<bool, Error>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<bool, Error> {
        let Walk { tree, batch, join: Join { stream, offset, needed_moment, table, scratch, control, .. } } = self;
        let window = Window { first: [0, 1].map(|i| tree.window.first[i] - offset[i]), ..tree.window };
        let tags = &mut scratch.survivors;
        let mut length = 0;
        for (place, cell) in batch.iter().enumerate() {
            make_room(tags, length + cell.pieces.len());
            let place = (place as u64) << (64 - cell_bits(PAIRS));
            for (from, to) in cell.pieces.clone().step_by(8).zip((length..).step_by(8)) {
                let (columns, diagonals) = (*eight(&stream.columns, from), *eight(&stream.diagonals, from));
                for (i, tag) in eight_mut(tags, to).iter_mut().enumerate() {
                    *tag = columns[i] | window.view(diagonals[i]) << (8 * PAIRS) | place;
                }
            }
            length += cell.pieces.len();
        }

        let mut levels: Vec<Range<usize>> = vec![0..length];
        let (mut next, mut hits) = (0, false);
        while let Some(step) = tree.steps.get(next) {
            next += 1;
            levels.truncate(step.depth + 1);
            let level = levels[step.depth].clone();
            let mut length = level.len();
            if batch[batch.len() - 1].moment + step.moment < *needed_moment {
                let cells = batch.partition_point(|cell| cell.moment + step.moment >= *needed_moment);
                length = tags[level.clone()].partition_point(|&tag| cell_of::<PAIRS>(tag) < cells);
            }
            match step.node {
                Node::Split { bit, end } => {
                    let start = level.end.next_multiple_of(8);
                    make_room(tags, start + length);
                    let (above, below) = tags.split_at_mut(start);
                    let kept = filter(simd, &above[level.start..], length, 1 << (8 * PAIRS + bit as usize), below);
                    levels.push(start..start + kept);
                    if kept == 0 {
                        next = end;
                    }
                }
                Node::Leaf(leaf) if length > 0 => {
                    control.check()?;
                    let leaf = &tree.leaves[leaf];
                    let tables = scratch.pair_tables.fill::<S, PAIRS, 1>(simd, &leaf.block, stream, *offset);
                    let key = |tag| batch[cell_of::<PAIRS>(tag)].key;
                    hits |= scratch.hits.count(simd, tables, &tags[level][..length], key, &leaf.counters, table);
                }
                Node::Leaf(_) => {}
            }
        }
        Ok(hits)
    }
}

/// Copies those of the first `length` tags that lack `bit` to `kept`, and returns their number.
#[inline(always)]
fn filter<S: Simd>(simd: S, tags: &[u64], length: usize, bit: u64, kept: &mut [u64]) -> usize {
    let (bit, mut total) = (simd.splat_word(bit), 0);
    let (eights, rest) = tags[..length].as_chunks();
    for eight in eights {
        let tags = simd.load_words(eight);
        let clear = simd.zero_words(simd.and(tags, bit));
        simd.keep_words(tags, clear, eight_mut(kept, total));
        total += clear.count_ones() as usize;
    }
    if !rest.is_empty() {
        let tags = simd.load_words(eight(tags, length - rest.len()));
        let clear = simd.zero_words(simd.and(tags, bit)) & first_words(rest.len());
        simd.keep_words(tags, clear, eight_mut(kept, total));
        total += clear.count_ones() as usize;
    }
    total
}
