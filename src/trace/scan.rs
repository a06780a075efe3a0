//! A list remembers the queens, and each square is compared with them.

use super::tracer::{Traced, Tracer, show};

/// The column of each row's queen, from the top row down.
pub type Board = Vec<usize>;

pub fn start(n: usize, trace: &mut Tracer) -> Traced<u64> {
    solve(n, 0, &mut Vec::new(), &mut Vec::new(), trace)
}

/// Adds each completion of `queens` to `boards`, and counts `boards`.
fn solve(n: usize, row: usize, queens: &mut Board, boards: &mut Vec<Board>, trace: &mut Tracer) -> Traced<u64> {
    trace.call(show![n, row, queens, boards])?;
    if row == n {
        // A copy, because `queens` is about to change again.
        boards.push(queens.clone());
        trace.solution(show![boards])?;
        return trace.returns(boards.len() as u64);
    }
    for column in 0..n {
        trace.tries(column)?;
        let attacker = (0..row).find(|&earlier| {
            let across = column.abs_diff(queens[earlier]);
            across == 0 || across == row - earlier
        });
        if let Some(earlier) = attacker {
            trace.reject_by(earlier)?;
        } else {
            queens.push(column);
            trace.place(show![queens])?;

            solve(n, row + 1, queens, boards, trace)?;

            // All calls share the list, so undo our change.
            queens.pop();
            trace.remove(show![queens, boards])?;
        }
    }
    trace.returns(boards.len() as u64)
}
