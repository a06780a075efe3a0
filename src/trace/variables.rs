//! The variables of a search, as the page shows them: named lists of numbers.

use super::scan::Board;
use super::sets::Used;

/// Variables with their names.
pub type Shown<'a> = &'a [(&'static str, &'a dyn Variable)];

type Lists = Vec<(&'static str, Vec<i64>)>;

pub trait Variable {
    /// One list for each part of this variable. A number is a list of one.
    fn lists(&self, name: &'static str) -> Lists;
}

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
