//! Three masks mark this row's attacked squares. Bit c is column c.

use super::tracer::{Traced, Tracer, show};

pub fn start(n: usize, trace: &mut Tracer) -> Traced<u64> {
    let all = (1 << n) - 1;
    solve(all, 0, 0, 0, trace)
}

/// Counts the ways to fill the rows that are left.
fn solve(all: u64, columns: u64, rising: u64, falling: u64, trace: &mut Tracer) -> Traced<u64> {
    let mut count = 0;
    let mut free = all & !(columns | rising | falling);
    trace.call(show![all, columns, rising, falling, count, free])?;
    if columns == all {
        trace.solution(show![])?;
        return trace.returns(1);
    }
    while free != 0 {
        let queen = free & free.wrapping_neg(); // the lowest set bit
        trace.tries(queen.trailing_zeros() as usize)?;

        free ^= queen;
        trace.place(show![free])?;

        // One row down, each diagonal has moved one column aside.
        let left = (rising | queen) >> 1;
        let right = ((falling | queen) << 1) & all;
        count += solve(all, columns | queen, left, right, trace)?;

        // Nothing to undo: that call had its own copy of the masks.
        trace.remove(show![count])?;
    }
    trace.returns(count)
}
