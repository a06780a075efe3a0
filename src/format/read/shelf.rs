//! Finished boards waiting to be given out, and what the file has shown so far.

use std::collections::VecDeque;

use super::prose::numbers_a_solution;
use super::{ReadOptions, Result};
use crate::format::{Base, Board, Defect};
use crate::{Error, memory};

const MAX_NOTES: usize = 8;

#[derive(Default)]
pub(super) struct Shelf {
    pub options: ReadOptions,
    /// The size that the latest line such as `n = 8` gave.
    pub stated_size: Option<usize>,
    /// The base that a list of columns has shown, and its line.
    pub shown_base: Option<(Base, u64)>,
    /// Whether the file is read as a problem, whose queens may be few.
    pub is_problem: bool,
    /// Whether the last board was a list of columns.
    pub last_was_columns: bool,
    ready: VecDeque<Board>,
    is_out_of_memory: bool,
    count: u64,
    first_size: Option<usize>,
    last_size: Option<usize>,
    /// The line of a caption such as `Solution 3:` that no board has followed yet.
    caption: Option<u64>,
    notes: Vec<String>,
    /// How many lines were skipped as text, and the first.
    skipped: Option<(u64, u64)>,
}

impl Shelf {
    pub fn new(options: ReadOptions) -> Self {
        Shelf { options, ..Shelf::default() }
    }

    pub fn put(&mut self, mut board: Board) {
        // One long line can hold very many boards.
        if (self.ready.len() + 1).is_multiple_of(1 << 10) {
            self.is_out_of_memory |= self.ready.try_reserve(1 << 10).is_err() || memory::check().is_err();
        }
        if self.is_out_of_memory {
            return;
        }
        if let Some(size) = self.options.size.filter(|&size| size != board.size && board.defect.is_none()) {
            board = Board::with_defect(board.line, size, Defect::wrong_size(board.size, size));
        }
        if board.defect.is_none() && !self.is_problem && self.stated_size != Some(board.size) {
            board = self.compare_size(board);
        }
        if board.defect.is_none() {
            self.first_size = self.first_size.or(Some(board.size));
            self.last_size = Some(board.size);
        }
        self.count += 1;
        (self.last_was_columns, self.caption) = (false, None);
        board.number = self.count;
        board.base = self.options.base.unwrap_or(board.base);
        self.ready.push_back(board);
    }

    /// Sizes may differ, but what is left of a board that was cut short can be a solution of a smaller size.
    fn compare_size(&mut self, board: Board) -> Board {
        let (line, size) = (board.line, board.size);
        let lost_one = |last: usize| size + 1 == last && self.count > 1 && self.first_size == self.last_size;
        if let Some(last) = self.last_size.filter(|&last| (size == 1 && last > 3) || lost_one(last)) {
            let advice = format!("if it is meant, put a line n = {size} above it");
            return Board::defective(line, last, format!("it looks cut short, from size {last} to {size}: {advice}"));
        }
        if let Some(stated) = self.stated_size.filter(|_| self.options.size.is_none()) {
            self.note(format!(
                "the file gives the size as {stated}, but has a board of size {size}: {} demands one",
                self.options.name("size")
            ));
        }
        board
    }

    /// Takes any text, which promises a board if it is a caption such as `Solution 3:`.
    pub fn take_caption(&mut self, line: u64, text: &str) {
        if !self.is_problem && numbers_a_solution(text) {
            self.end_caption();
            self.caption = Some(line);
        }
    }

    /// A caption without its board is what a crash or a cut leaves of one.
    pub fn end_caption(&mut self) {
        if let Some(line) = self.caption {
            self.put_lost(line, "no board follows its caption");
        }
    }

    /// Puts a board of which nothing is left.
    pub fn put_lost(&mut self, line: u64, message: &str) {
        self.put(Board::defective(line, self.given_size().or(self.last_size).unwrap_or(0), message.into()));
    }

    /// Fails if a board could not be put.
    pub fn expect_room(&self) -> Result<()> {
        if self.is_out_of_memory { Err(Error::OutOfMemory.into()) } else { Ok(()) }
    }

    pub fn take(&mut self) -> Option<Board> {
        self.ready.pop_front()
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn first_size(&self) -> Option<usize> {
        self.first_size
    }

    pub fn last_size(&self) -> Option<usize> {
        self.last_size
    }

    /// Whether the file is a run of lists of columns, so that the next numbers are one too.
    pub fn has_columns(&self) -> bool {
        self.last_was_columns && self.last_size > Some(2)
    }

    /// The size for a board that cannot show its own.
    pub fn given_size(&self) -> Option<usize> {
        self.options.size.or(self.stated_size)
    }

    /// The number that messages give the top row.
    pub fn first_number(&self) -> usize {
        self.options.base.unwrap_or_default().first()
    }

    pub fn note(&mut self, note: String) {
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn skip(&mut self, line: u64) {
        let (count, first) = self.skipped.unwrap_or((0, line));
        self.skipped = Some((count + 1, first));
    }

    pub fn notes(&self) -> Vec<String> {
        let skipped = self.skipped.map(|(count, first)| match count {
            1 => format!("skipped line {first} as text"),
            _ => format!("skipped {count} lines as text, from line {first}"),
        });
        self.notes.iter().cloned().chain(skipped).collect()
    }
}
