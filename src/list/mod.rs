//! Listing every solution, in lexicographic order of the columns.
//!
//! [`Listing`] writes them as text, on every core. [`Solutions`] gives them one at a time.

mod listing;
mod ordered;
mod parts;
mod search;
mod solutions;
mod tally;

pub use listing::{ListError, Listing};
pub use solutions::{MAX_CLASSIC_SIZE, Solutions, solve_n_queens};
pub(crate) use tally::{count, moves};
