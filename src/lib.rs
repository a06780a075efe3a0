//! Count, list, solve, check and trace the N-Queens problem.
//!
//! A [`Problem`] is a board with any placed queens, blocked squares and excluded diagonals. [`Settings`] say how a
//! search may use the machine, and their [`Control`] stops and watches it. Rows and columns count from 0, and row 0 is the top.
//!
//! ```
//! assert_eq!(queens::count::total_n_queens(8)?, 92);
//! assert_eq!(queens::list::solve_n_queens(4)?[0], [".Q..", "...Q", "Q...", "..Q."]);
//! # Ok::<(), queens::Error>(())
//! ```

mod apart;
mod backtrack;
mod board;
mod colour;
mod control;
mod device;
mod error;
mod free_rows;
mod limits;
mod memory;
mod names;
mod narrow;
mod orbits;
mod problem;
mod published;
mod rng;
mod search;
mod settings;
mod simd;
mod solution;
mod symmetry;
mod threads;

pub mod check;
pub mod count;
pub mod export;
pub mod format;
pub mod heatmap;
#[cfg(not(target_family = "wasm"))]
pub mod journal;
pub mod list;
pub mod local_search;
pub mod puzzle;
pub mod sample;
pub mod solve;
pub mod trace;

pub use board::{Clash, Diagonal, Line, Square};
pub use control::Control;
pub use device::{CpuOnly, Device, DeviceChoice, DeviceError, DeviceKind, Notice, ParseDeviceError, Unusable, devices};
pub use error::Error;
pub use limits::{MAX_SEARCH_SIZE, MAX_SIZE};
pub use names::ParseNameError;
pub use orbits::Symmetry;
pub use problem::{Contradiction, Problem};
pub use settings::Settings;
pub use simd::Backend;
pub use solution::Solution;

/// Runs the README's example with the doctests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
