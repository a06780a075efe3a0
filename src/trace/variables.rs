//! How the page shows each type of variable. It stands apart so that the searches, which learners read, stay short.

use super::scan::Board;
use super::sets::Used;
use super::tracer::{Lists, Variable};

impl Variable for usize {
    fn lists(&self, name: &'static str) -> Lists {
        vec![(name, vec![*self as i64])]
    }
}

impl Variable for u64 {
    fn lists(&self, name: &'static str) -> Lists {
        vec![(name, vec![*self as i64])]
    }
}

impl Variable for &mut Board {
    fn lists(&self, name: &'static str) -> Lists {
        vec![(name, self.iter().map(|&column| column as i64).collect())]
    }
}

/// Only the length: the gallery shows the boards themselves.
impl Variable for &mut Vec<Board> {
    fn lists(&self, name: &'static str) -> Lists {
        self.len().lists(name)
    }
}

impl Variable for &mut Used {
    fn lists(&self, _: &'static str) -> Lists {
        vec![
            ("columns", self.columns.iter().map(|&column| column as i64).collect()),
            ("sums", self.sums.iter().map(|&sum| sum as i64).collect()),
            ("differences", self.differences.iter().map(|&difference| difference as i64).collect()),
        ]
    }
}
