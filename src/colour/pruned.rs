//! The pruned join, for a colour in which few pairs fit.
//!
//! Streamed pieces go down the tree. Those that clash with a whole subtree are filtered out on the way,
//! and each pair that fits at a leaf adds one to its table entry.

use std::ops::Range;

use super::block::{PairTable, entry, fitting, with_row_pairs};
use super::join::Join;
use super::pieces::Cell;
use super::tree::{Leaf, Node, Tree, Window};
use crate::simd::bits::{Bits, Kernel, LANES, Simd};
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
            let pieces = stream.columns[cell.pieces.clone()].iter().zip(&stream.diagonals[cell.pieces.clone()]);
            make_room(tags, length + pieces.len());
            for (tag, (columns, &diagonals)) in tags[length..].iter_mut().zip(pieces) {
                *tag = columns | window.view(diagonals) << (8 * PAIRS) | (place as u64) << (64 - cell_bits(PAIRS));
            }
            length += cell.pieces.len();
        }

        let counts: &mut [u16] = bytemuck::cast_slice_mut(&mut table.counts);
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
                    make_room(tags, start + length + 8);
                    let (above, below) = tags.split_at_mut(start);
                    let kept = filter(simd, &above[level][..length], 1 << (8 * PAIRS + bit as usize), below);
                    levels.push(start..start + kept);
                    if kept == 0 {
                        next = end;
                    }
                }
                Node::Leaf(leaf) if length > 0 => {
                    control.check()?;
                    let leaf = &tree.leaves[leaf];
                    let tables = scratch.pair_tables.fill::<S, PAIRS, 1>(simd, &leaf.block, stream, *offset);
                    let mut sink = Sink { leaf, batch, counts, height: table.height };
                    hits |= meet(simd, tables, &tags[level][..length], &mut sink);
                }
                Node::Leaf(_) => {}
            }
        }
        Ok(hits)
    }
}

fn make_room(tags: &mut Vec<u64>, length: usize) {
    if tags.len() < length {
        tags.resize(length, 0);
    }
}

/// Copies the tags without `bit` to `kept`, which has 8 places to spare, and returns their number.
#[inline(always)]
fn filter<S: Simd>(simd: S, tags: &[u64], bit: u64, kept: &mut [u64]) -> usize {
    let (eights, rest) = tags.as_chunks();
    let mut length = 0;
    for eight in eights {
        length += simd.keep_clear(eight, bit, kept[length..].first_chunk_mut().expect("there is room to spare"));
    }
    for &tag in rest {
        kept[length] = tag;
        length += usize::from(tag & bit == 0);
    }
    length
}

/// Where the pairs that fit at one leaf are counted.
struct Sink<'a> {
    leaf: &'a Leaf,
    batch: &'a [Cell],
    counts: &'a mut [u16],
    height: usize,
}

/// Counts the pairs of a streamed piece and a piece of the leaf that fit, and tells whether there are any.
#[inline(always)]
fn meet<S: Simd, const PAIRS: usize>(simd: S, tables: &[PairTable<1>; PAIRS], tags: &[u64], sink: &mut Sink) -> bool {
    let mut any = false;
    for tags in tags.chunks(64) {
        let mut marks = Bits::default();
        for (mark, &tag) in marks.bytes_mut().iter_mut().zip(tags) {
            *mark = simd.nonzero_words(fitting(simd, tables, 0, tag));
        }
        let mut marked = simd.nonzero_bytes(simd.load(&marks));
        any |= marked != 0;
        while marked != 0 {
            let i = marked.trailing_zeros() as usize;
            marked &= marked - 1;
            let (tag, mut words) = (tags[i], marks.bytes_mut()[i]);
            let key = usize::from(sink.batch[cell_of::<PAIRS>(tag)].key);
            while words != 0 {
                let word = words.trailing_zeros() as usize;
                words &= words - 1;
                let mut fits = (0..PAIRS).fold(!0, |fits, pair| fits & entry(tables, pair, tag)[0].words()[word]);
                while fits != 0 {
                    let lane = usize::from(sink.leaf.lanes[64 * word + fits.trailing_zeros() as usize]);
                    fits &= fits - 1;
                    let count = &mut sink.counts[(lane / LANES * sink.height + key) * LANES + lane % LANES];
                    *count = count.saturating_add(1);
                }
            }
        }
    }
    any
}
