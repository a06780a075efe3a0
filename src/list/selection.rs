//! Which solutions a list holds.

use crate::search::{Columns, Parts};
use crate::{Error, Problem, symmetry};

/// About a millisecond, and at most a few megabytes of text.
const PART_MOVES: f64 = (1 << 18) as f64;

#[derive(Clone, Debug)]
pub(super) struct Selection {
    pub size: usize,
    /// The open squares of the boards to search, in order.
    boards: Vec<Vec<u32>>,
    unique: bool,
}

impl Selection {
    pub fn all(problem: &Problem) -> Result<Self, Error> {
        Ok(Selection { size: problem.size(), boards: vec![problem.open_rows()?], unique: false })
    }

    /// The least solution of each symmetry class.
    pub fn unique(problem: &Problem) -> Result<Self, Error> {
        if problem.is_constrained() {
            return Err(Error::UniqueNeedsEmptyBoard);
        }
        let Selection { size, .. } = Self::all(problem)?;
        Ok(Selection { size, boards: symmetry::boards_of_least(size).collect(), unique: true })
    }

    /// The parts to search. The board has at least one row.
    pub fn parts(&self) -> Parts {
        Parts::new(self.boards.iter().cloned(), PART_MOVES)
    }

    /// Whether a solution that the search of a part found belongs in the list.
    #[inline]
    pub fn holds(&self, board: &Columns) -> bool {
        !self.unique || symmetry::is_least(&board[..self.size])
    }
}
