//! Solutions in lexicographic order, settled one row at a time.

use super::effort::Effort;
use super::portfolio::Portfolio;
use super::squares::Randomness;
use crate::model::remainder::Remainder;
use crate::{Error, Settings, Square};

/// Places the queens of the first solution in so many of the top free rows of `remainder`. False if there is none.
///
/// When it is stopped, the queens placed so far are proven.
pub(crate) fn place_first(remainder: &mut Remainder, depth: usize, portfolio: &mut Portfolio) -> Result<bool, Error> {
    let Some(mut best) = portfolio.fill(remainder)? else { return Ok(false) };
    let (rows, mut columns): (Vec<_>, Vec<_>) = (remainder.rows().collect(), remainder.columns().collect());
    for (index, &row) in rows[..depth].iter().enumerate() {
        // The best board so far proves its own column possible, so only those to its left are in question.
        let (square, known) = (|column| Square::new(row, column), best[index] as usize);
        for &column in columns.iter().take_while(|&&column| column < known) {
            if remainder.is_open(square(column)) {
                remainder.place(square(column));
                let below = portfolio.fill(remainder);
                remainder.take_back();
                if let Some(below) = below? {
                    best[index] = column as u32;
                    best[index + 1..].copy_from_slice(&below);
                    break;
                }
            }
        }
        remainder.place(square(best[index] as usize));
        columns.retain(|&column| column != best[index] as usize);
    }
    Ok(true)
}

/// Moves on to the next way to fill all but the last `rows_left` free rows, of those that lead to a solution.
///
/// The queens that were [added](Remainder::added) are the way before, or none at the start. False at the end.
pub(crate) fn next_prefix(remainder: &mut Remainder, rows_left: usize, settings: &Settings) -> Result<bool, Error> {
    let mut effort = Effort::new(None);
    let portfolio = &mut Portfolio::new(Randomness::Ties, 0, &mut effort, settings);
    if remainder.added().is_empty() {
        return place_first(remainder, remainder.left() - rows_left, portfolio);
    }
    while let Some(&last) = remainder.added().last() {
        remainder.take_back();
        let later = remainder.columns().filter(|&column| column > last.column);
        for queen in Vec::from_iter(later.map(|column| Square::new(last.row, column))) {
            if remainder.is_open(queen) {
                remainder.place(queen);
                if place_first(remainder, remainder.left() - rows_left, portfolio)? {
                    return Ok(true);
                }
                remainder.take_back();
            }
        }
    }
    Ok(false)
}
