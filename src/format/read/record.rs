//! What one line, or one innermost list, holds.

use super::row::{NO_QUEEN, Row, without_blank_ends};
use crate::format::notation::{split_algebraic, whole_number};

#[derive(Debug)]
pub(super) enum Record {
    /// Columns, a pair, or a row of 0s and 1s.
    Numbers(Vec<u32>),
    /// One run of digits: a count, a size, a column, or columns or cells run together.
    Digits(String),
    /// Algebraic squares, each as its column and rank.
    Squares(Vec<(usize, usize)>),
    /// The first field of a FEN.
    Fen(String),
    Row(Row),
}

pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | ',' | ';' | '|')
}

impl Record {
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(row) = Row::plain(text.as_bytes()) {
            return Some(Record::Row(row));
        }
        if let Some(position) = fen(text) {
            return Some(Record::Fen(position.into()));
        }
        let tokens = tokens(text)?;
        let filled = without_blank_ends(&tokens);
        // As in `,1,,` from a spreadsheet.
        let ones_among_blanks = tokens.len() > filled.len() + 1 && filled.iter().all(|&token| token == "1");
        if !filled.is_empty() && !ones_among_blanks {
            match filled {
                [digits] if whole_number(digits).is_some() => return Some(Record::Digits((*digits).into())),
                [_] => {}
                _ => {
                    if let Some(numbers) = numbers(filled) {
                        return Some(Record::Numbers(numbers));
                    }
                }
            }
            if let Some(squares) = filled.iter().map(|token| square(token)).collect() {
                return Some(Record::Squares(squares));
            }
        }
        Row::parse(&tokens).or_else(|| Row::lettered(&tokens)).map(Record::Row)
    }
}

/// Appends the numbers of a text that is only digits, `-1` and single separators: the path that large files take.
///
/// It leaves `numbers` as it was, and gives `false`, for any other text.
pub(super) fn plain_numbers(text: &[u8], numbers: &mut Vec<u32>) -> bool {
    let start = numbers.len();
    let (mut value, mut digits, mut after_number) = (0, 0, false);
    let mut bytes = text.iter();
    while let Some(&byte) = bytes.next() {
        if byte.is_ascii_digit() && digits < 9 {
            (value, digits) = (value * 10 + u32::from(byte - b'0'), digits + 1);
            continue;
        }
        if byte == b'-' && digits == 0 && bytes.next() == Some(&b'1') {
            // As after the longest number, only a separator may follow.
            (value, digits) = (NO_QUEEN, 9);
            continue;
        }
        if digits > 0 {
            numbers.push(value);
            (value, digits, after_number) = (0, 0, true);
        }
        if byte != b' ' && byte != b'\n' && !(matches!(byte, b',' | b';' | b'\t') && std::mem::take(&mut after_number))
        {
            numbers.truncate(start);
            return false;
        }
    }
    numbers.extend((digits > 0).then_some(value));
    true
}

fn numbers(tokens: &[&str]) -> Option<Vec<u32>> {
    // `1.` is a float among floats, and otherwise numbers the line.
    let numbered = tokens[0].ends_with('.') && !tokens[1].contains('.');
    let entry =
        |token: &&str| if matches!(*token, "-1" | "-1.0") { Some(NO_QUEEN) } else { number(token).or(truth(token)) };
    if numbered { None } else { tokens.iter().map(entry).collect() }
}

/// A whole number, also as spreadsheets and NumPy write one: `3.0`, `3.` or `3.0e+00`.
pub(super) fn number(token: &str) -> Option<u32> {
    let value: f64 = token.starts_with(|c: char| c.is_ascii_digit()).then(|| token.parse().ok())??;
    (value.fract() == 0.0 && value < f64::from(NO_QUEEN)).then_some(value as u32)
}

pub(super) fn truth(token: &str) -> Option<u32> {
    ["false", "true"].iter().position(|word| token.eq_ignore_ascii_case(word)).map(|value| value as u32)
}

/// The column and rank of `b4`, `B4` or `Qb4`.
pub(super) fn square(token: &str) -> Option<(usize, usize)> {
    let name = token.strip_prefix('Q').filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(token);
    // A rank has no leading zero, so `Q000` is a row.
    split_algebraic(name).filter(|_| name.len() == 2 || !name[1..].starts_with('0'))
}

