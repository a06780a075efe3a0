//! Naming the solutions that a file lacks, without listing them all.

use super::key::{column, key};
use crate::list::Listing;
use crate::{Error, Problem, Settings, Solution, Square, count};

/// Up to this many boards, listing beside them is quicker than counting.
const FEW_BOARDS: usize = 2_000;

/// Adds to `missing` the first solutions of `problem` that are not among the sorted `keys`, until it has `wanted`.
///
/// The problem has a queen in each row above `row`. Counting shows which square of that row hides a gap.
pub(super) fn find(
    problem: &Problem,
    row: usize,
    mut keys: &[u128],
    wanted: usize,
    missing: &mut Vec<Solution>,
    settings: &Settings,
) -> Result<(), Error> {
    if keys.len() <= FEW_BOARDS {
        let mut solutions = Listing::new(problem)?.iter(settings);
        while missing.len() < wanted
            && let Some(solution) = solutions.next().transpose()?
        {
            missing.extend(keys.binary_search(&key(solution.columns())).is_err().then_some(solution));
        }
        return Ok(());
    }
    for queen in 0..problem.size() {
        let below = keys.partition_point(|&key| column(key, row, problem.size()) == queen);
        let mut part = problem.clone();
        part.place(Square::new(row, queen))?;
        if missing.len() < wanted && part.contradiction().is_none() && count::count(&part, settings)? > below as u128 {
            find(&part, row + 1, &keys[..below], wanted, missing, settings)?;
        }
        keys = &keys[below..];
    }
    Ok(())
}
