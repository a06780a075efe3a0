//! A device that has its kernels, and has passed its check.

use std::sync::Arc;

use super::feeder::{Batch, Feeder, on_driver};
use crate::engine::colour::gpu::{Join, Program, Stop};
use crate::engine::colour::plan::Plan;
use crate::host::apart::release;
use crate::host::narrow::narrow;
use crate::{Control, Device, DeviceError, Error, Problem, Settings, Square};

/// While one queue waits for the host, and one for the CPU's check, the third keeps the device busy.
const MOST_QUEUES: u32 = 3;

/// The check takes so many units of each class of its boards.
const CHECKED_UNITS: usize = 2;

pub struct Card {
    pub device: Device,
    /// It is taken only as the card is dropped.
    program: Option<Arc<Program>>,
    pub(super) queues: usize,
    /// The most bytes in the buffers of one queue.
    budget: u64,
}

impl Card {
    /// Like [`open_within`](Self::open_within), for work that nothing else can do.
    pub fn open(device: &Device, settings: &Settings) -> Result<Card, Error> {
        Card::open_within(device, u64::MAX, settings)?.ok_or_else(|| broken(device, Stop::NoRoom))
    }

    /// Builds the kernels, and checks each against the CPU. It is `None` if the device lacks the memory even for that.
    ///
    /// If its memory is the host's, it takes at most `host_bytes` of it.
    pub(super) fn open_within(device: &Device, host_bytes: u64, settings: &Settings) -> Result<Option<Card>, Error> {
        // The rest is for the driver and the screen, and in a shared memory for the CPU's threads too.
        let bytes = if device.shares_memory { (device.memory / 2).min(host_bytes) } else { device.memory / 4 * 3 };
        let own = device.clone();
        let opened = on_driver(settings.control(), move || Program::build(&own)).and_then(|program| {
            // A device cannot run more kernels at once than it has compute units.
            let queues = program.compute_units.min(MOST_QUEUES);
            let budget = bytes / u64::from(queues);
            let program = Some(Arc::new(program));
            let card = Card { device: device.clone(), program, queues: queues as usize, budget };
            card.check(settings).map(|()| card)
        });
        match opened {
            Err(Stop::NoRoom) => Ok(None),
            opened => opened.map(Some).map_err(|stop| broken(device, stop)),
        }
    }

    pub(super) fn feeder(&self, control: &Control) -> Result<Feeder, Stop> {
        Feeder::new(self.program.as_ref().expect("the card is open"), self.budget, control)
    }

    fn check(&self, settings: &Settings) -> Result<(), Stop> {
        let mut feeder = self.feeder(settings.control())?;
        let mut partly_filled = Problem::new(12)?;
        partly_filled.place(Square::new(6, 1))?.block(Square::new(0, 3))?;
        for problem in [Problem::new(16)?, Problem::new(13)?, partly_filled] {
            let plan = Plan::for_problem(&problem, settings.control())?;
            for class in 0..plan.classes.len() {
                let Some(series) = plan.series.iter().rposition(|series| series.class == class) else { continue };
                let mut batch = Batch::new(&plan, series, plan.series[series].units.clone());
                batch.to_compute.drain(..batch.to_compute.len() / 2);
                batch.to_compute.truncate(CHECKED_UNITS);
                for join in Join::ALL {
                    for (unit, found) in by_join(&mut feeder, &plan, &batch, join)? {
                        let expected = plan.value(unit, settings)?;
                        if found != expected {
                            let (device, size) = (self.device.clone(), problem.size());
                            Err(Error::device(DeviceError::FailedCheck { device, size, found, expected }))?;
                        }
                    }
                }
            }
        }
        #[cfg(test)]
        self.program.iter().for_each(|program| program.plant.end_of_check());
        Ok(())
    }

    /// The value of every unit of a small board, by each join, with no help from the CPU.
    pub fn values_by_each_join(&self, plan: &Plan, control: &Control) -> Result<[Vec<u128>; 2], Error> {
        let compute = || {
            let mut feeder = self.feeder(control)?;
            let mut values = Join::ALL.map(|_| vec![0; narrow(plan.units())]);
            for (place, series) in plan.series.iter().enumerate() {
                let batch = Batch::new(plan, place, series.units.clone());
                for (join, values) in Join::ALL.into_iter().zip(&mut values) {
                    for (unit, value) in by_join(&mut feeder, plan, &batch, join)? {
                        values[narrow::<_, usize>(unit)] = value;
                    }
                }
            }
            Ok(values)
        };
        compute().map_err(|stop| broken(&self.device, stop))
    }
}

impl Drop for Card {
    fn drop(&mut self) {
        release(self.program.take());
    }
}

/// All the values of a batch, by one join.
fn by_join(feeder: &mut Feeder, plan: &Plan, batch: &Batch, join: Join) -> Result<Vec<(u64, u128)>, Stop> {
    feeder.evaluator.iter_mut().for_each(|evaluator| evaluator.forced = Some(join));
    Some(feeder.values(plan, batch)?).filter(|values| values.len() == batch.to_compute.len()).ok_or(Stop::NoRoom)
}

/// The error for a device that stops where nothing else can do its work.
fn broken(device: &Device, stop: Stop) -> Error {
    let cause = match stop {
        Stop::Host(error) => return error,
        Stop::NoRoom => "it has too little memory".into(),
        Stop::Failed(cause) => cause,
    };
    Error::device(DeviceError::Broken { device: device.clone(), cause })
}
