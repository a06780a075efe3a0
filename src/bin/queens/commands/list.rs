//! `queens list`.

use std::io::{self, IsTerminal};

use anyhow::Result;
use queens::list::Listing;
use queens::{MAX_SEARCH_SIZE, solve};

use crate::arguments::{MachineArguments, TimeoutArgument, whole_number};
use crate::exit::Exit;
use crate::input::{FormatArguments, ProblemArguments};
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArguments,
    /// List only the least board of each symmetry class
    #[arg(long)]
    unique: bool,
    /// Stop after K boards
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = whole_number(0..=usize::MAX))]
    limit: Option<usize>,
    #[command(flatten)]
    timeout: TimeoutArgument,
    #[command(flatten)]
    format: FormatArguments,
    #[command(flatten)]
    machine: MachineArguments,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (settings, quiet) = (arguments.machine.settings()?, arguments.machine.quiet);
    let (problem, control) = arguments.problem.load(MAX_SEARCH_SIZE, &arguments.timeout)?;
    let mut listing = if arguments.unique { Listing::unique(&problem)? } else { Listing::new(&problem)? };
    if let Some(limit) = arguments.limit {
        listing = listing.with_limit(limit as u128);
    }
    let style = arguments.format.style(problem.size(), arguments.problem.base());
    // A bar would be drawn in among the boards.
    let no_bar = quiet || io::stdout().is_terminal();
    progress::with_bar(no_bar, settings, control, |settings| listing.write(io::stdout().lock(), style, settings))?;
    if !quiet && problem.contradiction().is_some() {
        output::tell(format_args!("no solutions: {}", solve::why_impossible(&problem, arguments.problem.base())));
    }
    Ok(Exit::Done)
}
