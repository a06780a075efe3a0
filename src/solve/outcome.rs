//! What a method gives back.

/// How far a method got.
pub(super) enum Outcome {
    /// A column for each free row.
    Solved(Vec<u32>),
    Impossible,
    Undecided,
}
