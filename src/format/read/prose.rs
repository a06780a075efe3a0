//! Telling comments, titles and captions from boards. Where in doubt, a line is not text.

use super::record::{self, is_separator};
use crate::format::notation::whole_number;

/// What programs print where a number is missing.
const NON_VALUES: [&str; 8] = ["nan", "none", "null", "nil", "undefined", "n/a", "inf", "infinity"];

/// The line without its comment, and whether it had one.
pub(super) fn strip_comment(text: &str) -> (&str, bool) {
    let starts_comment = |&(at, mark): &(usize, &str)| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let apart = before.is_empty() || before.ends_with([' ', '\t', ';', ']', ')']);
        match mark {
            "#" => apart && hash_starts_comment(before.trim_end(), after),
            "/" => apart && after.starts_with('/'),
            "`" => before.trim_end().is_empty() && after.starts_with("``"),
            // After a caption, the mark may have damaged its board.
            _ => apart && !before.trim_end().ends_with(|c: char| c.is_alphabetic() || c == ':' || c == '='),
        }
    };
    match text.match_indices(['#', '/', '%', '$', '`']).find(starts_comment) {
        // A grid that uses # for its squares.
        Some(_) if text.matches('#').count() > 1 && text.contains(['Q', 'q']) && !has_word(text) => (text, false),
        Some((at, _)) => (&text[..at], true),
        None => (text, false),
    }
}

fn hash_starts_comment(before: &str, after: &str) -> bool {
    if before.is_empty() {
        let past_number = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let numbers_a_board =
            past_number.len() < after.len() && past_number.trim_start().starts_with([':', '[', '(', ')']);
        let spreadsheet_error =
            ["N/A", "DIV/", "REF!", "VALUE!", "NUM!", "NAME?", "NULL!"].iter().any(|e| after.starts_with(e));
        let heads_a_column = after.starts_with([',', ';']);
        let overflowed_cell = after.starts_with('#') && after.trim_start_matches('#').starts_with([',', ';']);
        return !(numbers_a_board || spreadsheet_error || heads_a_column || overflowed_cell);
    }
    // As in `Solution #3: 1 3 0 2`.
    let last_word = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or("");
    !(has_word(last_word) && after.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether the text has letters that no row of cells, square or number has.
pub(super) fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|run| {
        let is_square = run.len() == 2 && run.starts_with('Q');
        let is_cells = run.chars().all(|c| "QqXxOo".contains(c));
        run.len() >= 2 && !is_square && !is_cells && record::truth(run).is_none()
    })
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_separator(c) || "[](){}\"'".contains(c)).filter(|token| !token.is_empty())
}

pub(super) fn is_non_value(token: &str) -> bool {
    NON_VALUES.iter().any(|word| token.eq_ignore_ascii_case(word))
}

/// Whether the token could be one entry of a board.
fn is_entry(token: &str) -> bool {
    matches!(token, "Q" | "q" | "." | "-1")
        || record::number(token).is_some()
        || record::square(token).is_some()
        || is_non_value(token)
        || is_fused(token)
}

/// Whether the token is two entries with letters for a separator, as `3l0` or `b4Zd3`.
fn is_fused(token: &str) -> bool {
    let starts_as_entry = token.chars().take(2).any(|c| c.is_ascii_digit());
    let numbers = token.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    starts_as_entry && numbers == 2 && token.chars().all(char::is_alphanumeric)
}

/// Whether the token could be a row or a whole board by itself.
fn is_packed(token: &str) -> bool {
    let fitting = token.chars().filter(|c| c.is_ascii_digit() || "Qq./".contains(*c)).count();
    let joined_numbers = token.split(['-', '/', '_']).filter(|part| whole_number(part).is_some()).count() >= 4;
    joined_numbers || (token.len() >= 4 && token.contains(['Q', 'q']) && 2 * fitting > token.len())
}

/// Whether the text could be a board, or hold one, however damaged. `size` is that of the boards before it.
pub(super) fn resembles_board(text: &str, size: Option<usize>) -> bool {
    let (mut count, mut entries, mut run, mut longest_run) = (0, 0, 0, 0);
    for token in text.split(' ').filter(|word| !is_grouped_number(word)).flat_map(tokens) {
        if is_packed(token) {
            return true;
        }
        run = if is_entry(token) { run + 1 } else { 0 };
        (count, entries, longest_run) = (count + 1, entries + usize::from(run > 0), run.max(longest_run));
    }
    let like_the_others = size == Some(count) && count >= 4 && 2 * entries >= count && !text.contains([':', '(', '=']);
    longest_run >= 3
        || (entries >= 3 && 2 * entries > count)
        || (like_the_others && (longest_run >= 2 || !text.contains(' ')))
}

/// Whether the word is a count such as `2,279,184`, whose groups are no columns.
fn is_grouped_number(word: &str) -> bool {
    let groups: Vec<_> = word.trim_matches(['"', '.']).split(',').collect();
    (2..=6).contains(&groups.len())
        && groups.iter().all(|group| whole_number(group).is_some())
        && groups[1..].iter().all(|group| group.len() == 3)
}

