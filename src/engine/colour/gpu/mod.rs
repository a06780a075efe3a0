//! Computing units on an OpenCL device, many at a time. docs/devices.md explains the method.
//!
//! Lists and tables stay on the device. Only the lengths of the lists and the sums of the products come back.

mod dense;
mod evaluator;
mod handle;
mod lists;
mod numbering;
mod pace;
#[cfg(test)]
mod plant;
mod queue;
mod sparse;
mod tasks;
mod widths;

pub use evaluator::{Evaluator, Join};
pub use pace::Pace;
pub use queue::{Program, Queue, Stop};
#[cfg(test)]
pub use tasks::MOST_ROWS;
