//! Stopping work that has something to save or to report.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use super::exit::Exit;
use super::output;
use crate::Control;

const NOTICE_WITHIN: Duration = Duration::from_millis(20);

/// `timeout` and some schedulers send a signal twice in a row, so a save gets this long whatever follows.
const TIME_TO_SAVE: Duration = Duration::from_secs(1);

/// Makes SIGINT and SIGTERM cancel `control`, and a second one end the process.
///
/// SIGHUP is left as it is, or `nohup` would stop working.
pub fn cancel_on_signal(control: Control) -> std::io::Result<()> {
    // With a handler, passing the limit on file size is a failed write like a full disk, and not a sudden death.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    let signalled = Arc::new(AtomicBool::new(false));
    let watched = Arc::clone(&signalled);
    let watcher = thread::Builder::new().spawn(move || {
        let wait_for_signal = || {
            while !watched.swap(false, Relaxed) {
                thread::sleep(NOTICE_WITHIN);
            }
        };
        wait_for_signal();
        control.cancel();
        thread::sleep(TIME_TO_SAVE);
        wait_for_signal();
        output::tell("interrupted again: the work since the last save is lost, and the same command resumes");
        std::process::exit(Exit::Interrupted as i32)
    });
    // Without the thread a signal ends the process at once, which a journal survives too.
    if watcher.is_ok() {
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
    }
    Ok(())
}

/// Runs `work` while SIGINT cancels `control`. Outside of such work, it ends the process as usual.
pub fn cancel_on_interrupt<T>(control: &Control, work: impl FnOnce() -> T) -> std::io::Result<T> {
    // A handler cannot be taken back, so one pair of flags serves the whole process.
    static FLAGS: OnceLock<[Arc<AtomicBool>; 2]> = OnceLock::new();
    let is_new = FLAGS.get().is_none();
    let [signalled, is_idle] = FLAGS.get_or_init(|| [false, true].map(|set| Arc::new(AtomicBool::new(set))));
    if is_new {
        signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(is_idle))?;
        signal_hook::flag::register(SIGINT, Arc::clone(signalled))?;
    }
    let ((_running, finished), control) = (mpsc::channel::<()>(), control.clone());
    let watcher = thread::Builder::new().spawn(move || {
        while finished.recv_timeout(NOTICE_WITHIN) == Err(RecvTimeoutError::Timeout) {
            if signalled.load(Relaxed) {
                control.cancel();
            }
        }
    });
    is_idle.store(watcher.is_err(), Relaxed);
    let result = work();
    is_idle.store(true, Relaxed);
    Ok(result)
}
