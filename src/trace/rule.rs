//! The three ways to judge a square.

use std::fmt;
use std::str::FromStr;

use crate::host::names::{self, ParseNameError};

/// A way to decide whether a square is safe. All of them place the same queens in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Three sets hold the used columns, sums and differences. A call returns the count of solutions so far.
    #[default]
    Sets,
    /// A list holds each earlier row's column. Every solution is kept, and a call returns how many there are so far.
    Scan,
    /// Three bitmasks, so that attacked squares are never tried. A call returns the count of solutions below it.
    Bits,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Rule] = &[Rule::Sets, Rule::Scan, Rule::Bits];
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Rule::Sets => "sets",
            Rule::Scan => "scan",
            Rule::Bits => "bits",
        })
    }
}

impl FromStr for Rule {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        names::parse("rule", text, Self::ALL)
    }
}
