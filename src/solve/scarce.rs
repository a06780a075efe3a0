//! Search for a board whose open squares are too many to list. It needs memory only in proportion to the size.
//!
//! It branches on rows and columns that have few open squares, and leaves the rest to local search.

use super::dice::Dice;
use super::remainder::Remainder;
use super::{Outcome, walk};
use crate::{Control, Error, Square};

/// Branches on lines with up to `few` open squares. With `few` as large as the board, it is never undecided.
pub(super) fn attempt(
    remainder: &Remainder,
    few: usize,
    swaps: u64,
    dice: &mut Dice,
    control: &Control,
) -> Result<Outcome, Error> {
    let mut rest = remainder.clone();
    // For each queen placed here, the squares of its line that are still to try.
    let mut untried: Vec<Vec<Square>> = Vec::new();
    while let Some(mut squares) = scarcest(&rest, few, control)? {
        dice.shuffle(&mut squares);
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
    let Outcome::Solved(columns) = walk::attempt(&rest, swaps, dice, control)? else { return Ok(Outcome::Undecided) };
    let board = rest.board(columns);
    Ok(Outcome::Solved(remainder.rows().map(|row| board[row]).collect()))
}

/// The open squares of the row or column that has the fewest, if they are at most `few`.
fn scarcest(remainder: &Remainder, few: usize, control: &Control) -> Result<Option<Vec<Square>>, Error> {
    let list = |lines: &mut dyn Iterator<Item = usize>| lines.map(|line| line as u32).collect::<Vec<_>>();
    let (rows, columns) = (list(&mut remainder.rows()), list(&mut remainder.columns()));
    let (mut best, mut enough, mut squares) = (None, few.saturating_add(1), Vec::new());
    for (lines, across, transposed) in [(&rows, &columns, false), (&columns, &rows, true)] {
        // Open squares come in patches, so each scan starts where the last one found its first.
        let mut start = 0;
        for &line in lines {
            control.check()?;
            squares.clear();
            for index in (start..across.len()).chain(0..start) {
                let (a, b) = (line as usize, across[index] as usize);
                let square = if transposed { Square::new(b, a) } else { Square::new(a, b) };
                if remainder.is_open(square) {
                    start = if squares.is_empty() { index } else { start };
                    squares.push(square);
                    if squares.len() == enough {
                        break;
                    }
                }
            }
            if squares.len() <= 1 {
                return Ok(Some(squares));
            } else if squares.len() < enough {
                enough = squares.len();
                best = Some(squares.clone());
            }
        }
    }
    Ok(best)
}
