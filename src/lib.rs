//! Count, list, solve, check and trace the N-Queens problem.

mod backtrack;
mod board;
mod colour;
mod control;
mod error;
mod problem;
mod settings;
mod simd;
mod symmetry;
mod threads;

pub mod check;
pub mod count;
pub mod format;
pub mod journal;
pub mod list;
pub mod solve;
pub mod trace;

pub use board::{Clash, Diagonal, Line, Solution, Square};
pub use control::Control;
pub use error::Error;
pub use problem::{Contradiction, Problem};
pub use settings::Settings;
pub use simd::Backend;

/// The largest board that can be counted or listed.
pub const MAX_SEARCH_SIZE: usize = 32;

/// The largest board that a [`Problem`] can describe.
pub const MAX_SIZE: usize = 1_000_000_000;
