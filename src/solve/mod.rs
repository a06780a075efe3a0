//! Finding one solution, or proving that there is none.
//!
//! ```
//! use queens::{Problem, Settings, Square, solve};
//!
//! let mut problem = Problem::new(8)?;
//! problem.place(Square::new(4, 1))?.place(Square::new(3, 3))?;
//! let solution = solve::first(&problem, &Settings::default())?.expect("Nauck's puzzle has solutions");
//! assert_eq!(solution.columns()[3..5], [3, 1]);
//!
//! let mut problem = Problem::new(4)?;
//! problem.place(Square::new(0, 0))?;
//! assert_eq!(solve::any(&problem, &Settings::default())?, None);
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! `None` is always a proof. A hard problem can take very long: to set a time limit, cancel the
//! [`Control`](crate::Control) of the settings from another thread. The searches use one thread.

mod bits;
mod construction;
mod cover;
mod decide;
mod dice;
mod endgame;
mod moment;
mod remainder;
mod scarce;
mod search;
#[cfg(test)]
mod tests;
mod walk;
mod weights;

pub use construction::Construction;

use self::bits::Bits;
use self::remainder::Remainder;
use self::search::Manner;
use crate::{Error, Problem, Settings, Solution, Square};

/// The largest board that is solved in memory. A [`Construction`] goes further.
pub const MAX_SIZE: usize = 100_000_000;

/// The most rows without a placed queen that [`first`] accepts.
pub const MAX_FIRST_ROWS: usize = 1000;

/// A solution of `problem`, the same on every call, or `None` if it has none.
pub fn any(problem: &Problem, settings: &Settings) -> Result<Option<Solution>, Error> {
    if problem.is_constrained() {
        return solve_by(problem, settings, |remainder| decide::any(remainder, Manner::Direct, 0, settings));
    }
    admit(problem, settings)?;
    Ok(Construction::new(problem.size())?.map(|columns| verified(problem, columns.collect())))
}

/// A solution of `problem` that varies with `seed`, or `None` if it has none.
///
/// A seed gives the same board on every machine. Some solutions are likelier than others.
pub fn random(problem: &Problem, seed: u64, settings: &Settings) -> Result<Option<Solution>, Error> {
    solve_by(problem, settings, |remainder| decide::any(remainder, Manner::Varied, seed, settings))
}

/// The solution of `problem` whose columns come first in lexicographic order, or `None` if it has none.
pub fn first(problem: &Problem, settings: &Settings) -> Result<Option<Solution>, Error> {
    let left = problem.size().saturating_sub(problem.queens().len());
    if left > MAX_FIRST_ROWS {
        return Err(Error::TooManyRowsLeft { left, limit: MAX_FIRST_ROWS });
    }
    solve_by(problem, settings, |remainder| decide::first(remainder, settings))
}

/// How far a method got.
enum Outcome {
    /// A column for each free row.
    Solved(Vec<u32>),
    Impossible,
    Undecided,
}

fn admit(problem: &Problem, settings: &Settings) -> Result<(), Error> {
    if problem.size() > MAX_SIZE {
        return Err(Error::TooLarge { size: problem.size(), limit: MAX_SIZE });
    }
    settings.control().check()
}

fn solve_by(
    problem: &Problem,
    settings: &Settings,
    method: impl FnOnce(&mut Remainder) -> Result<Option<Vec<u32>>, Error>,
) -> Result<Option<Solution>, Error> {
    admit(problem, settings)?;
    if problem.contradiction().is_some() {
        return Ok(None);
    }
    let board = method(&mut Remainder::new(problem))?;
    Ok(board.map(|board| verified(problem, board)))
}

/// Checks an answer against the problem as it was stated, so that a fault in a search cannot give a wrong board.
fn verified(problem: &Problem, board: Vec<u32>) -> Solution {
    let size = problem.size();
    assert_eq!(board.len(), size, "the solver left rows out");
    let mut taken = Bits::new(5 * size);
    for (row, &column) in board.iter().enumerate() {
        let queen = Square::new(row, column as usize);
        assert!(queen.column < size && !problem.forbids(queen), "the solver put a queen on the closed square {queen}");
        for line in [queen.column, size + queen.rising(), 3 * size + queen.falling(size)] {
            assert!(!taken.contains(line), "the solver put a queen on the attacked square {queen}");
            taken.insert(line);
        }
    }
    assert!(problem.queens().all(|queen| board[queen.row] as usize == queen.column), "the solver moved a placed queen");
    Solution::trusted(board)
}
