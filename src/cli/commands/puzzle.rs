//! `queens puzzle`.

use std::io;

use anyhow::{Result, ensure};

use crate::cli::arguments::{MachineArguments, SeedArgument, TimeoutArgument, one_of, whole_number};
use crate::cli::exit::Exit;
use crate::cli::input::FormatArguments;
use crate::cli::progress;
use crate::format::{Base, Board, Format, Writer};
use crate::puzzle::{self, Clues};

const FORMAT_HELP: &str =
    "How to write the puzzle: grid, pretty or svg, and for queens also fen or leetcode [default: grid]";

#[derive(clap::Args)]
#[command(mut_arg("format", |format| format.help(FORMAT_HELP).hide_possible_values(true)))]
pub struct Arguments {
    /// The board size
    #[arg(value_name = "N", allow_negative_numbers = true, value_parser = whole_number(puzzle::SIZES))]
    size: usize,
    /// What the puzzle gives away: placed queens or blocked squares
    #[arg(long, default_value = "queens", value_parser = one_of(Clues::ALL))]
    clues: Clues,
    #[command(flatten)]
    seed: SeedArgument,
    #[command(flatten)]
    timeout: TimeoutArgument,
    #[command(flatten)]
    format: FormatArguments,
    #[command(flatten)]
    machine: MachineArguments,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { size, clues, seed, timeout, format, machine } = arguments;
    // Any other format would lose the clues or the size.
    let (chosen, has_queens) = (format.format.unwrap_or(Format::Grid), clues == Clues::Queens);
    let fits = chosen.shows_blocked() || (has_queens && matches!(chosen, Format::Fen | Format::Leetcode));
    let fitting = if has_queens { "grid, fen, leetcode, pretty or svg" } else { "grid, pretty or svg" };
    ensure!(fits, "--format {chosen} cannot hold a puzzle of {clues}: use {fitting}");
    let (settings, seed) = (machine.settings()?, seed.or_new(machine.quiet));
    let problem = progress::with_bar(machine.quiet, settings, timeout.start(), |settings| {
        puzzle::generate(size, clues, seed, settings)
    })?;
    let mut writer = Writer::for_boards(io::stdout().lock(), format.style(size, Base::Zero));
    writer.write_board(&Board::from(&problem))?;
    drop(writer.finish()?);
    Ok(Exit::Done)
}
