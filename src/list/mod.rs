//! Listing solutions.
