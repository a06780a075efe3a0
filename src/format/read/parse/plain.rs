//! Boards just as this library writes them, taken straight from the bytes: the path that large files take.

use std::io::Read;

use super::columns;
use super::shelf::Shelf;
use crate::format::read::error::Result;
use crate::format::read::text::{Input, plain_numbers};
use crate::format::{Board, Format};

/// Takes the next board if it is a plain grid, or plain columns like the last, and tells whether it was.
pub fn read(input: &mut Input<impl Read>, shelf: &mut Shelf) -> Result<bool> {
    let (line, limit) = (input.source.line, if input.is_idle() { Format::Grid.max_size() + 1 } else { 0 });
    let text = input.source.ahead(limit)?;
    let Some(first @ [start, _, _, ..]) = memchr::memchr(b'\n', text).map(|end| &text[..end]) else { return Ok(false) };
    let size = first.len();
    if !b".Q".contains(start) {
        let list = first.strip_prefix(b"[").and_then(|list| list.strip_suffix(b"]")).unwrap_or(first);
        let numbers = shelf.has_columns().then(|| plain_numbers(list)).flatten();
        let Some(numbers) = numbers.filter(|list| Some(list.len()) == shelf.last_size) else { return Ok(false) };
        input.source.skip(size + 1, 1);
        return columns::put(line, numbers, shelf).map(|()| true);
    }
    let column = |row: &[u8]| {
        let has_one_queen = row[size] == b'\n' && row.iter().filter(|&&cell| cell == b'.').count() == size - 1;
        row.iter().position(|&cell| cell == b'Q').filter(|_| has_one_queen).map(|column| column as u32)
    };
    let (length, mut columns) = (size * (size + 1), Vec::with_capacity(size));
    let text = input.source.ahead(length + 1)?;
    columns.extend(text.chunks_exact(size + 1).map_while(column));
    let is_whole = columns.len() == size && text.get(length).is_none_or(|&next| next == b'\n');
    if is_whole {
        input.source.skip(length, size);
        shelf.has_drawing = true;
        shelf.put(Board::from_columns(line, columns));
    }
    Ok(is_whole)
}
