//! Cancelling work and watching its progress.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Error;

/// A handle on running work. Clones share one cancellation flag, so keep one and hand one over.
#[derive(Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    on_progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
}

impl Control {
    /// A handle that is not cancelled and reports progress to nobody.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `hook` with the share of the expected running time that is done, from 0 to 1.
    ///
    /// Worker threads call it, often, so it should return quickly.
    #[must_use]
    pub fn on_progress(mut self, hook: impl Fn(f64) + Send + Sync + 'static) -> Self {
        self.on_progress = Some(Arc::new(hook));
        self
    }

    /// Asks the work to stop. It soon fails with [`Error::Cancelled`], and never gives a partial result.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called on this handle or a clone.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// A handle that shares the cancellation, for a step whose own progress is not that of the whole work.
    pub(crate) fn without_progress(&self) -> Self {
        Control { cancelled: Arc::clone(&self.cancelled), on_progress: None }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn report(&self, done: f64) {
        if let Some(hook) = &self.on_progress {
            hook(done.clamp(0.0, 1.0));
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("cancelled", &self.is_cancelled()).finish_non_exhaustive()
    }
}
