//! Python's sources and sinks of bytes as Rust's streams. Each takes the GIL for one chunk at a time.

use std::io::{self, Cursor, Read, Write};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use queens::format::{Base, Format, Kind, ReadOptions, Style};

use crate::errors::Result;
use crate::work::{Work, attached};

/// Reads from a function that gives the next chunk, and an empty one at the end.
pub fn reader<'a>(read: &'a Py<PyAny>, work: &'a Work) -> impl Read {
    work.control().reader(Source { read, work, chunk: None })
}

/// Writes to a function that takes a chunk. A chunk is never cut, so it never ends inside a character.
pub fn writer<'a>(write: &'a Py<PyAny>, work: &'a Work) -> impl Write {
    Sink { write, work }
}

struct Source<'a> {
    read: &'a Py<PyAny>,
    work: &'a Work,
    chunk: Option<Cursor<PyBackedBytes>>,
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.work.poll_if_due();
        if let length @ 1.. = self.chunk.as_mut().map_or(Ok(0), |chunk| chunk.read(buffer))? {
            return Ok(length);
        }
        let next = |py: Python| Ok(self.chunk.insert(Cursor::new(self.read.call0(py)?.extract(py)?)).read(buffer));
        attached(next).map_err(io::Error::other)?
    }
}

struct Sink<'a> {
    write: &'a Py<PyAny>,
    work: &'a Work,
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.work.poll_if_due();
        let copy = |target: &mut [u8]| {
            target.copy_from_slice(bytes);
            Ok(())
        };
        // Unlike `PyBytes::new`, this does not panic when memory runs out.
        let written = attached(|py| self.write.call1(py, (PyBytes::new_with(py, bytes.len(), copy)?,)).map(drop));
        written.map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn base(number: u8) -> Base {
    if number == 0 { Base::Zero } else { Base::One }
}

/// What the user knows about a text: the size, the base and the kind.
pub type Known = (Option<usize>, Option<u8>, Option<String>);

pub fn read_options((size, first, kind): &Known) -> Result<ReadOptions> {
    let kind = kind.as_deref().map(str::parse::<Kind>).transpose()?;
    Ok(ReadOptions::default().with_spelling("{}=").with_size(*size).with_base(first.map(base)).with_kind(kind))
}

pub fn style(format: Option<&str>, size: usize, first: u8) -> Result<Style> {
    Ok(Style::new(format.map_or(Ok(Format::default_for(size)), str::parse)?).with_base(base(first)))
}
