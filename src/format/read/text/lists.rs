//! Nested lists and objects, as JSON has them and as Python, Java, NumPy and MATLAB print them.
//!
//! A list of boards may be gigabytes long, and each board needs its line. So the brackets are followed here, without a
//! tree, and `serde_json` reads what is innermost.

use super::prose::resembles_board;
use super::record::{Queue, Record, Within, are_records, named, unreadable};
use super::tokens::{is_separator, number, plain_numbers, plain_text, split_unquoted, unquote};
use crate::format::read::drawing::Drawing;
use crate::format::read::error::{MAX_READ_SIZE, MAX_SQUARES, Result, ensure, excerpt};
use crate::host::memory;

const MAX_DEPTH: usize = 32;

/// Text without brackets, which may span lines or pieces. A long run of plain numbers is kept as numbers.
#[derive(Default)]
pub struct Flat {
    line: u64,
    numbers: Vec<u32>,
    text: String,
    is_not_plain: bool,
}

impl Flat {
    pub fn push(&mut self, line: u64, mut text: &str) -> Result<()> {
        if self.text.is_empty() && self.numbers.is_empty() {
            (self.line, self.is_not_plain, text) = (line, false, text.trim_start());
        }
        let length = self.text.len() + text.len();
        ensure!(
            length <= 1 << 27,
            self.line,
            "one board takes more text than the limit of 128 MiB: give it as columns"
        );
        memory::check_room(if length > self.text.capacity() { 2 * length } else { 0 })?;
        self.text.push_str(text);
        if length > 1 << 19 && self.text.ends_with(is_separator) && !self.is_not_plain {
            self.is_not_plain = !self.spill()?;
        }
        Ok(())
    }

    fn spill(&mut self) -> Result<bool> {
        memory::check_room(2 * self.text.len())?;
        let Some(numbers) = plain_numbers(self.text.as_bytes()) else { return Ok(false) };
        let count = self.numbers.len() + numbers.len();
        ensure!(count <= MAX_READ_SIZE, self.line, "the board is larger than the limit of {MAX_READ_SIZE} columns");
        memory::reserve(&mut self.numbers, numbers.len())?;
        self.numbers.extend(numbers);
        self.text.clear();
        Ok(true)
    }

    /// Adds the text's records to `queue`.
    pub fn end(&mut self, within: Within, queue: &mut Queue) -> Result<()> {
        // Semicolons may part the rows of a matrix.
        if (!self.numbers.is_empty() || !self.text.starts_with('"') && !self.text.contains(';')) && self.spill()? {
            return queue.push(self.line, within, Record::Cells(std::mem::take(&mut self.numbers)));
        }
        let (line, text) = (self.line, &self.text);
        memory::check_room(16 * text.len())?;
        let strings: Vec<String> = serde_json::from_str(&format!("[{text}]")).unwrap_or_default();
        // LeetCode's rows make a FEN: the path that large files take.
        if strings.len() > 2
            && strings.iter().all(|row| row.len() == strings.len() && row.bytes().all(|c| c == b'.' || c == b'Q'))
        {
            return queue.push(line, within, Record::Fen(Drawing::default().end_fen(line, &strings.join("/"))?));
        }
        let strings = Vec::from_iter(strings.iter().map(|string| plain_text(string.as_bytes())));
        let is_read = match &Vec::from_iter(strings.iter().map(|string| &**string))[..] {
            _ if !self.numbers.is_empty() => false,
            [] => queue.scan(line, within, text)?,
            parts if are_records(parts) || parts[0].contains('\n') => queue.scan_parts(line, within, text, parts)?,
            entries => queue.scan(line, within, &format!("'{}'", entries.join("','")))?,
        };
        if is_read { Ok(()) } else { unreadable(line, text) }
    }

    /// `{0: 1, 1: 3}`, Java's `{0=1, 1=3}` or MiniZinc's `[0: 1, 1: 3]`.
    fn map(&self) -> Result<Record> {
        let mut pairs = Vec::new();
        for entry in self.text.split(',').filter(|entry| !entry.trim().is_empty()) {
            let pair = entry
                .split_once([':', '='])
                .and_then(|(row, at)| number(unquote(row)).zip(number(unquote(at.trim_start_matches('>')))));
            ensure!(pairs.len() < MAX_SQUARES, self.line, "the board is past the limit of {MAX_SQUARES} pairs");
            memory::push(&mut pairs, pair.map_or_else(|| unreadable(self.line, entry), Ok)?)?;
        }
        Ok(Record::Map(pairs))
    }

