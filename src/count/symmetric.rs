//! Counting the solutions that a half turn or a quarter turn maps onto themselves.

use std::sync::Mutex;

use crate::engine::rows::backtrack::single_bits;
use crate::host::threads;
use crate::{Control, Error, MAX_SEARCH_SIZE, Settings};

/// Below this size the search is over before a second thread would start.
const THREADED_SIZE: u32 = 17;

/// About a millisecond.
const NODES_PER_CHECK: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Symmetric {
    pub half: u128,
    pub quarter: u128,
}

/// The lines that are taken. A queen in the upper half takes those of her image in the lower half too.
#[derive(Clone, Copy)]
struct Taken {
    columns: u32,
    rising: u64,
    /// Numbered by column − row + last, so that the bits of a row run the way its columns do.
    falling: u64,
}

struct HalfTurnSearch<'a> {
    size: u32,
    columns: [u32; MAX_SEARCH_SIZE],
    found: Symmetric,
    control: &'a Control,
    /// The share of the whole search that came before this first queen.
    done: f64,
    nodes: u64,
}

pub(super) fn count(size: u32, settings: &Settings) -> Result<Symmetric, Error> {
    if size <= 1 {
        return Ok(Symmetric { half: 1, quarter: 1 });
    }
    // A queen on a long diagonal would attack her own image. On an odd board one stands in the centre.
    let start = Taken { columns: (size % 2) << (size / 2), rising: 1 << (size - 1), falling: 1 << (size - 1) };
    // A mirror keeps both symmetries, so the first queen stays in the left half and everything counts twice.
    let (first_queens, total) = (Mutex::new(0..size / 2), Mutex::new(Symmetric::default()));
    threads::run(
        if size < THREADED_SIZE { 1 } else { settings.workers().min(size as usize / 2) },
        settings,
        |settings| {
            let (columns, control) = ([size / 2; MAX_SEARCH_SIZE], settings.control());
            let mut search =
                HalfTurnSearch { size, columns, found: Symmetric::default(), control, done: 0.0, nodes: 0 };
            while let Some(column) = threads::next(&first_queens) {
                search.done = f64::from(column) / f64::from(size / 2);
                search.fill(0, 1 << column, start)?;
            }
            let mut total = threads::lock(&total);
            total.half += 2 * search.found.half;
            total.quarter += 2 * search.found.quarter;
            Ok(())
        },
    )?;
    settings.control().report(1.0);
    Ok(*threads::lock(&total))
}

impl HalfTurnSearch<'_> {
    fn fill(&mut self, row: u32, open: u32, taken: Taken) -> Result<(), Error> {
        if self.nodes.is_multiple_of(NODES_PER_CHECK) {
            self.control.advance(self.done)?;
        }
        self.nodes += 1;
        let last = self.size - 1;
        if row == self.size / 2 {
            let turns_onto_itself = |row| self.columns[self.columns[row as usize] as usize] == last - row;
            self.found.half += 1;
            self.found.quarter += u128::from((0..self.size).all(turns_onto_itself));
            return Ok(());
        }
        let attacked = taken.columns | (taken.rising >> row) as u32 | (taken.falling >> (last - row)) as u32;
        for column in single_bits(open & !attacked).map(u32::trailing_zeros) {
            (self.columns[row as usize], self.columns[(last - row) as usize]) = (column, last - column);
            let with_image = |diagonal: u32| 1 << diagonal | 1 << (2 * last - diagonal);
            let taken = Taken {
                columns: taken.columns | 1 << column | 1 << (last - column),
                rising: taken.rising | with_image(row + column),
                falling: taken.falling | with_image(column + last - row),
            };
            self.fill(row + 1, u32::MAX >> (32 - self.size), taken)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_match_sequences_a032522_and_a033148() {
        let half = [1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18_104, 44_184];
        let quarter = [1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0];
        for (size, (half, quarter)) in (1..).zip(half.into_iter().zip(quarter)) {
            assert_eq!(count(size, &Settings::default()), Ok(Symmetric { half, quarter }), "size {size}");
        }
    }
}
