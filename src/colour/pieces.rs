//! Pieces: sets of non-attacking queens on one of the four half-size boards.

use std::ops::Range;

use super::class::{Class, Keys, Symmetry};
use super::sets::{all, members};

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

/// The pieces of one key.
#[derive(Clone)]
pub(super) struct Cell {
    pub key: u16,
    /// The moment of their columns about the centre.
    pub moment: i32,
    pub pieces: Range<usize>,
}

/// Every piece of a strip, grouped by key.
pub(super) struct Pieces {
    /// The strip's rows, from its top.
    pub rows: u32,
    /// The number of columns to choose from.
    pub width: u32,
    /// None is empty.
    pub cells: Vec<Cell>,
    /// For each piece, the diagonals that it occupies.
    pub diagonals: Vec<u64>,
    /// For each piece, a byte for each pair of rows: the first row's column, plus `width` times the second's.
    pub columns: Vec<u64>,
}

/// A piece that may still lack rows.
#[derive(Clone, Copy, Default)]
struct Partial {
    diagonals: u64,
    columns: u64,
    used: u32,
}

/// One row of a strip.
struct Row {
    number: u32,
    open: u32,
    /// What column 1 in this row adds to a piece's `columns`.
    column_unit: u64,
}

impl Pieces {
    /// The pieces of `strip` whose keys have at most `max_rank`.
    pub fn new(class: &Class, strip: Strip, keys: &Keys, max_rank: u32) -> Pieces {
        let width = keys.width;
        let row = |(place, number): (usize, u32)| {
            let open = class.open[(strip.top + 2 * number) as usize] >> strip.column_parity;
            Row {
                number,
                open: (0..width).map(|column| (open >> (2 * column) & 1) << column).sum(),
                column_unit: u64::from(if place % 2 == 0 { 1 } else { width }) << (place / 2 * 8),
            }
        };
        let rows: Vec<Row> = members(strip.rows).enumerate().map(row).collect();
        let mut found = vec![Partial::default()];
        for row in &rows {
            found = extend(&found, row);
        }

        let to_black = if strip.colour == 0 { 0 } else { all(width) };
        let mut lengths = vec![0; 1 << width];
        for piece in &found {
            lengths[piece.used as usize] += 1;
        }
        let (mut cells, mut total) = (Vec::new(), 0);
        let mut next = vec![usize::MAX; 1 << width];
        for (number, key) in keys.keys.iter().enumerate().filter(|(_, key)| key.rank <= max_rank) {
            let used = (key.black ^ to_black) as usize;
            if lengths[used] > 0 {
                next[used] = total;
                total += lengths[used];
                cells.push(Cell { key: number as u16, moment: key.moments[strip.colour], pieces: next[used]..total });
            }
        }
        let (mut diagonals, mut columns) = (vec![0; total + 1], vec![0; total + 1]);
        for piece in &found {
            // Pieces of other keys all land in the spare last place, which costs less than a branch.
            let place = next[piece.used as usize].min(total);
            next[piece.used as usize] = next[piece.used as usize].saturating_add(1);
            (diagonals[place], columns[place]) = (piece.diagonals, piece.columns);
        }
        diagonals.pop();
        columns.pop();
        Pieces { rows: strip.rows, width, cells, diagonals, columns }
    }

    /// The number of bytes in use in each entry of `columns`, but at least one.
    pub fn row_pairs(&self) -> usize {
        (self.rows.count_ones() as usize).div_ceil(2).max(1)
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(self.columns.as_slice())
    }
}

/// Every way to add a queen in `row` to one of `pieces`.
fn extend(pieces: &[Partial], row: &Row) -> Vec<Partial> {
    let mut longer = Vec::with_capacity(pieces.len() * 3);
    for piece in pieces {
        let rising = piece.diagonals as u32 >> row.number;
        let falling = ((piece.diagonals >> (FALLING + row.number)) as u16).reverse_bits();
        for column in members(row.open & !(piece.used | rising | u32::from(falling))) {
            let [rising, falling] = diagonals_through(row.number, column);
            longer.push(Partial {
                diagonals: piece.diagonals | 1 << rising | 1 << (FALLING + falling),
                columns: piece.columns + u64::from(column) * row.column_unit,
                used: piece.used | 1 << column,
            });
        }
    }
    longer
}
