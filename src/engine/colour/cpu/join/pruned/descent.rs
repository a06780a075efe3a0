//! Taking a batch of streamed pieces down the tree. The tags that survive to each depth lie one after another:
//!
//! ```text
//! [the whole batch] [those that pass the split at depth 0] [and the one at depth 1] …
//! ```

use std::ops::Range;

use super::index::PrunedIndex;
use super::leaf::{CHUNK, Stages};
use super::tag;
use super::tree::{Node, Window};
use crate::engine::colour::cpu::join::block::Squares;
use crate::engine::colour::cpu::join::interface::Request;
use crate::engine::colour::cpu::pieces::words::{SPARE, eight, eight_mut, first_words, make_room};
use crate::engine::colour::cpu::pieces::{Cell, Pieces};
use crate::engine::colour::cpu::table::Table;
use crate::engine::simd::Kernel;
use crate::engine::simd::bits::Simd;
use crate::{Backend, Control, Error};

pub struct Descent<'a> {
    pub index: &'a PrunedIndex,
    pub stream: &'a Pieces,
    pub request: &'a Request,
    pub squares: Squares,
    pub tags: &'a mut Vec<u64>,
    pub stages: &'a mut Stages,
    pub table: &'a mut Table,
    pub backend: Backend,
    pub control: &'a Control,
}

impl Descent<'_> {
    /// Takes one batch, whose moments descend, through the whole tree. It tells whether there was any match.
    pub fn run<const PAIRS: usize>(&mut self, batch: &[Cell]) -> Result<bool, Error> {
        let Descent { index, stream, request, backend, control, .. } = *self;
        let (tree, tags, Request { offset, needed_moment, .. }) = (&index.tree, &mut *self.tags, *request);
        assert!(batch.len() <= 1 << tag::cell_bits(PAIRS), "a tag holds the place of its cell");
        let length = batch.iter().map(|cell| cell.pieces.len()).sum();
        make_room(tags, length + CHUNK)?;
        self.stages.start_batch(batch);
        let first = [0, 1].map(|i| tree.window.first[i] - offset[i]);
        backend.run(Tag::<PAIRS> { stream, batch, first, tags });

        // For each depth, where its survivors lie in `tags`.
        let mut levels: Vec<Range<usize>> = std::iter::once(0..length).collect();
        let (mut next, mut has_matches) = (0, false);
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
                    make_room(tags, start + length + CHUNK)?;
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
                    let (leaf, tags) = (&index.leaves[leaf], &tags[level.start..]);
                    has_matches |= leaf.meet::<PAIRS>(tags, length, &self.squares, self.stages, self.table, backend);
                }
                Node::Leaf(_) => {}
            }
        }
        Ok(has_matches)
    }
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
