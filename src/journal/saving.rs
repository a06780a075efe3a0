//! Computing units, and saving them as they come.

use std::convert::Infallible;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::Error;
use super::write::{Blocks, Writer};
use crate::engine::colour::Plan;
use crate::host::threads;
use crate::{Device, DeviceError, Settings};

/// The pause between saves grows with the run, so that short runs save too and long ones write little.
const SHORTEST_PAUSE: Duration = Duration::from_millis(40);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// Something for the CPU, which is `None`, and for each device that has needed one.
struct ByEngine<T>(Vec<(Option<Device>, T)>);

impl<T> ByEngine<T> {
    fn get<E>(&mut self, device: Option<&Device>, make: impl FnOnce() -> Result<T, E>) -> Result<&mut T, E> {
        let place = self.0.iter().position(|(known, _)| known.as_ref() == device).unwrap_or(self.0.len());
        if place == self.0.len() {
            self.0.push((device.cloned(), make()?));
        }
        Ok(&mut self.0[place].1)
    }
}

impl ByEngine<Blocks> {
    fn add(&mut self, unit: u64, value: u128, device: Option<&Device>) {
        let Ok(blocks) = self.get(device, || Ok::<_, Infallible>(Blocks::default()));
        blocks.add(unit, value);
    }
}

struct Saver<Create> {
    /// Each device has a file of its own, so that its work can be thrown out alone.
    writers: ByEngine<Writer>,
    create: Create,
    start: Instant,
    next_save: Instant,
    /// Nothing is written after a failure, which may have left half a line.
    outcome: Result<(), Error>,
}

impl<Create: Fn(Option<&Device>) -> Result<Writer, Error>> Saver<Create> {
    fn writer(&mut self, device: Option<&Device>) -> Result<&mut Writer, Error> {
        self.writers.get(device, || (self.create)(device))
    }

    fn save(&mut self, unsaved: &Mutex<ByEngine<Blocks>>) {
        self.next_save = Instant::now() + (self.start.elapsed() / 2).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        let all = std::mem::take(&mut threads::lock(unsaved).0);
        if self.outcome.is_ok() {
            self.outcome = all.into_iter().try_for_each(|(device, blocks)| self.writer(device.as_ref())?.save(blocks));
        }
    }
}

/// Computes `units`, and saves them in files that `create` makes for the CPU and for each device. Returns their paths.
pub fn compute(
    plan: &Plan,
    units: &[Range<u64>],
    create: impl Fn(Option<&Device>) -> Result<Writer, Error> + Send,
    settings: &Settings,
) -> Result<Vec<PathBuf>, Error> {
    // A failed write stops the engine, but must not cancel the caller's control.
    let engine = settings.clone().with_control(settings.control().child());
    let (writers, unsaved) = (ByEngine(vec![(None, create(None)?)]), Mutex::new(ByEngine(Vec::new())));
    let start = Instant::now();
    let saver = Mutex::new(Saver { writers, create, start, next_save: start + SHORTEST_PAUSE, outcome: Ok(()) });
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
        plan.run_anywhere(units, &engine, |unit, value, device| {
            threads::lock(&unsaved).add(unit, value, device);
            if workers_save {
                until_next_save();
            }
        })
    });
    let mut saver = threads::lock(&saver);
    saver.save(&unsaved);
    if let Err(crate::Error::Device(cause)) = &counted
        && let DeviceError::Disagreement { device, unit, found, expected } = &**cause
    {
        // With both values on record the journal has a conflict, so no later run or merge can take the device's word.
        threads::lock(&unsaved).add(*unit, *found, Some(device));
        threads::lock(&unsaved).add(*unit, *expected, None);
        saver.save(&unsaved);
        let path = saver.writer(Some(device))?.path().to_owned();
        return Err(Error::WrongDevice { cause: cause.clone(), path });
    }
    std::mem::replace(&mut saver.outcome, Ok(()))?;
    counted?;
    Ok(saver.writers.0.iter().map(|(_, writer)| writer.path().to_owned()).collect())
}
