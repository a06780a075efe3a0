//! `queens trace` and the `trace` module. What the page does in a browser is tested in `tests/page`.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod events;
mod page;
