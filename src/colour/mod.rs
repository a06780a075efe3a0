//! Counting by colour split. docs/algorithms.md explains the method, and its glossary has the words.
//!
//! Each folder is one step. It imports only from those above it here, so `table` stands before the `join` that fills it.
//!
//! | Folder | From | To |
//! |---|---|---|
//! | `plan` | a board | numbered units, and what each will cost |
//! | `pieces` | the rows of a unit | lists of pieces |
//! | `table` | two tables | the value of a unit |
//! | `join` | two lists of pieces | the table of one colour |
//! | `gpu` | the rows of many units | their values, by the last three steps on an OpenCL device |
//! | `run` | ranges of units | their values, a heat map or chosen solutions, on many threads and devices |
#![deny(clippy::cast_possible_truncation)]

#[cfg(not(target_family = "wasm"))]
mod gpu;
mod join;
mod pieces;
mod plan;
mod run;
mod sets;
mod table;
#[cfg(test)]
#[expect(clippy::cast_possible_truncation, reason = "a wrong number would fail the test")]
mod tests;

pub(crate) use plan::Plan;
#[cfg(not(target_family = "wasm"))]
pub(crate) use run::Card;