/// Whether the line is plainly a title, header, caption or closing line.
pub(super) fn is_prose(text: &str, size: Option<usize>) -> bool {
    // The dots of `Press any key to continue . . .` are no squares.
    let is_sentence = |start: &&str| start.split(' ').rev().take(3).filter(|word| has_word(word)).count() == 3;
    let text = text.trim().strip_suffix(" . . .").filter(is_sentence).unwrap_or(text.trim());
    let letters = || tokens(text).all(|token| token.len() == 1 && token.as_bytes()[0].is_ascii_alphabetic());
    let column_letters = letters() && tokens(text).any(|token| token.eq_ignore_ascii_case("a"));
    let named_value = text.starts_with(|c: char| c.is_alphabetic()) && text.contains(['=', ':']);
    let dimensions =
        text.split_once(['x', '×']).is_some_and(|(a, b)| a.trim() == b.trim() && whole_number(a.trim()).is_some());
    let date = |token: &str| token.split(['-', '/', '.', ':']).filter_map(whole_number).count() == 3;
    let stamp = text.len() >= 8 && tokens(text).all(date);
    // What Prolog ends with, or a solver returns.
    let is_verdict = record::truth(text.trim_end_matches('.')).is_some();
    (has_word(text) || column_letters || named_value || dimensions || stamp || is_ordinal(text) || is_verdict)
        && !resembles_board(text, size)
        && !is_announced(text)
}

/// Whether a caption announces a board, and most of what follows could be one.
fn is_announced(text: &str) -> bool {
    let Some((caption, rest)) = text.split_once(':') else { return false };
    let (count, entries) = (tokens(rest).count(), tokens(rest).filter(|token| is_entry(token)).count());
    // As in `Solution: 3 of 92`.
    let is_share = count == 3 && matches!(tokens(rest).nth(1), Some("of" | "/"));
    announces_board(caption) && 2 * entries > count && !is_share
}

/// Whether the text is `3:`, `3.`, `3)` or `#3:`.
fn is_ordinal(text: &str) -> bool {
    text.trim_start_matches('#').strip_suffix([':', '.', ')']).and_then(whole_number).is_some()
}

/// The caption and the rest of a line such as `Solution 3: 1 3 0 2`, if the rest is meant as a board.
pub(super) fn split_caption(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    let first_word = text.split_once([' ', '\t']).filter(|(word, _)| is_ordinal(word) || matches!(*word, "-" | "*"));
    let marks = text.match_indices([':', '=', '>']).map(|(at, _)| at + 1).take(8);
    first_word.map(|(word, _)| word.len()).into_iter().chain(marks).map(|at| text.split_at(at)).find(
        |&(caption, rest)| {
            let entries = tokens(rest).count();
            let long_enough = resembles_board(rest, None);
            let squares = entries > 0 && tokens(rest).all(|token| record::square(token).is_some());
            let announced = entries > 0 && rest.starts_with([' ', '\t']) && announces_board(caption);
            (!has_word(rest) || record::fen(rest).is_some())
                && !rest.contains([':', '=', '>'])
                && !resembles_board(caption, None)
                && (long_enough || squares || announced)
        },
    )
}

/// Whether whatever follows this caption must be a board, as after `Solution 3:`, and unlike `Total:`.
fn announces_board(caption: &str) -> bool {
    let lower = caption.to_lowercase();
    let words: Vec<_> = lower.split([' ', '#', ':']).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [word] => is_ordinal(caption) || matches!(word, "solution" | "board"),
        [word, number] => {
            word.chars().all(char::is_alphabetic) && !matches!(word, "n" | "size") && whole_number(number).is_some()
        }
        _ => false,
    }
}

/// Whether the text is `Solution 3:`, `=== Board #3 ===` or the like, and no more.
pub(super) fn numbers_a_solution(text: &str) -> bool {
    let Some((word, number)) = text.trim_matches([' ', '\t', '=', '-', '*']).split_once(' ') else { return false };
    // `Board 8` alone may give the size.
    let is_board = word.eq_ignore_ascii_case("board") && number.contains(['#', ':']);
    (is_board || word.eq_ignore_ascii_case("solution")) && whole_number(number.trim_matches([' ', '#', ':'])).is_some()
}

/// Whether the caption labels one row or one queen, as `Row 2:` and `Queen 3:` do, and so begins no board.
pub(super) fn labels_a_part(caption: &str) -> bool {
    let lower = caption.trim_start().to_lowercase();
    lower.starts_with("row") || lower.strip_prefix("queen").is_some_and(|rest| rest.starts_with([' ', ':']))
}

/// Where the line's list begins, if it has one, and not only words in brackets.
pub(super) fn list_start(text: &str) -> Option<usize> {
    let opens_list = |&(at, bracket): &(usize, &str)| {
        let (caption, rest) = (text[..at].trim(), &text[at..]);
        let inside = rest.split([']', ')', '}']).next().unwrap_or(rest);
        let object = rest.trim_start_matches(['[', ' ']).strip_prefix('{');
        let object = object.is_some_and(|keys| keys.trim_start().starts_with(['"', '\'']));
        let assigned = bracket == "[" && (caption.ends_with([':', '=']) || caption.ends_with(" be"));
        let pair = bracket == "(" && caption.ends_with([':', '=']) && tokens(inside).count() == 2;
        let wanted = caption.is_empty() || assigned || pair || resembles_board(inside, None);
        // In `array1d(1..4, [2, 4, 1, 3])`, the list is the square one.
        let wraps = !caption.is_empty() && bracket == "(" && inside.contains('[');
        object || (wanted && !wraps && !has_word(inside) && !resembles_board(caption, None))
    };
    text.match_indices(['[', '(', '{']).take(8).find(opens_list).map(|(at, _)| at)
}

/// Whether the line is a ruled border or a separator.
pub(super) fn is_rule(text: &str) -> bool {
    text.chars().all(|c| is_separator(c) || "-=_+:~*\"".contains(c))
}

/// The start of a text, quoted and with control characters escaped, for a message.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(40) {
        Some((at, _)) => format!("{:?}", format!("{}…", &text[..at])),
        None => format!("{text:?}"),
    }
}
