//! `queens check`.

use std::fmt::Display;

use anyhow::{Context, Result};
use queens::Solution;
use queens::check::{Checker, Coverage, Report};
use queens::format::Base;

use crate::arguments::MachineArguments;
use crate::exit::{self, Exit};
use crate::input::{self, FileArguments};
use crate::output;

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
    say_rest(faulty.saturating_sub(NAMED).into(), "faulty")?;
    let report = checker.finish(&settings).with_context(|| file.name())?;
    if let Some(coverage) = &report.coverage {
        say_gaps(coverage, reader.base())?;
    }
    say(verdict(&report))?;
    Ok(if report.passed() { Exit::Done } else { Exit::No })
}

/// Prints a line. A closed pipe does not end the check, or a faulty file would exit with 0.
fn say(line: impl Display) -> Result<()> {
    output::print(line).or_else(|error| if exit::is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

fn say_rest(count: u128, kind: &str) -> Result<()> {
    if count > 0 { say(format_args!("and {count} more {kind}")) } else { Ok(()) }
}

fn say_gaps(coverage: &Coverage, base: Base) -> Result<()> {
    let columns = |solution: &Solution| {
        let numbers = solution.columns().iter().map(|&column| (column as usize + base.first()).to_string());
        if solution.size() == 0 { "the empty board".into() } else { numbers.collect::<Vec<_>>().join(" ") }
    };
    for duplicate in &coverage.first_duplicated {
        let [repeat, original] =
            [duplicate.repeat, duplicate.original].map(|place| format!("board {}, line {}", place.number, place.line));
        say(format_args!("duplicated: {} ({repeat} repeats {original})", columns(&duplicate.solution)))?;
    }
    say_rest(u128::from(coverage.duplicated) - coverage.first_duplicated.len() as u128, "duplicated")?;
    for solution in &coverage.first_missing {
        say(format_args!("missing: {}", columns(solution)))?;
    }
    say_rest(coverage.missing - coverage.first_missing.len() as u128, "missing")
}

fn verdict(report: &Report) -> String {
    let Report { boards, faulty, .. } = *report;
    let counted = |count: u128, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let read = counted(boards.into(), "board");
    match (&report.coverage, &report.sizes) {
        (Some(Coverage { size, blocked, expected, missing, duplicated, .. }), _) => {
            let mut whole = format!("size {size}");
            if *blocked > 0 {
                whole += &format!(" with {}", counted(*blocked as u128, "blocked square"));
            }
            whole += &format!(" has {}", counted(*expected, "solution"));
            if report.passed() {
                format!("ok: {read}, none faulty, duplicated or missing; {whole}")
            } else {
                format!("failed: {read}, {faulty} faulty, {duplicated} duplicated, {missing} missing; {whole}")
            }
        }
        _ if faulty > 0 => format!("failed: {read}, {faulty} faulty"),
        (None, None) => "ok: 0 boards; --all --size N verifies that there is no solution".into(),
        (None, Some(sizes)) if sizes.start() == sizes.end() => {
            format!("ok: {} of size {}", counted(boards.into(), "solution"), sizes.start())
        }
        (None, Some(sizes)) => format!("ok: {boards} solutions of sizes {} to {}", sizes.start(), sizes.end()),
    }
}
