//! One thread's work on a tile of units, in the order that uses its lists again soonest.
//!
//! ```text
//!              stream group 0    stream group 1
//! series 0     1st  2nd  3rd     7th  8th  9th       the odd halves in the order that they are taken,
//! series 1     4th  5th  6th     …                   each with all its shifts
//! ```

use std::ops::Range;

use super::unit::{Evaluator, Unit};
use crate::engine::colour::plan::{Plan, Series, Tactics};
use crate::host::narrow::narrow;
use crate::{Error, Settings};

/// A thread's share of the work: the same places in each series of an index group.
pub struct Tile {
    /// Places in [`Plan::series`].
    pub index_group: Range<usize>,
    pub places: Range<u64>,
}

/// One thread, and what its cached lists are for.
pub struct Worker<'a> {
    plan: &'a Plan,
    cache_bytes: u64,
    settings: &'a Settings,
    /// With the place of its class in the plan.
    evaluator: Option<(usize, Evaluator<'a>)>,
    index_group: Range<usize>,
    stream_group: usize,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan, cache_bytes: u64, settings: &'a Settings) -> Self {
        Worker { plan, cache_bytes, settings, evaluator: None, index_group: 0..0, stream_group: 0 }
    }

    /// The evaluator for the class at this place in the plan. It is new unless the last tile was of that class too.
    pub fn evaluator(&mut self, place: usize) -> &mut Evaluator<'a> {
        let class = &self.plan.classes[place].class;
        self.evaluator.take_if(|(held, _)| *held != place);
        let new_evaluator = || {
            let mut tactics = Tactics::fastest(class, self.settings.backend());
            tactics.methods = self.plan.forced.map_or(tactics.methods, |method| [method; 2]);
            let mut evaluator = Evaluator::new(class, tactics, self.settings);
            evaluator.lists.limit(self.cache_bytes);
            (place, evaluator)
        };
        &mut self.evaluator.get_or_insert_with(new_evaluator).1
    }

    /// Computes the `wanted` units of a tile, and gives each to `done`.
    pub fn work(
        &mut self,
        tile: &Tile,
        wanted: impl Fn(u64) -> bool,
        mut done: impl FnMut(&Unit) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (group, control) = (&self.plan.series[tile.index_group.clone()], self.settings.control());
        let planned = &self.plan.classes[group[0].class];
        let (class, shifts) = (&planned.class, u64::from(planned.class.shifts()));
        if self.index_group != tile.index_group {
            self.index_group = tile.index_group.clone();
            let max_rank = class.rank(group[group.len() - 1].even_half, 0);
            self.evaluator(group[0].class).lists.start_index_group(max_rank);
        }
        let odd_places: Vec<usize> =
            (tile.places.start / shifts..tile.places.end.div_ceil(shifts)).map(narrow).collect();
        for odd_places in odd_places.chunk_by(|&a, &b| planned.stream_group(a) == planned.stream_group(b)) {
            let stream_group = planned.stream_group(odd_places[0]);
            let is_new_group = std::mem::replace(&mut self.stream_group, stream_group) != stream_group;
            let evaluator = self.evaluator(group[0].class);
            if is_new_group {
                evaluator.lists.streams.clear();
            }
            // The CPU cannot foresee the reads of an index, so each serves a whole stream group while it is in cache.
            for (Series { even_half, units, unit_cost, .. }, &odd_place) in
                group.iter().flat_map(|series| odd_places.iter().map(move |place| (series, place)))
            {
                control.check()?;
                let (halves, first) = ([*even_half, planned.odd_halves[odd_place]], odd_place as u64 * shifts);
                let orbit = class.orbit(halves);
                for place in tile.places.start.max(first)..tile.places.end.min(first + shifts) {
                    let (unit, shift) = (units.start + place, narrow(place - first));
                    if units.contains(&unit) && wanted(unit) {
                        let row_sets: u16 =
                            orbit.filter(|&(period, _)| shift < period).map_or(0, |(_, sets)| narrow(sets));
                        let value =
                            if row_sets > 0 { u128::from(row_sets) * evaluator.row_set(halves, shift)? } else { 0 };
                        done(&Unit { number: unit, value, cost: *unit_cost, halves, shift, row_sets, evaluator })?;
                    }
                }
            }
        }
        Ok(())
    }
}
