//! Naming the solutions that a file lacks, without listing them all.

use super::key::{Entry, column, key};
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
    mut keys: &[Entry],
    wanted: usize,
    missing: &mut Vec<Solution>,
    settings: &Settings,
) -> Result<(), Error> {
    if keys.len() <= FEW_BOARDS {
        return find_in(&Listing::new(problem)?, keys, wanted, missing, settings);
    }
    for queen in 0..problem.size() {
        let below = keys.partition_point(|entry| column(entry.key(), row, problem.size()) == queen);
        let mut part = problem.clone();
        part.place(Square::new(row, queen))?;
        if missing.len() < wanted && part.contradiction().is_none() && count::count(&part, settings)? > below as u128 {
            find(&part, row + 1, &keys[..below], wanted, missing, settings)?;
        }
        keys = &keys[below..];
    }
    Ok(())
}

/// The same for the solutions of a `listing`, by going through them.
pub(super) fn find_in(
    listing: &Listing,
    keys: &[Entry],
    wanted: usize,
    missing: &mut Vec<Solution>,
    settings: &Settings,
) -> Result<(), Error> {
    let mut solutions = listing.iter(settings);
    while missing.len() < wanted
        && let Some(solution) = solutions.next().transpose()?
    {
        missing.extend(
            keys.binary_search_by_key(&key(solution.columns()), |entry| entry.key()).is_err().then_some(solution),
        );
    }
    Ok(())
}
