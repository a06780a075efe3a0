//! Listing every solution, in lexicographic order of the columns.

mod solutions;

pub use solutions::{MAX_CLASSIC_SIZE, Solutions, solve_n_queens};
