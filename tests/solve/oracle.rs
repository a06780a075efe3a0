//! The rules, stated as plainly as possible.

use std::collections::HashSet;

use queens::{Diagonal, Problem, Square};

/// Whether the constraints let the queen of `row` stand in `column`.
fn allows(problem: &Problem, row: usize, column: usize) -> bool {
    let diagonals = [Diagonal::Rising(row + column), Diagonal::Falling(row + problem.size() - 1 - column)];
    problem.queens().all(|queen| queen.row != row || queen.column == column)
        && problem.blocked().all(|square| square != Square::new(row, column))
        && problem.excluded().all(|diagonal| !diagonals.contains(&diagonal))
}

/// The first solution in lexicographic order.
pub fn first(problem: &Problem) -> Option<Vec<u32>> {
    fn extend(problem: &Problem, above: &mut Vec<usize>) -> bool {
        let row = above.len();
        for column in 0..problem.size() {
            let safe = above.iter().enumerate().all(|(r, &c)| c != column && c.abs_diff(column) != row - r);
            if row < problem.size() && safe && allows(problem, row, column) {
                above.push(column);
                if extend(problem, above) {
                    return true;
                }
                above.pop();
            }
        }
        row == problem.size()
    }
    let mut columns = Vec::new();
    extend(problem, &mut columns).then(|| columns.into_iter().map(|column| column as u32).collect())
}

#[track_caller]
pub fn assert_solves(problem: &Problem, columns: &[u32]) {
    let size = problem.size();
    assert_eq!(columns.len(), size);
    let mut used = [vec![false; size], vec![false; 2 * size], vec![false; 2 * size]];
    let (blocked, excluded): (HashSet<_>, HashSet<_>) = (problem.blocked().collect(), problem.excluded().collect());
    for (row, column) in columns.iter().map(|&column| column as usize).enumerate() {
        let (rising, falling) = (row + column, row + size - 1 - column);
        for (used, line) in used.iter_mut().zip([column, rising, falling]) {
            assert!(!std::mem::replace(&mut used[line], true), "size {size}: row {row} is attacked");
        }
        assert!(!blocked.contains(&Square::new(row, column)), "row {row} is on a block");
        assert!(!excluded.contains(&Diagonal::Rising(rising)) && !excluded.contains(&Diagonal::Falling(falling)));
    }
    assert!(problem.queens().all(|queen| columns[queen.row] as usize == queen.column));
}
