//! The streamed side of a dense join: each piece as a choice of a few look-up entries.
//!
//! The inner loop is bound by its loads, so it needs few look-ups, and one look-up stands for up to three rows.

use super::block::{Block, Squares};
use super::pieces::{Cell, Packing, Pieces};
use super::sets::members;
use crate::simd::Kernel;
use crate::simd::bits::{Bits, Simd};

/// The first entry is zero, for padding. An entry for each square of each row follows.
const FIRST_SQUARE: usize = 1;

const PIVOT_SHIFT: u32 = 56;

const LONG_CELL: usize = 64;

/// Which rows a stream looks up, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lookups {
    pub rows: u32,
    /// From 2 to 4, and enough to take the rows three at a time.
    pub count: usize,
    /// A row that needs no look-up, because the index has a part for each of its columns.
    pub pivot: Option<u32>,
}

impl Lookups {
    /// Four bits for each row. The pivot comes last, so that the pieces of a cell are in the order of its column.
    pub fn packing(self) -> Packing {
        let looked_up = members(self.rows).enumerate().map(|(place, row)| (row, 1 << (4 * place)));
        looked_up.chain(self.pivot.map(|row| (row, 1 << PIVOT_SHIFT))).collect()
    }

    fn pieces_a_word(self) -> usize {
        4 / self.count
    }
}

pub(super) struct Choices {
    pub lookups: Lookups,
    /// Their ranges are of `words`.
    pub cells: Vec<Cell>,
    /// Four fields each, for the look-ups of one or two pieces. A field is 8 times the number of an entry:
    /// the CPU can scale that as it loads.
    words: Vec<u64>,
    /// The number of entries for single squares, and the one before them.
    squares: usize,
    /// Each further entry is the intersection of two earlier ones.
    recipe: Vec<[u16; 2]>,
}

/// Numbers the entries of one look-up, as pieces turn out to need them.
struct Numbers {
    /// The entry of column 0 in its first row.
    first_square: usize,
    width: usize,
    /// For its first 1, 2 and 3 rows and each choice of their columns: the entry's number, or 0.
    known: Vec<Vec<u16>>,
}

/// Splits each cell by the column of the pivot, and orders the parts by that column.
fn split_by_pivot(cells: Vec<Cell>, columns: &[u64]) -> Vec<Cell> {
    let pivot_column = |columns: &u64| (columns >> PIVOT_SHIFT) as u8;
    let mut parts = Vec::with_capacity(cells.len());
    for mut cell in cells {
        while !cell.pieces.is_empty() {
            let (start, column) = (cell.pieces.start, pivot_column(&columns[cell.pieces.start]));
            cell.pieces.start += columns[cell.pieces.clone()].partition_point(|piece| pivot_column(piece) == column);
            parts.push(Cell { pivot_column: column, pieces: start..cell.pieces.start, ..cell });
        }
    }
    // Neighbours of like length let the CPU predict where each loop ends. Long cells gain more from staying in the
    // order of their keys, in which neighbours share most entries.
    let are_short = columns.len() < LONG_CELL * parts.len();
    parts.sort_by_key(|cell| (cell.pivot_column, are_short.then_some(cell.pieces.len())));
    parts
}

impl Choices {
    pub fn new(Pieces { cells, columns, .. }: Pieces, lookups: Lookups, width: u32) -> Self {
        let (mut cells, per_word) = (split_by_pivot(cells, &columns), lookups.pieces_a_word());
        let (rows, width) = ((lookups.rows.count_ones() as usize).max(1), width.max(1) as usize);
        let squares = FIRST_SQUARE + rows * width;
        let mut stream = Choices { lookups, cells: Vec::new(), words: Vec::new(), squares, recipe: Vec::new() };
        let words_of = |cell: &Cell| cell.pieces.len().div_ceil(per_word);
        let mut words = vec![0; cells.iter().map(words_of).sum()];
        for lookup in 0..lookups.count {
            // With fewer rows than look-ups, a row is looked up twice.
            let first = (lookup * rows / lookups.count).min(rows - 1);
            let length = ((lookup + 1) * rows / lookups.count - first).max(1);
            let known = (1..=length).map(|rows| vec![0; 1 << (4 * rows)]).collect();
            let mut numbers = Numbers { first_square: FIRST_SQUARE + first * width, width, known };
            let mut rest = words.as_mut_slice();
            for cell in &cells {
                let words = rest.split_off_mut(..words_of(cell)).expect("each cell has its words");
                for (place, &piece) in columns[cell.pieces.clone()].iter().enumerate() {
                    let choice = (piece >> (4 * first)) as usize % (1 << (4 * length));
                    let entry = match numbers.known[length - 1][choice] {
                        0 => stream.add_entry(&mut numbers, length, choice),
                        known => known,
                    };
                    let (word, half) = if per_word == 2 { (place / 2, place % 2) } else { (place, 0) };
                    words[word] |= u64::from(entry) << (3 + 16 * lookup + 32 * half);
                }
            }
        }
        assert!(stream.entries() <= 1 << 13, "an entry's field has 16 bits");
        let mut start = 0;
        for cell in &mut cells {
            cell.pieces = start..start + words_of(cell);
            start = cell.pieces.end;
        }
        Choices { cells, words, ..stream }
    }

