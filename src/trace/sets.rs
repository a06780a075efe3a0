//! Three sets remember the lines that are taken.

use std::collections::BTreeSet;

use super::tracer::{Traced, Tracer, show};
use crate::Line;

#[derive(Default)]
pub struct Used {
    pub columns: BTreeSet<usize>,
    pub sums: BTreeSet<usize>,        // `/` diagonals
    pub differences: BTreeSet<isize>, // `\` diagonals
}

pub fn start(n: usize, trace: &mut Tracer) -> Traced<u64> {
    solve(n, 0, 0, &mut Used::default(), trace)
}

/// Adds to `count` the ways to fill the board from `row` down.
fn solve(n: usize, row: usize, mut count: u64, used: &mut Used, trace: &mut Tracer) -> Traced<u64> {
    trace.call(show![n, row, count, used])?;
    if row == n {
        trace.solution(show![])?;
        return trace.returns(count + 1);
    }
    for column in 0..n {
        let sum = row + column;
        let difference = row as isize - column as isize;
        trace.tries(column)?;
        if used.columns.contains(&column) {
            trace.reject_along(Line::Column)?;
        } else if used.sums.contains(&sum) {
            trace.reject_along(Line::Rising)?;
        } else if used.differences.contains(&difference) {
            trace.reject_along(Line::Falling)?;
        } else {
            used.columns.insert(column);
            used.sums.insert(sum);
            used.differences.insert(difference);
            trace.place(show![used])?;

            count = solve(n, row + 1, count, used, trace)?;

            // All calls share the sets, so undo our change.
            used.columns.remove(&column);
            used.sums.remove(&sum);
            used.differences.remove(&difference);
            trace.remove(show![count, used])?;
        }
    }
    trace.returns(count)
}
