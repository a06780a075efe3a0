//! Choosing among the methods, and sharing the time between them in rounds.

use super::cover::Cover;
use super::outcome::Outcome;
use super::remainder::Remainder;
use super::search::{Randomness, Search};
use super::{fail_first, local_search, moment};
use crate::rng::Rng;
use crate::{Error, Settings, Square};

/// The exhaustive search gets this much work for each swap of the local search, and so nearly all of the time.
const WORK_PER_SWAP: u64 = 1000;
/// A problem that resists this much work gets a second search, which restarts.
const RESTART_AFTER: u64 = 1 << 26;

/// A whole board that completes `remainder`, or `None` if there is none.
pub(super) fn any(
    remainder: &Remainder,
    randomness: Randomness,
    seed: u64,
    settings: &Settings,
) -> Result<Option<Vec<u32>>, Error> {
    // Only on an empty board does the first local search show how far the whole has come.
    let settings = &settings.for_step(0.0, if remainder.is_empty_board() { 1.0 } else { 0.0 });
    let columns = fill(remainder, randomness, &mut Rng::new(seed), settings)?;
    columns.map(|columns| remainder.board(columns, settings.control())).transpose()
}

/// Like [`any`], but the first such board in lexicographic order.
pub(super) fn first(remainder: &mut Remainder, settings: &Settings) -> Result<Option<Vec<u32>>, Error> {
    let (mut rng, settings) = (Rng::new(0), &settings.for_step(0.0, 0.0));
    let Some(mut best) = fill(remainder, Randomness::Ties, &mut rng, settings)? else { return Ok(None) };
    let (rows, mut columns): (Vec<_>, Vec<_>) = (remainder.rows().collect(), remainder.columns().collect());
    for (index, &row) in rows.iter().enumerate() {
        // The best board so far proves its own column possible, so only those to its left are in question.
        let known = best[index] as usize;
        for queen in columns.iter().take_while(|&&column| column < known).map(|&column| Square::new(row, column)) {
            if remainder.is_open(queen) {
                remainder.place(queen);
                let below = fill(remainder, Randomness::Ties, &mut rng, settings)?;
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
    remainder.board(Vec::new(), settings.control()).map(Some)
}

/// A column for each free row. Each method runs once a round, and each round is twice as long as the last.
fn fill(
    remainder: &Remainder,
    randomness: Randomness,
    rng: &mut Rng,
    settings: &Settings,
) -> Result<Option<Vec<u32>>, Error> {
    let control = settings.control();
    // `first` may ask many times in a row and get no further than the bound, which reads the whole board.
    control.check()?;
    if moment::rules_out(remainder, control)? {
        return Ok(None);
    }
    let mut swaps = 1000 + 20 * remainder.left() as u64;
    let mut outcome = local_search::attempt(remainder, swaps, rng, control)?;
    let settings = &settings.for_step(0.0, 0.0);
    let control = settings.control();
    let cover = if matches!(outcome, Outcome::Undecided) { Cover::new(remainder, control)? } else { None };
    let (mut search, mut restarting, mut few) =
        (cover.map(|cover| Search::new(cover, randomness, rng)).transpose()?, None, 2);
    loop {
        match outcome {
            Outcome::Solved(columns) => return Ok(Some(columns)),
            Outcome::Impossible => return Ok(None),
            Outcome::Undecided => (swaps, few) = (swaps.saturating_mul(2), usize::saturating_mul(few, 2)),
        }
        let Some(search) = &mut search else {
            outcome = fail_first::attempt(remainder, few, swaps, rng, control)?;
            continue;
        };
        let budget = swaps.saturating_mul(WORK_PER_SWAP);
        outcome = search.run(budget, settings)?;
        if matches!(outcome, Outcome::Undecided) {
            outcome = local_search::attempt(remainder, swaps, rng, control)?;
        }
        if matches!(outcome, Outcome::Undecided) && budget > RESTART_AFTER {
            let restarting = match &mut restarting {
                Some(restarting) => restarting,
                none => none.insert(search.restarting(rng)?),
            };
            outcome = restarting.run((budget - RESTART_AFTER) / 4, settings)?;
        }
    }
}
