//! Counting a partly filled board exactly, where that costs no more than estimating it.

use crate::count::{Engine, count, rough_seconds};
use crate::engine::solver;
use crate::{Backend, DeviceChoice, Error, MAX_SEARCH_SIZE, Problem, Settings};

/// The solutions that the searches visit in a second, and the solver.
const VISITS: [f64; 2] = [2e6, 1e4];
const SOLVER_STEPS: f64 = 1e9;

/// The count, if it takes no more than about so many `seconds` of a core. Only models decide that, so that a seed gives
/// the same answer on every machine.
///
/// They can miss a large branch behind a narrow one, so the `estimate` of the count so far has a say too.
pub fn within(seconds: f64, problem: &Problem, estimate: f64, settings: &Settings) -> Result<Option<u128>, Error> {
    let [for_search, for_solver] = VISITS.map(|visits| estimate <= visits * seconds);
    let settings = &settings.clone().with_device(&DeviceChoice::Cpu)?;
    if for_search
        && problem.limit_free_rows(MAX_SEARCH_SIZE).is_ok()
        && rough_seconds(Engine::Auto, problem, &settings.clone().on_one_thread().with_backend(Backend::Portable)?)?
            <= 3.0 * seconds
    {
        return count(problem, settings).map(Some);
    }
    if for_solver { solver::count_within(problem, (SOLVER_STEPS * seconds) as u64, settings) } else { Ok(None) }
}
