//! Learning how much work takes a given time, since devices differ in speed by a factor of thousands.

use std::time::Duration;

/// Work is never raised to more than so many times what was timed.
const MOST_GROWTH: u64 = 4;

pub struct Pace {
    target: Duration,
    /// The work that should take no longer than the target. It starts at 0, so callers need a least amount.
    pub allowance: u64,
}

impl Pace {
    pub fn new(target: Duration) -> Pace {
        Pace { target, allowance: 0 }
    }

    #[expect(clippy::cast_possible_truncation, reason = "it only drops the fraction")]
    pub fn observe(&mut self, work: u64, elapsed: Duration) {
        let affordable = (work as f64 * self.target.div_duration_f64(elapsed)) as u64;
        // Little work is all overhead, or a wait for other queues, so its rate is no reason to allow much less.
        self.allowance = match elapsed > self.target {
            true if work < self.allowance / MOST_GROWTH && elapsed < 4 * self.target => self.allowance / 2,
            true => self.allowance.min(affordable),
            false => self.allowance.max(affordable.min(work.saturating_mul(MOST_GROWTH))),
        };
    }
}

#[test]
fn the_allowance_grows_by_steps_and_falls_at_once() {
    let mut pace = Pace::new(Duration::from_millis(100));
    for (work, milliseconds, allowance) in
        [(10, 0, 40), (40, 1, 160), (160, 50, 320), (1, 50, 320), (1, 150, 160), (160, 800, 20)]
    {
        pace.observe(work, Duration::from_millis(milliseconds));
        assert_eq!(pace.allowance, allowance);
    }
}
