//! Verifying boards.
