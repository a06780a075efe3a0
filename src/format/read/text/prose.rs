//! Telling comments, titles and captions from boards. Where in doubt, a line is not text.

use super::cells;
use super::record::{fen, named};
use super::tokens::{entries, number, pattern, square, value, words};

/// What programs print where a number is missing.
pub const NON_VALUE: &str = "(?:nan|na|none|null|nil|undefined|n/a|inf|infinity)";
/// The words that speak of squares without a queen.
pub const FORBIDDING: &str = r"(?i)(\b|_)(block|exclu|forbid|hole|obstacle|avoid|banned|wall|diag|prohibit)[a-z]*";

/// Where the line's comment begins.
pub fn comment_start(text: &str) -> Option<usize> {
    let starts_comment = |&(at, _): &(usize, &str)| {
        let (before, rest) = (text[..at].trim_end(), &text[at..]);
        let is_quoted =
            || ['"', '\''].iter().any(|&quote| before.matches(quote).count() % 2 == 1 && rest.contains(quote));
        // A board's number, a header, what a spreadsheet puts in a broken cell, or a sign that has damaged a board.
        let is_data = || match before.chars().last() {
            None => pattern!(r"^#(\d+\s*[:\[()]|N/A|DIV/|(REF|VALUE|NUM|NULL)!|NAME\?|#*[,;]|const )").is_match(rest),
            Some(last) if rest.starts_with('#') => last.is_alphabetic() && pattern!(r"^# *\d").is_match(rest),
            Some(last) => !rest.starts_with('/') && (last.is_alphabetic() || ":=".contains(last) || before == "1"),
        };
        let is_apart = before.len() < at || before.is_empty() || before.ends_with([';', ']', ')']);
        is_apart && pattern!("^([#%$]|//|```)").is_match(rest) && !is_data() && !is_quoted()
    };
    let (at, _) = text.match_indices(['#', '/', '%', '$', '`']).take(1 << 10).find(starts_comment)?;
    // The sign may be a mark of a grid.
    let is_numbering = pattern!(r"^ *#\d{1,3} *$").is_match(text);
    (is_numbering || cells::parse(&entries(text.trim_matches([' ', '[', ']', ',']))).is_none()).then_some(at)
}

/// Whether the text has letters that no row of cells, square or number has.
pub fn has_word(text: &str) -> bool {
    let is_marks = |run: &str| (run.len() == 2 && run.starts_with('Q')) || run.chars().all(|c| "QqXxOo".contains(c));
    text.split(|c: char| !c.is_alphabetic()).any(|run| run.len() >= 2 && !is_marks(run) && value(run).is_none())
}

/// Whether the word could be one entry of a board, or two with a letter for their separator.
fn is_entry(word: &str) -> bool {
    let is_damaged = || pattern!("(?i)^(", NON_VALUE, r"|[a-z]?\d+[a-z\x80-\xff]+\d+[a-z]*)$").is_match(word);
    matches!(word, "Q" | "q" | "." | "-1") || square(word).is_some() || number(word).is_some() || is_damaged()
}

