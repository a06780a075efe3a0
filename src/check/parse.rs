//! A solution from its text, which must be checked before it is one.

use std::str::FromStr;

use super::Finding;
use super::fault::fault;
use crate::Solution;
use crate::format::{ReadError, ReadOptions, Reader};

/// Why a text is not one solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseSolutionError(String);

impl FromStr for Solution {
    type Err = ParseSolutionError;

    fn from_str(text: &str) -> Result<Self, ParseSolutionError> {
        // That is how the solution of size 0 displays.
        if text.is_empty() {
            return Ok(Solution::trusted(Vec::new()));
        }
        let boards = Reader::new(text.as_bytes(), ReadOptions::default()).take(2).collect::<Result<Vec<_>, _>>();
        let mut boards = boards.map_err(|error| ParseSolutionError(error.to_string()))?.into_iter();
        let board = boards.next().ok_or_else(|| ParseSolutionError(ReadError::NoBoard.to_string()))?;
        if let Some(second) = boards.next() {
            return Err(ParseSolutionError(format!("line {}: a second board begins here", second.line())));
        }
        match fault(&board) {
            Some(fault) => Err(ParseSolutionError(Finding { board, fault }.to_string())),
            None => Ok(Solution::trusted(board.queens().map(|queen| queen.column as u32).collect())),
        }
    }
}
