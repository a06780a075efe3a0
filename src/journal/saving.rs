//! Computing units, and saving them as they come.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::Error;
use super::write::{Blocks, Writer};
use crate::colour::Plan;
use crate::{Settings, threads};

/// The pause between saves grows with the run, so that short runs save too and long ones write little.
const SHORTEST_PAUSE: Duration = Duration::from_millis(40);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

struct Saver<'a> {
    writer: &'a mut Writer,
    start: Instant,
    next_save: Instant,
    /// Nothing is written after a failure, which may have left half a line.
    outcome: Result<(), Error>,
}

impl Saver<'_> {
    fn save(&mut self, unsaved: &Mutex<Blocks>) {
        self.next_save = Instant::now() + (self.start.elapsed() / 2).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        let blocks = std::mem::take(&mut *threads::lock(unsaved));
        if self.outcome.is_ok() {
            self.outcome = self.writer.save(blocks);
        }
    }
}

pub fn compute(plan: &Plan, units: &[Range<u64>], writer: &mut Writer, settings: &Settings) -> Result<(), Error> {
    // A failed write stops the engine, but must not cancel the caller's control.
    let engine = settings.clone().with_control(settings.control().child());
    let (start, unsaved) = (Instant::now(), Mutex::new(Blocks::default()));
    let saver = Mutex::new(Saver { writer, start, next_save: start + SHORTEST_PAUSE, outcome: Ok(()) });
    let until_next_save = || {
        let mut saver = threads::lock(&saver);
        if Instant::now() >= saver.next_save {
            saver.save(&unsaved);
        }
        if saver.outcome.is_err() {
            engine.control().cancel();
        }
        saver.next_save.saturating_duration_since(Instant::now())
    };
    let counted = std::thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        // With a thread for saving, a slow disk never holds up a worker. If there is none, the workers save.
        let keep_saving = move || while finished.recv_timeout(until_next_save()) == Err(RecvTimeoutError::Timeout) {};
        let workers_save = threads::spawn(scope, keep_saving).is_none();
        plan.run(units, &engine, |unit, value| {
            threads::lock(&unsaved).add(unit, value);
            if workers_save {
                until_next_save();
            }
        })
    });
    let mut saver = threads::lock(&saver);
    saver.save(&unsaved);
    std::mem::replace(&mut saver.outcome, Ok(()))?;
    Ok(counted?)
}
