//! Counting solutions.
//!
//! ```
//! use queens::{Problem, Settings, Square, count};
//!
//! assert_eq!(count::total_n_queens(8)?, 92);
//!
//! let mut problem = Problem::new(8)?;
//! problem.place(Square::new(4, 1))?.place(Square::new(3, 3))?;
//! assert_eq!(count::count(&problem, &Settings::default())?, 2);
//! # Ok::<(), queens::Error>(())
//! ```

mod approximate;
mod by_batches;
mod by_rows;
mod engine;
mod estimate;
mod route;
mod selftest;
mod symmetric;

pub use crate::published::published;
pub(crate) use approximate::rough_ln_count;
pub use approximate::{Approximation, MAX_APPROXIMATE_SIZE, approximate};
pub use engine::Engine;
pub use estimate::{Estimate, MAX_ESTIMATE_SIZE, estimate};
use route::Route;
pub use selftest::{Mismatch, selftest};

use crate::orbits::Orbits;
use crate::{Error, Problem, Settings, Symmetry};

/// The number of solutions of the empty board of `size`: the classic exercise. It uses every core.
pub fn total_n_queens(size: usize) -> Result<u128, Error> {
    count(&Problem::new(size)?, &Settings::default())
}

/// The number of solutions of `problem`, whose size is at most [`MAX_SEARCH_SIZE`](crate::MAX_SEARCH_SIZE).
pub fn count(problem: &Problem, settings: &Settings) -> Result<u128, Error> {
    count_with(Engine::Auto, problem, settings)
}

/// Like [`count`], with a chosen engine.
pub fn count_with(engine: Engine, problem: &Problem, settings: &Settings) -> Result<u128, Error> {
    Route::choose(engine, problem, settings)?.count(settings)
}

/// About how many seconds [`count_with`] would take. It answers at once, from a model, and may be off severalfold.
///
/// [`estimate`] measures instead.
pub fn rough_seconds(engine: Engine, problem: &Problem, settings: &Settings) -> Result<f64, Error> {
    let core_seconds = Route::choose(engine, problem, settings)?.core_seconds(settings.backend());
    Ok(core_seconds / settings.workers() as f64)
}

/// The number of solutions of an empty board that differ by more than a turn or a mirror.
pub fn unique(engine: Engine, problem: &Problem, settings: &Settings) -> Result<u128, Error> {
    if problem.is_constrained() {
        return Err(Error::UniqueNeedsEmptyBoard);
    }
    let total = count_with(engine, problem, settings)?;
    // The symmetric solutions take a tiny share of the time.
    unique_from_total(problem.size(), total, &settings.for_step(1.0, 1.0))
}

/// The number of solutions of an empty board that `symmetry` maps onto themselves.
pub fn symmetric(problem: &Problem, symmetry: Symmetry, settings: &Settings) -> Result<u128, Error> {
    let (mut orbits, mut found) = (Orbits::new(problem, symmetry)?, 0);
    settings.control().check()?;
    if symmetry == Symmetry::HalfTurn || problem.size() == 0 {
        return Ok(symmetric::count(problem.size() as u32, settings)?.half);
    }
    while orbits.next(Some(settings.control()))?.is_some() {
        found += 1;
    }
    settings.control().report(1.0);
    Ok(found)
}

/// Like [`unique`], for an empty board whose `total` is already counted, perhaps in a journal.
pub fn unique_from_total(size: usize, total: u128, settings: &Settings) -> Result<u128, Error> {
    Problem::new(size)?.open_rows()?;
    let symmetric = symmetric::count(size as u32, settings)?;
    // Burnside's lemma. A mirror pairs each queen off its axis with one that attacks it, so it keeps no larger board.
    let mirror_symmetric = if size <= 1 { total } else { 0 };
    Ok(total.saturating_add(symmetric.half + 2 * symmetric.quarter).saturating_add(mirror_symmetric.saturating_mul(4))
        / 8)
}
