//! The shape of one line, one field of a table, or one innermost list.

use std::collections::VecDeque;

use super::cells;
use super::tokens::{self, MAX_ENTRIES, is_separator, pattern, split_unquoted, square, unquote, value};
use crate::format::read::drawing::Drawing;
use crate::format::read::error::{MAX_READ_SIZE, Result, ensure, excerpt, refuse};
use crate::host::memory;

/// A row and a column, or the column and rank of an algebraic square.
pub type Pair = (u32, u32);

/// `q3 = 1`, `x[3][1] = 0` or `Queen 3: 1`, as its name, one or two indices and its value.
pub const VARIABLE: &str =
    r#"["']?([a-z]*)[_\[( ]*(\d+)(?:[_,\[\]() ]+(\d+))?[\])]?["']? *(?:[-=]>|:?=|:) *(-?\d+(?:\.0*)?|true|false)"#;
/// `queen(3,1)` or `num(1..8)`, as its name and its arguments.
pub const ATOM: &str = r"([a-z]\w*)\( *(\d{1,9}) *(?:(,|\.\.) *(\d{1,9}) *)?\)";

#[derive(Debug)]
pub enum Record {
    /// Numbers, or the marks of a row.
    Cells(Vec<u32>),
    /// A blank or ruled line, with its cells if it could also be a row, as `----` and `#...` could.
    Gap(Vec<u32>),
    /// A line that is plainly no board, the caption before a board, or one member of an object.
    Text(String),
    Squares(Vec<Pair>),
    /// A whole board as a map from rows to columns.
    Map(Vec<Pair>),
    Fen(Box<Drawing>),
    Variables(String),
    Atoms(String),
    /// The start or the end of a list of lists or rows.
    Bracket,
    EmptyList,
    End,
}

impl Record {
    pub fn cells(&self) -> Option<&[u32]> {
        if let Record::Cells(cells) = self { Some(cells) } else { None }
    }
}

/// What a record stands in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Within {
    Line,
    /// Only its own brackets.
    Brackets,
    List,
    Object,
}

#[derive(Debug)]
pub struct Item {
    pub line: u64,
    pub within: Within,
    pub record: Record,
}

/// The records that are scanned and not yet parsed.
#[derive(Default)]
pub struct Queue {
    pub items: VecDeque<Item>,
    /// Whether a row had each of its marks in quotes.
    pub has_quoted_marks: bool,
}

impl Queue {
    pub fn push(&mut self, line: u64, within: Within, record: Record) -> Result<()> {
        // Each record is one of the small allocations, but the rows of a large grid add up.
        if self.items.len() % 64 == 63 {
            memory::check_room(2 * self.items.len() * size_of::<Item>()).and(memory::check())?;
        }
        self.items.push_back(Item { line, within, record });
        Ok(())
    }

    /// Adds the record or records of `text`, if it holds nothing else.
    pub fn scan(&mut self, line: u64, within: Within, text: &str) -> Result<bool> {
        memory::check_room(4 * text.len() + 64 * text.len().min(MAX_ENTRIES))?;
        let record = match named(text) {
            None if let Some(parts) = parts(text) => return self.scan_parts(line, within, text, &parts),
            None => parse(line, text)?,
            named => named,
        };
        let is_quoted = within != Within::Line && text.matches(['"', '\'']).count() > 2;
        self.has_quoted_marks |= is_quoted && matches!(&record, Some(Record::Cells(row)) if cells::has_marks(row));
        record.map_or(Ok(false), |record| self.push(line, within, record).map(|()| true))
    }

    /// Adds the `parts` of `text` as a list of records.
    pub fn scan_parts(&mut self, line: u64, within: Within, text: &str, parts: &[&str]) -> Result<bool> {
        let (start, step) = (self.items.len(), u64::from(text.trim().lines().count() == parts.len()));
        self.push(line, within, Record::Bracket)?;
        for (line, part) in (0..).map(|index| line + index * step).zip(parts) {
            match parse(line, part)? {
                _ if part.trim().contains('\n') => {
                    _ = self.scan_parts(line, within, "", &Vec::from_iter(part.lines()))?
                }
                Some(record) => self.push(line, Within::List, record)?,
                None if within != Within::Line => return unreadable(line, part),
                None => {
                    self.items.truncate(start);
                    return Ok(false);
                }
            }
        }
        self.push(line, within, Record::Bracket).map(|()| true)
    }
}

