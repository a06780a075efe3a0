//! Solving, through the library and the command.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod library;
mod published;
