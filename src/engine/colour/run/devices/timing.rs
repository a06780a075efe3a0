//! Timing a few batches on a device, as they would run in the middle of a whole count.

use std::sync::Mutex;
use std::time::Instant;

use super::card::Card;
use super::crew::Crew;
use super::feeder::Batch;
use crate::engine::colour::gpu::Stop;
use crate::engine::colour::plan::Plan;
use crate::host::threads;
use crate::{Error, Settings};

/// The part of the time in which the buffers and the batches grow to their size. Its samples are dropped.
const WARM_UP: f64 = 0.25;

impl Plan {
    /// Times batches on each device that the whole count would use, for about so many `seconds`, at `positions` from 0
    /// to 1 of the modelled cost. For each batch it gives the device's time for the whole count if every unit were like
    /// those, or `None` if some do not fit.
    pub fn sample_devices<Positions: Iterator<Item = f64> + Send>(
        &self,
        positions: impl Fn() -> Positions + Sync,
        seconds: f64,
        settings: &Settings,
    ) -> Result<Vec<Vec<Option<f64>>>, Error> {
        if !self.wants_devices(&[self.all_units()], settings) {
            return Ok(Vec::new());
        }
        let (crew, found) = (Crew::new(self, &[self.all_units()], settings)?, Mutex::new(Vec::new()));
        crew.each_card(settings.control(), |card, settings| {
            let samples = card.sample(self, positions(), seconds, settings)?;
            threads::lock(&found).push(samples);
            Ok(())
        })?;
        Ok(std::mem::take(&mut threads::lock(&found)))
    }
}

impl Card {
    fn sample(
        &self,
        plan: &Plan,
        positions: impl Iterator<Item = f64> + Send,
        seconds: f64,
        settings: &Settings,
    ) -> Result<Vec<Option<f64>>, Stop> {
        let (positions, samples, start) = (Mutex::new(positions), Mutex::new(Vec::new()), Instant::now());
        let (total, spent) = (plan.cost(plan.all_units()) as f64, || start.elapsed().as_secs_f64() / seconds);
        let sample = |settings: &Settings| -> Result<(), Stop> {
            let mut feeder = self.feeder(settings.control())?;
            while let Some(position) = threads::next(&positions) {
                let unit = plan.units_at(position).0.start;
                let place = plan.series_of(unit);
                let series = &plan.series[place];
                let length = feeder.batch_length(series).min(series.units.end - series.units.start);
                let first = unit.min(series.units.end - length);
                let (batch, is_warm) = (Batch::new(plan, place, first..first + length), spent() > WARM_UP);
                let timer = Instant::now();
                let fits = feeder.values(plan, &batch)?.len() == batch.to_compute.len();
                // A count takes all the shifts together, and then makes one table for each. A part of them makes one more.
                let is_part = length < plan.classes[series.class].class.shifts().into();
                let tables = length as f64 / (length + u64::from(is_part)) as f64;
                let whole =
                    timer.elapsed().as_secs_f64() * tables * total / batch.cost(plan) as f64 / self.queues as f64;
                settings.control().advance(spent())?;
                let samples = &mut *threads::lock(&samples);
                samples.extend(is_warm.then_some(fits.then_some(whole)));
                if spent() >= 1.0 && samples.len() >= 2 {
                    break;
                }
            }
            Ok(())
        };
        threads::run(self.queues, settings, sample)?;
        Ok(std::mem::take(&mut threads::lock(&samples)))
    }
}
