//! The account of a run. Effort is measured in **steps**, roughly the squares visited, and never in time, so that
//! results repeat.

use crate::Error;

pub(crate) struct Effort {
    pub steps: u64,
    max_steps: u64,
    /// The name of the method at work, or of the one that gave the answer.
    pub method: &'static str,
}

impl Effort {
    pub fn new(max_steps: Option<u64>) -> Self {
        Effort { steps: 0, max_steps: max_steps.unwrap_or(u64::MAX), method: "placed-queens" }
    }

    /// Fails once the limit is passed. The limit steers no method, so it can only cut a run short.
    pub fn spend(&mut self, steps: u64) -> Result<(), Error> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.max_steps { Err(Error::OutOfSteps) } else { Ok(()) }
    }
}
