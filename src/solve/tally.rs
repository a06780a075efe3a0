//! Counting the solutions of a tight board of any size, by searching on after each.

use super::cover::Cover;
use super::remainder::Remainder;
use super::search::{Randomness, Search};
use crate::rng::Rng;
use crate::{Error, Problem, Settings};

/// The number of solutions of `problem`, unless visiting them takes more than so many `steps`.
pub(crate) fn count_within(problem: &Problem, steps: u64, settings: &Settings) -> Result<Option<u128>, Error> {
    let Some(remainder) = Remainder::new(problem, settings.control())? else { return Ok(Some(0)) };
    let Some(cover) = Cover::new(&remainder, settings.control())? else { return Ok(None) };
    Search::new(cover, Randomness::Ties, &mut Rng::new(0))?.count_within(steps, settings)
}
