//! A file as a problem.

use std::io::Read;

use super::{ReadError, ReadOptions, Reader, Result, refuse};
use crate::format::Board;
use crate::{Error, Problem};

/// The problem in `input`, and the [notes](Reader::notes) on how it was read.
///
/// It is one board in any format, a size alone, or one of the three CSPLib formats.
///
/// ```
/// use queens::format::{ReadOptions, read_problem};
///
/// let text = "letting n = 8\nletting init = [[4,1],[3,3]]\n";
/// let (problem, _notes) = read_problem(text.as_bytes(), ReadOptions::default())?;
/// assert_eq!((problem.size(), problem.queens().len()), (8, 2));
/// # Ok::<(), queens::format::ReadError>(())
/// ```
pub fn read_problem(input: impl Read, options: ReadOptions) -> Result<(Problem, Vec<String>)> {
    let mut reader = Reader::new(input, options);
    reader.scanner.boards.shelf.is_problem = true;
    let boards = match reader.by_ref().take(3).collect::<Result<Vec<_>>>() {
        Err(ReadError::NoBoard) => Vec::new(),
        boards => boards?,
    };
    let file = &reader.scanner.boards;
    // The CSPLib lists come last, and may add to a board.
    if let Some(extra) = boards.get(1).filter(|_| boards.len() > 2 || !file.instance.is_present()) {
        return refuse(extra.line, "a second board begins here, but a problem is one board");
    }
    let listed = boards.first().filter(|_| boards.len() > usize::from(file.instance.is_present()));
    file.aside.expect_nothing_lost(listed, file.has_drawing)?;
    // A size from the options does not make a problem of an empty file.
    let is_empty = boards.is_empty() && file.shelf.stated_size.is_none() && !file.has_empty_list();
    let Some(size) = file.shelf.given_size().or(boards.first().map(Board::size)).filter(|_| !is_empty) else {
        return Err(ReadError::NoBoard);
    };
    if let Some(stated) = file.shelf.stated_size.filter(|&stated| stated != size) {
        return refuse(1, format!("the file gives the size as {stated}, but {} as {size}", options.name("size")));
    }
    if options.diagonals.is_some() && !file.instance.has_diagonals() {
        return refuse(
            1,
            format!("{} needs a file of excluded diagonals, and this one has no diags list", options.name("diagonals")),
        );
    }
    // The reader holds a large list a second time.
    let notes = reader.notes();
    drop(reader);
    let mut problem = Problem::new(size).or_else(|error| refuse(1, error.to_string()))?;
    for board in &boards {
        if let Some(defect) = board.defect() {
            return refuse(board.line, format!("the board is malformed: {defect}"));
        }
        if board.size != size {
            return refuse(board.line, format!("the board's size is {}, but the file gives it as {size}", board.size));
        }
        // A board holds only what lies on it, so only memory can fail.
        constrain(&mut problem, board)?;
    }
    Ok((problem, notes))
}

fn constrain(problem: &mut Problem, board: &Board) -> Result<(), Error> {
    board.queens().try_for_each(|square| problem.place(square).map(drop))?;
    board.blocked().try_for_each(|square| problem.block(square).map(drop))?;
    board.excluded().try_for_each(|diagonal| problem.exclude(diagonal).map(drop))
}
