//! Making a sound device go wrong, for the tests.

use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use opencl3::error_codes::{CL_MEM_OBJECT_ALLOCATION_FAILURE, ClError};

use crate::host::device::Fault;

pub struct Plant {
    fault: Option<(Fault, u64)>,
    /// Since the end of the check, from 1. It is 0 during the check.
    launches: AtomicU64,
    has_spoiled: Once,
}

impl Plant {
    pub fn new(fault: Option<(Fault, u64)>) -> Plant {
        Plant { fault, launches: AtomicU64::new(0), has_spoiled: Once::new() }
    }

    pub fn end_of_check(&self) {
        self.launches.store(1, Relaxed);
    }

    fn now(&self) -> Option<Fault> {
        self.fault.filter(|&(_, from)| self.launches.load(Relaxed) >= from).map(|(fault, _)| fault)
    }

    /// The size of work-group to launch with.
    pub fn launch(&self, group: usize) -> Result<usize, ClError> {
        self.launches.fetch_add(u64::from(self.launches.load(Relaxed) > 0), Relaxed);
        match self.now() {
            // The driver itself refuses this size.
            Some(Fault::FailedLaunch) => Ok(group - 1),
            Some(Fault::RefusedMemory) => Err(ClError(CL_MEM_OBJECT_ALLOCATION_FAILURE)),
            Some(Fault::Hang) => loop {
                std::thread::park();
            },
            _ => Ok(group),
        }
    }

    /// Flips a bit in each sum of a product.
    pub fn spoil(&self, are_sums: bool, bytes: &mut [u8]) {
        if are_sums && self.now() == Some(Fault::WrongSums) {
            bytes.iter_mut().skip(7).step_by(16).for_each(|byte| *byte ^= 1);
        } else if are_sums && self.now() == Some(Fault::OneWrongSum) {
            self.has_spoiled.call_once(|| bytes[7] ^= 1);
        }
    }
}
