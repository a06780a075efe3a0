//! Boards just as this library writes them, taken straight from the bytes: the path that large files take.

use std::io::Read;

use super::columns;
use super::shelf::Shelf;
use crate::format::Board;
use crate::format::read::error::Result;
use crate::format::read::text::scanner::Input;
use crate::format::read::text::tokens::plain_numbers;

/// Takes a board like the last, if one comes next and nothing else about it needs a look.
pub fn read(input: &mut Input<impl Read>, shelf: &mut Shelf) -> Result<bool> {
    let Some(size @ 3..=64) = shelf.last_size.filter(|_| input.is_idle()) else { return Ok(false) };
    let (line, length) = (input.source.line, size * (size + 1) + 1);
    let text = input.source.ahead(length)?;
    if shelf.last_was_columns {
        let end = memchr::memchr(b'\n', text).unwrap_or(0);
        let list = text[..end].strip_prefix(b"[").and_then(|list| list.strip_suffix(b"]")).unwrap_or(&text[..end]);
        let Some(numbers) = plain_numbers(list).filter(|numbers| numbers.len() == size) else { return Ok(false) };
        input.source.skip(end + 1, 1);
        return columns::put(line, numbers, shelf).map(|()| true);
    }
    let column = |row: &[u8]| {
        let has_one_queen = row[size] == b'\n' && row.iter().filter(|&&cell| cell == b'.').count() == size - 1;
        row.iter().position(|&cell| cell == b'Q').filter(|_| has_one_queen).map(|column| column as u32)
    };
    let mut columns = Vec::with_capacity(size);
    columns.extend(text.chunks_exact(size + 1).map_while(column));
    let is_whole = columns.len() == size && text.get(length - 1) == Some(&b'\n');
    if is_whole {
        input.source.skip(length, size + 1);
        shelf.put(Board::from_columns(line, columns));
    }
    Ok(is_whole)
}
