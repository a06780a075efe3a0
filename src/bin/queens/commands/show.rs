//! `queens show`.

use std::collections::HashSet;
use std::io;

use anyhow::{Context, Result};
use queens::Diagonal;
use queens::format::{Board, WriteError, Writer};

use crate::exit::Exit;
use crate::input::{self, FileArguments, FormatArguments};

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
    let (mut loses_blocked, mut hides_blocked) = (false, false);
    for board in first.map(Ok).into_iter().chain(&mut reader) {
        let board = board.with_context(|| file.name())?;
        loses_blocked |= !style.format().shows_blocked() && board.blocked().len() + board.excluded().len() > 0;
        hides_blocked |= style.format().shows_blocked() && has_queen_on_blocked(&board);
        match writer.write_board(&board) {
            Err(error @ WriteError::Io(_)) => return Err(error.into()),
            written => {
                written.with_context(|| format!("{}: board {}, line {}", file.name(), board.number(), board.line()))?
            }
        }
    }
    drop(writer.finish()?);
    let mut notes = reader.notes();
    if loses_blocked {
        notes.push(format!("the {} format leaves out blocked squares: grid, pretty and svg show them", style.format()));
    }
    if hides_blocked {
        notes.push("a queen stands on a blocked square or an excluded diagonal, and hides its x".into());
    }
    if !quiet {
        input::tell_notes(&notes);
    }
    Ok(Exit::Done)
}

fn has_queen_on_blocked(board: &Board) -> bool {
    let (blocked, excluded): (HashSet<_>, HashSet<_>) = (board.blocked().collect(), board.excluded().collect());
    let is_excluded = |diagonals: [Diagonal; 2]| diagonals.iter().any(|diagonal| excluded.contains(diagonal));
    blocked.len() + excluded.len() > 0
        && board.queens().any(|queen| {
            let (row, column) = (queen.row, queen.column);
            blocked.contains(&queen)
                || is_excluded([Diagonal::Rising(row + column), Diagonal::Falling(row + board.size() - 1 - column)])
        })
}
