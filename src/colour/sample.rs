//! Timing a few real units, as they would run in the middle of a whole count.

use std::time::Instant;

use super::cache::Made;
use super::desk::{Desk, Tile};
use super::join::Thinning;
use super::plan::Plan;
use super::worker::{INDEX_BYTES, STREAM_BYTES};
use crate::{Error, Settings};

/// The modelled microseconds of units that a sample aims to time.
const SAMPLE_COST: u64 = 10_000;

/// A longer unit meets only some of its streamed cells, but never so few that the fixed work of a join would show.
const UNTHINNED_COST: u64 = 100_000;
const MAX_THINNING: u64 = 32;

/// The memory of the program itself and of the joins' scratch space.
const BASE_BYTES: usize = 8 << 20;

pub(crate) struct Sample {
    /// The time of the whole count, if every unit differed from the model as these do.
    pub total_seconds: f64,
    /// The most memory that one thread would need for units like these.
    pub bytes: usize,
}

impl Plan {
    /// Times the units at `position`, from 0 to 1, of the modelled cost.
    pub fn sample(&self, position: f64, settings: &Settings) -> Result<Sample, Error> {
        let total = self.cost(0..self.units());
        let unit = self.first_unit_from((position * total as f64) as u64 + 1) - 1;
        let at = self.run_of(unit);
        let run = &self.runs[at];
        let (length, turns) = (run.units.end - run.units.start, u64::from(self.parts[run.part].class.turns()));
        let timed = (SAMPLE_COST / run.unit_cost).clamp(1, length);
        let first = (unit - run.units.start).min(length - timed);

        let mut desk = Desk::new(self, settings);
        let one_in = (run.unit_cost / UNTHINNED_COST).clamp(1, MAX_THINNING) as usize;
        desk.worker(run.part).thinning = Thinning { one_in, phase: (position * 1009.0).fract(), ..Thinning::NONE };
        let mut work = |places| {
            let start = Instant::now();
            desk.work(&Tile { band: at..at + 1, places }, |_| true, |_, _, _| ())?;
            let worker = desk.worker(run.part);
            let seconds = start.elapsed().as_secs_f64();
            Ok((seconds, worker.skipped_seconds, [worker.indexes.made, worker.streams.made], worker.table_bytes()))
        };
        // In a whole count, each turn but the first finds one of its tables left by the turn before.
        let (_, skipped_before, made_before, _) = work(first - u64::from(first % turns > 0)..first)?;
        let (seconds, skipped, made, table_bytes) = work(first..first + timed)?;

        // A run needs an index for each colour and each place of its even half. Its family of odd halves, or its
        // band, shares as many streams. What stays in the cache is made once for all of them.
        let (part, shapes) = (&self.parts[run.part], turns.max(2) as usize);
        let held = [shapes * part.band_runs, shapes.max(2 * part.family_length)];
        let uses = [length as f64, (turns * turns.div_ceil(2) * part.band_runs as u64) as f64];
        let (mut seconds, mut cached) = (seconds + skipped - skipped_before, [0; 2]);
        for (side, budget) in [INDEX_BYTES, STREAM_BYTES].into_iter().enumerate() {
            let Made { items, largest, .. } = made[side];
            let wanted = held[side] * made[side].bytes / items.max(1);
            if wanted + largest <= budget {
                let once = made[side].seconds / items.max(1) as f64 * shapes as f64;
                seconds += once * timed as f64 / uses[side] - (made[side].seconds - made_before[side].seconds);
            }
            cached[side] = wanted.min(budget).max(largest);
        }
        // A stream is made from one that lacks a row. An index is made from lists twice its size, and a stream
        // that is over its budget is freed first.
        let while_making = (cached[1] + made[1].largest / 2).max(cached[1].min(STREAM_BYTES) + 2 * made[0].largest);
        let bytes = BASE_BYTES + table_bytes + cached[0] + while_making;
        Ok(Sample { total_seconds: seconds * total as f64 / (timed * run.unit_cost) as f64, bytes })
    }
}