    /// Beside a list only separators may stand, or in an object its members.
    fn members(&self, is_object: bool, queue: &mut Queue) -> Result<()> {
        ensure!(self.numbers.is_empty(), self.line, "numbers stand beside a list");
        for member in split_unquoted(&self.text, ',').filter(|text| !text.chars().all(is_separator)) {
            let key = split_unquoted(member, ':').next().unwrap_or(member);
            ensure!(is_object && key != member, self.line, "cannot read {} as a list of boards", excerpt(member));
            let value = member[key.len() + 1..].trim();
            let string = serde_json::from_str(value).unwrap_or_else(|_| unquote(value).to_owned());
            let board = Some(plain_text(string.as_bytes())).filter(|text| resembles_board(text));
            let text = format!("{}:{}", unquote(key), if board.is_some() { "" } else { value });
            queue.push(self.line, Within::Object, Record::Text(text))?;
            board.map(|board| queue.scan_parts(self.line, Within::Object, "", &[&board])).transpose()?;
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Lists {
    /// For each open bracket: its line, its closer, and what the lists inside it stand in, once there is one.
    pub open: Vec<(u64, u8, Option<Within>)>,
    /// The text since the last bracket.
    flat: Flat,
    quote: Option<u8>,
    /// How many outermost lists have ended on this line.
    closed_on_line: usize,
}

impl Lists {
    /// Reads `text`, which is inside a list or begins one, up to its first bracket. It gives the length of that part.
    pub fn scan(&mut self, line: u64, text: &str, queue: &mut Queue) -> Result<usize> {
        let mut escaped = false;
        for (at, byte) in text.bytes().enumerate() {
            if let Some(quote) = self.quote {
                self.quote = self.quote.filter(|_| byte != quote || escaped);
                escaped = byte == b'\\' && !escaped;
            } else if matches!(byte, b'"' | b'\'') {
                self.quote = Some(byte);
            } else if matches!(byte, b'[' | b'(' | b'{' | b']' | b')' | b'}') {
                self.flat.push(line, &text[..at])?;
                match b"[({".iter().position(|&opener| opener == byte) {
                    Some(kind) => self.enter(line, b"])}"[kind], queue)?,
                    None => self.leave(line, byte, queue)?,
                }
                self.flat.text.clear();
                return Ok(at + 1);
            }
        }
        self.flat.push(line, text).map(|()| text.len())
    }

    pub fn end_line(&mut self, line: u64, queue: &mut Queue) -> Result<()> {
        self.quote = None;
        // Pairs side by side are one board, and so are pairs one to a line.
        if std::mem::take(&mut self.closed_on_line) > 1 {
            queue.push(line, Within::Line, Record::Bracket)?;
        }
        self.flat.push(line, "\n")
    }

    fn enter(&mut self, line: u64, closer: u8, queue: &mut Queue) -> Result<()> {
        ensure!(self.open.len() < MAX_DEPTH, line, "brackets nest deeper than the limit of {MAX_DEPTH}");
        if let Some((_, parent_closer, inside)) = self.open.last_mut() {
            if inside.is_none() {
                let is_object = *parent_closer == b'}' && self.flat.text.contains(':');
                *inside = Some(if is_object { Within::Object } else { Within::List });
                queue.push(line, Within::List, Record::Bracket)?;
            }
            self.flat.members(*inside == Some(Within::Object), queue)?;
        }
        self.open.push((line, closer, None));
        Ok(())
    }

    fn leave(&mut self, line: u64, closer: u8, queue: &mut Queue) -> Result<()> {
        let (opened, expected, inside) = self.open.pop().unwrap_or_default();
        ensure!(closer == expected, line, "the bracket {} matches none that is open", char::from(closer));
        self.closed_on_line += usize::from(self.open.is_empty());
        let (within, flat) = (self.open.last().and_then(|parent| parent.2).unwrap_or(Within::Brackets), &mut self.flat);
        if inside.is_some() {
            flat.members(inside == Some(Within::Object), queue)?;
            return queue.push(line, within, Record::Bracket);
        }
        match flat.text.split_once([':', '=']).filter(|_| flat.numbers.is_empty()) {
            Some((key, _)) if number(unquote(key)).is_some() => queue.push(flat.line, within, flat.map()?),
            Some(_) if closer == b'}' && named(&flat.text).is_none() => flat.members(true, queue),
            None if flat.text.is_empty() && flat.numbers.is_empty() => queue.push(opened, within, Record::EmptyList),
            _ => flat.end(within, queue),
        }
    }
}
