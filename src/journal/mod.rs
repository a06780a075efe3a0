//! Counts that can be resumed and shared out.
