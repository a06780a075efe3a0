//! The units that nobody has finished yet.
//!
//! ```text
//! the CPU's threads  ──▶  ░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░  ◀──  the devices
//! ```
//!
//! Each side would go through all the units alone, and passes over those that are finished. So neither waits for the
//! other at the end, and whatever a device leaves undone the CPU comes to in time.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::feeder::Batch;
use crate::Error;
use crate::engine::colour::plan::{Plan, Series};
use crate::engine::colour::run::schedule::holds;
use crate::host::narrow::narrow;
use crate::host::{memory, threads};

pub struct Remaining<'a> {
    plan: &'a Plan,
    pub ranges: Vec<Range<u64>>,
    /// A bit for each unit, from the first of the ranges on.
    finished: Vec<AtomicU64>,
    total_cost: u64,
    cost_left: AtomicU64,
    /// The devices have taken every unit from this one on.
    taken_from: Mutex<u64>,
}

impl<'a> Remaining<'a> {
    /// The `ranges` are sorted and disjoint.
    pub fn new(plan: &'a Plan, ranges: &[Range<u64>]) -> Result<Self, Error> {
        let mut ranges = memory::collect(ranges.iter().cloned())?;
        ranges.retain(|range| !range.is_empty());
        let span = ranges.first().zip(ranges.last()).map_or(0..0, |(first, last)| first.start..last.end);
        let finished = memory::zeros(narrow((span.end - span.start).div_ceil(64)))?;
        let total_cost = plan.cost_of(&ranges);
        Ok(Remaining { plan, ranges, finished, total_cost, cost_left: total_cost.into(), taken_from: span.end.into() })
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&*self.finished) + size_of_val(&*self.ranges)) as u64
    }

    pub fn is_empty(&self) -> bool {
        self.cost_left.load(Relaxed) == 0
    }

    pub fn share_done(&self) -> f64 {
        1.0 - self.cost_left.load(Relaxed) as f64 / self.total_cost as f64
    }

    pub fn has(&self, unit: u64) -> bool {
        holds(&self.ranges, unit) && {
            let (word, bit) = self.bit_of(unit);
            word.load(Relaxed) & bit == 0
        }
    }

    /// Whether the caller is the first to finish this unit.
    pub fn finish(&self, unit: u64) -> bool {
        let (word, bit) = self.bit_of(unit);
        let is_first = word.fetch_or(bit, Relaxed) & bit == 0;
        if is_first {
            self.cost_left.fetch_sub(self.plan.series[self.plan.series_of(unit)].unit_cost, Relaxed);
        }
        is_first
    }

    fn bit_of(&self, unit: u64) -> (&AtomicU64, u64) {
        let place = unit - self.ranges[0].start;
        (&self.finished[narrow::<_, usize>(place / 64)], 1 << (place % 64))
    }

    /// The next units for a device: about `length` of them, and all the shifts of a pair, since those share tables.
    pub fn next_batch(&self, length: impl Fn(&Series) -> u64) -> Option<Batch> {
        let mut taken_from = threads::lock(&self.taken_from);
        let range = self.ranges[..self.ranges.partition_point(|range| range.start < *taken_from)].last()?;
        let end = range.end.min(*taken_from);
        let place = self.plan.series_of(end - 1);
        let series = &self.plan.series[place];
        let shifts = u64::from(self.plan.classes[series.class].class.shifts());
        let start = series.units.start + (end - series.units.start).saturating_sub(length(series)) / shifts * shifts;
        *taken_from = start;
        drop(taken_from);
        Some(Batch::new(self.plan, place, (start..end).filter(|&unit| self.has(unit))))
    }
}

#[test]
fn batches_take_each_unfinished_unit_once() {
    for (size, length) in [(12, 1), (12, 30), (13, 1), (13, 7), (13, 1000)] {
        let (plan, ranges) = (Plan::new(size).unwrap(), [0..0, 3..50, 50..51, 77..300, 400..400, 890..940]);
        let remaining = Remaining::new(&plan, &ranges).unwrap();
        assert!(remaining.finish(100) && !remaining.finish(100));
        let mut taken = vec![100];
        while let Some(batch) = remaining.next_batch(|_| length) {
            assert!(!remaining.is_empty());
            for unit in batch.to_compute.iter().map(|unit| unit.0).chain(batch.zeros) {
                assert!(remaining.finish(unit));
                taken.push(unit);
            }
        }
        taken.sort_unstable();
        assert!(taken.into_iter().eq(ranges.into_iter().flatten()) && remaining.is_empty());
    }
}
