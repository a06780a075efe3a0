//! The solutions that a turn of the board maps onto themselves, found by placing each queen with her images.

use crate::{Control, Error, MAX_SEARCH_SIZE, Problem, Symmetry};

/// The lines that are taken. Falling diagonals are numbered by column − row + last.
#[derive(Clone, Copy, Debug, Default)]
struct Taken {
    rows: u32,
    columns: u32,
    rising: u64,
    falling: u64,
}

/// A search that always fills the first empty row, and so finds the solutions in lexicographic order.
#[derive(Clone, Debug)]
pub(crate) struct Orbits {
    size: u32,
    symmetry: Symmetry,
    /// For each row that is being tried, what the rows before it take and its untried columns.
    stack: Vec<(Taken, u32)>,
    board: [u8; MAX_SEARCH_SIZE],
    steps: u32,
}

impl Orbits {
    /// The search of an empty board that has at least one row.
    pub fn new(problem: &Problem, symmetry: Symmetry) -> Result<Self, Error> {
        if problem.is_constrained() {
            return Err(Error::UniqueNeedsEmptyBoard);
        }
        let size = problem.open_rows()?.len() as u32;
        // Queens come in twos or fours, but for one in the centre.
        let is_possible = size > 0 && (symmetry == Symmetry::HalfTurn || size % 4 <= 1);
        let stack = Vec::from_iter(is_possible.then(|| (Taken::default(), u32::MAX >> (32 - size))));
        Ok(Orbits { size, symmetry, stack, board: [0; MAX_SEARCH_SIZE], steps: 0 })
    }

    pub fn next(&mut self, control: Option<&Control>) -> Result<Option<[u8; MAX_SEARCH_SIZE]>, Error> {
        while let Some((taken, untried)) = self.stack.last_mut() {
            if *untried == 0 {
                self.stack.pop();
                continue;
            }
            let (taken, column) = (*taken, untried.trailing_zeros());
            *untried &= *untried - 1;
            self.steps = self.steps.wrapping_add(1);
            if let Some(control) = control.filter(|_| self.steps % (1 << 14) == 1) {
                control.advance(1.0 - f64::from(self.stack[0].1.count_ones() + 1) / f64::from(self.size))?;
            }
            let Some(taken) = self.place(taken, taken.rows.trailing_ones(), column) else { continue };
            let row = taken.rows.trailing_ones();
            if row == self.size {
                return Ok(Some(self.board));
            }
            let attacked =
                taken.columns | (taken.rising >> row) as u32 | (taken.falling >> (self.size - 1 - row)) as u32;
            self.stack.push((taken, u32::MAX >> (32 - self.size) & !attacked));
        }
        Ok(None)
    }

    /// Adds a queen and her images, unless one of them is attacked.
    fn place(&mut self, mut taken: Taken, row: u32, column: u32) -> Option<Taken> {
        let (last, mut square) = (self.size - 1, (row, column));
        loop {
            let (at, across) = square;
            let lines = Taken {
                rows: 1 << at,
                columns: 1 << across,
                rising: 1 << (at + across),
                falling: 1 << (across + last - at),
            };
            let straight = taken.rows & lines.rows | taken.columns & lines.columns;
            if u64::from(straight) | taken.rising & lines.rising | taken.falling & lines.falling != 0 {
                return None;
            }
            (taken.rows, taken.columns) = (taken.rows | lines.rows, taken.columns | lines.columns);
            (taken.rising, taken.falling) = (taken.rising | lines.rising, taken.falling | lines.falling);
            self.board[at as usize] = across as u8;
            square = if self.symmetry == Symmetry::HalfTurn { (last - at, last - across) } else { (across, last - at) };
            if square == (row, column) {
                return Some(taken);
            }
        }
    }
}
