//! Running the same work on several threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Error;

/// Runs `work` on this thread and on up to `threads − 1` more. It must share its tasks out by itself,
/// because fewer threads run it when the system refuses some.
pub(crate) fn run(threads: usize, work: impl Fn() -> Result<(), Error> + Sync) -> Result<(), Error> {
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, &work).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let own = work();
        let join =
            |other: std::thread::ScopedJoinHandle<_>| other.join().unwrap_or_else(|e| std::panic::resume_unwind(e));
        others.into_iter().map(join).fold(own, Result::and)
    })
}

/// Takes the next of the shared tasks, and releases the lock at once.
pub(crate) fn next<I: Iterator>(tasks: &Mutex<I>) -> Option<I::Item> {
    lock(tasks).next()
}

/// Ignores poison, since [`run`] passes the panic on anyway.
pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
