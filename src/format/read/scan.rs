//! Sorting lines into gaps, text and records.

use super::assemble::{Assembler, Within};
use super::brackets::Brackets;
use super::header::Header;
use super::pending::{Pending, read_records, unreadable};
use super::prose;
use super::record::{self, Record, is_separator};
use super::row::Row;
use super::source::Piece;
use super::{ReadOptions, Result, refuse};
use crate::memory;

pub(super) struct Scanner {
    pub boards: Assembler,
    brackets: Brackets,
    header: Option<Header>,
    /// What the next piece goes on with, when it does not begin a line.
    carry: Option<Carry>,
    long_line: Pending,
    /// The line of an `<svg` tag that has not been closed.
    picture: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Carry {
    Comment,
    Lists,
    Record,
}

impl Scanner {
    pub fn new(options: ReadOptions) -> Self {
        let (brackets, long_line) = Default::default();
        Scanner { boards: Assembler::new(options), brackets, header: None, carry: None, long_line, picture: None }
    }

    pub fn piece(&mut self, piece: &Piece) -> Result<()> {
        let line = piece.line;
        let carry = self.carry.take();
        let plain = carry.is_none() && !piece.continues && !self.brackets.is_open() && self.picture.is_none();
        if plain && self.header.is_none() && self.boards.shelf.has_columns() {
            let mut numbers = Vec::with_capacity(self.boards.shelf.last_size().unwrap_or(0).min(piece.bytes.len()));
            if record::plain_numbers(piece.bytes, &mut numbers) && numbers.len() > 2 {
                return self.boards.record(line, Record::Numbers(numbers));
            }
        }
        if plain && let Some(row) = Row::plain(piece.bytes) {
            return self.boards.record(line, Record::Row(row));
        }
        let whole = piece.text();
        if carry.is_none() && !self.brackets.is_open() {
            // The tests of what the line is make lists of its words.
            memory::check_room(32 * whole.len())?;
        }
        if self.picture.is_some() || (carry.is_none() && whole.contains("<svg")) {
            return self.picture_line(line, &whole);
        }
        let (text, commented) = if carry == Some(Carry::Comment) { ("", true) } else { prose::strip_comment(&whole) };
        let goes_on = piece.continues && !commented;
        let mut next = Carry::Lists;
        if carry == Some(Carry::Record) {
            next = self.long_record(line, text, goes_on)?;
        } else if self.brackets.is_open() || carry == Some(Carry::Lists) {
            self.lists(line, text)?;
        } else if goes_on && prose::list_start(text).is_none() {
            next = self.long_record(line, prose::split_caption(text).map_or(text, |(_, rest)| rest), true)?;
        } else if !(commented && text.trim().is_empty()) {
            self.line(line, text)?;
        }
        if piece.continues {
            self.carry = Some(if commented { Carry::Comment } else { next });
            return Ok(());
        }
        self.brackets.end_line(line, &mut self.boards)
    }

    pub fn finish(&mut self) -> Result<()> {
        if let Some(line) = self.picture {
            return refuse(line, "the picture that begins here has no end, so the file may be cut short");
        }
        self.brackets.finish()?;
        self.boards.finish()
    }

    fn line(&mut self, line: u64, text: &str) -> Result<()> {
        if let Some(row) = Row::plain(text.as_bytes()) {
            return self.boards.record(line, Record::Row(row));
        }
        if text.trim_matches(' ').is_empty() {
            return self.boards.blank();
        }
        if self.boards.is_untouched()
            && let Some(header) = Header::detect(text)
        {
            if let Some(name) = header.unknown.as_ref().filter(|_| self.boards.shelf.is_problem) {
                let name = prose::excerpt(name);
                return refuse(
                    line,
                    format!("the field {name} is not understood: give only the queens' rows and columns"),
                );
            }
            self.header = Some(header).filter(|header| !header.changes_nothing());
            self.boards.aside.take_words(line, text);
            return self.boards.header(line, text);
        }
        if let Some(header) = &self.header
            && let Some(selected) = header.select(text)
        {
            if self.boards.shelf.is_problem {
                self.boards.aside.take_words(line, text);
            }
            let is_text = prose::has_word(&selected) && record::fen(&selected).is_none();
            // A numbered row is a board even if its fields hold a word or are blank, unless it is a row of a grid.
            let is_blank = prose::is_rule(&selected) && !self.boards.shelf.is_problem && !self.boards.has_drawing;
            if header.is_numbered(text) && (is_text || is_blank) {
                return unreadable(line, text);
            } else if !is_text {
                return self.content(line, &selected);
            }
        }
        self.content(line, text)
    }

