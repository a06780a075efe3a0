//! Counting: the library, and the commands `count`, `estimate`, `selftest` and `completions`.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod library;
