//! The backtracking search, step by step.
