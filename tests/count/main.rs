//! Counting: the library, and the commands `count`, `estimate`, `selftest` and `completions`; and the other
//! questions about all the solutions.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod devices;
mod heatmap;
mod library;
mod questions;
mod sampling;
mod structured;
