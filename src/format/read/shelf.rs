//! Finished boards waiting to be given out, and what the file has shown so far.

use std::collections::VecDeque;

use super::ReadOptions;
use crate::format::{Base, Board, Defect};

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
    count: u64,
    first_size: Option<usize>,
    last_size: Option<usize>,
    notes: Vec<String>,
    /// How many lines were skipped as text, and the first.
    skipped: Option<(u64, u64)>,
}

impl Shelf {
    pub fn new(options: ReadOptions) -> Self {
        Shelf { options, ..Shelf::default() }
    }

    pub fn put(&mut self, mut board: Board) {
        if let Some(size) = self.options.size.filter(|&size| size != board.size && board.defect.is_none()) {
            board = Board::with_defect(board.line, size, Defect::wrong_size(board.size, size));
        }
        if board.defect.is_none() {
            self.first_size = self.first_size.or(Some(board.size));
            self.last_size = Some(board.size);
        }
        self.count += 1;
        self.last_was_columns = false;
        board.number = self.count;
        board.base = self.options.base.unwrap_or(board.base);
        self.ready.push_back(board);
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
        let skipped = self.skipped.filter(|_| !self.is_problem).map(|(count, first)| match count {
            1 => format!("skipped line {first} as text"),
            _ => format!("skipped {count} lines as text, from line {first}"),
        });
        self.notes.iter().cloned().chain(skipped).collect()
    }
}
