//! Work on many threads whose output comes back in order, through queues of fixed length.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::host::{memory, threads};

/// How many jobs each thread may be ahead of the consumer. A few even out the jobs' sizes.
const JOBS_AHEAD: usize = 4;

const PATIENCE: Duration = Duration::from_millis(20);

/// Takes a job's next piece of output. `Break` means that the job should stop.
pub(super) type Emit<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;

/// Does `jobs` on `threads` threads, each with its own worker, and hands their output to `consume` in job order.
///
/// About `most_waiting` pieces wait for the consumer at most; then the workers wait. While the consumer waits, it gets
/// `None` now and then. Its `Break` is returned, and stops each worker at its next piece. A worker breaks only when
/// `emit` has, or after a piece that will make `consume` break.
pub(super) fn run<J, T: Send, B, W: FnMut(J, Emit<T>) -> ControlFlow<()>>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    most_waiting: usize,
    new_worker: impl Fn() -> W + Sync,
    mut consume: impl FnMut(Option<T>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (jobs, window) = (Mutex::new(jobs), JOBS_AHEAD * threads);
    let work = |line: mpsc::SyncSender<mpsc::Receiver<T>>| {
        let mut worker = new_worker();
        loop {
            let (queue, output) = mpsc::sync_channel(most_waiting / window);
            // Joining the line under the lock is what keeps the order.
            let mut jobs = jobs.lock().ok()?;
            let job = jobs.next()?;
            line.send(output).ok()?;
            drop(jobs);
            if worker(job, &mut |piece| queue.send(piece).map_or(Break(()), Continue)).is_break() {
                return Some(());
            }
        }
    };
    let threaded = thread::scope(|scope| {
        let (line, outputs) = mpsc::sync_channel(window);
        let spawn = move |_| {
            let line = line.clone();
            threads::spawn(scope, move || work(line))
        };
        // One thread means this one. So does a system that refuses to start any.
        (threads > 1 && (0..memory::room_for_threads(threads)).map_while(spawn).count() > 0).then(|| {
            patiently(outputs).try_for_each(|output| match output {
                Some(output) => patiently(output).try_for_each(&mut consume),
                None => consume(None),
            })
        })
    });
    threaded.unwrap_or_else(|| run_here(jobs.into_inner().expect("no thread had the lock"), new_worker(), consume))
}

/// What comes through `queue`, and `None` whenever nothing has for a while.
fn patiently<T>(queue: mpsc::Receiver<T>) -> impl Iterator<Item = Option<T>> {
    let received = std::iter::repeat_with(move || queue.recv_timeout(PATIENCE));
    received.take_while(|received| !matches!(received, Err(RecvTimeoutError::Disconnected))).map(Result::ok)
}

fn run_here<J, T, B>(
    mut jobs: impl Iterator<Item = J>,
    mut worker: impl FnMut(J, Emit<T>) -> ControlFlow<()>,
    mut consume: impl FnMut(Option<T>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut flow = Continue(());
    let mut emit = |piece| consume(Some(piece)).map_break(|why| flow = Break(why));
    let _ = jobs.try_for_each(|job| worker(job, &mut emit));
    flow
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    #[test]
    fn output_keeps_the_order_of_uneven_jobs() {
        let pieces = |job: usize| (0..job * job % 23).map(move |piece| (job, piece));
        for threads in [1, 2, 7] {
            let mut seen = Vec::new();
            let worker = || |job, emit: Emit<_>| pieces(job).try_for_each(emit);
            let flow = run(0..200, threads, 60, worker, |piece| {
                seen.extend(piece);
                Continue::<()>(())
            });
            assert_eq!((flow, seen), (Continue(()), (0..200).flat_map(pieces).collect()));
        }
    }

    #[test]
    fn a_slow_consumer_holds_back_endless_work() {
        for pieces_in_a_job in [1, usize::MAX] {
            let made = AtomicUsize::new(0);
            let worker = || |_, emit: Emit<_>| (0..pieces_in_a_job).try_for_each(|_| emit(made.fetch_add(1, Relaxed)));
            let flow = run(0.., 3, 24, worker, |_| {
                thread::sleep(Duration::from_millis(100));
                Break("enough")
            });
            assert_eq!(flow, Break("enough"));
            assert!(made.into_inner() <= 24);
        }
    }
}
