//! Counting the solutions of a constrained board one by one, with the vectorised search.

use std::sync::Mutex;

use crate::search::{Parts, Search};
use crate::{Error, Settings, threads};

/// About a hundredth of a second. With no output to hold, parts can be larger than a listing's.
const PART_MOVES: f64 = (1 << 22) as f64;

/// The number of ways to put a queen in each row, on its `open` columns.
pub(super) fn count(open: &[u32], settings: &Settings) -> Result<u128, Error> {
    let control = settings.control();
    control.check()?;
    if open.is_empty() {
        return Ok(1);
    }
    let parts = parts(open);
    let workers = parts.useful_threads(settings.workers());
    let (parts, total) = (Mutex::new(parts), Mutex::new(0));
    // Reporting under the lock keeps the progress in order.
    let next_part = || threads::lock(&parts).next().inspect(|part| control.report(part.start));
    threads::run(workers, settings, |settings| {
        let (mut search, mut own) = (Search::new(open.len(), settings.backend()), 0);
        while let Some(part) = next_part() {
            search.start(&part.open);
            while let Some(found) = search.advance() {
                settings.control().check()?;
                own += found as u128;
            }
        }
        *threads::lock(&total) += own;
        Ok(())
    })?;
    control.report(1.0);
    Ok(*threads::lock(&total))
}

/// About how many queens [`count`] would place.
pub(super) fn moves(open: &[u32]) -> f64 {
    parts(open).moves()
}

/// Order does not matter to a count, so it starts from the side where the constraints cut the search soonest.
fn parts(open: &[u32]) -> Parts {
    let parts = sides_on_top(open).map(|image| Parts::new([image], PART_MOVES));
    parts.into_iter().min_by(|a, b| a.moves().total_cmp(&b.moves())).expect("a board has sides")
}

/// The board with each of its four sides as the top row.
fn sides_on_top(open: &[u32]) -> [Vec<u32>; 4] {
    let column = |column| open.iter().enumerate().map(|(row, mask)| (mask >> column & 1) << row).sum();
    let transposed: Vec<u32> = (0..open.len()).map(column).collect();
    let upside_down = |rows: &[u32]| rows.iter().rev().copied().collect();
    [open.to_vec(), upside_down(open), upside_down(&transposed), transposed]
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::SplitMix64;
    use rand_xoshiro::rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::backtrack::{self, Attacks};
    use crate::{Backend, Control};

    #[test]
    fn random_boards_count_as_by_backtracking() {
        let mut random = SplitMix64::seed_from_u64(1);
        let mut solvable = 0;
        for case in 0..260 {
            let size = case % 13;
            let mut row = || (random.next_u32() | random.next_u32()) & ((1 << size) - 1);
            let open: Vec<_> = (0..size).map(|_| row()).collect();
            let expected = backtrack::count(&open, Attacks::default());
            solvable += usize::from(expected > 0);
            for backend in Backend::available() {
                assert_eq!(count(&open, &Settings::default().with_backend(backend).unwrap()), Ok(expected), "{open:?}");
            }
        }
        assert!(solvable > 100);
    }

    #[test]
    fn cancelling_gives_no_partial_count() {
        let control = Control::new();
        let handle = control.clone();
        let settings = Settings::default().with_control(control.on_progress(move |_| handle.cancel()));
        assert_eq!(count(&[u32::MAX; 32], &settings), Err(Error::Cancelled));
    }
}