/// The position of a FEN, with or without its trailing fields.
pub(super) fn fen(text: &str) -> Option<&str> {
    let mut fields = text.trim_matches(|c| is_separator(c) || c == '"' || c == '\'').split_whitespace();
    let position = fields.next()?;
    let side = fields.next();
    let is_detail =
        |field: &str| field.len() <= 4 && field.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let trailing = matches!(side, Some("w" | "b")) && fields.by_ref().take(4).all(is_detail) && fields.next().is_none();
    let pieces = position.bytes().all(|byte| byte.is_ascii_digit() || b"Qq/.xX*".contains(&byte));
    let parts = || position.split('/').map(whole_number);
    let date = parts().count() == 3 && parts().all(|part| part.is_some()) && position != "3/3/3";
    (pieces && !date && (trailing || (side.is_none() && position.contains('/')))).then_some(position)
}

/// The character that splits the text into fields, where there is one besides the space.
pub(super) fn delimiter(text: &str) -> Option<char> {
    [',', ';', '|', '\t']
        .into_iter()
        .filter(|&c| text.contains(c))
        .max_by_key(|&c| split_outside_quotes(text, c).count())
}

/// Splits at each `delimiter` that is not inside quotes. The fields keep their quotes and spaces.
pub(super) fn split_outside_quotes(text: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut quote = None;
    text.split(move |c| {
        match quote {
            None if c == '"' || c == '\'' => quote = Some(c),
            Some(open) if c == open => quote = None,
            _ => {}
        }
        quote.is_none() && c == delimiter
    })
}

pub(super) fn unquote(field: &str) -> &str {
    field.trim().trim_matches(['"', '\''])
}

/// The entries of the text, with an empty one for each blank field. There are none past the widest labelled row.
fn tokens(text: &str) -> Option<Vec<&str>> {
    let mut text = text.trim_matches([' ', '\n']);
    let delimiter = delimiter(text);
    if delimiter == Some('|') {
        text = text.strip_prefix('|').unwrap_or(text);
        text = text.strip_suffix('|').unwrap_or(text);
    }
    let mut tokens = Vec::new();
    for field in text.split(|c| Some(c) == delimiter) {
        let before = tokens.len();
        tokens.extend(
            field
                .split(|c| is_separator(c) || c == '"' || c == '\'')
                .filter(|token| !token.is_empty())
                .take(MAX_TOKENS),
        );
        if tokens.len() == before {
            tokens.push("");
        }
        if tokens.len() >= MAX_TOKENS {
            return None;
        }
    }
    Some(tokens)
}

/// The most entries in a line that is not plain numbers.
const MAX_TOKENS: usize = 1 << 22;

/// The parts of a text that holds several records, such as the rows `".Q..", "...Q"` or the pairs `0,1 1,3`.
pub(super) fn items(text: &str) -> Option<Vec<&str>> {
    let is_pair = |word: &str| {
        word.trim_end_matches(';').split_once(',').is_some_and(|(a, b)| whole_number(a).and(whole_number(b)).is_some())
    };
    if text.split_whitespace().all(is_pair) && text.split_whitespace().nth(1).is_some() {
        return Some(
            text.split_inclusive([' ', '\n']).filter(|word| !word.trim().is_empty()).take(MAX_TOKENS).collect(),
        );
    }
    let mut fields: Vec<_> = split_outside_quotes(text, delimiter(text).unwrap_or(' ')).take(MAX_TOKENS).collect();
    if fields.len() == MAX_TOKENS {
        return None;
    }
    fields.retain(|field| !field.trim().is_empty());
    let is_record = |field: &&&str| {
        let item = unquote(field);
        let bits =
            item.len() >= 3 && item.len() == fields.len() && item.bytes().all(|byte| matches!(byte, b'0' | b'1'));
        let entry = item.len() <= 1 || item == "-1" || number(item).or(truth(item)).is_some() || square(item).is_some();
        let quoted = item.len() < field.trim().len();
        bits || (!entry && (quoted || !item.contains(is_separator)) && item.contains(|c| "Qq._-1 ".contains(c)))
    };
    let records = fields.iter().filter(is_record).count();
    (records >= 2 && 2 * records >= fields.len()).then_some(fields)
}
