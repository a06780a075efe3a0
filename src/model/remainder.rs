//! What is left of a problem once its queens are placed.

use super::bit_set::BitSet;
use crate::host::control::Pacer;
use crate::host::memory;
use crate::{Control, Diagonal, Error, Problem, Square};

/// The free rows and columns, and the squares that are still open on them. It takes six bits a row.
pub(crate) struct Remainder<'a> {
    problem: &'a Problem,
    size: usize,
    added: Vec<Square>,
    taken_rows: BitSet,
    taken_columns: BitSet,
    /// Taken or excluded, numbered as by [`diagonals`](Self::diagonals).
    closed_diagonals: BitSet,
    /// In reading order.
    blocked: Vec<Square>,
}

impl<'a> Remainder<'a> {
    /// `None` if `problem` has a [contradiction](Problem::contradiction).
    pub fn new(problem: &'a Problem, control: &Control) -> Result<Option<Self>, Error> {
        let (size, mut pacer) = (problem.size(), Pacer::new(control));
        let mut remainder = Remainder {
            problem,
            size,
            added: Vec::new(),
            taken_rows: BitSet::new(size)?,
            taken_columns: BitSet::new(size)?,
            closed_diagonals: BitSet::new(4 * size)?,
            blocked: memory::collect(problem.blocked())?,
        };
        for diagonal in problem.excluded() {
            remainder.closed_diagonals.insert(match diagonal {
                Diagonal::Rising(number) => number,
                Diagonal::Falling(number) => 2 * size + number,
            });
        }
        for queen in problem.queens() {
            pacer.take(1)?;
            if !remainder.is_free(queen) {
                return Ok(None);
            }
            remainder.take_lines(queen);
        }
        Ok(Some(remainder))
    }

    /// The memory that [`new`](Self::new) takes for `problem`.
    pub fn bytes(problem: &Problem) -> u64 {
        (problem.size() + size_of::<Square>() * problem.blocked().len()) as u64
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(Remainder {
            added: memory::collect(self.added.iter().copied())?,
            taken_rows: self.taken_rows.try_clone()?,
            taken_columns: self.taken_columns.try_clone()?,
            closed_diagonals: self.closed_diagonals.try_clone()?,
            blocked: memory::collect(self.blocked.iter().copied())?,
            ..*self
        })
    }

    /// Whether nothing is placed, blocked or excluded.
    pub fn is_empty_board(&self) -> bool {
        !self.problem.is_constrained() && self.added.is_empty()
    }

    pub fn problem(&self) -> &Problem {
        self.problem
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The queens that were placed after the problem's own, in order.
    pub fn added(&self) -> &[Square] {
        &self.added
    }

    /// The number of queens still to place.
    pub fn left(&self) -> usize {
        self.size - self.problem.queens().len() - self.added.len()
    }

    /// The free rows, from the top down.
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        (0..self.size).filter(|&row| !self.taken_rows.contains(row))
    }

    /// The free columns, from left to right.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        (0..self.size).filter(|&column| !self.taken_columns.contains(column))
    }

    /// The free [`rows`](Self::rows) or [`columns`](Self::columns) as a list.
    pub fn list(&self, lines: impl Iterator<Item = usize>, control: &Control) -> Result<Vec<u32>, Error> {
        let (mut list, mut pacer) = (memory::with_capacity(self.left())?, Pacer::new(control));
        for line in lines {
            pacer.take(1)?;
            list.push(line as u32);
        }
        Ok(list)
    }

    /// The free rows and the free columns, or the other way round if `transposed`.
    pub fn free_lines(&self, transposed: bool, control: &Control) -> Result<[Vec<u32>; 2], Error> {
        let (rows, columns) = (self.list(self.rows(), control)?, self.list(self.columns(), control)?);
        Ok(if transposed { [columns, rows] } else { [rows, columns] })
    }

    /// The square where two [`free_lines`](Self::free_lines) cross.
    #[inline]
    pub fn square(line: u32, across: u32, transposed: bool) -> Square {
        let (row, column) = if transposed { (across, line) } else { (line, across) };
        Square::new(row as usize, column as usize)
    }

    /// The rising diagonal of `square`, a number below 2n, and its falling one, from 2n up.
    #[inline]
    pub fn diagonals(&self, square: Square) -> [usize; 2] {
        [square.rising(), 2 * self.size + square.falling(self.size)]
    }

    pub(crate) fn closed_diagonals(&self) -> &BitSet {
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

    #[inline]
    pub fn is_free_row(&self, row: usize) -> bool {
        !self.taken_rows.contains(row)
    }

    /// Whether a queen may stand on `square`, which may be any.
    #[inline]
    pub fn is_free(&self, square: Square) -> bool {
        self.is_free_row(square.row) && !self.taken_columns.contains(square.column) && self.is_open(square)
    }

    /// Places a queen on an open square.
    pub fn place(&mut self, square: Square) {
        self.added.push(square);
        self.take_lines(square);
    }

    fn take_lines(&mut self, square: Square) {
        self.taken_rows.insert(square.row);
        self.taken_columns.insert(square.column);
        for diagonal in self.diagonals(square) {
            self.closed_diagonals.insert(diagonal);
        }
    }

    /// Takes back the queen that was placed last.
    pub fn take_back(&mut self) {
        let square = self.added.pop().expect("a queen was placed");
        self.taken_rows.remove(square.row);
        self.taken_columns.remove(square.column);
        for diagonal in self.diagonals(square) {
            self.closed_diagonals.remove(diagonal);
        }
    }

    /// A column for each free row, given one for each row that is still free in `rest`, which has more queens.
    pub fn columns_of(&self, rest: &Remainder, columns: Vec<u32>, control: &Control) -> Result<Vec<u32>, Error> {
        let (board, mut columns) = (rest.board(columns, control)?, memory::with_capacity(self.left())?);
        columns.extend(self.rows().map(|row| board[row]));
        Ok(columns)
    }

    /// The columns of the queens above the first free row.
    pub fn top_columns(&self) -> Result<Vec<u32>, Error> {
        let mut columns = memory::zeros(self.rows().next().unwrap_or(self.size))?;
        for queen in self.problem.queens().chain(self.added.iter().copied()) {
            if let Some(column) = columns.get_mut(queen.row) {
                *column = queen.column as u32;
            }
        }
        Ok(columns)
    }

    /// The whole board, given the column for each free row. It works in place, since a board can fill the memory.
    pub fn board(&self, mut columns: Vec<u32>, control: &Control) -> Result<Vec<u32>, Error> {
        let (mut unmoved, mut pacer) = (columns.len(), Pacer::new(control));
        memory::resize(&mut columns, self.size, 0)?;
        for row in (0..self.size).rev().filter(|&row| !self.taken_rows.contains(row)) {
            pacer.take(1)?;
            unmoved -= 1;
            columns[row] = columns[unmoved];
        }
        let queens = self.problem.queens().chain(self.added.iter().copied());
        queens.for_each(|queen| columns[queen.row] = queen.column as u32);
        Ok(columns)
    }
}
