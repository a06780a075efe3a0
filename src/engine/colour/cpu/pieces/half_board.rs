//! One of the four half-size boards, and the numbers of its diagonals.
//!
//! A piece's mask has a bit for each diagonal that it occupies:
//!
//! ```text
//! bit   63       62 … 32                         31       30 … 0
//!       unused   falling: row + 15 − column      unused   rising: row + column
//! ```

use crate::engine::colour::plan::{Class, Symmetry};
use crate::engine::colour::sets::members;

/// The bit of a piece's mask that is the first falling diagonal.
pub const FALLING: u32 = 32;

/// The rows that a list of pieces fills, which all have one parity, and the columns that it draws from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HalfBoard {
    /// Bit i is the i-th row of that parity from `top`.
    pub rows: u32,
    pub top: u32,
    pub colour: usize,
    pub column_parity: usize,
}

impl HalfBoard {
    /// The half board that holds `rows` of the whole board.
    pub fn new(rows: u32, colour: usize, column_parity: usize) -> HalfBoard {
        let top = rows.trailing_zeros() % 32;
        HalfBoard { rows: members(rows).map(|row| 1 << ((row - top) / 2)).sum(), top, colour, column_parity }
    }

    /// One that has the same pieces, and stands for as many as can be: on an empty board, `top` is of no account.
    pub fn canonical(self, class: &Class) -> HalfBoard {
        if class.symmetry == Symmetry::None { self } else { HalfBoard { top: 0, ..self } }
    }

    /// What to add to its numbers for the rising and the falling diagonals, to get those of the colour's `other` half.
    pub fn offset_in(self, other: HalfBoard) -> [i32; 2] {
        let down = self.top as i32 - other.top as i32;
        let right = i32::from(self.column_parity == 1) - i32::from(other.column_parity == 1);
        [(down + right) / 2, (down - right) / 2]
    }
}

/// The rising and the falling diagonal through a square, each from 0 to 30.
#[inline(always)]
pub fn diagonals_through(row: u32, column: u32) -> [u32; 2] {
    [row + column, row + 15 - column]
}
