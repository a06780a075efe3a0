//! Sharing units out among threads, in tiles that reuse their lists of pieces.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::desk::{Desk, Tile};
use super::plan::Plan;
use crate::{Error, Settings, threads};

/// Each thread should get about so many tiles, so that all end together.
const TILES_PER_THREAD: u64 = 64;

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
                            && at < last.band.start + self.parts[run.part].band_runs =>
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
            let part = &self.parts[runs[0].part];
            let (turns, family) = (u64::from(part.class.turns()), part.family_length as u64);
            let length = tile_cost / runs.iter().map(|run| run.unit_cost).sum::<u64>();
            // The turns of one pair of halves share tables, and a family shares streams.
            let length =
                [4 * family * turns, family * turns, turns].into_iter().find(|&whole| whole <= length).unwrap_or(1);
            let starts = (places.start / length * length..places.end).step_by(length as usize);
            starts.map(move |start| Tile { band: band.clone(), places: start..(start + length).min(places.end) })
        })
    }
}
