//! Choosing among the methods, and sharing the time between them.

use super::cover::Cover;
use super::dice::Dice;
use super::remainder::Remainder;
use super::search::{Manner, Search};
use super::{Outcome, moment, scarce, walk};
use crate::{Error, Settings, Square};

/// The exhaustive search gets this much work for each swap of the local search, and so nearly all of the time.
const WORK_PER_SWAP: u64 = 1000;
/// A problem that resists this much work gets a second search, which restarts.
const RESTART_AFTER: u64 = 1 << 26;

/// A whole board that completes `remainder`, or `None` if there is none.
pub(super) fn any(
    remainder: &Remainder,
    manner: Manner,
    seed: u64,
    settings: &Settings,
) -> Result<Option<Vec<u32>>, Error> {
    Ok(fill(remainder, manner, &mut Dice::new(seed), settings)?.map(|columns| remainder.board(columns)))
}

/// Like [`any`], but the first such board in lexicographic order.
pub(super) fn first(remainder: &mut Remainder, settings: &Settings) -> Result<Option<Vec<u32>>, Error> {
    let mut dice = Dice::new(0);
    let Some(mut best) = fill(remainder, Manner::Direct, &mut dice, settings)? else { return Ok(None) };
    let (rows, mut columns): (Vec<_>, Vec<_>) = (remainder.rows().collect(), remainder.columns().collect());
    for (index, &row) in rows.iter().enumerate() {
        // The best board so far proves its own column possible, so only those to its left are in question.
        let known = best[index] as usize;
        for queen in columns.iter().take_while(|&&column| column < known).map(|&column| Square::new(row, column)) {
            if remainder.is_open(queen) {
                remainder.place(queen);
                let below = fill(remainder, Manner::Direct, &mut dice, settings)?;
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

/// A column for each free row. The methods take turns, each twice as long as the last.
fn fill(
    remainder: &Remainder,
    manner: Manner,
    dice: &mut Dice,
    settings: &Settings,
) -> Result<Option<Vec<u32>>, Error> {
    let control = settings.control();
    // `first` may ask many times in a row and get no further than the bound, which reads the whole board.
    control.check()?;
    if moment::rules_out(remainder) {
        return Ok(None);
    }
    let mut swaps = 1000 + 20 * remainder.left() as u64;
    let mut outcome = walk::attempt(remainder, swaps, dice, control)?;
    let cover = if matches!(outcome, Outcome::Undecided) { Cover::new(remainder, control)? } else { None };
    let (mut search, mut restarting, mut few) = (cover.map(|cover| Search::new(cover, manner, dice)), None, 2);
    loop {
        match outcome {
            Outcome::Solved(columns) => return Ok(Some(columns)),
            Outcome::Impossible => return Ok(None),
            Outcome::Undecided => (swaps, few) = (swaps.saturating_mul(2), usize::saturating_mul(few, 2)),
        }
        let Some(search) = &mut search else {
            outcome = scarce::attempt(remainder, few, swaps, dice, control)?;
            continue;
        };
        let budget = swaps.saturating_mul(WORK_PER_SWAP);
        outcome = search.run(budget, settings)?;
        if matches!(outcome, Outcome::Undecided) {
            outcome = walk::attempt(remainder, swaps, dice, control)?;
        }
        if matches!(outcome, Outcome::Undecided) && budget > RESTART_AFTER {
            let restarting = restarting.get_or_insert_with(|| search.restarting(dice));
            outcome = restarting.run((budget - RESTART_AFTER) / 4, settings)?;
        }
    }
}
