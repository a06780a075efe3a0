//! The units of a whole count, or of one shard of it.

use std::ops::Range;
use std::sync::Arc;

use super::{Error, Shard};
use crate::engine::colour::Plan;
use crate::{Control, Problem};

#[derive(Clone)]
pub(super) struct Scope {
    pub size: usize,
    pub plan: Arc<Plan>,
    pub units: Range<u64>,
}

impl Scope {
    pub fn new(size: usize, shard: Shard, control: &Control) -> Result<Scope, Error> {
        let plan = Arc::new(Plan::for_problem(&Problem::new(size)?, control)?);
        Ok(Scope { size, units: plan.shard(shard.index(), shard.shards()), plan })
    }

    /// The share of the scope's cost that lies outside `gaps`. It is 1 only if there are none.
    pub fn share_without(&self, gaps: &[Range<u64>]) -> f64 {
        if gaps.is_empty() {
            return 1.0;
        }
        let all = self.plan.cost(self.units.clone());
        let left = self.plan.cost_of(gaps);
        ((all - left) as f64 / all.max(1) as f64).min(1f64.next_down())
    }
}
