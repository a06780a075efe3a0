//! Answering the row-by-row searches, which ask whether a subtree has any solution before they spend ages in it.

use super::cover::Cover;
use super::effort::Effort;
use super::exhaustive::Exhaustive;
use super::outcome::Outcome;
use super::pool::Pool;
use super::search::{Randomness, Search};
use crate::rng::Rng;
use crate::{Error, Settings};

/// Most subtrees have many solutions, and a search without the long bound at its root finds one in so many steps.
const HASTY_STEPS: u64 = 1 << 18;

/// Whether these `rows` can be filled. Each has a mask in `open`, with a bit for each of as many `columns`.
///
/// Its time does not depend on the size of the board around them.
pub(crate) fn can_fill(rows: &[u32], columns: &[u32], open: &[u32], settings: &Settings) -> Result<bool, Error> {
    let is_open = |down: usize, across: usize| open[down] >> across & 1 == 1;
    let cover = Cover::of(rows, columns, false, is_open, settings.control())?.expect("so few squares can be listed");
    let (mut rng, mut effort) = (Rng::new(0), Effort::new(None));
    let hasty = Search::new(cover.try_clone()?, Randomness::Ties, &mut rng)?.hasty();
    let mut outcome = Pool::new(hasty, cover.squares.len()).run(HASTY_STEPS, &mut effort, settings)?;
    let (mut search, mut budget) = (Exhaustive::new(cover, Randomness::Ties, &mut rng)?, HASTY_STEPS);
    while outcome.is_undecided() {
        budget = budget.saturating_mul(2);
        outcome = search.run(budget, &mut rng, &mut effort, settings)?;
    }
    Ok(matches!(outcome, Outcome::Solved(_)))
}
