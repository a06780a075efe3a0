//! A board as a list of open squares: choose squares that meet each required line once, and no other line twice.

use std::ops::Range;
use std::sync::Arc;

use crate::host::memory;
use crate::model::remainder::Remainder;
use crate::{Control, Error, Square};

pub(super) const ROW: usize = 0;
pub(super) const COLUMN: usize = 1;
pub(super) const RISING: usize = 2;
pub(super) const FALLING: usize = 3;

/// An open square, as the numbers of its row, its column and its two diagonals. No two lines share a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Open(pub [u32; 4]);

impl Open {
    #[inline(always)]
    pub fn lines(self) -> [usize; 4] {
        self.0.map(|line| line as usize)
    }

    /// Whether the squares share a line. A square meets itself.
    #[inline]
    pub fn meets(self, other: Open) -> bool {
        (0..4).fold(false, |met, direction| met | (self.0[direction] == other.0[direction]))
    }
}

/// Lines are numbered from 0: the rows, the columns, the rising diagonals, then the falling ones.
pub(super) struct Cover {
    pub squares: Vec<Open>,
    /// The lines of direction d are `starts[d]..starts[d + 1]`.
    pub starts: [usize; 5],
    /// Whether each line must get a queen. Every row must.
    pub required: Vec<bool>,
    /// Where each line lies on the board: at r, c, r + c or r − c.
    pub places: Arc<Vec<i32>>,
    /// Whether the rows here are the board's columns.
    transposed: bool,
}

impl Cover {
    /// Listing the squares takes time in the square of this.
    const MAX_LINES: usize = 1 << 14;
    const MAX_SQUARES: usize = 1 << 22;

    /// All of `remainder`, or `None` if the open squares are too many to list.
    pub fn new(remainder: &Remainder, control: &Control) -> Result<Option<Self>, Error> {
        if remainder.left() > Self::MAX_LINES {
            return Ok(None);
        }
        let [rows, columns] = remainder.free_lines(false, control)?;
        Cover::part_of(remainder, &rows, &columns, false, control)
    }

    /// The part of `remainder` where these `rows` and `columns`, in order, cross. Spare columns may stay empty.
    pub fn part_of(
        remainder: &Remainder,
        rows: &[u32],
        columns: &[u32],
        transposed: bool,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        let is_open =
            |down: usize, across: usize| remainder.is_open(Remainder::square(rows[down], columns[across], transposed));
        Cover::of(rows, columns, transposed, is_open, control)
    }

    /// The same, for a square that `is_open` by its places in `rows` and `columns`.
    pub fn of(
        rows: &[u32],
        columns: &[u32],
        transposed: bool,
        is_open: impl Fn(usize, usize) -> bool,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        if columns.len() > Self::MAX_LINES {
            return Ok(None);
        }
        let mut squares = Vec::new();
        for (down, &row) in rows.iter().enumerate() {
            control.check()?;
            for (across, &column) in columns.iter().enumerate() {
                if is_open(down, across) {
                    let lines = [down as u32, (rows.len() + across) as u32, row + column, row.wrapping_sub(column)];
                    memory::push(&mut squares, Open(lines))?;
                }
            }
            if squares.len() > Self::MAX_SQUARES {
                return Ok(None);
            }
        }
        let mut places: Vec<_> = rows.iter().chain(columns).map(|&place| place as i32).collect();
        let mut starts = [0, rows.len(), places.len(), 0, 0];
        for direction in [RISING, FALLING] {
            // Diagonals with no open square get no number, so that the size of the board no longer matters.
            squares.sort_unstable_by_key(|square| square.0[direction] as i32);
            for diagonal in squares.chunk_by_mut(|a, b| a.0[direction] == b.0[direction]) {
                let line = places.len() as u32;
                memory::push(&mut places, diagonal[0].0[direction] as i32)?;
                diagonal.iter_mut().for_each(|square| square.0[direction] = line);
            }
            starts[direction + 1] = places.len();
            control.check()?;
        }
        // An unstable sort leaves ties in an order that may change with the compiler.
        squares.sort_unstable_by_key(|square| square.0);
        let first_optional = starts[if columns.len() > rows.len() { COLUMN } else { RISING }];
        let required = memory::collect((0..places.len()).map(|line| line < first_optional))?;
        Ok(Some(Cover { squares, starts, required, places: Arc::new(places), transposed }))
    }

    /// Whether it has more rows than columns, and so no solution.
    pub fn lacks_columns(&self) -> bool {
        self.lines(COLUMN).len() < self.rows()
    }

    /// The same lines, with only these `squares`.
    pub fn with_squares(&self, squares: &[Open]) -> Result<Self, Error> {
        Ok(Cover {
            squares: memory::collect(squares.iter().copied())?,
            required: memory::collect(self.required.iter().copied())?,
            places: Arc::clone(&self.places),
            ..*self
        })
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        self.with_squares(&self.squares)
    }

    /// The number of queens to place.
    pub fn rows(&self) -> usize {
        self.starts[COLUMN]
    }

    pub fn lines(&self, direction: usize) -> Range<usize> {
        self.starts[direction]..self.starts[direction + 1]
    }

    /// The number of open squares on each line.
    pub fn counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.required.len()];
        self.squares.iter().flat_map(|square| square.lines()).for_each(|line| counts[line] += 1);
        counts
    }

    /// Where `queens` stand on the board, from the top down.
    pub fn on_board(&self, queens: &[Open]) -> Vec<Square> {
        let square = |queen: &Open| {
            let [row, column, ..] = queen.lines().map(|line| self.places[line] as u32);
            Remainder::square(row, column, self.transposed)
        };
        let mut squares: Vec<_> = queens.iter().map(square).collect();
        squares.sort_unstable();
        squares
    }
}

/// Moves the squares that pass `test` to the front and counts them. The rest stay behind them, for a way back.
#[inline]
pub(super) fn keep(squares: &mut [Open], mut test: impl FnMut(Open) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..squares.len() {
        let square = squares[index];
        squares.swap(index, kept);
        kept += usize::from(test(square));
    }
    kept
}
