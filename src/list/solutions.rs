//! Solutions one at a time, by plain backtracking.

use std::iter::FusedIterator;

use crate::backtrack::{Attacks, single_bits};
use crate::{Error, MAX_SEARCH_SIZE, Problem, Solution, symmetry};

/// The largest size that [`solve_n_queens`] accepts. Its boards take about 2 GB, and the next size's over 10 GB.
pub const MAX_CLASSIC_SIZE: usize = 15;

/// Every solution of the empty board of `size`, each as rows of `Q` and `.`: the classic exercise.
///
/// All the boards are held in memory, so sizes above [`MAX_CLASSIC_SIZE`] are refused. [`Solutions`] goes further.
///
/// ```
/// let boards = queens::list::solve_n_queens(4)?;
/// assert_eq!(boards, [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn solve_n_queens(size: usize) -> Result<Vec<Vec<String>>, Error> {
    if size > MAX_CLASSIC_SIZE {
        return Err(Error::TooLarge { size, limit: MAX_CLASSIC_SIZE });
    }
    Ok(Solutions::new(&Problem::new(size)?)?.map(|solution| solution.rows().collect()).collect())
}

/// The solutions of a problem in lexicographic order, each found when it is asked for.
///
/// ```
/// use queens::{Problem, list::Solutions};
///
/// let first = Solutions::new(&Problem::new(8)?)?.next().unwrap();
/// assert_eq!(first.columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
/// assert_eq!(Solutions::unique(&Problem::new(8)?)?.count(), 12);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solutions {
    open: Vec<u32>,
    unique: bool,
    /// One entry for each row that has been entered, and one more while a full board waits to be given out.
    path: Vec<Row>,
    columns: [u8; MAX_SEARCH_SIZE],
}

#[derive(Clone, Copy, Debug)]
struct Row {
    attacks: Attacks,
    untried: u32,
}

impl Solutions {
    /// Every solution of `problem`, whose size is at most [`MAX_SEARCH_SIZE`].
    pub fn new(problem: &Problem) -> Result<Self, Error> {
        let mut solutions =
            Solutions { open: problem.open_rows()?, unique: false, path: Vec::new(), columns: [0; MAX_SEARCH_SIZE] };
        if !solutions.open.contains(&0) {
            solutions.enter_row(Attacks::default());
        }
        Ok(solutions)
    }

    /// The least solution of each symmetry class. The problem must have no constraints.
    pub fn unique(problem: &Problem) -> Result<Self, Error> {
        if problem.is_constrained() {
            return Err(Error::UniqueNeedsEmptyBoard);
        }
        Ok(Solutions { unique: true, ..Self::new(problem)? })
    }

    fn enter_row(&mut self, attacks: Attacks) {
        let untried = self.open.get(self.path.len()).map_or(0, |&open| attacks.safe(open));
        self.path.push(Row { attacks, untried });
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        loop {
            let row = self.path.len().checked_sub(1)?;
            let Row { attacks, untried } = self.path[row];
            if let Some(queen) = single_bits(untried).next() {
                self.path[row].untried ^= queen;
                self.columns[row] = queen.trailing_zeros() as u8;
                self.enter_row(attacks.after(queen));
                continue;
            }
            self.path.pop();
            let columns = &self.columns[..row];
            if row == self.open.len() && (!self.unique || symmetry::is_least(columns)) {
                return Some(Solution::trusted(columns.iter().copied().map(u32::from).collect()));
            }
        }
    }
}

impl FusedIterator for Solutions {}
