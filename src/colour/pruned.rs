//! The pruned join: streamed pieces go down a tree, and those that clash with a whole subtree are filtered out.

use std::cmp::Reverse;
use std::ops::Range;

use super::block::with_constant;
use super::hits::Leaves;
use super::join::Join;
use super::pieces::{Cell, Pieces};
use super::tag;
use super::tree::{Node, Window};
use super::words::{SPARE, eight, eight_mut, first_words, make_room};
use crate::Error;
use crate::simd::Kernel;
use crate::simd::bits::Simd;

/// The streamed pieces of a batch that reach a node, in the order of their cells.
#[derive(Clone, Copy)]
pub(super) struct Survivors<'a> {
    pub batch: &'a [Cell],
    /// At least a vector's worth of other words follows the first `length`.
    pub tags: &'a [u64],
    pub length: usize,
}

/// Orders a stream's cells so that those which the moment bound rules out come last.
pub(super) fn by_moment(mut pieces: Pieces) -> Pieces {
    pieces.cells.sort_by_key(|cell| Reverse(cell.moment));
    pieces
}

/// The cells of `join` must be in descending order of their moments.
pub(super) fn join(leaves: &Leaves, stream: &Pieces, join: &mut Join) -> Result<(), Error> {
    let row_pairs = join.squares.rows.len().div_ceil(2);
    let needed = join.needed_moment - leaves.tree.greatest_moment;
    let mut cells = &join.cells[..join.cells.partition_point(|cell| cell.moment >= needed)];
    let mut batches = Vec::new();
    while !cells.is_empty() {
        let mut pieces = 0;
        let wanted = cells.iter().take(1 << tag::cell_bits(row_pairs)).take_while(|cell| {
            pieces += cell.pieces.len();
            pieces - cell.pieces.len() < leaves.batch_pieces()
        });
        batches.push(cells.split_off(..wanted.count()).expect("the batch is among the cells"));
    }
    let (mut tags, mut hits) = (std::mem::take(&mut join.scratch.survivors), false);
    for batch in join.thinning.keep(batches.into_iter()) {
        hits |= with_constant!(row_pairs, PAIRS in [1, 2, 3, 4, 5, 6] => walk::<PAIRS>(leaves, stream, batch, &mut tags, join))?;
    }
    (join.scratch.survivors, join.table.is_zero) = (tags, !hits);
    Ok(())
}

/// Takes one batch through the whole tree, and tells whether any pair fits.
fn walk<const PAIRS: usize>(
    leaves: &Leaves,
    stream: &Pieces,
    batch: &[Cell],
    tags: &mut Vec<u64>,
    join: &mut Join,
) -> Result<bool, Error> {
    let (tree, Join { offset, needed_moment, backend, control, .. }) = (&leaves.tree, &*join);
    let (needed_moment, backend, control) = (*needed_moment, *backend, *control);
    let length = batch.iter().map(|cell| cell.pieces.len()).sum();
    make_room(tags, length);
    let first = [0, 1].map(|i| tree.window.first[i] - offset[i]);
    backend.run(Tag::<PAIRS> { stream, batch, first, tags });

    // For each depth, where its survivors lie in `tags`.
    let mut levels: Vec<Range<usize>> = std::iter::once(0..length).collect();
    let (mut next, mut hits) = (0, false);
    while let Some(step) = tree.steps.get(next) {
        next += 1;
        levels.truncate(step.depth + 1);
        let level = levels[step.depth].clone();
        let mut length = level.len();
        if batch[batch.len() - 1].moment + step.moment < needed_moment {
            let cells = batch.partition_point(|cell| cell.moment + step.moment >= needed_moment);
            length = tags[level.clone()].partition_point(|&tag| tag::cell::<PAIRS>(tag) < cells);
        }
        match step.node {
            Node::Split { bit, end } => {
                let start = (level.end + 1).next_multiple_of(SPARE);
                make_room(tags, start + length);
                let (above, kept) = tags.split_at_mut(start);
                let bit = tag::new::<PAIRS>(0, 1 << bit, 0);
                let kept = backend.run(Filter { tags: &above[level.start..], length, bit, kept });
                levels.push(start..start + kept);
                if kept == 0 {
                    next = end;
                }
            }
            Node::Leaf(leaf) if length > 0 => {
                control.check()?;
                hits |= leaves.meet::<PAIRS>(leaf, Survivors { batch, tags: &tags[level.start..], length }, join);
            }
            Node::Leaf(_) => {}
        }
    }
    Ok(hits)
}

/// Writes the tags of a batch.
struct Tag<'a, const PAIRS: usize> {
    stream: &'a Pieces,
    batch: &'a [Cell],
    /// Where the tree's window starts, by the stream's numbers.
    first: [i32; 2],
    tags: &'a mut [u64],
}

impl<const PAIRS: usize> Kernel for Tag<'_, PAIRS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let window = Window { first: self.first, width: tag::window_width(PAIRS) };
        let (columns, diagonals) = (&self.stream.columns[..], &self.stream.diagonals[..]);
        let mut length = 0;
        for (place, cell) in self.batch.iter().enumerate() {
            // Writing whole vectors, past the cell's end, spares the loop a slow remainder.
            let (from, padded) = (cell.pieces.start, cell.pieces.len().next_multiple_of(8));
            let pieces = columns[from..][..padded].iter().zip(&diagonals[from..][..padded]);
            for (tag, (&columns, &diagonals)) in self.tags[length..][..padded].iter_mut().zip(pieces) {
                *tag = tag::new::<PAIRS>(columns, window.view(diagonals), place);
            }
            length += cell.pieces.len();
        }
    }
}

/// Copies those of the first `length` tags that lack `bit` to `kept`, and returns their number.
struct Filter<'a> {
    tags: &'a [u64],
    length: usize,
    bit: u64,
    kept: &'a mut [u64],
}

impl Kernel for Filter<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        let Filter { tags, length, bit, kept } = self;
        let (bit, mut total) = (simd.splat_word(bit), 0);
        let (eights, rest) = tags[..length].as_chunks();
        for eight in eights {
            let tags = simd.load_words(eight);
            let clear = simd.zero_words(simd.and(tags, bit));
            simd.keep_words(tags, clear, eight_mut(kept, total));
            total += clear.count_ones() as usize;
        }
        let tags = simd.load_words(eight(tags, length - rest.len()));
        let clear = simd.zero_words(simd.and(tags, bit)) & first_words(rest.len());
        simd.keep_words(tags, clear, eight_mut(kept, total));
        total + clear.count_ones() as usize
    }
}
