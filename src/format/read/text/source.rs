//! Bytes to lines, in bounded memory.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::format::read::error::{Result, refuse};

/// A longer line comes in pieces, each cut after a separator.
const PIECE_BYTES: usize = 1 << 20;
const READ_BYTES: usize = 1 << 16;

/// A line without its line end, or a part of a very long one.
pub struct Piece<'a> {
    pub line: u64,
    pub bytes: &'a [u8],
    /// Whether the line goes on in the next piece.
    pub continues: bool,
}

pub struct Source<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    start: usize,
    pub line: u64,
    exhausted: bool,
    pub mid_line: bool,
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
                Some((_, [0, ..])) => refuse!(self.line, "this is not text: save it as UTF-8 text or CSV"),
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
                        None => refuse!(self.line, "over 1 MiB of text has no separator, which is past the limit"),
                    }
                }
                None => {}
            }
            self.fill()?;
        };
        let (line, bytes) = (self.line, &self.buffer[self.start..][..length]);
        self.start += length + line_end.unwrap_or(0);
        self.line += u64::from(line_end.is_some());
        self.mid_line = line_end.is_none();
        Ok(Some(Piece { line, bytes, continues: self.mid_line }))
    }

    pub fn is_untouched(&self) -> bool {
        self.buffer.capacity() == 0 && !self.exhausted
    }

    /// So many of the bytes that come next, or all if there are fewer. It takes none of them.
    pub fn ahead(&mut self, length: usize) -> Result<&[u8]> {
        while self.buffer.len() - self.start < length && !self.exhausted {
            self.fill()?;
        }
        Ok(&self.buffer[self.start..self.buffer.len().min(self.start + length)])
    }

    /// Passes over whole lines that [`ahead`](Self::ahead) has shown.
    pub fn skip(&mut self, bytes: usize, lines: usize) {
        (self.start, self.line) = (self.start + bytes, self.line + lines as u64);
    }

    fn fill(&mut self) -> Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let wanted = READ_BYTES.max(self.buffer.len());
        self.exhausted = (&mut self.input).take(wanted as u64).read_to_end(&mut self.buffer)? < wanted;
        Ok(())
    }
}
