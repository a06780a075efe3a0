//! The header row of a table, which tells the board's fields from an index or a remark beside them.

use std::collections::BTreeMap;

use super::prose::has_word;
use super::record::{delimiter, split_outside_quotes, unquote};
use crate::format::notation::whole_number;

/// Names of a field that holds a whole board, likeliest first.
const WHOLE_BOARD: [&str; 7] = ["fen", "columns", "board", "positions", "queens", "placement", "solution"];
/// Names of fields that stand beside a board.
const BESIDE: [&str; 17] = [
    "", "#", "id", "index", "no", "number", "n", "size", "solution", "note", "notes", "comment", "comments", "remark",
    "remarks", "name", "valid",
];

#[derive(Debug)]
pub(super) struct Header {
    delimiter: char,
    width: usize,
    /// The fields that hold the board, in its order.
    keep: Vec<usize>,
    /// The name of a field that is neither the board's nor plainly beside it.
    pub unknown: Option<String>,
}

impl Header {
    pub fn detect(text: &str) -> Option<Self> {
        let delimiter = delimiter(text).unwrap_or(' ');
        let names: Vec<_> = fields(text, delimiter).map(|name| unquote(name).to_lowercase()).collect();
        let find = |wanted: &[&str]| wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted));
        let keep = if let Some(fields) = numbered(&names) {
            fields
        } else if let Some((row, column)) = find(&["row", "y"]).zip(find(&["column", "col", "x"])) {
            vec![row, column]
        } else if delimiter == ' ' {
            return None;
        } else {
            let rest: Vec<_> = (0..names.len()).filter(|&field| !BESIDE.contains(&names[field].as_str())).collect();
            let all_words = rest
                .iter()
                .all(|&field| names[field].chars().all(char::is_alphabetic) && !"qx".contains(&names[field]));
            match find(&WHOLE_BOARD) {
                _ if rest.len() >= 4 && all_words => rest,
                Some(field) if names.iter().filter(|name| !name.is_empty()).count() > 1 && all_words => vec![field],
                _ => return None,
            }
        };
        let is_unknown = |&field: &usize| !keep.contains(&field) && !BESIDE.contains(&names[field].as_str());
        // Only beside a row and a column can such a field tell what the square is.
        let unknown = (keep.len() == 2).then(|| (0..names.len()).find(is_unknown)).flatten();
        let unknown = unknown.map(|field| names[field].clone()).filter(|name| name != "queen" && delimiter != ' ');
        Some(Header { delimiter, width: names.len(), keep, unknown })
    }

    /// Whether the board's fields are all the fields, in order.
    pub fn changes_nothing(&self) -> bool {
        self.keep.iter().copied().eq(0..self.width)
    }

    /// Whether the line has a number in a first field that is none of the board's.
    pub fn is_numbered(&self, text: &str) -> bool {
        let first = fields(text, self.delimiter).next().map(unquote);
        !self.keep.contains(&0) && first.and_then(whole_number).is_some()
    }

    /// The board's fields of a line of the table.
    pub fn select(&self, text: &str) -> Option<String> {
        let fields: Vec<_> = fields(text, self.delimiter).map(unquote).collect();
        if 2 * fields.len() < self.keep.len() {
            return None;
        }
        let fits = fields.len() > 1 && fields.iter().skip(self.width).all(|field| field.is_empty());
        let kept: Vec<_> = self.keep.iter().map(|&field| fields.get(field).copied().unwrap_or("")).collect();
        // As in `Total,92`.
        if has_word(fields.first()?) && kept.contains(&"") {
            return None;
        }
        // A board in one field may hold the delimiter, and so have spilt into the next fields.
        let spilt = fields.len() > self.width && self.keep == [self.width - 1];
        match (fits, spilt) {
            (true, _) => Some(kept.join(",")),
            (false, true) => Some(fields[self.width - 1..].join(",")),
            (false, false) => None,
        }
    }
}

fn fields(text: &str, delimiter: char) -> impl Iterator<Item = &str> {
    split_outside_quotes(text, delimiter).filter(move |field| delimiter != ' ' || !field.is_empty())
}

/// The fields with names such as `row 1`, `row 2`, … in the order of their numbers, which count from 0 or 1.
fn numbered(names: &[String]) -> Option<Vec<usize>> {
    let mut by_stem = BTreeMap::<_, Vec<_>>::new();
    for (field, name) in names.iter().enumerate() {
        let name = name.trim_end_matches([']', ')']);
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Some(number) = whole_number(&name[stem.len()..]) {
            by_stem.entry(stem).or_default().push((number, field));
        }
    }
    let (stem, mut fields) = by_stem.into_iter().max_by_key(|(_, fields)| fields.len())?;
    // Bare numbers are a board, unless they are in order after an index's heading, as pandas writes them.
    let after_heading = fields[0].1 == 1 && fields.is_sorted() && BESIDE.contains(&names[0].as_str());
    let named = stem.starts_with(char::is_alphabetic) || (stem.is_empty() && after_heading);
    fields.sort_unstable();
    let consecutive =
        fields[0].0 <= 1 && fields.iter().zip(fields[0].0..).all(|(&(number, _), wanted)| number == wanted);
    let most = fields.len() >= 3 && 2 * fields.len() > names.iter().filter(|name| !name.is_empty()).count();
    (named && consecutive && most).then(|| fields.into_iter().map(|(_, field)| field).collect())
}
