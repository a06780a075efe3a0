//! One thread's work on a tile of units, in the order that uses its lists again soonest.

use std::ops::Range;

use super::cost;
use super::plan::{Plan, Run};
use super::worker::Worker;
use crate::{Error, Settings};

/// The same places in each run of a band. A band is some neighbouring runs of one class.
pub(super) struct Tile {
    pub band: Range<usize>,
    pub places: Range<u64>,
}

/// One thread's worker, and what it last worked on.
pub(super) struct Desk<'a> {
    plan: &'a Plan,
    settings: &'a Settings,
    worker: Option<(usize, Worker<'a>)>,
    band: Range<usize>,
    family: usize,
}

impl<'a> Desk<'a> {
    pub fn new(plan: &'a Plan, settings: &'a Settings) -> Self {
        Desk { plan, settings, worker: None, band: 0..0, family: 0 }
    }

    /// The worker for a part, which is new unless the last tile was of that part too.
    pub fn worker(&mut self, part: usize) -> &mut Worker<'a> {
        let class = &self.plan.parts[part].class;
        self.worker.take_if(|(held, _)| *held != part);
        let new_worker = || {
            let mut tactics = cost::tactics(class, self.settings.backend());
            tactics.methods = self.plan.forced.map_or(tactics.methods, |method| [method; 2]);
            (part, Worker::new(class, tactics, self.settings))
        };
        &mut self.worker.get_or_insert_with(new_worker).1
    }

    /// Computes the `wanted` units of a tile, and gives each one's number, value and modelled cost to `done`.
    pub fn work(
        &mut self,
        tile: &Tile,
        wanted: impl Fn(u64) -> bool,
        mut done: impl FnMut(u64, u128, u64),
    ) -> Result<(), Error> {
        let (runs, control) = (&self.plan.runs[tile.band.clone()], self.settings.control());
        let part = &self.plan.parts[runs[0].part];
        let (class, turns) = (&part.class, u64::from(part.class.turns()));
        if self.band != tile.band {
            self.band = tile.band.clone();
            self.worker(runs[0].part).start_band(class.rank(runs[runs.len() - 1].even_half, 0));
        }
        let partners: Vec<usize> =
            ((tile.places.start / turns) as usize..tile.places.end.div_ceil(turns) as usize).collect();
        for partners in partners.chunk_by(|&a, &b| part.family(a) == part.family(b)) {
            let family = part.family(partners[0]);
            let is_new_family = std::mem::replace(&mut self.family, family) != family;
            let worker = self.worker(runs[0].part);
            if is_new_family {
                worker.streams.clear();
            }
            // An index is read in no order that the CPU could foresee, so it serves a whole family while it is cached.
            for (Run { even_half, units, unit_cost, .. }, &partner) in
                runs.iter().flat_map(|run| partners.iter().map(move |partner| (run, partner)))
            {
                control.check()?;
                let (halves, first) = ([*even_half, part.odd_halves[partner]], partner as u64 * turns);
                let orbit = class.orbit(halves);
                for place in tile.places.start.max(first)..tile.places.end.min(first + turns) {
                    let (unit, turn) = (units.start + place, (place - first) as u32);
                    if units.contains(&unit) && wanted(unit) {
                        let value = match orbit {
                            Some((period, weight)) if turn < period => {
                                u128::from(weight) * worker.row_set(halves, turn)?
                            }
                            _ => 0,
                        };
                        done(unit, value, *unit_cost);
                    }
                }
            }
        }
        Ok(())
    }
}
