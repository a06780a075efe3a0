//! Rows to boards.
//!
//! A blank or ruled line may part two boards, or two rows of one. So rows wait until their number tells which.

use super::row::Row;
use super::shelf::Shelf;
use super::{MAX_SQUARES, Result, lists, refuse};
use crate::format::{Board, Format};
use crate::{Square, memory};

#[derive(Default)]
pub(super) struct Grid {
    rows: Vec<Row>,
    /// How many of the rows came before the last gap.
    held: usize,
    /// The lines in the gap that is now running, and in the widest gap between the rows.
    gap: usize,
    inner_gap: usize,
    /// Lines such as `----` above the rows, which are rows themselves if the grid is short without them.
    above: Vec<Row>,
    /// The filler of the last board's rows.
    last_filler: Option<u8>,
    /// Whether the rows stand in one list, and so are one board however many they are.
    pub is_listed: bool,
}

impl Grid {
    pub fn is_open(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Whether the rows so far are two squares wide, so that `10` is one more.
    pub fn is_narrow(&self) -> bool {
        self.rows.last().is_some_and(|row| row.cells.len() == 2)
    }

    pub fn push(&mut self, row: Row, shelf: &mut Shelf) -> Result<()> {
        let limit = Format::Grid.max_size();
        check_room_for(&row, &self.rows)?;
        if row.cells.len() > limit {
            return refuse(row.line, format!("the row is wider than the limit of {limit} squares: give columns"));
        }
        if self.is_listed {
            if self.rows.len() == limit {
                return refuse(row.line, format!("the list has more rows than the limit of {limit}"));
            }
            self.rows.push(row);
            return Ok(());
        }
        let gap = std::mem::take(&mut self.gap);
        if self.is_open() && self.inner_gap > 0 && gap > self.inner_gap {
            self.end(shelf)?;
        } else if self.is_open() {
            self.inner_gap = self.inner_gap.max(gap);
        }
        self.rows.push(row);
        let width = shape(&self.rows[..self.rows.len().min(5)]).1.max(1);
        if self.held > 0 && self.rows.len() > width {
            // The rows before the gap were a short board.
            self.emit(self.held, shelf)?;
        } else if self.rows.len() >= (2 * width).max(5) {
            self.emit(width, shelf)?;
        }
        Ok(())
    }

    /// Takes a ruled line, given as `row` if it could also be a row without a queen.
    pub fn rule(&mut self, row: Option<Row>, shelf: &mut Shelf) -> Result<()> {
        let Some(row) = row.filter(|row| row.cells.len() > 1) else { return self.gap(shelf) };
        if self.is_open() {
            let width = shape(&self.rows[..self.rows.len().min(5)]).1;
            if !self.rows.len().is_multiple_of(width) && could_join(&row, &self.rows, width) {
                return self.push(row, shelf);
            }
            self.gap(shelf)?;
        }
        if !self.is_open() {
            self.above.retain(|other| other.cells.len() == row.cells.len() && other.filler == row.filler);
            let is_like_the_rest = shelf.count() == 0 || self.last_filler == row.filler;
            let completes = self.above.len() + 1 == row.cells.len();
            if row.cells.len() <= Format::Grid.max_size() {
                check_room_for(&row, &self.above)?;
                self.above.push(row);
            }
            if completes {
                let rows = std::mem::take(&mut self.above);
                if is_like_the_rest {
                    put_board(&rows, shelf)?;
                }
            }
        }
        Ok(())
    }

    pub fn blank(&mut self, shelf: &mut Shelf) -> Result<()> {
        if !self.is_open() {
            self.above.clear();
        }
        self.gap(shelf)
    }

    fn gap(&mut self, shelf: &mut Shelf) -> Result<()> {
        self.gap += 1;
        if self.is_open() && self.gap == 1 {
            let width = shape(&self.rows).1;
            if self.rows.len() >= width {
                return self.end(shelf);
            }
            self.held = self.rows.len();
        }
        Ok(())
    }

    /// Ends the board, complete or not.
    pub fn end(&mut self, shelf: &mut Shelf) -> Result<()> {
        if self.is_open() {
            let width = shape(&self.rows).1.max(1);
            let whole_boards =
                self.rows.len().is_multiple_of(width) && self.rows.iter().all(|row| row.width([false; 2]) >= width);
            while self.is_open() {
                self.emit(if whole_boards && !self.is_listed { width } else { self.rows.len() }, shelf)?;
            }
        }
        self.above.clear();
        self.is_listed = false;
        Ok(())
    }

    fn emit(&mut self, count: usize, shelf: &mut Shelf) -> Result<()> {
        let rows = &self.rows[..count];
        let width = shape(rows).1;
        let mut above = std::mem::take(&mut self.above);
        let is_short = rows.iter().filter(|row| !row.could_be_rule).count() < width;
        above.retain(|row| is_short && could_join(row, rows, width));
        self.last_filler = rows.iter().find_map(|row| row.filler);
        above.extend(self.rows.drain(..count));
        (self.held, self.inner_gap) = (0, 0);
        put_board(&above, shelf)
    }
}

/// Each row is one of the small allocations, but the rows of a large grid add up.
fn check_room_for(row: &Row, rows: &[Row]) -> Result<()> {
    if row.cells.len() > 256 || rows.len() % 256 == 255 { Ok(memory::check()?) } else { Ok(()) }
}

fn could_join(rule: &Row, rows: &[Row], width: usize) -> bool {
    let filler = rows.iter().find_map(|row| row.filler);
    rule.cells.len() == width && (rule.filler.is_none() || filler.is_none() || rule.filler == filler)
}

/// Which ends of the rows are labels, and the width of most rows without them.
fn shape(rows: &[Row]) -> ([bool; 2], usize) {
    let labelled = [0, 1].map(|end| {
        let label = |row: &Row| row.ends[end];
        let all_differ = rows.iter().all(|row| label(row).is_some())
            && rows.windows(2).all(|pair| label(&pair[0]) != label(&pair[1]));
        let square_without = |row: &Row| row.numbers.is_none() && row.cells.len() == rows.len();
        all_differ && (rows.iter().any(|row| label(row) > Some(1)) || rows.iter().all(square_without))
    });
    let first = rows[0].width(labelled);
    if rows.iter().all(|row| row.width(labelled) == first) {
        return (labelled, first);
    }
    let mut widths: Vec<_> = rows.iter().map(|row| row.width(labelled)).collect();
    widths.sort_unstable();
    (labelled, widths[widths.len() / 2])
}

fn put_board(rows: &[Row], shelf: &mut Shelf) -> Result<()> {
    if let [Row { line, numbers: Some(numbers), .. }] = rows {
        return lists::put_columns(*line, numbers.clone(), shelf);
    }
    let (line, (labelled, usual_width)) = (rows[0].line, shape(rows));
    let size = if rows.iter().any(|row| row.width(labelled) == rows.len()) { rows.len() } else { usual_width };
    let mut drawing = Drawing::default();
    for row in rows {
        if let Some(number) =
            (0..2).filter(|&end| !labelled[end]).filter_map(|end| row.ends[end]).find(|&number| number > 1)
        {
            return refuse(row.line, format!("{number} is no square of a grid, and not every row has a label"));
        }
        row.all_cells(labelled).try_for_each(|cell| drawing.add(cell, 1))?;
        drawing.end_row(row.line)?;
    }
    shelf.put(drawing.into_board(line, size, shelf.first_number()));
    Ok(())
}

/// Puts the board of a FEN's first field.
pub(super) fn put_fen(line: u64, position: &str, shelf: &mut Shelf) -> Result<()> {
    let mut drawing = Drawing::default();
    for rank in position.split('/') {
        let mut run = 0usize;
        for byte in rank.bytes() {
            if byte.is_ascii_digit() {
                run = run.saturating_mul(10).saturating_add(usize::from(byte - b'0'));
                continue;
            }
            drawing.add(b'.', std::mem::take(&mut run))?;
            match byte {
                b'Q' | b'q' => drawing.add(b'Q', 1)?,
                b'x' | b'X' | b'*' => drawing.add(b'x', 1)?,
                b'.' => drawing.add(b'.', 1)?,
                _ => return refuse(line, "a FEN here holds only queens, blocked squares and runs of empty ones"),
            }
        }
        drawing.add(b'.', run)?;
        drawing.end_row(line)?;
    }
    let square = drawing.widths.iter().any(|&(width, _)| width == drawing.widths.len());
    let size = if square { drawing.widths.len() } else { drawing.widths[0].0 };
    shelf.put(drawing.into_board(line, size, shelf.first_number()));
    Ok(())
}

/// A board given square by square, in reading order.
struct Drawing {
    next: Square,
    queens: Vec<Square>,
    blocked: Vec<Square>,
    /// The width and line of each finished row.
    widths: Vec<(usize, u64)>,
}

impl Default for Drawing {
    fn default() -> Self {
        Drawing { next: Square::new(0, 0), queens: Vec::new(), blocked: Vec::new(), widths: Vec::new() }
    }
}

impl Drawing {
    fn add(&mut self, cell: u8, run: usize) -> Result<()> {
        match cell {
            b'Q' => memory::push(&mut self.queens, self.next)?,
            b'x' => memory::push(&mut self.blocked, self.next)?,
            _ => {}
        }
        self.next.column = self.next.column.saturating_add(run);
        Ok(())
    }

    fn end_row(&mut self, line: u64) -> Result<()> {
        if self.next.column.max(self.next.row + 1).max(self.queens.len() + self.blocked.len()) > MAX_SQUARES {
            return refuse(line, format!("the board is past the limit of {MAX_SQUARES} rows, columns or pieces"));
        }
        memory::push(&mut self.widths, (self.next.column, line))?;
        self.next = Square::new(self.next.row + 1, 0);
        Ok(())
    }

    fn into_board(self, line: u64, size: usize, first_number: usize) -> Board {
        let rows = self.widths.len();
        let message = match self.widths.iter().enumerate().find(|(_, (width, _))| *width != size) {
            Some((row, (width, row_line))) => {
                format!("row {} on line {row_line} is ragged: its width is {width}, not {size}", row + first_number)
            }
            None if rows != size => format!("it is not square: its width is {size} and its height {rows}"),
            None => return Board::from_squares(line, size, self.queens, self.blocked),
        };
        Board::defective(line, size, message)
    }
}
