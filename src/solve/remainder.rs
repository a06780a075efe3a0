//! What is left of a problem once its queens are placed.

use super::bits::Bits;
use crate::{Diagonal, Problem, Square};

/// The free rows and columns, and the squares that are still open on them. It takes six bits a row.
#[derive(Clone)]
pub(super) struct Remainder {
    size: usize,
    queens: Vec<Square>,
    taken_rows: Bits,
    taken_columns: Bits,
    /// Taken or excluded, numbered as by [`diagonals`](Self::diagonals).
    closed_diagonals: Bits,
    /// In reading order.
    blocked: Vec<Square>,
}

impl Remainder {
    /// `problem` must have no [contradiction](Problem::contradiction).
    pub fn new(problem: &Problem) -> Self {
        let size = problem.size();
        let mut remainder = Remainder {
            size,
            queens: Vec::new(),
            taken_rows: Bits::new(size),
            taken_columns: Bits::new(size),
            closed_diagonals: Bits::new(4 * size),
            blocked: problem.blocked().collect(),
        };
        for diagonal in problem.excluded() {
            remainder.closed_diagonals.insert(match diagonal {
                Diagonal::Rising(number) => number,
                Diagonal::Falling(number) => 2 * size + number,
            });
        }
        problem.queens().for_each(|queen| remainder.place(queen));
        remainder
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The number of queens still to place.
    pub fn left(&self) -> usize {
        self.size - self.queens.len()
    }

    /// The free rows, from the top down.
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        (0..self.size).filter(|&row| !self.taken_rows.contains(row))
    }

    /// The free columns, from left to right.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        (0..self.size).filter(|&column| !self.taken_columns.contains(column))
    }

    /// The rising diagonal of `square`, a number below 2n, and its falling one, from 2n up.
    #[inline]
    pub fn diagonals(&self, square: Square) -> [usize; 2] {
        [square.rising(), 2 * self.size + square.falling(self.size)]
    }

    pub fn closed_diagonals(&self) -> &Bits {
        &self.closed_diagonals
    }

    #[inline]
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked.binary_search(&square).is_ok()
    }

    /// Whether a queen may stand on `square`, whose row and column are free.
    #[inline]
    pub fn is_open(&self, square: Square) -> bool {
        let [rising, falling] = self.diagonals(square);
        !(self.closed_diagonals.contains(rising) | self.closed_diagonals.contains(falling)) && !self.is_blocked(square)
    }

    /// Places a queen on an open square.
    pub fn place(&mut self, square: Square) {
        self.queens.push(square);
        self.taken_rows.insert(square.row);
        self.taken_columns.insert(square.column);
        for diagonal in self.diagonals(square) {
            self.closed_diagonals.insert(diagonal);
        }
    }

    /// Takes back the queen that was placed last.
    pub fn take_back(&mut self) {
        let square = self.queens.pop().expect("a queen was placed");
        self.taken_rows.remove(square.row);
        self.taken_columns.remove(square.column);
        for diagonal in self.diagonals(square) {
            self.closed_diagonals.remove(diagonal);
        }
    }

    /// The whole board, given the column for each free row. It works in place, since a board can fill the memory.
    pub fn board(&self, mut columns: Vec<u32>) -> Vec<u32> {
        let mut unmoved = columns.len();
        columns.resize(self.size, 0);
        for row in (0..self.size).rev().filter(|&row| !self.taken_rows.contains(row)) {
            unmoved -= 1;
            columns[row] = columns[unmoved];
        }
        self.queens.iter().for_each(|queen| columns[queen.row] = queen.column as u32);
        columns
    }
}
