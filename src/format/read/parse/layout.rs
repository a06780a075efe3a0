//! What a block of cells is. Its first lines decide for all of it.

use std::borrow::Cow;

use super::shelf::Shelf;
use crate::format::read::Kind;
use crate::format::read::error::{Result, refuse};
use crate::format::read::text::cells::{cell, has_marks, mark};

/// How many lines decide.
pub const SAMPLE: usize = 8;

/// Whether the numbers are 0, 1, 2, … or 1, 2, 3, ….
pub fn counts_up(numbers: &[u32]) -> bool {
    numbers.first().is_some_and(|&first| first <= 1 && numbers.iter().zip(first..).all(|(&at, next)| at == next))
}

/// Whether the numbers are those from 0 or from 1, once each, and too many to be a pair or a row of bits.
pub fn is_permutation(numbers: &[u32]) -> bool {
    let mut sorted = Vec::from(if (3..=10_000).contains(&numbers.len()) { numbers } else { &[] });
    sorted.sort_unstable();
    counts_up(&sorted)
}

/// The row with a number such as `1000` or `2413` as its digits, if that makes it `width` cells wide.
pub fn unpacked(row: &[u32], width: usize) -> Cow<'_, [u32]> {
    if row.len() > 3 || has_marks(row) {
        return row.into();
    }
    let at = usize::from(row.len() > 1);
    let digits = Vec::from_iter(row.get(at).unwrap_or(&0).to_string().chars().map(cell));
    let are_cells = digits.iter().all(|&digit| digit as usize <= if row.len() == 1 && width > 3 { width } else { 1 });
    let fits = digits.len() > 1 && row.len() + digits.len() - 1 == width && are_cells;
    if fits { [&row[..at], &digits, &row[at + 1..]].concat().into() } else { row.into() }
}

/// Whether the rows begin with labels, and whether they end with them: three that count up or down are no marks.
pub fn labels(rows: &[impl AsRef<[u32]>]) -> [usize; 2] {
    [<[u32]>::first, <[u32]>::last].map(|end| {
        let ends = Vec::from_iter(rows.iter().take(3).filter_map(|row| end(row.as_ref())).map(|&cell| i64::from(cell)));
        usize::from(match ends[..] {
            [a, b, c] => (a - b).abs() == 1 && b - a == c - b && rows.iter().all(|row| row.as_ref().len() > 2),
            // Beside a board of size 1 or 2, a number among marks.
            _ => rows
                .iter()
                .map(AsRef::as_ref)
                .all(|row| row.len() == rows.len() + 1 && end(row) < Some(&10) && has_marks(row)),
        })
    })
}

/// Whether most rows are marks or bits but for their labels, or the rows are a square of two other digits.
fn is_grid(rows: &[Cow<[u32]>]) -> bool {
    let [left, right] = labels(rows);
    let is_row = |row: &&Cow<[u32]>| {
        has_marks(row) || row.len() > 2 && row[left..row.len() - right * left].iter().all(|&c| c <= 1)
    };
    let mut digits = rows.concat();
    digits.sort_unstable();
    digits.dedup();
    let is_square = rows.len() >= rows[0].len().clamp(4, SAMPLE) && rows[0].len() >= 4 && digits.len() == 2;
    has_marks(&rows[0])
        || (rows.len() > 1 && is_row(&&rows[0]) && has_marks(&rows[1]))
        || is_square
        || (rows.len() > 1 && rows[0].len() > 2 && 2 * rows.iter().filter(is_row).count() > rows.len())
}

/// The kind of the block whose first `rows` these are, and whether the first is only the numbers above its columns.
///
/// Rows that are not `bare` have brackets, and so no labels.
pub fn choose(line: u64, rows: &[&[u32]], is_bare: bool, shelf: &mut Shelf) -> Result<(Kind, bool)> {
    let (width, size) = (rows[0].len(), shelf.given_size());
    if is_bare && width > 2 && counts_up(rows[0]) && rows.len() > 1 {
        let below = Vec::from_iter(rows[1..].iter().copied().take_while(|row| *row != rows[0]));
        let has_index = below.iter().all(|row| row.len() == width + 1) && !below.iter().all(|row| is_permutation(row));
        let widest = below.iter().map(|row| row.len()).max().unwrap_or(0);
        if (width..=width + 2).contains(&widest)
            && is_grid(&Vec::from_iter(below.iter().map(|row| unpacked(row, widest))))
        {
            return Ok((Kind::Grid, true));
        } else if has_index {
            return Ok((Kind::Numbered, true));
        } else if shelf.count == 0 {
            shelf.note(format!("line {line} is read as a board: put # before it if it is a header"));
        }
    }
    // As one row of a far larger board, a line of n² cells would have one queen.
    let queens = || rows.iter().flat_map(|row| *row).filter(|&&cell| matches!(mark(cell), 'Q' | 'q' | '1')).count();
    let is_dense = width >= 16 && !shelf.is_problem && 2 * queens() + rows.len() >= 2 * rows.len() * width.isqrt();
    let is_marks = has_marks(rows[0]) || rows[0].iter().all(|&cell| cell <= 1);
    if is_marks && width >= 9 && width.isqrt().pow(2) == width && size != Some(width) && (rows.len() == 1 || is_dense) {
        return Ok((Kind::Cells, false));
    } else if has_marks(rows[0]) {
        return Ok((Kind::Grid, false));
    }
    let block =
        Vec::from_iter(rows.iter().take_while(|row| row.len() > 1 || row[0] > 9).map(|row| unpacked(row, width)));
    let is_tiny =
        block.len() == 2 && block.iter().all(|row| matches!(row[..], [0 | 1, 0 | 1])) && size.is_none_or(|n| n == 2);
    let is_grid = is_tiny || (width > 2 && !is_permutation(rows[0]) && is_grid(&block));
    let count = |test: fn(&[u32]) -> bool| rows.iter().filter(|row| row.len() == width && test(row)).count();
    let (plain, numbered) = (count(is_permutation), count(|row| is_permutation(&row[1..])));
    let is_counted =
        is_bare && width > 4 && block.len() > 1 && counts_up(&Vec::from_iter(block.iter().map(|row| row[0])));
    if is_grid || !is_counted || 2 * numbered <= block.len() || plain == block.len() || size == Some(width) {
        return Ok((
            if is_grid {
                Kind::Grid
            } else if width == 2 {
                Kind::Pairs
            } else {
                Kind::Columns
            },
            false,
        ));
    } else if 2 * plain >= block.len() && size != Some(width - 1) && shelf.options.kind.is_none() {
        let (plain, numbered) = (format!("boards of size {width}"), format!("numbered boards of size {}", width - 1));
        refuse!(line, "{}", shelf.options.either((&plain, Kind::Columns), (&numbered, Kind::Numbered)));
    }
    shelf.note(format!("from line {line}, the first number of a line is read as its label"));
    Ok((Kind::Numbered, false))
}
