//! Sharing units out among threads, in tiles that reuse their lists of pieces.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::class::Symmetry;
use super::cost;
use super::plan::{Part, Plan, Run};
use super::sets::least_rotation;
use super::worker::Worker;
use crate::{Error, Settings, threads};

/// The indexed pieces that a band aims to hold. The more runs it has, the more units share each stream.
const BAND_PIECES: f64 = 2e6;
const MAX_BAND_RUNS: usize = 64;

/// Each thread should get about so many tiles, so that all end together.
const TILES_PER_THREAD: u64 = 64;

/// The same places in each run of a band. A band is some neighbouring runs of one class.
pub(super) struct Tile {
    pub band: Range<usize>,
    pub places: Range<u64>,
}

impl Plan {
    /// Computes the units in `ranges`, which are sorted and disjoint, and gives each number and value to `done`.
    pub fn run(
        &self,
        ranges: &[Range<u64>],
        settings: &Settings,
        done: impl Fn(u64, u128) + Sync,
    ) -> Result<(), Error> {
        let total: u64 = ranges.iter().map(|range| self.cost(range.clone())).sum();
        let workers = self.useful_threads(total, settings);
        let tiles = Mutex::new(self.tiles(ranges, total / (workers as u64 * TILES_PER_THREAD)));
        let spent = AtomicU64::new(0);
        let wanted =
            |unit| ranges.get(ranges.partition_point(|range| range.end <= unit)).is_some_and(|r| r.start <= unit);
        threads::run(workers, || {
            let mut desk = Desk::new(self, settings);
            while let Some(tile) = threads::next(&tiles) {
                desk.work(&tile, wanted, |unit, value, cost| {
                    done(unit, value);
                    settings.control().report((spent.fetch_add(cost, Relaxed) + cost) as f64 / total as f64);
                })?;
            }
            Ok(())
        })
    }

    /// The threads for work of this `cost`: each should have a millisecond's worth.
    pub fn useful_threads(&self, cost: u64, settings: &Settings) -> usize {
        (1 + cost / 1000).min(settings.threads() as u64) as usize
    }

    /// The number of runs in a full band of this part.
    pub(super) fn band_runs(&self, part: usize) -> usize {
        let class = &self.parts[part].class;
        if class.symmetry == Symmetry::Even {
            // The turns of one run already use each stream many times.
            return 1;
        }
        let pieces: f64 = (0..2).map(|colour| cost::pieces(class, colour, 0)).sum();
        ((BAND_PIECES / pieces) as usize).clamp(1, MAX_BAND_RUNS)
    }

    /// Tiles of about `tile_cost` that cover `ranges`.
    fn tiles(&self, ranges: &[Range<u64>], tile_cost: u64) -> impl Iterator<Item = Tile> + Send {
        let mut bands: Vec<Tile> = Vec::new();
        for range in ranges.iter().filter(|range| !range.is_empty()) {
            for (at, run) in
                self.runs.iter().enumerate().take(self.run_of(range.end - 1) + 1).skip(self.run_of(range.start))
            {
                let places =
                    range.start.saturating_sub(run.units.start)..range.end.min(run.units.end) - run.units.start;
                match bands.last_mut() {
                    Some(last)
                        if self.runs[last.band.start].part == run.part
                            && at < last.band.start + self.band_runs(run.part) =>
                    {
                        last.band.end = at + 1;
                        last.places = last.places.start.min(places.start)..last.places.end.max(places.end);
                    }
                    _ => bands.push(Tile { band: at..at + 1, places }),
                }
            }
        }
        bands.into_iter().flat_map(move |Tile { band, places }| {
            let runs = &self.runs[band.clone()];
            let turns = u64::from(self.parts[runs[0].part].class.turns());
            let length = tile_cost / runs.iter().map(|run| run.unit_cost).sum::<u64>();
            // The turns of one pair of halves share tables, and the turns of one odd half share streams.
            let length =
                if length >= turns { length.min(4 * turns * turns).next_multiple_of(turns) } else { length.max(1) };
            let starts = (places.start / length * length..places.end).step_by(length as usize);
            starts.map(move |start| Tile { band: band.clone(), places: start..(start + length).min(places.end) })
        })
    }
}

/// One thread's worker, and what it last worked on.
pub(super) struct Desk<'a> {
    plan: &'a Plan,
    settings: &'a Settings,
    worker: Option<(usize, Worker<'a>)>,
    band: Range<usize>,
    /// Odd halves with the same value here share their streams.
    family: u32,
}

impl<'a> Desk<'a> {
    pub fn new(plan: &'a Plan, settings: &'a Settings) -> Self {
        Desk { plan, settings, worker: None, band: 0..0, family: 0 }
    }

    /// The worker for a part, which is new unless the last tile was of that part too.
    pub fn worker(&mut self, part: usize) -> &mut Worker<'a> {
        let class = &self.plan.parts[part].class;
        self.worker.take_if(|(held, _)| *held != part);
        let new_worker = || (part, Worker::new(class, cost::tactics(class, self.settings.backend()), self.settings));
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
        let Part { class, odd_halves } = &self.plan.parts[runs[0].part];
        if self.band != tile.band {
            self.band = tile.band.clone();
            self.worker(runs[0].part).start_band(class.rank(runs[runs.len() - 1].even_half, 0));
        }
        let turns = u64::from(class.turns());
        for partner in tile.places.start / turns..tile.places.end.div_ceil(turns) {
            control.check()?;
            let odd_half = odd_halves[partner as usize];
            let family = if turns > 1 { least_rotation(odd_half, class.width(1)) } else { odd_half };
            let is_new_family = std::mem::replace(&mut self.family, family) != family;
            let worker = self.worker(runs[0].part);
            if is_new_family {
                worker.streams.clear();
            }
            let places = tile.places.start.max(partner * turns)..tile.places.end.min((partner + 1) * turns);
            for Run { even_half, units, unit_cost, .. } in runs {
                let halves = [*even_half, odd_half];
                let orbit = class.orbit(halves);
                for place in
                    places.clone().filter(|place| units.contains(&(units.start + place)) && wanted(units.start + place))
                {
                    let turn = (place % turns) as u32;
                    let value = match orbit {
                        Some((period, weight)) if turn < period => u128::from(weight) * worker.row_set(halves, turn)?,
                        _ => 0,
                    };
                    done(units.start + place, value, *unit_cost);
                }
            }
        }
        Ok(())
    }
}
