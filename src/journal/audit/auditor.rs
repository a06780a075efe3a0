//! Recomputing ranges of units: all of them, or as many as there is time for.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rangemap::RangeSet;

use super::ledger::Ledger;
use super::plain::Definition;
use crate::engine::colour::Plan;
use crate::host::{memory, threads};
use crate::{Device, Error, Settings};

/// A guess at the seconds for one of the model's microseconds, by the fast method and by the plain one.
const FIRST_RATES: [f64; 2] = [1e-6, 1e-4];
/// A sample goes in batches of at most this share of its time, since one that is cut short loses work.
const BATCH_SHARE: f64 = 0.1;

pub struct Auditor<'a> {
    /// With the plain method, it only foresees the time.
    plan: &'a Plan,
    plain: Option<Definition>,
    ledger: Mutex<Ledger>,
    /// Those that gave any of the values.
    devices: Mutex<Vec<Device>>,
}

impl<'a> Auditor<'a> {
    pub fn new(plan: &'a Plan, plain: Option<Definition>) -> Self {
        Auditor { plan, plain, ledger: Mutex::default(), devices: Mutex::default() }
    }

    /// `None` unless all of its units were recomputed.
    pub fn sum(&self, range: &Range<u64>) -> Option<u128> {
        threads::lock(&self.ledger).sum(range)
    }

    pub fn devices(&self) -> Vec<Device> {
        threads::lock(&self.devices).clone()
    }

    /// Recomputes `ranges`, or with a `time` a sample of them.
    pub fn take(&self, ranges: &[Range<u64>], time: Option<Duration>, settings: &Settings) -> Result<(), Error> {
        match time {
            _ if ranges.is_empty() => Ok(()),
            None => self.recompute(ranges, settings),
            Some(time) => self.sample(ranges, time, settings),
        }
    }

    /// A sample would otherwise be refused only once it drew a large record.
    pub fn check_memory(&self, ranges: &[Range<u64>], settings: &Settings) -> Result<(), Error> {
        match &self.plain {
            Some(definition) => settings.share_memory(1, definition.thread_bytes()).map(drop),
            None => self.plan.share_memory(ranges, 1, settings).map(drop),
        }
    }

    /// Adds up the units of each of `ranges`. Where they overlap, a unit is computed once.
    fn recompute(&self, ranges: &[Range<u64>], settings: &Settings) -> Result<(), Error> {
        threads::lock(&self.ledger).open(ranges)?;
        let units = Vec::from_iter(RangeSet::from_iter(ranges.iter().cloned()));
        let done = |unit, value| threads::lock(&self.ledger).add(unit, value);
        match &self.plain {
            Some(definition) => definition.run(&units, settings, done),
            None => self.plan.run_anywhere(&units, settings, |unit, value, device| {
                let mut devices = threads::lock(&self.devices);
                let new = device.filter(|&device| !devices.contains(device)).cloned();
                devices.extend(new);
                done(unit, value);
            }),
        }
    }

    /// Takes `ranges` in their order, while there is `time`.
    fn sample(&self, ranges: &[Range<u64>], time: Duration, settings: &Settings) -> Result<(), Error> {
        let (start, seconds, reporter) = (Instant::now(), time.as_secs_f64(), settings.control().clone());
        let control =
            reporter.child_within(time).on_progress(move |_| reporter.report(start.elapsed().as_secs_f64() / seconds));
        let (within, workers) = (settings.clone().with_control(control), settings.workers() as f64);
        let (mut ranges, mut spent) = (ranges.iter().peekable(), 0.0);
        let mut rate = FIRST_RATES[usize::from(self.plain.is_some())];
        while ranges.peek().is_some() {
            let (left, mut batch, mut cost) = (seconds - start.elapsed().as_secs_f64(), Vec::new(), 0.0);
            // The batches double, so that the rate is known before much depends on it.
            let most = (BATCH_SHARE * seconds * workers / rate).min(spent + 1e5);
            while (cost < most || batch.len() < settings.workers())
                && let Some(range) = ranges.next()
            {
                let own = self.plan.cost(range.clone()) as f64;
                if own * rate / workers.min((range.end - range.start) as f64) < left {
                    memory::push(&mut batch, range.clone())?;
                    cost += own;
                }
            }
            match self.recompute(&batch, &within) {
                Err(Error::TimedOut) => break,
                done => done?,
            }
            spent += cost;
            rate = start.elapsed().as_secs_f64() * workers / spent.max(1.0);
        }
        settings.control().advance(1.0)
    }
}
