//! Choosing among the methods, and sharing the time between them.

use super::cover::Cover;
use super::dice::Dice;
use super::remainder::Remainder;
use super::search::{Outcome, Search};
use super::{moment, scarce, walk};
use crate::{Error, Settings, Square};

/// A whole board that completes `remainder`, or `None` if there is none.
pub(super) fn any(remainder: &Remainder, dice: &mut Dice, settings: &Settings) -> Result<Option<Vec<u32>>, Error> {
    Ok(fill(remainder, dice, settings)?.map(|columns| remainder.board(columns)))
}

/// Like [`any`], but the first such board in lexicographic order.
pub(super) fn first(remainder: &mut Remainder, settings: &Settings) -> Result<Option<Vec<u32>>, Error> {
    let mut dice = Dice::new(0);
    let Some(mut best) = fill(remainder, &mut dice, settings)? else { return Ok(None) };
    let (rows, mut columns): (Vec<_>, Vec<_>) = (remainder.rows().collect(), remainder.columns().collect());
    for (index, &row) in rows.iter().enumerate() {
        // The best board so far proves its own column possible, so only those to its left are in question.
        let known = best[index] as usize;
        for queen in columns.iter().take_while(|&&column| column < known).map(|&column| Square::new(row, column)) {
            if remainder.is_open(queen) {
                remainder.place(queen);
                let below = fill(remainder, &mut dice, settings)?;
                remainder.take_back();
                if let Some(below) = below {
                    best[index] = queen.column as u32;
                    best[index + 1..].copy_from_slice(&below);
                    break;
                }
            }
        }
        remainder.place(Square::new(row, best[index] as usize));
        columns.retain(|&column| column != best[index] as usize);
    }
    Ok(Some(remainder.board(Vec::new())))
}

/// A column for each free row. Local and exhaustive search take turns, each twice as long as the last.
fn fill(remainder: &Remainder, dice: &mut Dice, settings: &Settings) -> Result<Option<Vec<u32>>, Error> {
    if moment::rules_out(remainder) {
        return Ok(None);
    }
    let control = settings.control();
    let mut swaps = 1000 + 20 * remainder.left();
    if let Some(columns) = walk::attempt(remainder, swaps, dice, control)? {
        return Ok(Some(columns));
    }
    let mut search = Cover::new(remainder, control)?.map(|cover| Search::new(cover, dice));
    let mut few = 2;
    loop {
        let outcome = match &mut search {
            Some(search) => match search.run((swaps as u64).saturating_mul(1000), settings)? {
                Outcome::Undecided => {
                    walk::attempt(remainder, swaps, dice, control)?.map_or(Outcome::Undecided, Outcome::Solved)
                }
                decided => decided,
            },
            None => scarce::attempt(remainder, few, swaps, dice, control)?,
        };
        match outcome {
            Outcome::Solved(columns) => return Ok(Some(columns)),
            Outcome::Impossible => return Ok(None),
            Outcome::Undecided => (swaps, few) = (swaps.saturating_mul(2), few.saturating_mul(2)),
        }
    }
}