pub fn parse(line: u64, text: &str) -> Result<Option<Record>> {
    if !text.is_empty() && text.bytes().all(|byte| matches!(byte, b'.' | b'Q')) {
        return Ok(Some(Record::Cells(text.bytes().map(|byte| cells::cell(byte.into())).collect())));
    }
    if let Some(position) = fen(text) {
        return Ok(Some(Record::Fen(Drawing::default().end_fen(line, position)?)));
    }
    let entries = tokens::entries(text);
    ensure!(entries.len() < MAX_ENTRIES, line, "this is past the limit of {} entries", MAX_ENTRIES - 1);
    let squares = entries.iter().filter(|entry| !entry.is_empty()).map(|entry| square(entry));
    let squares = squares.collect::<Option<Vec<_>>>().filter(|squares| !squares.is_empty());
    Ok(squares.map(Record::Squares).or_else(|| cells::parse(&entries).map(Record::Cells)))
}

pub fn named(text: &str) -> Option<Record> {
    // These are captions, or number a board whose columns are run together.
    let is_caption = || pattern!(r"(?i)^\s*(solution|board|\d+: *\d{4})").is_match(text);
    if text.contains(['=', ':', '>'])
        && !is_caption()
        && pattern!(r"(?i)^\s*(", VARIABLE, r#"([\s,;"']+|$))+$"#).is_match(text)
    {
        return Some(Record::Variables(text.into()));
    }
    // One call, such as `solve(8)`, is a title.
    let is_fact = text.matches('(').count() > 1 || text.trim_end().ends_with(").") || text.starts_with('q');
    (is_fact && pattern!(r"(?i)^[\s{\[]*(", ATOM, r"[\s,;.]*)+[\s}\]]*$").is_match(text))
        .then(|| Record::Atoms(text.into()))
}

/// The position of a FEN, with or without its trailing fields.
pub fn fen(text: &str) -> Option<&str> {
    let text = text.trim_matches(|c| is_separator(c) || c == '"' || c == '\'');
    let (position, fields) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    let is_date = || position.len() <= 10 && position != "3/3/3" && pattern!(r"^\d+/\d+/\d+$").is_match(position);
    let has_side =
        || fields.contains(['w', 'b', 'W', 'B']) && pattern!(r"(?i)^\s*[wb](\s+[\w-]{1,4}){0,4}$").is_match(fields);
    let is_position = position.bytes().all(|byte| byte.is_ascii_digit() || b"Qq/.xX*".contains(&byte));
    (is_position && (fields.is_empty() && position.contains('/') || has_side()) && !is_date()).then_some(position)
}

/// The parts of a text that holds several records: `".Q..", "...Q"`, `0 1 0 0; 0 0 0 1` or `0,1 1,3`.
fn parts(text: &str) -> Option<Vec<&str>> {
    let are_pairs = text.contains(',')
        && text.split_whitespace().nth(1).is_some()
        && pattern!(r"^\s*\d+,\d+(\s+\d+,\d+)+\s*$").is_match(text);
    let split =
        |delimiter| split_unquoted(text.trim_matches('|'), delimiter).map(unquote).filter(|part| !part.is_empty());
    let is_outermost = |&c: &char| c == ' ' || (!are_pairs && text.contains(c) && split(c).nth(1).is_some());
    let parts = Vec::from_iter(split([';', '|', ',', '\t', ' '].into_iter().find(is_outermost)?).take(MAX_ENTRIES));
    (parts.len() < MAX_ENTRIES && are_records(&parts)).then_some(parts)
}

/// Whether most of these fields are whole rows or boards, and not one entry each.
pub fn are_records(fields: &[&str]) -> bool {
    let is_bits = |field: &str| field.len() == fields.len().max(3) && field.trim_matches(['0', '1']).is_empty();
    let is_entry = |field: &str| match field.trim().split_once(' ') {
        // A label may share a field with a mark.
        Some((label, mark)) => !mark.contains(' ') && value(label).and(value(mark)).is_none(),
        None => field.trim().chars().nth(1).is_none() || value(field).is_some() || square(field).is_some(),
    };
    let records = fields.iter().filter(|field| is_bits(field) || !is_entry(field)).count();
    records >= 2 && 2 * records >= fields.len()
}

pub fn unreadable<T>(line: u64, text: &str) -> Result<T> {
    ensure!(!text.contains('\u{fffd}'), line, "cannot read {}: save the file as UTF-8", excerpt(text));
    let is_huge = text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > 9);
    ensure!(!is_huge, line, "{} has a count, or a number past the limit of {MAX_READ_SIZE}", excerpt(text));
    refuse!(line, "cannot read {} as a board or a row of one: mend it, or put # before it", excerpt(text))
}
