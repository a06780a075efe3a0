//! Why a device was not used, or is not to be believed.

use std::ops::Range;

use super::description::{Device, Unusable};

const INSTALL: &str = "install the OpenCL driver from the maker of the card (NVIDIA's driver, AMD's ROCm or Intel's \
    compute runtime), and on Linux also the loader libOpenCL.so.1, which Debian has in ocl-icd-libopencl1";

/// What went wrong with a [`Device`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// Every usable GPU was asked for, and there is none.
    #[error("there is no usable GPU{}: {INSTALL}", why_not(others))]
    #[non_exhaustive]
    NoGpu {
        /// The devices that there are.
        others: Vec<Device>,
    },
    /// No device has this number.
    #[error("there is no device {number}: {}", numbers(*devices))]
    #[non_exhaustive]
    NoSuchDevice {
        /// The number asked for.
        number: usize,
        /// How many devices there are.
        devices: usize,
    },
    /// A device that was named cannot run the kernels.
    #[error("{device} cannot be used: {why}")]
    #[non_exhaustive]
    Unusable {
        /// The device.
        device: Device,
        /// What it lacks.
        why: Unusable,
    },
    /// The driver could not build the kernels, or run them in the check before their first use.
    #[error("{device} cannot run the kernels ({cause}): if nothing else is using it, {INSTALL}")]
    #[non_exhaustive]
    Broken {
        /// The device.
        device: Device,
        /// The driver's reason.
        cause: String,
    },
    /// A device gave a wrong value in the check before its first use, so it has computed nothing else.
    #[error(
        "{device} failed its check: on a board of size {size} it gave {found} for a unit whose value is {expected}"
    )]
    #[non_exhaustive]
    FailedCheck {
        /// The device.
        device: Device,
        /// The size of the board.
        size: usize,
        /// The device's value.
        found: u128,
        /// The CPU's.
        expected: u128,
    },
    /// The CPU recomputed a unit of the count, and got another value. All of that device's values are in doubt.
    #[error("{device} gave {found} for unit {unit}, but the CPU gives {expected}")]
    #[non_exhaustive]
    Disagreement {
        /// The device.
        device: Device,
        /// The number of the unit.
        unit: u64,
        /// The device's value.
        found: u128,
        /// The CPU's.
        expected: u128,
    },
    /// An audit's devices disagreed with a record, and the CPU then disagreed with them.
    #[error(
        "the audit got {found} for units {units:?}, but the CPU alone gets {expected}: distrust {}",
        all_of(devices)
    )]
    #[non_exhaustive]
    WrongSum {
        /// The devices.
        devices: Vec<Device>,
        /// The units of the record.
        units: Range<u64>,
        /// The sum that the devices took part in.
        found: u128,
        /// The CPU's.
        expected: u128,
    },
    /// A count that devices took part in differs from the published one.
    #[error("the count gave {total}, but the published Q({size}) is {published}: distrust {}", all_of(devices))]
    #[non_exhaustive]
    NotAsPublished {
        /// The devices.
        devices: Vec<Device>,
        /// The size of the board.
        size: usize,
        /// The count.
        total: u128,
        /// The published one.
        published: u128,
    },
}

impl DeviceError {
    /// Whether a device was tried and went wrong, as against a choice that could not be met.
    pub fn is_fault(&self) -> bool {
        !matches!(self, DeviceError::NoGpu { .. } | DeviceError::NoSuchDevice { .. } | DeviceError::Unusable { .. })
    }
}

fn why_not(others: &[Device]) -> String {
    let why = |device: &Device| match device.unusable {
        Some(why) => format!(", and {device} cannot be used, since {why}"),
        None => format!(", and {device} is no GPU"),
    };
    others.iter().map(why).collect()
}

fn numbers(devices: usize) -> String {
    match devices {
        0 => format!("there is no OpenCL device at all; {INSTALL}"),
        1 => "the only one is number 0".into(),
        _ => format!("the numbers go from 0 to {}", devices - 1),
    }
}

fn all_of(devices: &[Device]) -> String {
    Vec::from_iter(devices.iter().map(Device::to_string)).join(" and ")
}
