//! Counting by colour split. docs/algorithms.md explains the method and its words: piece, key, class and unit.

mod block;
mod cache;
mod choices;
mod class;
mod cost;
mod dense;
mod desk;
mod hits;
mod join;
mod moment;
mod pieces;
mod pivot;
mod plan;
mod pruned;
mod sample;
mod schedule;
mod sets;
mod sides;
mod table;
mod tag;
#[cfg(test)]
mod tests;
mod tree;
mod twins;
mod words;
mod worker;

use std::sync::Mutex;

pub(crate) use plan::Plan;

use crate::{Error, Settings};

impl Plan {
    /// The sum of all the units.
    pub fn total(&self, settings: &Settings) -> Result<u128, Error> {
        // The values add up to at most 32!, which is below 2^118.
        let total = Mutex::new(0);
        self.run(std::slice::from_ref(&(0..self.units())), settings, |_, value| {
            *crate::threads::lock(&total) += value
        })?;
        Ok(*crate::threads::lock(&total))
    }

    /// The total by each kind of join in turn. The board must be so small that every join can take its pieces.
    pub fn totals_by_each_join(mut self, settings: &Settings) -> Result<Vec<u128>, Error> {
        let total = |method| {
            self.forced = Some(method);
            self.total(settings)
        };
        sides::Method::EXAMPLES.into_iter().map(total).collect()
    }
}
