//! Bytes to lines, in bounded memory.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Result, refuse};

/// A longer line comes in pieces, each cut after a separator.
const PIECE_BYTES: usize = 1 << 20;
const READ_BYTES: u64 = 1 << 16;

/// A line without its line end, or a part of a very long one.
pub(super) struct Piece<'a> {
    pub line: u64,
    pub bytes: &'a [u8],
    /// Whether the line goes on in the next piece.
    pub continues: bool,
}

pub(super) struct Source<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    start: usize,
    line: u64,
    exhausted: bool,
    mid_line: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Source { input, buffer: Vec::new(), start: 0, line: 1, exhausted: false, mid_line: false }
    }

    pub fn next_piece(&mut self) -> Result<Option<Piece<'_>>> {
        let (length, line_end) = loop {
            let rest = &self.buffer[self.start..];
            match memchr::memchr3(b'\n', b'\r', 0, rest).map(|at| (at, &rest[at..])) {
                Some((_, [0, ..])) => return refuse(self.line, "this is not text: save it as UTF-8 text or CSV"),
                Some((at, [b'\r', b'\n', ..])) => break (at, Some(2)),
                Some((_, [b'\r'])) if !self.exhausted => {}
                Some((at, _)) => break (at, Some(1)),
                None if self.exhausted && rest.is_empty() && !self.mid_line => return Ok(None),
                None if self.exhausted => break (rest.len(), Some(0)),
                None if rest.len() > PIECE_BYTES => {
                    // Commas come first, because a quoted row may hold spaces.
                    let cut = memchr::memrchr2(b',', b';', rest).or_else(|| memchr::memrchr3(b' ', b'\t', b'/', rest));
                    match cut.or_else(|| memchr::memrchr3(b'[', b'(', b'{', rest)) {
                        Some(at) => break (at + 1, None),
                        None => {
                            return refuse(self.line, "over 1 MiB of text has no separator, which is past the limit");
                        }
                    }
                }
                None => {}
            }
            self.fill()?;
        };
        let piece =
            Piece { line: self.line, bytes: &self.buffer[self.start..][..length], continues: line_end.is_none() };
        self.start += length + line_end.unwrap_or(0);
        self.line += u64::from(line_end.is_some());
        self.mid_line = piece.continues;
        Ok(Some(piece))
    }

    fn fill(&mut self) -> Result<()> {
        self.buffer.drain(..self.start);
        self.start = 0;
        let wanted = READ_BYTES.max(self.buffer.len() as u64);
        self.exhausted = ((&mut self.input).take(wanted).read_to_end(&mut self.buffer)? as u64) < wanted;
        Ok(())
    }
}

impl Piece<'_> {
    /// The text, without terminal colours, and with typographic and box-drawing characters in their plain forms.
    pub fn text(&self) -> Cow<'_, str> {
        let mut text = String::from_utf8_lossy(self.bytes);
        if text.contains("np.") {
            text = Cow::Owned(without_numpy_types(&text));
        }
        if text.is_ascii() && !text.contains(['\x1b', '\x1a']) {
            return text;
        }
        let text = text.replace("░░░", " . ").replace("▒▒▒", " . ").replace('…', "...");
        let mut plain = String::with_capacity(text.len());
        let mut characters = text.chars();
        while let Some(character) = characters.next() {
            match character {
                '\x1b' => drop(characters.find(|c| !matches!(c, '[' | ';' | '0'..='9'))),
                '\x1a' | '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' => {}
                '│' | '┃' | '║' => plain.push('|'),
                '\u{2500}'..='\u{257f}' => plain.push('='),
                '“' | '”' => plain.push('"'),
                '‘' | '’' => plain.push('\''),
                '–' | '—' | '−' => plain.push('-'),
                '♛' | '♕' | '👑' => plain.push('Q'),
                '·' | '•' | '∙' | '⋅' | '□' | '■' | '⬜' | '⬛' => plain.push('.'),
                '：' => plain.push_str(": "),
                _ if character.is_whitespace() && character != '\t' => plain.push(' '),
                _ => plain.push(character),
            }
        }
        Cow::Owned(plain)
    }
}

/// The text with `3` for each `np.int64(3)`, which is how Python prints a NumPy value in a list.
fn without_numpy_types(text: &str) -> String {
    let mut parts = text.split("np.");
    let mut plain = String::from(parts.next().unwrap_or(""));
    for part in parts {
        let is_type = |name: &str| ["int", "uint", "float", "str"].iter().any(|stem| name.starts_with(stem));
        match part.split_once('(').filter(|(name, _)| is_type(name)).and_then(|(_, rest)| rest.split_once(')')) {
            Some((value, rest)) => plain.extend([value, rest]),
            None => plain.extend(["np.", part]),
        }
    }
    plain
}
