//! The records of a file, scanned only as far as a parser looks ahead.

use std::io::Read;

use super::record::{Item, Record};
use super::scanner::Scanner;
use super::source::Source;
use crate::format::read::error::{ReadError, Result};

/// A few more than the widest grid has.
const MAX_BLOCK_CELLS: usize = 101_000_000;

pub struct Input<R> {
    pub source: Source<R>,
    pub scanner: Scanner,
    /// An error met in looking ahead, which waits for the boards before it.
    error: Option<ReadError>,
}

impl<R: Read> Input<R> {
    pub fn new(input: R) -> Self {
        Input { source: Source::new(input), scanner: Scanner::default(), error: None }
    }

    /// The item so many places ahead. Past the end of the text, it is [`Record::End`].
    pub fn peek(&mut self, ahead: usize) -> Result<&mut Item> {
        while self.scanner.queue.items.len() <= ahead {
            self.error.take().map_or_else(|| self.scanner.scan(&mut self.source), Err)?;
        }
        Ok(&mut self.scanner.queue.items[ahead])
    }

    /// The cells and gaps that come next, up to so many `rows` of cells, or to a gap below a square of them.
    pub fn block(&mut self, rows: usize) -> &[Item] {
        let (mut length, mut found, mut width, mut ruled) = (0, 0, 0, 0);
        while found < rows && length < 4 * rows + 8 && ruled + found * width < MAX_BLOCK_CELLS {
            match self.peek(length).map(|item| &item.record) {
                Ok(Record::Cells(row)) => (length, found, width) = (length + 1, found + 1, row.len()),
                Ok(Record::Gap(row)) if row.is_empty() && width > 2 && found == width && length == found => break,
                Ok(Record::Gap(row)) => (length, ruled) = (length + 1, ruled + row.len()),
                Ok(_) => break,
                Err(error) => (self.error, found) = (Some(error), rows),
            }
        }
        &self.scanner.queue.items.make_contiguous()[..length]
    }

    /// The place of the first item that is no gap.
    pub fn past_gaps(&mut self) -> usize {
        self.block(1).iter().take_while(|item| matches!(item.record, Record::Gap(_))).count()
    }

    pub fn take(&mut self) -> Result<Item> {
        self.peek(0)?;
        Ok(self.scanner.queue.items.pop_front().expect("it was just seen"))
    }

    /// Drops items that have been seen.
    pub fn skip(&mut self, count: usize) {
        self.scanner.queue.items.drain(..count);
    }

    /// Whether the source stands at the start of a plain line, with nothing scanned ahead.
    pub fn is_idle(&self) -> bool {
        self.error.is_none() && self.scanner.is_idle()
    }
}
