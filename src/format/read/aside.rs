//! The text beside a problem. A constraint that it states and the reader skips would change the answer.

use super::prose::{excerpt, is_non_value, tokens};
use super::record::square;
use super::{Result, refuse};
use crate::format::Board;
use crate::format::notation::whole_number;

/// How the words begin that speak of squares without a queen.
const FORBIDDING: [&str; 10] =
    ["block", "exclu", "forbid", "hole", "obstacle", "avoid", "banned", "wall", "diag", "prohibit"];
/// How the words begin that may head a list of queens.
const PLACING: [&str; 15] = [
    "queen", "place", "given", "fixed", "init", "start", "preplace", "preset", "pos", "puzzle", "problem", "board",
    "solution", "col", "input",
];

#[derive(Default)]
pub(super) struct Aside {
    /// The first line that names a square.
    square: Option<u64>,
    /// The first word that speaks of forbidden squares, and its line.
    forbidding: Option<(u64, String)>,
    /// The first `letting` that is cut short or broken across lines.
    broken: Option<u64>,
}

impl Aside {
    /// Takes a line of text or a caption. `opens_list` tells that it ends in the name of a CSPLib list.
    pub fn take_text(&mut self, line: u64, text: &str, opens_list: bool) {
        let lower = text.to_lowercase();
        self.square = self.square.or((mentions_square(text) || is_damaged_pair(&lower)).then_some(line));
        if words(&lower).next() == Some("letting") && !lower.contains('=') && !words(&lower).any(|word| word == "be") {
            self.broken = self.broken.or(Some(line));
        }
        if !opens_list {
            self.take_words(line, text);
        }
    }

    /// Takes any line, such as one of a table, whose words may say what its squares are.
    pub fn take_words(&mut self, line: u64, text: &str) {
        if self.forbidding.is_none() {
            self.forbidding = forbidding_word(&text.to_lowercase()).map(|word| (line, word.into()));
        }
    }

    /// Refuses the problem if its text may say more than was read. `listed` is its board, unless that is a CSPLib one.
    pub fn expect_nothing_lost(&self, listed: Option<&Board>, is_drawn: bool) -> Result<()> {
        let has_queens = listed.is_some_and(|board| board.queens().next().is_some());
        // Beside a drawing, text describes what is drawn.
        let describes = is_drawn && (has_queens || listed.is_some_and(|board| board.blocked().len() > 0));
        match (self.broken, self.square, &self.forbidding) {
            (Some(line), ..) => refuse(line, "this letting has no = on its line, so the file may be cut short"),
            (_, Some(line), _) if !describes => {
                refuse(line, "this text names a square: list the queens alone on a line, or put # before it")
            }
            (.., Some((line, word))) if has_queens && !is_drawn => refuse_name(*line, word),
            _ => Ok(()),
        }
    }
}

pub(super) fn refuse_name<T>(line: u64, name: &str) -> Result<T> {
    let advice = "use queens, init, blocks or diags, or put # before a remark";
    refuse(line, format!("squares named {} are not understood: {advice}", excerpt(name)))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

pub(super) fn forbidding_word(lower: &str) -> Option<&str> {
    words(lower).find(|word| FORBIDDING.iter().any(|stem| word.starts_with(stem)))
}

/// Whether the squares under this heading are plainly queens.
pub(super) fn heads_queens(lower: &str) -> bool {
    let places = |word: &str| PLACING.iter().any(|stem| word.starts_with(stem));
    let is_plain = |word| matches!(word, "q" | "qs" | "n" | "row" | "rows" | "squares");
    let negates = words(lower).any(|word| matches!(word, "no" | "not" | "without"));
    !negates && (words(lower).any(places) || words(lower).all(is_plain))
}

/// Whether the text names a square, as `b4`, `4,1`, `4 1` or `row 4`.
fn mentions_square(text: &str) -> bool {
    let spaced = text.replace('=', " ");
    // A time of day stays whole.
    let parts = tokens(&spaced).flat_map(|token| {
        let is_named = !token.starts_with(|c: char| c.is_ascii_digit());
        token.trim_end_matches(['.', ':']).split(move |c| is_named && c == ':')
    });
    let parts: Vec<_> = parts.filter(|part| part.contains(char::is_alphanumeric)).collect();
    let is_square = |name: &str| square(name).or(name.strip_prefix('x').and_then(square)).is_some();
    let is_number = |part: &str| whole_number(part).is_some();
    // A day of the month may stand before its year.
    let is_year = |part: &str| whole_number(part).is_some_and(|year| (1800..2200).contains(&year));
    let is_axis = |part: &str| ["row", "col", "column", "y"].iter().any(|axis| part.eq_ignore_ascii_case(axis));
    parts.iter().any(|part| part.split(['/', '-', '+', '&']).all(is_square))
        || parts.windows(2).any(|pair| {
            is_number(pair[1]) && (is_axis(pair[0]) || (is_number(pair[0]) && (!is_year(pair[1]) || pair[0].len() > 2)))
        })
}

/// Whether the line is a row and a column of which one is lost, as in `NaN 1` or `4,oops`, and unlike `Total,2`.
fn is_damaged_pair(lower: &str) -> bool {
    let (first, second) = match tokens(lower).collect::<Vec<_>>()[..] {
        [first, second] => (first, second),
        _ => return false,
    };
    let is_number = |token| whole_number(token).is_some();
    let is_table =
        lower.contains([',', ';', '\t']) && !lower.contains([':', '=']) && !matches!(first, "total" | "count");
    let is_lost = |token| is_non_value(token) || is_table;
    (is_lost(first) && is_number(second))
        || (is_number(first) && is_lost(second))
        || [first, second].map(is_non_value) == [true; 2]
}
