//! Counting the solutions of a tight board of any size, by searching on after each.

use super::cover::Cover;
use super::squares::{Randomness, SquareSearch};
use crate::host::rng::Rng;
use crate::model::remainder::Remainder;
use crate::{Error, Problem, Settings};

/// The number of solutions of `problem`, unless visiting them takes more than so many `steps`.
pub(crate) fn count_within(problem: &Problem, steps: u64, settings: &Settings) -> Result<Option<u128>, Error> {
    let Some(remainder) = Remainder::new(problem, settings.control())? else { return Ok(Some(0)) };
    let Some(cover) = Cover::new(&remainder, settings.control())? else { return Ok(None) };
    SquareSearch::new(cover, Randomness::Ties, &mut Rng::new(0))?.count_within(steps, settings)
}
