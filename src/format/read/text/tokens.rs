//! The smallest parts of a line: characters, fields and numbers.

use std::borrow::Cow;

use crate::format::notation::split_algebraic;

/// The entry `-1`, with which many programs mark a row that has no queen.
pub const NO_QUEEN: u32 = u32::MAX;
/// The most entries in a line that is not plain numbers.
pub const MAX_ENTRIES: usize = 1 << 22;

/// A regular expression, compiled on its first use.
macro_rules! pattern {
    ($($part:expr),+) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new(&[$($part),+].concat()).expect("the pattern is valid"));
        &*PATTERN
    }};
}
pub(in crate::format::read) use pattern;

/// The text, without terminal colours or NumPy's types, and with typographic characters in their plain forms.
pub fn plain_text(bytes: &[u8]) -> Cow<'_, str> {
    let mut text = String::from_utf8_lossy(bytes);
    if text.contains("np.") || bytes.contains(&0x1b) {
        let wrapping = pattern!(r"np\.(?:u?int|float|str)\w*\(([^)]*)\)|\x1b[\[;\d]*.?");
        text = wrapping.replace_all(&text, "$1").into_owned().into();
    }
    if text.is_ascii() && !bytes.contains(&0x1a) {
        return text;
    }
    // This library draws a square as three shades, after the row's number.
    let shades = if text.trim_start().starts_with(|c: char| c.is_ascii_digit()) { " ░ " } else { "░░░" };
    let text = text.replace("▒▒▒", "░░░").replace("░░░", shades).replace('…', "...").replace('：', ": ");
    Cow::from_iter(text.chars().filter_map(|character| match character {
        '\x1a' | '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' => None,
        '│' | '┃' | '║' => Some('|'),
        '\u{2500}'..='\u{257f}' => Some('='),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '–' | '—' | '−' => Some('-'),
        '♛' | '♕' | '👑' => Some('Q'),
        '·' | '∙' | '⋅' => Some('.'),
        _ => Some(if character.is_whitespace() && !character.is_ascii() { ' ' } else { character }),
    }))
}

pub fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | ',' | ';' | '|')
}

/// The words and numbers of any text.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| is_separator(c) || "[](){}\"'".contains(c)).filter(|word| !word.is_empty())
}

/// The character that splits the text into the most fields, where there is one besides the space.
pub fn delimiter(text: &str) -> Option<char> {
    [',', ';', '|', '\t'].into_iter().filter(|&c| text.contains(c)).max_by_key(|&c| split_unquoted(text, c).count())
}

/// Splits at each `delimiter` that is not inside quotes. The parts keep their quotes and spaces.
pub fn split_unquoted(text: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut quote = None;
    text.split(move |c| {
        quote = if quote == Some(c) { None } else { quote.or(matches!(c, '"' | '\'').then_some(c)) };
        quote.is_none() && (c == delimiter || (c, delimiter) == ('\n', ' '))
    })
}

pub fn unquote(field: &str) -> &str {
    field.trim().trim_matches(['"', '\''])
}

/// The entries of a row or a list, with an empty one for each blank field.
pub fn entries(text: &str) -> Vec<&str> {
    let (text, delimiter) = (text.trim_matches([' ', '\n']), delimiter(text));
    let of_field = |field| {
        let mut entries = str::split(field, |c| is_separator(c) || c == '"' || c == '\'').filter(|e| !e.is_empty());
        [entries.next().unwrap_or("")].into_iter().chain(entries)
    };
    text.trim_matches('|').split(|c| Some(c) == delimiter).flat_map(of_field).take(MAX_ENTRIES).collect()
}

/// A whole number, also as spreadsheets and NumPy write one: `3.0`, `3.` or `3.0e+00`. The codes above are marks.
pub fn number(token: &str) -> Option<u32> {
    let value: f64 = token.starts_with(|c: char| c.is_ascii_digit()).then(|| token.parse().ok())??;
    (value.fract() == 0.0 && value < 4e9).then_some(value as u32)
}

/// A number, a truth value, or `-1`.
pub fn value(token: &str) -> Option<u32> {
    let truth = || ["false", "true"].iter().position(|word| token.eq_ignore_ascii_case(word)).map(|bit| bit as u32);
    number(token).or_else(truth).or(matches!(token, "-1" | "-1." | "-1.0").then_some(NO_QUEEN))
}

/// The column and rank of `b4`, `B4` or `Qb4`.
pub fn square(token: &str) -> Option<(u32, u32)> {
    let name = token.strip_prefix('Q').filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(token);
    // A rank has no leading zero, so `Q000` is a row.
    let (column, rank) = split_algebraic(name).filter(|_| name.len() == 2 || !name[1..].starts_with('0'))?;
    Some((column as u32, rank.try_into().ok()?))
}

/// The numbers of a text that is only digits, `-1` and single separators: the path that large files take.
pub fn plain_numbers(text: &[u8]) -> Option<Vec<u32>> {
    let mut numbers = Vec::with_capacity(text.len() / 2 + 1);
    let (mut value, mut digits, mut after_number) = (0, 0, false);
    let mut bytes = text.iter();
    while let Some(&byte) = bytes.next() {
        // A number with a leading zero is a row of a grid.
        if byte.is_ascii_digit() && digits < 9 && (value > 0 || digits == 0) {
            (value, digits) = (value * 10 + u32::from(byte - b'0'), digits + 1);
        } else if byte == b'-' && digits == 0 && bytes.next() == Some(&b'1') {
            // As after the longest number, only a separator may follow.
            (value, digits) = (NO_QUEEN, 9);
        } else {
            numbers.extend((digits > 0).then_some(value));
            (value, digits, after_number) = (0, 0, after_number || digits > 0);
            let is_delimiter = matches!(byte, b',' | b';' | b'\t') && std::mem::take(&mut after_number);
            (is_delimiter || byte == b' ' || byte == b'\n').then_some(())?;
        }
    }
    numbers.extend((digits > 0).then_some(value));
    Some(numbers)
}
