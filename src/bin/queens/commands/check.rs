//! `queens check`.

use anyhow::{Context, Result};
use queens::check::Checker;

use crate::arguments::MachineArguments;
use crate::exit::Exit;
use crate::input::{self, FileArguments};
use crate::output::print_and_go_on as say;

/// How many faulty boards are named, and how many of those are drawn.
const NAMED: u64 = 20;
const DRAWN: u64 = 3;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    file: FileArguments,
    /// Also verify that the file holds every solution exactly once, in any order
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    machine: MachineArguments,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { file, all, machine } = arguments;
    let settings = machine.settings()?;
    let mut checker = if all { Checker::all(file.size) } else { Checker::each() };
    let mut reader = file.reader()?;
    let mut faulty = 0;
    for board in &mut reader {
        let board = board.with_context(|| file.name())?;
        let Some(finding) = checker.check(board).with_context(|| file.name())? else { continue };
        faulty += 1;
        if faulty <= NAMED {
            say(&finding)?;
        }
        if let Some(picture) = (faulty <= DRAWN).then(|| finding.picture(input::stdout_has_colour())).flatten() {
            say(picture)?;
        }
    }
    if !machine.quiet {
        input::tell_notes(&reader.notes());
    }
    if faulty > NAMED {
        say(format_args!("and {} more faulty", faulty - NAMED))?;
    }
    let report = checker.finish(&settings).with_context(|| file.name())?;
    let hint = if report.boards == 0 && !all { "; --all --size N verifies that there is no solution" } else { "" };
    say(report.lines(reader.base()).join("\n") + hint)?;
    Ok(if report.passed() { Exit::Done } else { Exit::No })
}