    /// The number of the entry for a `choice` of the columns of the first `rows` of a look-up.
    #[cold]
    fn add_entry(&mut self, numbers: &mut Numbers, rows: usize, choice: usize) -> u16 {
        let (above, shift) = (rows - 1, 4 * (rows - 1));
        if numbers.known[above][choice] == 0 {
            let mut entry = (numbers.first_square + above * numbers.width + (choice >> shift)) as u16;
            assert!(usize::from(entry) < self.squares, "a column lies on its board");
            if above > 0 {
                let others = self.add_entry(numbers, above, choice % (1 << shift));
                self.recipe.push([others, entry]);
                entry = self.entries() as u16 - 1;
            }
            numbers.known[above][choice] = entry;
        }
        numbers.known[above][choice]
    }

    /// The number of entries that a block needs.
    pub fn entries(&self) -> usize {
        self.squares + self.recipe.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.words.as_slice()) + size_of_val(self.cells.as_slice())
    }
}

/// Works out a block's entries: for each, the pieces that its queens leave safe.
pub(super) struct Fill<'a> {
    pub stream: &'a Choices,
    pub block: &'a Block,
    pub squares: &'a Squares,
    pub entries: &'a mut [Bits],
}

impl Kernel for Fill<'_> {
    type Output = ();

    #[inline(always)]
    #[allow(unsafe_code)]
    fn run<S: Simd>(self, simd: S) {
        let Fill { stream, block, squares, entries } = self;
        let entries = &mut entries[..stream.entries()];
        entries[0] = Bits::default();
        for (entries, row) in entries[FIRST_SQUARE..stream.squares].chunks_mut(squares.width).zip(&squares.rows) {
            for (entry, &square) in entries.iter_mut().zip(row) {
                *entry = simd.store(block.safe_for(simd, square));
            }
        }
        for (number, &[a, b]) in (stream.squares..entries.len()).zip(&stream.recipe) {
            // SAFETY: a recipe names only earlier entries.
            let (a, b) = unsafe { (entries.get_unchecked(usize::from(a)), entries.get_unchecked(usize::from(b))) };
            entries[number] = simd.store(simd.and(simd.load(a), simd.load(b)));
        }
    }
}

/// Meets the pieces of some cells with some blocks of one group.
pub(super) struct Pass<'a, const LOOKUPS: usize, const BLOCKS: usize> {
    pub stream: &'a Choices,
    pub cells: &'a [Cell],
    /// The entries of each block in turn.
    pub entries: &'a [Bits],
    /// For each streamed key.
    pub counts: &'a mut [Bits],
    /// The blocks of the next pass, which are fetched a little at a time.
    pub next: &'a [Bits],
}

impl<const LOOKUPS: usize, const BLOCKS: usize> Kernel for Pass<'_, LOOKUPS, BLOCKS> {
    type Output = ();

    #[inline(always)]
    #[allow(unsafe_code)]
    fn run<S: Simd>(self, simd: S) {
        let Pass { stream, cells, entries, counts, next } = self;
        let mut blocks = [entries; BLOCKS];
        for (block, own) in blocks.iter_mut().enumerate() {
            *own = &entries[block * stream.entries()..][..stream.entries()];
        }
        let (words, mut next) = (stream.words.as_slice(), next.as_chunks::<4>().0.iter());
        for cell in cells {
            next.next().into_iter().flatten().for_each(Bits::prefetch);
            let counts = &mut counts[usize::from(cell.key)];
            for run in words[cell.pieces.clone()].chunks(S::TALLY_LIMIT / (BLOCKS * (4 / LOOKUPS)).div_ceil(2)) {
                // An addition takes two cycles on some CPUs, so two tallies take turns.
                let mut tallies = [simd.zero(); 2];
                for &word in run {
                    for step in 0..BLOCKS * (4 / LOOKUPS) {
                        let (entries, first) = (blocks[step % BLOCKS].as_ptr().cast::<u64>(), step / BLOCKS * LOOKUPS);
                        // SAFETY: each field is 8 times the number of one of the stream's entries, which are 8 words each.
                        let entry = |lookup: usize| unsafe {
                            &*entries.add(usize::from((word >> (16 * (first + lookup))) as u16)).cast::<Bits>()
                        };
                        let mut fitting = simd.load(entry(0));
                        for lookup in 1..LOOKUPS {
                            fitting = simd.and(fitting, simd.load(entry(lookup)));
                        }
                        tallies[step % 2] = simd.tally(tallies[step % 2], fitting);
                    }
                }
                *counts = simd.store(simd.settle(tallies[0], simd.settle(tallies[1], simd.load(counts))));
            }
        }
    }
}
