//! The limits that several modules, or the messages of errors, depend on.

/// The most rows without a placed queen in a count or a list. Other searches of all the solutions take no larger board.
pub const MAX_SEARCH_SIZE: usize = 32;

/// The largest board that a [`Problem`](crate::Problem) can describe.
pub const MAX_SIZE: usize = 1_000_000_000;

/// The most events that a page holds for one rule. The whole search fits up to size 9.
pub const MAX_PAGE_STEPS: usize = 200_000;

pub(crate) const MAX_THREADS: usize = 4096;
