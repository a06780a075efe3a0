//! The problem that a command is given.

use anyhow::{Result, anyhow};
use clap::Args;
use queens::Problem;

use crate::arguments::whole_number;

#[derive(Args)]
pub struct ProblemArguments {
    /// A board size
    #[arg(value_name = "PROBLEM", allow_negative_numbers = true)]
    problem: String,
}

impl ProblemArguments {
    /// The problem, if its size is at most `max_size`.
    pub fn load(&self, max_size: usize) -> Result<Problem> {
        let size = whole_number(0..=max_size)(&self.problem);
        Ok(Problem::new(size.map_err(|cause| anyhow!("invalid board size {:?}: {cause}", self.problem))?)?)
    }
}
