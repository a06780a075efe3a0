//! The formats of a heat map.

use std::fmt;
use std::str::FromStr;

use crate::host::names::{self, ParseNameError};

/// How a heat map is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeatmapFormat {
    /// A line for each row, with its numbers aligned.
    #[default]
    Table,
    /// A line for each row, with commas and no header.
    Csv,
    /// One object with `n`, `count` and the rows as `counts`. Each count is a string.
    Json,
    /// A picture.
    Svg,
}

impl HeatmapFormat {
    /// Every format.
    pub const ALL: &[HeatmapFormat] = &[Self::Table, Self::Csv, Self::Json, Self::Svg];
}

impl fmt::Display for HeatmapFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Table => "table",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Svg => "svg",
        })
    }
}

impl FromStr for HeatmapFormat {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        names::parse("format of a heat map", text, Self::ALL)
    }
}
