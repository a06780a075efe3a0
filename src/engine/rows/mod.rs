//! The searches that go row by row. docs/listing.md explains the vectorised one, which listing and counting both use.

pub(crate) mod backtrack;
mod barren;
mod batches;
pub(crate) mod free_rows;
pub(crate) mod orbits;
mod parts;

pub(crate) use barren::{RowSearch, boards_from};
pub(crate) use parts::{Part, Parts};
