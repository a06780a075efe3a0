//! The moment bound: many queens of one colour need rows and columns that are spread out.
//!
//! docs/algorithms.md has the proof.

use crate::engine::colour::sets::members;

/// Four times the sum of the squared distances of `lines` from the centre of the board.
pub fn about_centre(lines: u32, size: u32) -> i32 {
    members(lines).map(|line| (2 * line as i32 + 1 - size as i32).pow(2)).sum()
}

/// The least that [`about_centre`] can be for the rows and the columns together, of so many queens of one colour.
pub fn needed_by_both(queens: u32) -> i32 {
    (4 * queens * (queens * queens).saturating_sub(1) / 3) as i32
}

/// The least that [`about_centre`] can be for the columns of queens of one colour that fill `rows`.
pub fn needed_by(rows: u32) -> i32 {
    let queens = rows.count_ones();
    if queens == 0 {
        return 0;
    }
    let (sum, squares) = members(rows).fold((0, 0), |(sum, squares), row| (sum + row, squares + row * row));
    // Both terms are scaled by the number of queens, to stay whole.
    let (bound, rows_give) = (queens * queens * (queens * queens - 1) / 3, queens * squares - sum * sum);
    (4 * bound.saturating_sub(rows_give)).div_ceil(queens) as i32
}
