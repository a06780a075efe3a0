//! OpenCL devices: which there are, which a count is to use, and what can go wrong with one.

mod choice;
mod description;
#[cfg(not(target_family = "wasm"))]
mod driver;
mod error;
mod notice;

pub(crate) use choice::Selection;
pub use choice::{DeviceChoice, ParseDeviceError};
#[cfg(all(test, not(target_family = "wasm")))]
pub(crate) use description::Fault;
#[cfg(not(target_family = "wasm"))]
pub(crate) use description::WORK_GROUP;
pub use description::{Device, DeviceKind, Unusable};
pub use error::DeviceError;
pub use notice::{CpuOnly, Notice};

/// Every OpenCL device, usable or not. There is none if the driver is missing or broken.
///
/// The first call loads the driver, which may take a second.
pub fn devices() -> Vec<Device> {
    #[cfg(target_family = "wasm")]
    return Vec::new();
    #[cfg(not(target_family = "wasm"))]
    driver::devices()
}
