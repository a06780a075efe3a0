//! Nested lists as JSON, Python, Java, NumPy and MiniZinc print them, read without recursion or a tree.

use super::assemble::{Assembler, Within};
use super::pending::Pending;
use super::prose::{excerpt, resembles_board};
use super::record::{is_separator, unquote};
use super::{MAX_DEPTH, Result, refuse};

#[derive(Default)]
pub(super) struct Brackets {
    open: Vec<Frame>,
    /// The text since the last bracket.
    pending: Pending,
    quote: Option<u8>,
    /// How many outermost lists have ended on this line.
    closed_on_line: usize,
}

struct Frame {
    line: u64,
    closer: u8,
    has_lists: bool,
    /// Whether the list is the value of a key such as `"board"`.
    is_board: bool,
}

impl Brackets {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Reads `text`, which is inside a list or begins one, and gives what follows the end of the outermost list.
    pub fn read<'a>(&mut self, line: u64, text: &'a str, boards: &mut Assembler) -> Result<&'a str> {
        let (mut start, mut escaped) = (0, false);
        for (at, byte) in text.bytes().enumerate() {
            if let Some(quote) = self.quote {
                self.quote = self.quote.filter(|_| byte != quote || escaped);
                escaped = byte == b'\\' && !escaped;
                continue;
            }
            match byte {
                b'"' | b'\'' => self.quote = Some(byte),
                b'[' | b'(' | b'{' | b']' | b')' | b'}' => {
                    self.pending.push(line, &text[start..at])?;
                    start = at + 1;
                    match byte {
                        b'[' => self.enter(line, b']', boards)?,
                        b'(' => self.enter(line, b')', boards)?,
                        b'{' => self.enter(line, b'}', boards)?,
                        _ => self.leave(line, byte, boards)?,
                    }
                    if !self.is_open() {
                        self.closed_on_line += 1;
                        return Ok(&text[start..]);
                    }
                }
                _ => {}
            }
        }
        self.pending.push(line, &text[start..])?;
        Ok("")
    }

    pub fn end_line(&mut self, line: u64, boards: &mut Assembler) -> Result<()> {
        self.quote = None;
        // Pairs side by side are one board, and so are pairs one to a line.
        if std::mem::take(&mut self.closed_on_line) > 1 {
            boards.end_board()?;
        }
        if self.is_open() { self.pending.push(line, "\n") } else { Ok(()) }
    }

    pub fn finish(&self) -> Result<()> {
        match self.open.last() {
            Some(frame) => {
                refuse(frame.line, "a bracket that opens here is never closed, so the file may be cut short")
            }
            None => Ok(()),
        }
    }

    fn enter(&mut self, line: u64, closer: u8, boards: &mut Assembler) -> Result<()> {
        if self.open.len() == MAX_DEPTH {
            return refuse(line, format!("brackets nest deeper than the limit of {MAX_DEPTH}"));
        }
        if let Some(parent) = self.open.last_mut() {
            let (is_object, is_first) = (parent.closer == b'}', !std::mem::replace(&mut parent.has_lists, true));
            if is_first {
                boards.begin_list()?;
            }
            self.between_lists(is_object, boards)?;
        }
        let is_board = self.is_open() && board_values(self.pending.text()).any(str::is_empty);
        self.pending.clear();
        self.open.push(Frame { line, closer, has_lists: false, is_board });
        Ok(())
    }

    fn leave(&mut self, line: u64, closer: u8, boards: &mut Assembler) -> Result<()> {
        let Some(frame) = self.open.pop().filter(|frame| frame.closer == closer) else {
            return refuse(line, format!("the bracket {} matches none that is open", char::from(closer)));
        };
        let is_object = closer == b'}' && (frame.has_lists || self.pending.text().contains(':'));
        if !frame.has_lists && self.pending.is_map(is_object) {
            self.pending.deliver_map(boards)?;
        } else if frame.has_lists || is_object {
            self.between_lists(is_object, boards)?;
            boards.end_list()?;
        } else if self.pending.is_blank() {
            let within = |parent: &Frame| if parent.closer == b'}' { Within::Object } else { Within::List };
            if frame.is_board {
                boards.board_without_value(frame.line)?;
            }
            boards.empty_list(frame.line, self.open.last().map_or(Within::Nothing, within))?;
        } else {
            self.pending.deliver(true, boards)?;
        }
        self.pending.clear();
        Ok(())
    }

    /// Beside a list, only separators may stand, or in an object its keys and plain values.
    fn between_lists(&mut self, is_object: bool, boards: &mut Assembler) -> Result<()> {
        let (line, text) = (self.pending.line(), self.pending.text());
        if self.pending.is_numbers() || !text.chars().all(is_separator) {
            if self.pending.is_numbers() || !is_object || !text.contains(':') || resembles_board(text, None) {
                return refuse(line, format!("cannot read {} as a list of boards, rows or squares", excerpt(text)));
            }
            boards.caption(line, text)?;
            if board_values(text).any(|value| matches!(value, "null" | "None")) {
                boards.board_without_value(line)?;
            }
        }
        Ok(())
    }
}

/// The values of the keys that name one board, in a part of an object. That of a list which follows is empty.
fn board_values(text: &str) -> impl Iterator<Item = &str> {
    let entries = text.split(',').filter_map(|entry| entry.split_once(':'));
    entries
        .filter(|(key, _)| matches!(unquote(key), "board" | "columns" | "solution" | "queens"))
        .map(|(_, value)| value.trim())
}
