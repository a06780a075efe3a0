//! The methods of counting that a user can choose.

use std::fmt;
use std::str::FromStr;

use crate::host::names::{self, ParseNameError};

/// A method of counting. Every engine gives the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever method should be the fastest for the problem.
    #[default]
    Auto,
    /// Counts the black and the white queens apart, and multiplies.
    Colour,
    /// Visits every solution, row by row. It is the simple reference, and far slower.
    Backtrack,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Engine] = &[Engine::Auto, Engine::Colour, Engine::Backtrack];
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Engine::Auto => "auto",
            Engine::Colour => "colour",
            Engine::Backtrack => "backtrack",
        })
    }
}

impl FromStr for Engine {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        names::parse("engine", text, Self::ALL)
    }
}
