//! `queens show`.

use std::io;

use anyhow::{Context, Result};

use crate::cli::exit::Exit;
use crate::cli::input::{self, FileArguments, FormatArguments};
use crate::format::{Board, WriteError, Writer};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    file: FileArguments,
    #[command(flatten)]
    format: FormatArguments,
    /// Print no notes on how the file was read
    #[arg(short, long)]
    quiet: bool,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { file, format, quiet } = arguments;
    let mut reader = file.reader()?;
    let first = reader.next().transpose().with_context(|| file.name())?;
    let style = format.style(first.as_ref().map_or(0, Board::size), file.base());
    let mut writer = Writer::for_boards(io::stdout().lock(), style);
    for board in first.map(Ok).into_iter().chain(&mut reader) {
        let board = board.with_context(|| file.name())?;
        match writer.write_board(&board) {
            Err(error @ WriteError::Io(_)) => return Err(error.into()),
            written => {
                written.with_context(|| format!("{}: board {}, line {}", file.name(), board.number(), board.line()))?
            }
        }
    }
    let notes = [reader.notes(), writer.notes()].concat();
    drop(writer.finish()?);
    if !quiet {
        input::tell_notes(&notes);
    }
    Ok(Exit::Done)
}
