//! Boards given as lists of columns, of pairs or of algebraic squares.

use super::row::NO_QUEEN;
use super::shelf::Shelf;
use super::{Result, refuse};
use crate::format::notation::{algebraic_square, file_letter};
use crate::format::{Base, Board, Defect};
use crate::{Square, memory};

pub(super) fn put_columns(line: u64, columns: Vec<u32>, shelf: &mut Shelf) -> Result<()> {
    let board = columns_board(line, columns, shelf)?;
    shelf.put(board);
    shelf.last_was_columns = true;
    Ok(())
}

fn columns_board(line: u64, mut columns: Vec<u32>, shelf: &mut Shelf) -> Result<Board> {
    let count = columns.len();
    let (least, most) =
        columns.iter().fold((NO_QUEEN, 0), |(least, most), &column| (column.min(least), column.max(most)));
    // A solution uses every column, so its least and greatest show the base.
    let spans = |base: Base| least as usize == base.first() && most as usize + 1 == count + base.first();
    let spanned = [Base::Zero, Base::One].into_iter().find(|&base| spans(base));
    let expected = shelf.options.size.or(shelf.last_size().filter(|_| spanned.is_none() && shelf.last_was_columns));
    if let Some(size) = expected.filter(|&size| size != count) {
        let cause = if count < size { "a queen is missing" } else { "there are too many queens" };
        return Ok(Board::defective(line, size, format!("{cause}: it lists {count} for a board of size {size}")));
    }
    let base = match (shelf.options.base, shelf.shown_base, spanned) {
        (Some(base), ..) => base,
        (None, Some((base, first)), Some(other)) if other != base && count > 1 => {
            let (base, other) = (base.first(), other.first());
            let reason = format!(
                "the columns count from {other}, but from {base} on line {first}: choose with {}",
                shelf.options.name("base")
            );
            return refuse(line, reason);
        }
        (None, _, Some(base)) => {
            shelf.shown_base = shelf.shown_base.or((count > 1).then_some((base, line)));
            base
        }
        (None, Some((base, _)), None) => base,
        (None, None, None) if least > 0 && columns.contains(&(count as u32)) => Base::One,
        (None, None, None) => {
            if least > 0 && least != NO_QUEEN {
                shelf.note(format!(
                    "line {line} has no column 0 or {count}, and is read from 0: set {} to 1 to read it from 1",
                    shelf.options.name("base")
                ));
            }
            Base::Zero
        }
    };
    let first = base.first() as u32;
    let is_off = |column: u32| column != NO_QUEEN && column.wrapping_sub(first) as usize >= count;
    let mut board = if spanned != Some(base)
        && let Some(row) = columns.iter().position(|&column| is_off(column))
    {
        Board::with_defect(line, count, Defect::off_board(columns[row], row + base.first(), count, base.first()))
    } else if most == NO_QUEEN {
        let placed = columns.iter().enumerate().filter(|&(_, &column)| column != NO_QUEEN);
        let mut queens = memory::with_capacity(placed.clone().count())?;
        queens.extend(placed.map(|(row, &column)| Square::new(row, (column - first) as usize)));
        Board::from_squares(line, count, queens, Vec::new())
    } else {
        columns.iter_mut().for_each(|column| *column -= first);
        Board::from_columns(line, columns)
    };
    board.base = base;
    Ok(board)
}

/// Puts the board whose queens are given as (row, column). Unless it `is_one` board, several may follow each other
/// without a gap.
pub(super) fn put_pairs(line: u64, pairs: &[(usize, usize)], is_one: bool, shelf: &mut Shelf) -> Result<()> {
    let numbers = || pairs.iter().flat_map(|&(row, column)| [row, column]);
    let (least, most) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
    let given = shelf.given_size();
    let from_one = least > 0 && given.map_or(pairs.len().is_multiple_of(most), |size| most == size);
    let base = shelf.options.base.unwrap_or(if from_one { Base::One } else { Base::Zero });
    if shelf.options.base.is_none() && least > 0 && !from_one {
        shelf.note(format!(
            "the pairs from line {line} are read from 0: set {} to 1 to read them from 1",
            shelf.options.name("base")
        ));
    }
    if shelf.options.base.is_none() && from_one && shelf.is_problem {
        shelf.note(format!(
            "the pairs from line {line} reach {most}, and so are read from 1: set {} to 0 to forbid that",
            shelf.options.name("base")
        ));
    }
    let extent = most + 1 - base.first().min(most + 1);
    let each = if extent >= 4 && !is_one && !shelf.is_problem && pairs.len().is_multiple_of(extent) {
        extent
    } else {
        pairs.len()
    };
    for pairs in pairs.chunks(each) {
        let size = size_of_sparse(line, pairs.len(), extent, shelf)?;
        let index = |number: usize| number.checked_sub(base.first()).filter(|&index| index < size);
        let square = |(row, column)| Some(Square::new(index(row)?, index(column)?));
        let mut board = sparse_board(line, size, pairs, square, |(row, column)| format!("({row},{column})"));
        board.base = base;
        shelf.put(board);
    }
    Ok(())
}

/// Puts the board whose queens are given as (column, rank).
pub(super) fn put_squares(line: u64, squares: &[(usize, usize)], shelf: &mut Shelf) -> Result<()> {
    let extent = squares.iter().map(|&(column, rank)| rank.max(column + 1)).max().unwrap_or(0);
    let size = size_of_sparse(line, squares.len(), extent, shelf)?;
    let name = |(column, rank)| format!("{}{rank}", file_letter(column));
    shelf.put(sparse_board(line, size, squares, |(column, rank)| algebraic_square(column, rank, size), name));
    Ok(())
}

/// The size of a board of `count` queens that reach across `extent` rows or columns, if there is room for it.
fn size_of_sparse(line: u64, count: usize, extent: usize, shelf: &mut Shelf) -> Result<usize> {
    memory::check_room(count * (size_of::<Square>() + size_of::<u32>()))?;
    match shelf.given_size() {
        Some(size) => Ok(size),
        None if count == extent => Ok(count),
        None if shelf.is_problem => {
            let size = shelf.options.name("size");
            refuse(
                line,
                format!("these squares do not show the size of the board: give {size}, or a line such as n = 8 above"),
            )
        }
        None if extent > crate::MAX_SIZE => refuse(line, format!("a square is past the limit of {}", crate::MAX_SIZE)),
        None => Ok(shelf.last_size().unwrap_or_else(|| {
            shelf.note(format!(
                "line {line} is read as a board of size {extent}: {} gives another",
                shelf.options.name("size")
            ));
            extent
        })),
    }
}

fn sparse_board(
    line: u64,
    size: usize,
    entries: &[(usize, usize)],
    square: impl Fn((usize, usize)) -> Option<Square>,
    name: impl Fn((usize, usize)) -> String,
) -> Board {
    if let Some(&entry) = entries.iter().find(|&&entry| square(entry).is_none()) {
        return Board::defective(line, size, format!("square {} is off the {size}×{size} board", name(entry)));
    }
    let mut queens = Vec::with_capacity(entries.len());
    queens.extend(entries.iter().filter_map(|&entry| square(entry)));
    queens.sort_unstable();
    let repeated = queens.windows(2).find(|pair| pair[0] == pair[1]);
    match repeated.and_then(|pair| entries.iter().find(|&&entry| square(entry) == Some(pair[0]))) {
        Some(&entry) => Board::defective(line, size, format!("square {} is given twice", name(entry))),
        None => Board::from_squares(line, size, queens, Vec::new()),
    }
}
