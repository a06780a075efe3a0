//! A line as cells. A cell is a number, or the code of a mark such as `Q`, so labels, bits and marks read alike.

use super::tokens::{NO_QUEEN, number, value};

pub const QUEEN_MARKS: &str = "Qq1";
pub const EMPTY_MARKS: &str = ".0_- ░•□■⬜⬛";
pub const BLOCK_MARKS: &str = "xX*#";

const FIRST_MARK: u32 = 4_000_000_000;

pub fn cell(mark: char) -> u32 {
    mark.to_digit(10).unwrap_or(FIRST_MARK + mark as u32)
}

pub fn mark(cell: u32) -> char {
    char::from_digit(cell, 10).or(cell.checked_sub(FIRST_MARK).and_then(char::from_u32)).unwrap_or('?')
}

pub fn are_bits(cells: &[u32]) -> bool {
    cells.iter().all(|&cell| cell <= 1)
}

pub fn has_marks(cells: &[u32]) -> bool {
    cells.iter().any(|cell| (FIRST_MARK..NO_QUEEN).contains(cell))
}

/// The cells of entries that are numbers, or a row of marks with perhaps a label at either end.
pub fn parse(entries: &[&str]) -> Option<Vec<u32>> {
    let start = entries.iter().position(|entry| !entry.is_empty()).unwrap_or(0);
    let filled = &entries[start..entries.iter().rposition(|entry| !entry.is_empty()).map_or(0, |last| last + 1)];
    // A blank field is an empty square only in a row that has no other mark for one, as `,1,,` is.
    let is_sparse = entries.len() > filled.len() + 1 && filled.iter().all(|&entry| entry == "1");
    let is_sparse = is_sparse || filled.iter().all(|entry| !entry.contains(['.', '_', '-']) && value(entry).is_none());
    let (mut cells, mut has_run) = (Vec::with_capacity(entries.len()), false);
    for (at, &entry) in if is_sparse { entries } else { filled }.iter().enumerate() {
        // `0100` and `0475` are cells run together, and so are any bits after a letter.
        let has_zero = entry.starts_with('0') && !entry.contains('.') && (entry.len() > 2 || filled.len() == 1);
        let is_packed = filled.len() <= 3 && entry.len() > 1 && (has_zero || at == 1 && has_marks(&cells));
        // `1.` is a float among floats, and otherwise numbers the line.
        let is_float = !entry.ends_with('.') || filled.get(1).is_some_and(|second| second.contains('.'));
        match (
            if filled.len() == 1 { number(entry) } else { value(entry) }.filter(|_| !is_packed && is_float),
            entry.chars().count(),
        ) {
            (Some(number), _) => cells.push(number),
            (_, 0) if is_sparse || filled.iter().any(|entry| value(entry).is_none()) => cells.push(cell(' ')),
            // This library runs its x together, so one that stands apart may be another program's queen.
            (_, 1) => cells.extend(entry.chars().map(|c| cell(if c == 'x' && filled.len() > 1 { 'X' } else { c }))),
            (_, 2..)
                if filled.len() <= 3 && (at == 1 || filled.len() == 1) && !std::mem::replace(&mut has_run, true) =>
            {
                cells.extend(entry.chars().map(cell));
            }
            _ => return None,
        }
    }
    let is_numbers =
        !has_run || cells.len() <= 10 || cells.iter().filter(|&&cell| cell > 1).count() <= 2 * (filled.len() - 1);
    if has_marks(&cells) { is_row(&cells) } else { is_numbers }.then_some(cells)
}

/// Whether the marks are the usual ones, or else no more than two and too many to be a short word.
fn is_row(cells: &[u32]) -> bool {
    let is_usual = |&cell: &u32| [QUEEN_MARKS, EMPTY_MARKS, BLOCK_MARKS].iter().any(|marks| marks.contains(mark(cell)));
    let is_label = |cell: u32| cell < FIRST_MARK || (mark(cell).is_ascii_alphabetic() && cells.len() > 3);
    let start = usize::from(cells.len() > 1 && is_label(cells[0]));
    let end = cells.len() - usize::from(cells.len() > 2 && start == 1 && cells[cells.len() - 1] == cells[0]);
    let end = end.min(cells.len() - usize::from(cells.len() > 2 && cells[cells.len() - 1] < FIRST_MARK));
    let are_two = |cells: &[u32]| {
        let second = cells.iter().find(|&&cell| cell != cells[0]);
        let is_mark = |cell: &u32| !mark(*cell).is_control() && !"[](){}?\u{fffd}".contains(mark(*cell));
        cells.len() >= 4 && cells.iter().all(|cell| is_mark(cell) && (*cell == cells[0] || Some(cell) == second))
    };
    cells[start..end].chunk_by(u32::eq).all(|run| is_usual(&run[0]))
        || [cells, &cells[start..], &cells[start..end]].into_iter().any(are_two)
}

/// The mark that stands once in a row whose other marks are all alike.
pub fn odd_mark(cells: &[u32]) -> Option<char> {
    let usual = *cells.get(if cells.first() == cells.get(1) { 0 } else { 2 })?;
    let mut others = cells.iter().filter(|&&cell| cell != usual);
    others.next().map(|&cell| mark(cell)).filter(|_| others.next().is_none() && cells.len() >= 4)
}
