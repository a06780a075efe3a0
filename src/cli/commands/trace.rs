//! `queens trace`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::cli::arguments::{TimeoutArgument, one_of};
use crate::cli::exit::Exit;
use crate::cli::input::ProblemArguments;
use crate::cli::{files, output};
use crate::trace::{Rule, Trace};
use crate::{Error, MAX_SEARCH_SIZE};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemArguments,
    /// How to decide whether a square is safe: by sets of the used lines, by a scan of the queens above, or by bitmasks
    #[arg(long, default_value = "sets", value_parser = one_of(Rule::ALL))]
    rule: Rule,
    /// Stop at the first solution
    #[arg(long)]
    first: bool,
    /// Print only the totals
    #[arg(long, group = "output")]
    summary: bool,
    /// Print each event as a line of JSON
    #[arg(long, group = "output")]
    json: bool,
    /// Write a page that plays the search in a browser; - is standard output
    #[arg(long, group = "output", value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (problem, _) = arguments.problem.load(MAX_SEARCH_SIZE, &TimeoutArgument::default())?;
    let whole = Trace::for_problem(&problem, arguments.rule)?;
    let trace = if arguments.first { whole.until_first() } else { whole };
    if let Some(file) = &arguments.html {
        ensure!(
            !files::is_input(file, arguments.problem.path()),
            "{file:?} holds the problem: give --html another file"
        );
        write_page(trace, file)?;
    } else if arguments.summary {
        output::print(trace.summary())?;
    } else if arguments.json {
        trace.write_json(io::stdout().lock()).context(output::CANNOT_WRITE)?;
    } else {
        trace.write_text(io::stdout().lock()).context(output::CANNOT_WRITE)?;
    }
    Ok(Exit::Done)
}

fn write_page(trace: Trace, file: &Path) -> Result<()> {
    let page = trace.page().map_err(|error| advise(trace, error))?;
    if files::is_stdout(file) {
        return output::print(page.trim_end());
    }
    files::replace(file, &page).with_context(|| format!("cannot write {file:?}"))?;
    if io::stderr().is_terminal() {
        output::tell(format_args!("Open {} in a browser.", file.display()));
    }
    Ok(())
}

/// Recommends `--first` only where it would help.
fn advise(trace: Trace, error: Error) -> anyhow::Error {
    if error != Error::TraceTooLong {
        error.into()
    } else if trace.until_first().page().is_ok() {
        anyhow!("{error}; add --first to stop at the first solution")
    } else {
        anyhow!("{error}, even with --first; choose a smaller board, or the text log or --json, which have no limit")
    }
}
