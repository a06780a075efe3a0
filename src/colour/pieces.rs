//! Pieces: sets of non-attacking queens on one of the four half-size boards.

use std::ops::Range;

use super::class::{Class, Key, Keys, Symmetry};
use super::sets::{all, members, subsets};
use super::words::{SPARE, eight, eight_mut, first_words, make_room};
use crate::Backend;
use crate::simd::Kernel;
use crate::simd::bits::Simd;

/// The bit of a piece's mask that is the first falling diagonal. The rising ones start at bit 0.
pub(super) const FALLING: u32 = 32;

/// The rows that a list of pieces fills, which all have one parity, and the columns that it draws from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Strip {
    /// Bit i is the i-th row of that parity from `top`.
    pub rows: u32,
    pub top: u32,
    pub colour: usize,
    pub column_parity: usize,
}

impl Strip {
    /// The strip that fills `rows` of the whole board.
    pub fn new(rows: u32, colour: usize, column_parity: usize) -> Strip {
        let top = rows.trailing_zeros() % 32;
        Strip { rows: members(rows).map(|row| 1 << ((row - top) / 2)).sum(), top, colour, column_parity }
    }

    /// A strip with the same pieces, shared by as many strips as can be: on an empty board, `top` is of no account.
    pub fn shape(self, class: &Class) -> Strip {
        if class.symmetry == Symmetry::None { self } else { Strip { top: 0, ..self } }
    }

    /// What turns this strip's numbers for the rising and the falling diagonals into those of `other`, its partner.
    pub fn offset_in(self, other: Strip) -> [i32; 2] {
        let (down, right) =
            (self.top as i32 - other.top as i32, self.column_parity as i32 - other.column_parity as i32);
        [(down + right) / 2, (down - right) / 2]
    }
}

/// The rising and the falling diagonal through a square of a half-size board, each from 0 to 30.
#[inline(always)]
pub(super) fn diagonals_through(row: u32, column: u32) -> [u32; 2] {
    [row + column, row + 15 - column]
}

/// Each row of a strip in the order to add them, with what column 1 in it adds to a piece's word of columns.
pub(super) type Packing = Vec<(u32, u64)>;

/// The pieces of one key.
#[derive(Clone)]
pub(super) struct Cell {
    pub key: u16,
    /// The column that they have in the pivot row, or 0.
    pub pivot_column: u8,
    /// The moment of their columns about the centre.
    pub moment: i32,
    pub pieces: Range<usize>,
}

/// Every piece of a strip, grouped by key.
pub(super) struct Pieces {
    /// None is empty.
    pub cells: Vec<Cell>,
    /// For each piece, the diagonals that it occupies. Spare words follow, so that any piece can start a vector.
    pub diagonals: Vec<u64>,
    /// For each piece, its packed columns. In a cell they ascend by the last row's.
    pub columns: Vec<u64>,
}

impl Pieces {
    /// The pieces of `strip` whose keys are `wanted`.
    pub fn new(
        class: &Class,
        strip: Strip,
        packing: &Packing,
        keys: &Keys,
        wanted: impl Fn(u16) -> bool,
        backend: Backend,
    ) -> Pieces {
        let width = keys.width;
        let to_black = if strip.colour == 0 { 0 } else { all(width) };
        let wanted = keys.keys.iter().zip(0..).filter(|&(_, number)| wanted(number));
        let mut places = vec![0..0; 1 << width];
        places[0] = 0..1;
        let mut found = Found { diagonals: vec![0; 1 + SPARE], columns: vec![0; 1 + SPARE] };
        for (above, &(row, column_unit)) in packing.iter().enumerate() {
            let open = class.open[(strip.top + 2 * row) as usize] >> strip.column_parity;
            let queens = above as u32 + 1;
            let sets: Vec<u32> = if queens == strip.rows.count_ones() {
                wanted.clone().map(|(key, _)| key.black ^ to_black).collect()
            } else {
                subsets(width, queens).collect()
            };
            found = backend.run(AddRow {
                above: &found,
                places: &mut places,
                sets: &sets,
                row,
                open: (0..width).map(|column| (open >> (2 * column) & 1) << column).sum(),
                column_unit,
            });
        }
        let cell = |(key, number): (&Key, u16)| {
            let pieces = places[(key.black ^ to_black) as usize].clone();
            Cell { key: number, pivot_column: 0, moment: key.moments[strip.colour], pieces }
        };
        let cells = wanted.map(cell).filter(|cell| !cell.pieces.is_empty()).collect();
        Pieces { cells, diagonals: found.diagonals, columns: found.columns }
    }

    /// The cells and the diagonals, which are all that an index needs. A large board's columns take much memory.
    pub fn without_columns(mut self) -> (Vec<Cell>, Vec<u64>) {
        self.diagonals.truncate(self.cells.iter().map(|cell| cell.pieces.end).max().unwrap_or(0));
        (self.cells, self.diagonals)
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(self.columns.as_slice())
    }
}

/// The pieces of a strip's first rows, laid out as in [`Pieces`].
#[derive(Default)]
struct Found {
    diagonals: Vec<u64>,
    columns: Vec<u64>,
}

/// Makes the pieces of each set of columns from those of its subsets, which leaves nothing to sort.
struct AddRow<'a> {
    above: &'a Found,
    /// For each set of columns, where its pieces lie.
    places: &'a mut [Range<usize>],
    sets: &'a [u32],
    row: u32,
    open: u32,
    /// What column 1 in this row adds to a piece's `columns`.
    column_unit: u64,
}

impl Kernel for AddRow<'_> {
    type Output = Found;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Found {
        let AddRow { above, places, sets, row, open, column_unit } = self;
        let (mut found, mut length) = (Found::default(), 0);
        for &set in sets {
            let start = length;
            for column in members(set & open) {
                let [rising, falling] = diagonals_through(row, column);
                let queen = simd.splat_word(1 << rising | 1 << (FALLING + falling));
                let her_column = simd.splat_word(u64::from(column) * column_unit);
                let Range { start: mut at, end } = places[(set ^ 1 << column) as usize];
                make_room(&mut found.diagonals, length + end - at);
                make_room(&mut found.columns, length + end - at);
                while at < end {
                    let diagonals = simd.load_words(eight(&above.diagonals, at));
                    let columns = simd.load_words(eight(&above.columns, at));
                    let safe = simd.zero_words(simd.and(diagonals, queen)) & first_words(end - at);
                    simd.keep_words(simd.or(diagonals, queen), safe, eight_mut(&mut found.diagonals, length));
                    simd.keep_words(simd.add(columns, her_column), safe, eight_mut(&mut found.columns, length));
                    length += safe.count_ones() as usize;
                    at += 8;
                }
            }
            places[set as usize] = start..length;
        }
        found
    }
}
