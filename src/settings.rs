//! How a search may use the machine.

use crate::{Backend, Control, Error};

/// The threads, back end and control of a search. None of them changes its result.
///
/// The default uses every core this process may use, and the fastest back end of this CPU.
#[derive(Clone, Debug)]
pub struct Settings {
    threads: usize,
    cores: usize,
    backend: Backend,
    control: Control,
}

impl Default for Settings {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Settings { threads: cores.min(Self::MAX_THREADS), cores, backend: Backend::best(), control: Control::new() }
    }
}

impl Settings {
    /// The most threads that a search accepts.
    pub const MAX_THREADS: usize = crate::limits::MAX_THREADS;

    /// Uses at most `threads` threads. A search takes no more than this process has cores, and a small one fewer.
    pub fn with_threads(self, threads: usize) -> Result<Self, Error> {
        if (1..=Self::MAX_THREADS).contains(&threads) {
            Ok(Settings { threads, ..self })
        } else {
            Err(Error::Threads(threads))
        }
    }

    /// Uses `backend`, if this CPU can run it.
    pub fn with_backend(self, backend: Backend) -> Result<Self, Error> {
        if backend.is_available() { Ok(Settings { backend, ..self }) } else { Err(Error::BackendMissing(backend)) }
    }

    /// Lets `control` stop and watch the search.
    #[must_use]
    pub fn with_control(self, control: Control) -> Self {
        Settings { control, ..self }
    }

    /// The most threads that a search will use.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The back end, which this CPU can run.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    pub(crate) fn control(&self) -> &Control {
        &self.control
    }

    /// The threads for work that keeps a core busy. More would only evict each other's data from the caches.
    pub(crate) fn workers(&self) -> usize {
        self.threads.min(self.cores)
    }

    /// The settings for a step that is the part `from..to` of the whole work.
    pub(crate) fn for_step(&self, from: f64, to: f64) -> Self {
        self.clone().with_control(self.control.for_step(from, to))
    }

    /// Settings that use so many threads, however few cores this machine has.
    #[cfg(test)]
    pub(crate) fn with_workers(self, workers: usize) -> Self {
        Settings { threads: workers, cores: workers, ..self }
    }
}
