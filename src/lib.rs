//! Count, list, solve, check and trace the N-Queens problem.
//!
//! A [`Problem`] is a board with any placed queens, blocked squares and excluded diagonals. [`Settings`] say how a
//! search may use the machine. Rows and columns count from 0, and row 0 is the top.
//!
//! ```
//! assert_eq!(queens::count::total_n_queens(8)?, 92);
//! assert_eq!(queens::list::solve_n_queens(4)?[0], [".Q..", "...Q", "Q...", "..Q."]);
//! # Ok::<(), queens::Error>(())
//! ```

mod backtrack;
mod board;
mod colour;
mod control;
mod error;
mod limits;
mod names;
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
pub use limits::{MAX_SEARCH_SIZE, MAX_SIZE};
pub use names::ParseNameError;
pub use problem::{Contradiction, Problem};
pub use settings::Settings;
pub use simd::Backend;

/// Runs the README's example with the doctests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
