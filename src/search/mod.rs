//! The vectorised search that visits every solution in order. Listing and counting both use it, and docs/listing.md
//! explains it.

mod barren;
mod batches;
mod parts;

pub(crate) use barren::{Search, boards_from};
pub(crate) use parts::{Part, Parts};
