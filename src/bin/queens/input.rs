//! The problem that a command is given, and the format that it answers in.

use std::io;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, anyhow};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queens::Problem;
use queens::format::{Base, Format, Style, Writer, parse_square};

use crate::arguments::whole_number;

#[derive(Args)]
pub struct BaseArgument {
    /// The number of the first row and column, as read and written [default: 0, or as a file shows]
    #[arg(long, value_name = "0|1", allow_negative_numbers = true, hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(["0", "1"]).map(|n| if n == "0" { Base::Zero } else { Base::One }))]
    pub base: Option<Base>,
}

#[derive(Args)]
pub struct ProblemArguments {
    /// A board size, a file, or - for standard input
    #[arg(value_name = "PROBLEM", allow_negative_numbers = true)]
    problem: String,
    /// Require a queen on a square, given as b4 or ROW,COLUMN (repeatable)
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    queen: Vec<String>,
    /// Forbid a queen on a square (repeatable)
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    block: Vec<String>,
    /// Apply only the first D diagonals of an excluded-diagonals file
    #[arg(long, value_name = "D", allow_negative_numbers = true, value_parser = whole_number(0..=u32::MAX as usize))]
    diagonals: Option<usize>,
    #[command(flatten)]
    base: BaseArgument,
}

impl ProblemArguments {
    /// The problem, if its size is at most `max_size`.
    pub fn load(&self, max_size: usize) -> Result<Problem> {
        let size = whole_number(0..=max_size)(&self.problem);
        let mut problem =
            Problem::new(size.map_err(|cause| anyhow!("invalid board size {:?}: {cause}", self.problem))?)?;
        anyhow::ensure!(self.diagonals.is_none(), "--diagonals needs an excluded-diagonals file");
        let size = problem.size();
        let square = |flag, text: &String| {
            parse_square(text, size, self.base()).with_context(|| format!("invalid value {text:?} for {flag}"))
        };
        for text in &self.queen {
            problem.place(square("--queen", text)?)?;
        }
        for text in &self.block {
            problem.block(square("--block", text)?)?;
        }
        Ok(problem)
    }

    /// The base of the numbers that the user types and is shown.
    pub fn base(&self) -> Base {
        self.base.base.unwrap_or_default()
    }
}

#[derive(Args)]
pub struct FormatArguments {
    /// How to write boards [default: grid up to size 64, columns above]
    #[arg(long, value_name = "F", value_parser = format_parser())]
    format: Option<Format>,
}

impl FormatArguments {
    /// The style for boards of `size` on standard output.
    pub fn style(&self, size: usize, base: Base) -> Style {
        Style::new(self.format.unwrap_or(Format::default_for(size))).with_base(base).with_colour(stdout_has_colour())
    }

    /// A writer to standard output. Make it before the search, since it refuses a format that is too small.
    pub fn writer(&self, problem: &Problem, base: Base) -> Result<Writer<io::Stdout>> {
        Ok(Writer::new(io::stdout(), self.style(problem.size(), base), problem)?)
    }
}

pub fn stdout_has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .map(|name| *Format::ALL.iter().find(|format| format.name() == name).expect("clap checked the name"))
}
