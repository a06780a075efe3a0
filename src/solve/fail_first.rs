//! Search for a board whose open squares are too many to list. It needs memory only in proportion to the size.
//!
//! It branches fail-first, on the row or column with the fewest open squares. Once every line has many, it leaves
//! the rest to local search.

use super::local_search;
use super::outcome::Outcome;
use super::remainder::Remainder;
use crate::rng::Rng;
use crate::{Control, Error, Square, memory};

/// Branches on lines with up to `few` open squares. With `few` as large as the board, it is never undecided.
pub(super) fn attempt(
    remainder: &Remainder,
    few: usize,
    swaps: u64,
    rng: &mut Rng,
    control: &Control,
) -> Result<Outcome, Error> {
    let mut rest = remainder.try_clone()?;
    // For each queen placed here, the squares of its line that are still to try.
    let mut untried: Vec<Vec<Square>> = Vec::new();
    while let Some(mut squares) = tightest_line(&rest, few, control)? {
        memory::check()?;
        rng.shuffle(&mut squares);
        let queen = loop {
            if let Some(queen) = squares.pop() {
                break queen;
            }
            let Some(earlier) = untried.pop() else { return Ok(Outcome::Impossible) };
            rest.take_back();
            squares = earlier;
        };
        rest.place(queen);
        untried.push(squares);
    }
    let Outcome::Solved(columns) = local_search::attempt(&rest, swaps, rng, control)? else {
        return Ok(Outcome::Undecided);
    };
    let (board, mut columns) = (rest.board(columns, control)?, memory::with_capacity(remainder.left())?);
    columns.extend(remainder.rows().map(|row| board[row]));
    Ok(Outcome::Solved(columns))
}

/// The open squares of the row or column that has the fewest, if they are at most `few`.
fn tightest_line(remainder: &Remainder, few: usize, control: &Control) -> Result<Option<Vec<Square>>, Error> {
    let (rows, columns) = (remainder.list(remainder.rows(), control)?, remainder.list(remainder.columns(), control)?);
    let (mut best, mut enough, mut squares) = (None, few.saturating_add(1), Vec::new());
    for (lines, across, transposed) in [(&rows, &columns, false), (&columns, &rows, true)] {
        // Open squares come in patches, so each scan starts where the last one found its first.
        let mut start = 0;
        for &line in lines {
            control.advance(0.0)?;
            squares.clear();
            for index in (start..across.len()).chain(0..start) {
                let (a, b) = (line as usize, across[index] as usize);
                let square = if transposed { Square::new(b, a) } else { Square::new(a, b) };
                if remainder.is_open(square) {
                    start = if squares.is_empty() { index } else { start };
                    memory::push(&mut squares, square)?;
                    if squares.len() == enough {
                        break;
                    }
                }
            }
            if squares.len() <= 1 {
                return Ok(Some(squares));
            } else if squares.len() < enough {
                enough = squares.len();
                best = Some(memory::collect(squares.iter().copied())?);
            }
        }
    }
    Ok(best)
}