/// Whether the text could be a board, or hold one, however damaged.
pub fn resembles_board(text: &str) -> bool {
    let is_grouped_count = |word: &str| word.contains(',') && pattern!(r#"^"?\d+(,\d{3}){1,5}[".]*$"#).is_match(word);
    let (mut count, mut entries, mut run) = (0, 0, 0);
    for word in text.split(' ').filter(|word| !is_grouped_count(word)).flat_map(words) {
        run = if is_entry(word) { run + 1 } else { 0 };
        (count, entries) = (count + 1, entries + usize::from(run > 0));
        let fitting = word.chars().filter(|c| c.is_ascii_digit() || "Qq./#".contains(*c)).count();
        let is_row = word.len() >= 4 && word.contains(['Q', 'q']) && 2 * fitting > word.len();
        if run >= 3 || is_row || word.split(['-', '/', '_']).filter_map(number).count() >= 4 {
            return true;
        }
    }
    // Half of a bare list is enough, as in `2,x,y,1`, and so are rows named by letters.
    let is_half = count >= 4 && 2 * entries >= count && !text.contains([' ', ':', '(', '=']);
    let is_lettered = || pattern!(r"(?i)\ba\W+\d+\W+b\W+\d+\W+c\W+\d").is_match(text);
    is_half || (entries >= 3 && (2 * entries > count || is_lettered()))
}

/// Whether the line is plainly a title, header, caption or closing line.
pub fn is_prose(text: &str) -> bool {
    // The dots of `Press any key to continue . . .` are no squares.
    let text = &*pattern!(r"^((\w\w+ ){3,})\. \. \.$").replace(text.trim(), "$1");
    // The letters of the columns, a named value, a date or a time, or a verdict.
    let wordless = pattern!(r"(?i)^(\W*a(\W+[a-z])*\W*|[a-z].*[=:].*|(\d+[-/.:]\d+[-/.:]\d+\W*)+|(true|false)\.?)$");
    let (caption, rest) = text.split_at(text.find(':').map_or(0, |at| at + 1));
    let is_board =
        || 2 * words(rest).filter(|word| is_entry(word)).count() > words(rest).count() && !rest.contains(" of ");
    (has_word(text) || wordless.is_match(text)) && !resembles_board(text) && !(announces_board(caption) && is_board())
}

/// Whether the line is a number in a caption's dress, as `3.` and `#3:` are, or dimensions such as `8 x 8`.
pub fn is_numbered_heading(text: &str) -> bool {
    text.trim_start().starts_with(|c: char| c == '#' || c.is_ascii_digit())
        && text.len() < 24
        && text.contains([':', '.', ')', 'x', '×'])
        && pattern!(r"^ *(#?\d+[:.)]|([2-9]|\d\d+) ?[x×] ?\d+)[\s,;]*$").is_match(text)
}

/// The caption and the rest of a line such as `Solution 3: 1 3 0 2`, if the rest is meant as a board.
pub fn split_caption(text: &str) -> Option<(&str, &str)> {
    let bullet = pattern!(r"^\s*(#?\d+[:.)]|[-*])[ \t]").find(text).map(|bullet| bullet.end() - 1);
    let signs = text.match_indices([':', '=', '>']).map(|(at, _)| at + 1).take(8);
    bullet.into_iter().chain(signs).map(|at| text.split_at(at)).find(|&(caption, rest)| {
        let is_bare = (!has_word(rest) || fen(rest).is_some()) && !rest.contains([':', '=', '>']);
        let is_announced = || rest.starts_with([' ', '\t']) && announces_board(caption);
        let is_board = || resembles_board(rest) || words(rest).all(|word| square(word).is_some()) || is_announced();
        let is_named = || words(rest).nth(2).is_some() && named(rest).is_some();
        words(rest).next().is_some() && (is_bare && is_board() || is_named()) && !resembles_board(caption)
    })
}

/// Whether whatever follows this caption must be a board, as after `Solution 3:`, and unlike `Total:`.
fn announces_board(caption: &str) -> bool {
    pattern!(r"(?i)^[ #]*(\d+[:.)]|(solution|board)[ #:]*|[^\d #:=]{2,}[ #]+\d+[ :]*)$").is_match(caption)
        && !caption.to_lowercase().starts_with("size")
}

/// Where the line's list begins, if it has one, and not only words in brackets.
pub fn list_start(text: &str) -> Option<usize> {
    let opens_list = |&(at, bracket): &(usize, &str)| {
        let (caption, rest) = (text[..at].trim(), &text[at + 1..]);
        let inside = rest.split([']', ')', '}']).next().unwrap_or(rest);
        let is_object = text[at..].trim_start_matches(['[', ' ']).starts_with('{') && inside.contains([':', '=']);
        let is_assigned = caption.ends_with([':', '=']) || caption.ends_with(" be");
        let is_assigned = is_assigned && (bracket == "[" || words(inside).count() == 2);
        // In `array1d(1..4, [2, 4, 1, 3])`, the list is the square one.
        let wraps = !caption.is_empty() && bracket == "(" && inside.contains('[');
        let is_list = || (caption.is_empty() || is_assigned || resembles_board(inside)) && !has_word(inside);
        (is_object || !wraps && (is_list() || inside.contains(',') && named(inside).is_some()))
            && !resembles_board(caption)
    };
    text.match_indices(['[', '(', '{']).take(8).find(opens_list).map(|(at, _)| at)
}
