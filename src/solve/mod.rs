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
//! `None` is always a proof. A hard problem can take very long, so give the [`Control`] of the settings a timeout.
//! The searches use one thread.

mod bit_set;
mod construction;
mod cover;
mod endgame;
mod explain;
mod fail_first;
mod local_search;
mod moment;
mod outcome;
mod portfolio;
mod remainder;
mod search;
#[cfg(test)]
mod tests;
mod weights;

pub use construction::Construction;
pub use explain::why_impossible;

use self::bit_set::BitSet;
use self::remainder::Remainder;
use self::search::Randomness;
use crate::control::Pacer;
use crate::{Control, Error, Problem, Settings, Solution, Square, memory};

/// The largest board that is solved in memory. A [`Construction`] goes further.
pub const MAX_SIZE: usize = 100_000_000;

/// The most rows without a placed queen that [`first`] accepts.
pub const MAX_FIRST_ROWS: usize = 1000;

/// A solution of `problem`, the same on every call, or `None` if it has none.
pub fn any(problem: &Problem, settings: &Settings) -> Result<Option<Solution>, Error> {
    if problem.is_constrained() {
        return solve_by(problem, settings, |remainder| portfolio::any(remainder, Randomness::Ties, 0, settings));
    }
    admit(problem, settings)?;
    let solution = |columns| verified(problem, memory::collect(columns)?, settings.control());
    Construction::new(problem.size())?.map(solution).transpose()
}

/// A solution of `problem` that varies with `seed`, or `None` if it has none.
///
/// A seed gives the same board on every machine. Some solutions are likelier than others.
pub fn random(problem: &Problem, seed: u64, settings: &Settings) -> Result<Option<Solution>, Error> {
    solve_by(problem, settings, |remainder| portfolio::any(remainder, Randomness::Endgame, seed, settings))
}

/// The solution of `problem` whose columns come first in lexicographic order, or `None` if it has none.
pub fn first(problem: &Problem, settings: &Settings) -> Result<Option<Solution>, Error> {
    let left = problem.size().saturating_sub(problem.queens().len());
    if left > MAX_FIRST_ROWS {
        return Err(Error::TooManyRowsLeft { left, limit: MAX_FIRST_ROWS });
    }
    solve_by(problem, settings, |remainder| portfolio::first(remainder, settings))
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
    let control = settings.control();
    let board = match Remainder::new(problem, control)? {
        Some(mut remainder) => method(&mut remainder)?,
        None => None,
    };
    let solution = board.map(|board| verified(problem, board, control)).transpose()?;
    control.report(1.0);
    Ok(solution)
}

/// Checks an answer against the problem as it was stated, so that a fault in a search cannot give a wrong board.
fn verified(problem: &Problem, board: Vec<u32>, control: &Control) -> Result<Solution, Error> {
    let size = problem.size();
    assert_eq!(board.len(), size, "the solver left rows out");
    let (mut taken, mut pacer) = (BitSet::new(5 * size)?, Pacer::new(control));
    for (row, &column) in board.iter().enumerate() {
        pacer.take(1)?;
        let queen = Square::new(row, column as usize);
        assert!(queen.column < size && !problem.forbids(queen), "the solver put a queen on the closed square {queen}");
        for line in [queen.column, size + queen.rising(), 3 * size + queen.falling(size)] {
            assert!(!taken.contains(line), "the solver put a queen on the attacked square {queen}");
            taken.insert(line);
        }
    }
    assert!(problem.queens().all(|queen| board[queen.row] as usize == queen.column), "the solver moved a placed queen");
    Ok(Solution::trusted(board))
}
