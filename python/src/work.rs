//! Running the library without the GIL, while Python still gets its signals and progress.
//!
//! Python handles signals only on the thread that called us, so that thread must look up every so often. Callbacks
//! run there too, where their author expects them.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use queens::{Control, Notice, Settings};

use crate::errors::{Failure, Result, invalid};

const POLL_EVERY: Duration = Duration::from_millis(40);

/// Up to this size, every count and search takes at most some milliseconds.
const SMALL_SIZE: usize = 10;

/// Runs `call` with the GIL. It fails if Python is exiting, which it does without waiting for its daemon threads.
pub fn attached<T>(call: impl FnOnce(Python) -> PyResult<T>) -> PyResult<T> {
    Python::try_attach(call).unwrap_or_else(|| Err(PyRuntimeError::new_err("Python is exiting")))
}

/// The threads, back end, devices, deadline and progress callback of one call.
#[pyclass(frozen, module = "fastqueens._native")]
pub struct Work {
    settings: Settings,
    control: Control,
    watch: Arc<Watch>,
}

struct Watch {
    stop: Control,
    progress: Option<Py<PyAny>>,
    /// The bits of the greatest share so far. Positive floats order as their bits do.
    done: AtomicU64,
    /// What the caller should be warned of, each once.
    notices: Mutex<BTreeSet<String>>,
    state: Mutex<State>,
}

struct State {
    caller: ThreadId,
    polled: Instant,
    /// What stopped the work: Ctrl-C, or an exception in the callback.
    raised: Option<PyErr>,
}

impl Watch {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn notices(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn poll_if_due(&self) {
        let state = self.state();
        if state.caller != thread::current().id() || state.polled.elapsed() < POLL_EVERY || self.stop.is_cancelled() {
            return;
        }
        drop(state);
        // Only the end of the work reports 1.
        let share = f64::from_bits(self.done.load(Relaxed)).min(1f64.next_down());
        let raised = attached(|py| py.check_signals().and_then(|()| self.report(py, share))).err();
        if raised.is_some() {
            self.stop.cancel();
        }
        let mut state = self.state();
        (state.polled, state.raised) = (Instant::now(), raised);
    }

    fn report(&self, py: Python, share: f64) -> PyResult<()> {
        self.progress.as_ref().map_or(Ok(()), |progress| progress.call1(py, (share,)).map(drop))
    }
}

#[pymethods]
impl Work {
    #[new]
    pub fn new(
        threads: Option<usize>,
        backend: Option<&str>,
        timeout: Option<f64>,
        progress: Option<Py<PyAny>>,
    ) -> Result<Self> {
        let mut settings = Settings::default();
        if let Some(threads) = threads {
            settings = settings.with_threads(threads)?;
        }
        if let Some(backend) = backend.filter(|&name| name != "auto") {
            settings = settings.with_backend(backend.parse()?)?;
        }
        let limit = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let stop = limit.map_or_else(Control::new, |limit| Control::new().with_timeout(limit));
        let state = Mutex::new(State { caller: thread::current().id(), polled: Instant::now(), raised: None });
        let watch =
            Arc::new(Watch { stop: stop.clone(), progress, done: AtomicU64::new(0), notices: Mutex::default(), state });
        let hook = Arc::clone(&watch);
        let control = stop.on_progress(move |share| {
            hook.done.fetch_max(share.abs().to_bits(), Relaxed);
            hook.poll_if_due();
        });
        let hook = Arc::clone(&watch);
        let control = control.on_notice(move |notice| {
            if !matches!(notice, Notice::Started(_)) {
                hook.notices().insert(notice.to_string());
            }
        });
        Ok(Work { settings: settings.with_control(control.clone()), control, watch })
    }

    /// The same work, within so many `bytes`.
    fn with_memory(&self, bytes: u64) -> Work {
        self.with(self.settings.clone().with_memory(bytes))
    }

    /// The same work, on the devices of this `choice`.
    fn with_device(&self, py: Python, choice: &str) -> Result<Work> {
        let choice = choice.parse().map_err(invalid)?;
        Ok(self.with(self.apart(py, |settings| Ok(settings.clone().with_device(&choice)?))?))
    }

    /// What went amiss with devices, or stayed on the CPU.
    fn notices(&self) -> Vec<String> {
        self.watch.notices().iter().cloned().collect()
    }

    /// Reports that all is done.
    fn finish(&self, py: Python) -> PyResult<()> {
        self.watch.report(py, 1.0)
    }
}

impl Work {
    fn with(&self, settings: Settings) -> Work {
        Work { settings, control: self.control.clone(), watch: Arc::clone(&self.watch) }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn control(&self) -> &Control {
        &self.control
    }

    pub fn poll_if_due(&self) {
        self.watch.poll_if_due();
    }

    /// Runs `task` on this thread. It must often report progress, or use a stream, from this thread.
    pub fn here<T: Send>(&self, py: Python, task: impl FnOnce(&Settings) -> Result<T> + Send) -> Result<T> {
        self.watch.state().caller = thread::current().id();
        let outcome = py.detach(|| task(&self.settings));
        let raised = self.watch.state().raised.take();
        raised.map_or(outcome, |raised| Err(Failure(raised)))
    }

    /// Runs `task` for a board of `size`. A small one is over in less time than a thread takes to start.
    pub fn for_size<T: Send>(
        &self,
        py: Python,
        size: usize,
        task: impl FnOnce(&Settings) -> Result<T> + Send,
    ) -> Result<T> {
        if size <= SMALL_SIZE { self.here(py, task) } else { self.apart(py, task) }
    }

    /// Runs `task` on a thread of its own, which has ended when this returns. So nothing is left for a fork to break.
    pub fn apart<T: Send>(&self, py: Python, task: impl FnOnce(&Settings) -> Result<T> + Send) -> Result<T> {
        self.here(py, |settings| {
            let task = Mutex::new(Some(task));
            let run = || task.lock().ok().and_then(|mut task| task.take()).expect("it runs once")(settings);
            thread::scope(|scope| {
                let (running, ended) = mpsc::channel::<()>();
                let worker = thread::Builder::new().spawn_scoped(scope, move || {
                    let _running = running;
                    run()
                });
                // Without the thread, Ctrl-C has to wait until the task next reports progress.
                let Ok(worker) = worker else { return run() };
                while ended.recv_timeout(POLL_EVERY) == Err(RecvTimeoutError::Timeout) {
                    self.poll_if_due();
                }
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }
}
