//! The remainder as a list of open squares: choose squares that meet every row and column once, and no diagonal twice.

use super::remainder::Remainder;
use crate::{Control, Error, Square, memory};

/// An open square, as the numbers of its row, its column and its two diagonals. No two lines share a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Open(pub [u32; 4]);

impl Open {
    #[inline]
    pub fn lines(self) -> [usize; 4] {
        self.0.map(|line| line as usize)
    }

    #[inline]
    pub fn row_and_column(self) -> [usize; 2] {
        [self.0[0] as usize, self.0[1] as usize]
    }

    /// Whether the squares share a line. A square meets itself.
    #[inline]
    pub fn meets(self, other: Open) -> bool {
        (0..4).fold(false, |met, direction| met | (self.0[direction] == other.0[direction]))
    }
}

/// Lines are numbered from 0: the free rows, the free columns, the rising diagonals, then the falling ones.
pub(super) struct Cover {
    pub squares: Vec<Open>,
    /// The lines of direction d are `starts[d]..starts[d + 1]`.
    pub starts: [usize; 5],
    columns: Vec<usize>,
}

impl Cover {
    /// Listing the squares takes time in the square of this.
    const MAX_LEFT: usize = 1 << 14;
    const MAX_SQUARES: usize = 1 << 22;

    /// `None` if the open squares are too many to list.
    pub fn new(remainder: &Remainder, control: &Control) -> Result<Option<Self>, Error> {
        let left = remainder.left();
        if left > Self::MAX_LEFT {
            return Ok(None);
        }
        let columns: Vec<_> = remainder.columns().collect();
        let mut squares = Vec::new();
        for (down, row) in remainder.rows().enumerate() {
            control.check()?;
            for (across, &column) in columns.iter().enumerate() {
                let square = Square::new(row, column);
                if remainder.is_open(square) {
                    let [rising, falling] = remainder.diagonals(square);
                    memory::push(&mut squares, Open([down, left + across, rising, falling].map(|line| line as u32)))?;
                }
            }
            if squares.len() > Self::MAX_SQUARES {
                return Ok(None);
            }
        }
        let mut starts = [0, left, 2 * left, 0, 0];
        for direction in [2, 3] {
            // Diagonals with no open square get no number, so that the size of the board no longer matters.
            squares.sort_unstable_by_key(|square| square.0[direction]);
            let mut line = starts[direction];
            for diagonal in squares.chunk_by_mut(|a, b| a.0[direction] == b.0[direction]) {
                diagonal.iter_mut().for_each(|square| square.0[direction] = line as u32);
                line += 1;
            }
            starts[direction + 1] = line;
            control.check()?;
        }
        // An unstable sort leaves ties in an order that may change with the compiler.
        squares.sort_unstable_by_key(|square| square.0);
        Ok(Some(Cover { squares, starts, columns }))
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(Cover { squares: memory::collect(self.squares.iter().copied())?, columns: self.columns.clone(), ..*self })
    }

    /// The number of queens to place.
    pub fn left(&self) -> usize {
        self.columns.len()
    }

    /// The board's column for each free row, given one of `queens` in each.
    pub fn columns(&self, queens: &[Open]) -> Vec<u32> {
        let mut columns = vec![0; self.left()];
        for [row, column] in queens.iter().map(|queen| queen.row_and_column()) {
            columns[row] = self.columns[column - self.left()] as u32;
        }
        columns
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
