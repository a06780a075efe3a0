//! The pruned join, for a colour in which few pairs fit.
//!
//! Streamed pieces go down the tree. Those that clash with a whole subtree are filtered out on the way,
//! and each pair that fits at a leaf adds one to its table entry.

use std::cmp::Reverse;
use std::ops::Range;

use super::block::{PairTables, with_row_pairs};
use super::hits::Meeting;
use super::join::Join;
use super::pieces::{Cell, Pieces};
use super::tag;
use super::tree::{Node, Tree, Window};
use super::words::{SPARE, eight, eight_mut, first_words, make_room};
use crate::Error;
use crate::simd::Kernel;
use crate::simd::bits::Simd;

/// About how many streamed pieces go down the tree together, so that they and their table rows stay in the cache.
const BATCH_PIECES: usize = 1 << 15;

/// Orders a stream's cells so that those which the moment bound rules out come last.
pub(super) fn stream(mut pieces: Pieces) -> Pieces {
    pieces.cells.sort_by_key(|cell| Reverse(cell.moment));
    pieces
}

pub(super) fn join(tree: &Tree, stream: &Pieces, join: &mut Join) -> Result<(), Error> {
    let row_pairs = stream.row_pairs();
    let needed = join.needed_moment - tree.greatest_moment;
    let mut cells = &join.cells[..join.cells.partition_point(|cell| cell.moment >= needed)];
    let mut hits = false;
    while !cells.is_empty() {
        let mut pieces = 0;
        let wanted = cells.iter().take(1 << tag::cell_bits(row_pairs)).take_while(|cell| {
            pieces += cell.pieces.len();
            pieces - cell.pieces.len() < BATCH_PIECES
        });
        let batch = cells.split_off(..wanted.count()).expect("the batch is among the cells");
        hits |= with_row_pairs!(row_pairs, PAIRS in [1, 2, 3, 4, 5, 6] => walk::<PAIRS>(tree, stream, batch, join))?;
    }
    join.table.is_zero = !hits;
    Ok(())
}

/// Takes one batch through the whole tree, and tells whether any pair fits.
fn walk<const PAIRS: usize>(tree: &Tree, stream: &Pieces, batch: &[Cell], join: &mut Join) -> Result<bool, Error> {
    let Join { squares, offset, needed_moment, table, scratch, backend, control, .. } = join;
    let (tags, [tables]) = (&mut scratch.survivors, PairTables::room(&mut scratch.pair_tables));
    let length = batch.iter().map(|cell| cell.pieces.len()).sum();
    make_room(tags, length);
    let first = [0, 1].map(|i| tree.window.first[i] - offset[i]);
    backend.run(Tag::<PAIRS> { stream, batch, first, tags });

    let mut levels: Vec<Range<usize>> = Vec::new();
    levels.push(0..length);
    let (mut next, mut hits) = (0, false);
    while let Some(step) = tree.steps.get(next) {
        next += 1;
        levels.truncate(step.depth + 1);
        let level = levels[step.depth].clone();
        let mut length = level.len();
        if batch[batch.len() - 1].moment + step.moment < *needed_moment {
            let cells = batch.partition_point(|cell| cell.moment + step.moment >= *needed_moment);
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
                let leaf = &tree.leaves[leaf];
                tables.fill(*backend, &leaf.block, squares);
                let meeting = Meeting { tables, counters: &leaf.counters, batch };
                hits |= meeting.count::<PAIRS>(*backend, (&tags[level.start..], length), &mut scratch.queues, table);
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
            let (from, padded) = (cell.pieces.start, cell.pieces.len().next_multiple_of(8));
            let pieces =
                columns[from..][..padded].as_chunks::<8>().0.iter().zip(diagonals[from..][..padded].as_chunks::<8>().0);
            for (tags, (&columns, &diagonals)) in
                self.tags[length..][..padded].as_chunks_mut::<8>().0.iter_mut().zip(pieces)
            {
                for (i, tag) in tags.iter_mut().enumerate() {
                    *tag = tag::new::<PAIRS>(columns[i], window.view(diagonals[i]), place);
                }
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
