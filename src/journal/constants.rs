//! The numbers that both the files and the errors speak of.

/// The version of the format that this release writes, and the newest that it reads.
pub const FORMAT: u64 = 1;

pub(super) const MAX_SHARDS: u64 = 1_000_000_000;
