//! The values of units, from wherever the settings say that they are computed.

use std::ops::Range;
use std::sync::Mutex;

use super::unit::Unit;
use crate::engine::colour::plan::{Method, Plan, Symmetry};
use crate::host::threads;
use crate::model::published;
use crate::{Device, DeviceError, Error, Settings};

impl Plan {
    /// The sum of all the units.
    pub fn total(&self, settings: &Settings) -> Result<u128, Error> {
        let found = Mutex::new((0u128, Vec::new()));
        self.run_anywhere(&[self.all_units()], settings, |_, value, device| {
            let (total, devices) = &mut *threads::lock(&found);
            // True values add up to at most 32!, which is below 2^118.
            *total = total.saturating_add(value);
            devices.extend(device.filter(|&device| !devices.contains(device)).cloned());
        })?;
        let (total, devices) = std::mem::take(&mut *threads::lock(&found));
        // The CPU recomputes only a share of a device's units, so this can catch what that has missed.
        if let Some(class) = self.classes.first().map(|planned| &planned.class).filter(|_| !devices.is_empty())
            && let size = class.size as usize
            && let Some(published) = published::published(size).filter(|_| class.symmetry != Symmetry::None)
            && total != published
        {
            return Err(Error::device(DeviceError::NotAsPublished { devices, size, total, published }));
        }
        Ok(total)
    }

    /// The total by each kind of join of the CPU. The board must be so small that every join can take its pieces.
    pub fn totals_by_each_join(mut self, settings: &Settings) -> Result<Vec<u128>, Error> {
        let total = |method| {
            self.forced = Some(method);
            self.total(&settings.on(&[]))
        };
        Method::EXAMPLES.into_iter().map(total).collect()
    }

    /// Computes the units in `ranges`, which are sorted and disjoint, and gives each number and value to `done`.
    pub fn run(
        &self,
        ranges: &[Range<u64>],
        settings: &Settings,
        done: impl Fn(u64, u128) + Sync,
    ) -> Result<(), Error> {
        self.run_anywhere(ranges, settings, |unit, value, _| done(unit, value))
    }

    /// Like [`run`](Self::run), and says which device gave each value, if one did.
    pub fn run_anywhere(
        &self,
        ranges: &[Range<u64>],
        settings: &Settings,
        done: impl Fn(u64, u128, Option<&Device>) + Sync,
    ) -> Result<(), Error> {
        #[cfg(not(target_family = "wasm"))]
        if self.wants_devices(ranges, settings) {
            return self.race(ranges, settings, done);
        }
        let report = |unit: &Unit| {
            done(unit.number, unit.value, None);
            Ok(())
        };
        self.visit(ranges, settings, || &report)
    }
}
