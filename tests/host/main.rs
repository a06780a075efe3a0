//! The library as a guest in a process, and the command as a guest in a shell: it stops when told, keeps to the
//! memory and threads that it is given, and speaks in its host's terms.

#[path = "../common/mod.rs"]
mod common;

mod control;
#[cfg(target_os = "linux")]
mod memory;
mod threads;
mod words;
