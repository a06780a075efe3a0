//! Recomputing the records of a journal.

mod ledger;
mod plain;
mod report;

use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use rangemap::RangeSet;

pub use self::report::{Audit, Disagreement};

use self::ledger::Ledger;
use self::plain::Definition;
use super::read::{Claim, Reader};
use super::scope::Scope;
use super::{Error, Shard, folder};
use crate::colour::Plan;
use crate::rng::Rng;
use crate::{CpuOnly, Settings, memory, threads};

/// A guess at the seconds for one of the model's microseconds, by the fast method and by the plain one.
const FIRST_RATES: [f64; 2] = [1e-6, 1e-4];
/// A sample goes in batches of at most this share of its time, since one that is cut short loses work.
const BATCH_SHARE: f64 = 0.1;
/// For a claim, its range, and its two places in the ledger.
const RECORD_BYTES: u64 = 400;

/// Which records to recompute, and how. The default is all of them, by the fast method.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuditOptions {
    /// Take records in a random order for at most so long, and pass over any that would take longer than is left.
    pub sample_time: Option<Duration>,
    /// It fixes that order.
    pub seed: u64,
    /// Use plain backtracking, which follows the definition of the units and shares no code with the engine.
    pub plain: bool,
}

/// Recomputes records of the journals at `paths`, which are as for [`merge`](super::merge), and changes nothing.
///
/// Records that conflict are no error here: the audit says which is wrong.
///
/// ```
/// use queens::Settings;
/// use queens::journal::{self, AuditOptions, Job, Shard};
///
/// let (folder, settings) = (tempfile::tempdir()?, Settings::default());
/// Job::open(folder.path(), 10, Shard::WHOLE, &settings)?.run(&settings)?;
/// let audit = journal::audit(&[folder.path()], &AuditOptions::default(), &settings)?;
/// assert!(audit.disagreements.is_empty() && audit.share_of_count == 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn audit(paths: &[impl AsRef<Path>], options: &AuditOptions, settings: &Settings) -> Result<Audit, Error> {
    folder::check_none_is_empty(paths, settings.control())?;
    let (files, size) = (folder::files_at(paths, settings.control())?, OnceLock::new());
    let reader = Reader { files: &files, size: &size, units: 0..u64::MAX, record_bytes: RECORD_BYTES };
    let mut contents = reader.read(&settings.for_step(0.0, 0.0))?;
    let settings = &settings.holding(contents.bytes);
    let Some(&size) = size.get() else {
        return Ok(Audit { damage: contents.damage.into_values().collect(), ..Audit::default() });
    };
    let plan = &*Scope::new(size, Shard::WHOLE, settings.control())?.plan;
    let mut claims = contents.take_claims(&files, plan.units());
    claims.sort_unstable_by_key(|claim| (claim.units.start, claim.units.end));
    let mut ranges = memory::collect(claims.iter().map(|claim| claim.units.clone()))?;
    ranges.dedup();

    let auditor = Auditor { plan, plain: options.plain.then(|| Definition::new(size)), ledger: Mutex::default() };
    auditor.check_memory(&ranges, settings)?;
    if options.plain {
        settings.stay_on_cpu(CpuOnly::Backtracking);
    }
    let outcome = match options.sample_time {
        None => auditor.recompute(&ranges, settings),
        Some(time) => {
            Rng::new(options.seed).shuffle(&mut ranges);
            auditor.sample(&ranges, time, settings)
        }
    };

    let ledger = threads::lock(&auditor.ledger);
    let value = |claim: &Claim| ledger.sum(&claim.units);
    let cost = |ranges: RangeSet<u64>| ranges.into_iter().map(|range| plan.cost(range)).sum::<u64>();
    let covered = cost(claims.iter().filter(|claim| value(claim).is_some()).map(|claim| claim.units.clone()).collect());
    let share_of = |all: u64| if covered == all { 1.0 } else { (covered as f64 / all as f64).min(1f64.next_down()) };
    claims.sort_unstable_by_key(|claim| (claim.file, claim.line));
    let disagreement = |claim: &Claim| {
        value(claim)
            .filter(|&sum| sum != claim.value)
            .map(|recomputed| Disagreement { record: claim.record(&files), recomputed })
    };
    let disagreements = Vec::from_iter(claims.iter().filter_map(disagreement));
    let stopped = match outcome {
        Err(stop @ (crate::Error::Cancelled | crate::Error::TimedOut)) => Some(stop),
        // Values from a device that has gone wrong can condemn no record.
        Err(fault @ crate::Error::Device(_)) => return Err(fault.into()),
        // A wrong record matters more than whatever went wrong after it was found.
        outcome if !disagreements.is_empty() => outcome.err(),
        outcome => outcome.map(|()| None)?,
    };
    let in_order = ranges.iter().take_while(|range| ledger.sum(range).is_some()).count() as u64;
    Ok(Audit {
        size: Some(size),
        records: claims.len() as u64,
        recomputed: claims.iter().filter_map(value).count() as u64,
        fair_draws: options.sample_time.map(|_| in_order),
        share_of_journal: share_of(cost(ranges.into_iter().collect()).max(1)),
        share_of_count: share_of(plan.cost(plan.all_units())),
        disagreements,
        damage: contents.damage.into_values().collect(),
        stopped,
    })
}

struct Auditor<'a> {
    /// With the plain method, it only foresees the time.
    plan: &'a Plan,
    plain: Option<Definition>,
    ledger: Mutex<Ledger>,
}

impl Auditor<'_> {
    /// A sample would otherwise be refused only once it drew a large record.
    fn check_memory(&self, ranges: &[Range<u64>], settings: &Settings) -> Result<(), crate::Error> {
        match &self.plain {
            Some(definition) => settings.share_memory(1, definition.thread_bytes()).map(drop),
            None => self.plan.share_memory(ranges, 1, settings).map(drop),
        }
    }

    /// Adds up the units of each of `ranges`. Where they overlap, a unit is computed once.
    fn recompute(&self, ranges: &[Range<u64>], settings: &Settings) -> Result<(), crate::Error> {
        threads::lock(&self.ledger).open(ranges)?;
        let units = Vec::from_iter(RangeSet::from_iter(ranges.iter().cloned()));
        let done = |unit, value| threads::lock(&self.ledger).add(unit, value);
        match &self.plain {
            Some(definition) => definition.run(&units, settings, done),
            None => self.plan.run(&units, settings, done),
        }
    }

    /// Takes `ranges` in their order, while there is `time`.
    fn sample(&self, ranges: &[Range<u64>], time: Duration, settings: &Settings) -> Result<(), crate::Error> {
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
                Err(crate::Error::TimedOut) => break,
                done => done?,
            }
            spent += cost;
            rate = start.elapsed().as_secs_f64() * workers / spent.max(1.0);
        }
        settings.control().advance(1.0)
    }
}
