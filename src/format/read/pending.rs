//! Gathering the text of a record, and handing it on.

use super::assemble::Assembler;
use super::prose::excerpt;
use super::record::{self, Record, is_separator};
use super::{MAX_READ_SIZE, MAX_RECORD_BYTES, Result, refuse};
use crate::memory;

/// Plain numbers are parsed once they take this much text.
const SPILL_BYTES: usize = 1 << 19;

/// The most memory that parsing takes for a byte of text, and the text after which the entries run into their limit.
const PARSED_BYTES_PER_BYTE: usize = 64;
const MAX_PARSED_BYTES: usize = 1 << 24;

/// Passes on the record or records of `text`, if it holds nothing else.
pub(super) fn read_records(line: u64, text: &str, in_list: bool, boards: &mut Assembler) -> Result<bool> {
    memory::check_room(text.len().min(MAX_PARSED_BYTES) * PARSED_BYTES_PER_BYTE)?;
    if let Some(items) = record::items(text) {
        let mut records = Vec::with_capacity(items.len());
        let mut next_line = line;
        for item in items {
            let lines = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count() as u64;
            let line = next_line + lines(&item[..item.len() - item.trim_start().len()]);
            next_line += lines(item);
            match Record::parse(record::unquote(item)) {
                Some(record) => records.push((line, record)),
                None if in_list => return unreadable(line, record::unquote(item)),
                None => return Ok(false),
            }
        }
        if in_list { boards.begin_list() } else { boards.end_board() }?;
        records.into_iter().try_for_each(|(line, record)| boards.record(line, record))?;
        boards.end_board()?;
        return Ok(true);
    }
    match Record::parse(text) {
        Some(Record::Digits(digits)) if in_list && digits.len() == 1 => {
            boards.record(line, Record::Numbers(vec![u32::from(digits.as_bytes()[0] - b'0')]))?;
        }
        Some(record) => {
            if in_list
                && matches!(&record, Record::Row(row) if row.cells.len() > 1)
                && text.matches(['"', '\'']).count() > 2
            {
                boards.shelf.note("rows are lists of characters, but LeetCode wants each row as one string".into());
            }
            boards.record(line, record)?;
        }
        None => return Ok(false),
    }
    Ok(true)
}

pub(super) fn unreadable<T>(line: u64, text: &str) -> Result<T> {
    let too_large = |token: &str| token.len() > 9 && token.bytes().all(|byte| byte.is_ascii_digit());
    let advice = if text.contains('\u{fffd}') {
        "it is not UTF-8 text; save the file as UTF-8".into()
    } else if text.split(|c: char| !c.is_ascii_digit()).any(too_large) {
        format!("a number is past the limit of {MAX_READ_SIZE}")
    } else {
        "mend it, or put # before it if it is no board".into()
    };
    refuse(line, format!("cannot read {} as columns, squares, FEN or a row of Q and .: {advice}", excerpt(text)))
}

/// The text of a record that spans lines or pieces. A long run of plain numbers is kept as numbers.
#[derive(Default)]
pub(super) struct Pending {
    line: u64,
    numbers: Vec<u32>,
    text: String,
    is_not_plain: bool,
}

impl Pending {
    pub fn push(&mut self, line: u64, text: &str) -> Result<()> {
        if self.text.is_empty() && self.numbers.is_empty() {
            self.line = line;
        }
        if self.text.capacity() - self.text.len() < text.len() {
            memory::check_room(2 * (self.text.len() + text.len()))?;
        }
        self.text.push_str(text);
        if self.text.len() > SPILL_BYTES && self.text.ends_with(is_separator) && !self.is_not_plain {
            self.is_not_plain = !self.spill()?;
        }
        if self.numbers.len() > MAX_READ_SIZE {
            return refuse(self.line, format!("the board is larger than the limit of {MAX_READ_SIZE} columns"));
        }
        if self.text.len() > MAX_RECORD_BYTES {
            return refuse(self.line, "one board takes more text than the limit of 128 MiB: give it as columns");
        }
        Ok(())
    }

    fn spill(&mut self) -> Result<bool> {
        // The list of a small board is handed on whole, so it should have no room to spare.
        if self.text.len() > 1 << 16 || self.is_numbers() {
            memory::reserve(&mut self.numbers, self.text.len() / 2 + 1)?;
        }
        let plain = record::plain_numbers(self.text.as_bytes(), &mut self.numbers);
        if plain {
            self.text.clear();
        }
        Ok(plain)
    }

    pub fn deliver(&mut self, in_list: bool, boards: &mut Assembler) -> Result<()> {
        let short_and_plain = boards.shelf.has_columns() && self.text.len() > 4 && !self.text.contains(['"', '\'']);
        if (self.is_numbers() || short_and_plain) && self.spill()? {
            return boards.record(self.line, Record::Numbers(std::mem::take(&mut self.numbers)));
        }
        if !self.is_numbers() && read_records(self.line, &self.text, in_list, boards)? {
            return Ok(());
        }
        unreadable(self.line, &self.text)
    }

    /// Whether the text maps rows to columns, as in `{0: 1, 1: 3}`, Java's `{0=1, 1=3}` or MiniZinc's `[0: 1, 1: 3]`.
    pub fn is_map(&self, is_object: bool) -> bool {
        let is_row = |key| record::number(record::unquote(key)).is_some();
        if is_object {
            return self.text.split([',', ':']).step_by(2).any(is_row);
        }
        let first = self.text.split(',').next().and_then(|entry| entry.split_once([':', '=']));
        !self.is_numbers() && first.is_some_and(|(key, _)| is_row(key))
    }

    pub fn deliver_map(&self, boards: &mut Assembler) -> Result<()> {
        let number = |text| record::number(record::unquote(text)).map(|number| number as usize);
        let pair = |entry| match str::split_once(entry, [':', '='])
            .and_then(|(row, column)| number(row).zip(number(column)))
        {
            Some(pair) => Ok(pair),
            None => unreadable(self.line, entry),
        };
        let entries = self.text.split(',').filter(|entry| !entry.trim().is_empty());
        let mut pairs = Vec::new();
        for entry in entries {
            memory::push(&mut pairs, pair(entry)?)?;
        }
        boards.pairs(self.line, &pairs)
    }

    pub fn clear(&mut self) {
        self.is_not_plain = false;
        self.numbers.clear();
        self.text.clear();
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    pub fn is_blank(&self) -> bool {
        !self.is_numbers() && self.text.trim().is_empty()
    }
}