    fn content(&mut self, line: u64, text: &str) -> Result<()> {
        if prose::is_rule(text) {
            return self.boards.rule(line, Record::parse(text));
        }
        if let Some(row) = Row::labelled_bits(text).filter(|row| self.boards.prefers_row(row)) {
            return self.boards.record(line, Record::Row(row));
        }
        if let Some(cells) = boxed_cells(text) {
            return self.content(line, &cells);
        }
        if let Some(start) = prose::list_start(text) {
            self.boards.caption(line, &text[..start])?;
            // A list may be one quoted field of a table.
            return self
                .lists(line, text[start..].trim_end().trim_end_matches(|c| c == '"' && text[..start].ends_with('"')));
        }
        if read_records(line, text, false, &mut self.boards)? {
            return Ok(());
        }
        if let Some((caption, rest)) = prose::split_caption(text) {
            // Each row of a grid may have a caption, which then ends no board.
            if !matches!(Record::parse(rest), Some(Record::Row(_) | Record::Digits(_))) {
                self.boards.caption(line, caption)?;
            }
            if read_records(line, rest, false, &mut self.boards)? {
                return Ok(());
            }
        } else if prose::is_prose(text, self.boards.shelf.last_size()) {
            return self.boards.text(line, text);
        }
        unreadable(line, text)
    }

    fn lists(&mut self, line: u64, mut text: &str) -> Result<()> {
        loop {
            if !self.brackets.is_open() {
                text = text.trim_start_matches(|c| is_separator(c) || c == ')');
                if matches!(text.trim_end(), "" | ".") {
                    return Ok(());
                }
                match prose::list_start(text) {
                    Some(start) => {
                        self.boards.caption(line, &text[..start])?;
                        text = &text[start..];
                    }
                    None if prose::is_prose(text, None) => return self.boards.text(line, text),
                    None => return unreadable(line, text),
                }
            }
            text = self.brackets.read(line, text, &mut self.boards)?;
            if self.brackets.is_open() {
                return Ok(());
            }
        }
    }

    fn long_record(&mut self, line: u64, text: &str, goes_on: bool) -> Result<Carry> {
        self.long_line.push(line, text)?;
        if !goes_on {
            self.long_line.deliver(false, &mut self.boards)?;
            self.long_line.clear();
        }
        Ok(Carry::Record)
    }

    /// Reads the positions that this program's pictures carry.
    fn picture_line(&mut self, line: u64, text: &str) -> Result<()> {
        self.picture = self.picture.or(Some(line)).filter(|_| !text.contains("</svg>"));
        for attribute in text.split("data-board=\"").skip(1) {
            match attribute.split_once('"') {
                Some(("", _)) => self.boards.empty_list(line, Within::List)?,
                Some((position, _)) => self.boards.record(line, Record::Fen(position.into()))?,
                None => return unreadable(line, attribute),
            }
        }
        Ok(())
    }
}

/// `[ ][Q][ ][ ]` as `| |Q| | |`.
fn boxed_cells(text: &str) -> Option<String> {
    let inner = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    let cells = inner.replace("] [", "|").replace("][", "|");
    (cells.contains('|') && cells.split('|').all(|cell| cell.trim().len() <= 1 && !cell.contains(['[', ']'])))
        .then(|| format!("|{cells}|"))
}
