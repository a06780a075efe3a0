//! How many threads the work takes.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::thread;

use queens::count::{self, Engine};
use queens::{Control, Error, Problem, Settings};

use crate::common::{command, run};

/// The number of threads that report progress on an endless count, once `expected` have and then a while longer.
fn threads_seen(engine: Engine, threads: usize, expected: usize) -> usize {
    let (control, seen) = (Control::new(), Arc::new(Mutex::new((HashSet::new(), 0))));
    let shared = Arc::clone(&seen);
    // The deadline ends only a run that fails.
    let control = control.clone().with_timeout(std::time::Duration::from_secs(120)).on_progress(move |_| {
        let (threads, later_reports) = &mut *shared.lock().unwrap();
        threads.insert(thread::current().id());
        *later_reports += usize::from(threads.len() >= expected);
        if *later_reports > 50 {
            control.cancel();
        }
    });
    let settings = Settings::default().with_threads(threads).unwrap().with_control(control);
    assert_eq!(count::count_with(engine, &Problem::new(22).unwrap(), &settings), Err(Error::Cancelled));
    seen.lock().unwrap().0.len()
}

#[test]
fn a_count_takes_the_threads_that_it_is_given_up_to_the_number_of_cores() {
    let cores = thread::available_parallelism().unwrap().get();
    for engine in [Engine::Colour, Engine::Backtrack] {
        for threads in [1, 2, 1000] {
            let expected = threads.min(cores);
            assert_eq!(threads_seen(engine, threads, expected), expected, "{engine} on {threads}");
        }
    }
}

#[test]
fn work_goes_on_when_the_system_refuses_every_thread() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["count 15", "count 13 --queen a1", "list 11", "count 15 --journal q15", "merge q15"] {
        let mut command = command(&Vec::from_iter(arguments.split(' ')));
        // No system has room for a stack of an exabyte.
        let refused = run(command.current_dir(&folder).env("RUST_MIN_STACK", (1u64 << 60).to_string()), b"").success();
        assert!(refused == run(command.env_remove("RUST_MIN_STACK"), b"").success(), "{arguments}");
    }
}
