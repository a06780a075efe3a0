//! Keeping clear of a fault in PoCL 3.1. It loads a kernel anew for each launch that is wider than any before, and aborts
//! the process if a narrower launch ends meanwhile. So on a device of the CPU kind, such a launch runs alone.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError, RwLock};

use crate::host::threads;

/// PoCL has one list of loaded kernels for the whole process.
static LAUNCHES: RwLock<()> = RwLock::new(());

/// The widest launch so far of each kernel of a program.
#[derive(Default)]
pub struct Widths(Mutex<HashMap<&'static str, usize>>);

impl Widths {
    /// Does `launch`, which runs the kernel of this `name` on so many `threads`, and waits for its end.
    pub fn in_turn<T>(&self, name: &'static str, threads: usize, launch: impl FnOnce() -> T) -> T {
        if threads::lock(&self.0).get(name).is_some_and(|&widest| threads <= widest) {
            let _shared = LAUNCHES.read().unwrap_or_else(PoisonError::into_inner);
            return launch();
        }
        let _alone = LAUNCHES.write().unwrap_or_else(PoisonError::into_inner);
        let outcome = launch();
        threads::lock(&self.0).entry(name).and_modify(|widest| *widest = threads.max(*widest)).or_insert(threads);
        outcome
    }
}
