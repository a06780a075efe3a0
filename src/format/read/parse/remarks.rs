//! The text beside the boards. Its words never choose a reading. They only refuse one that they may contradict.

use super::shelf::Shelf;
use crate::format::Board;
use crate::format::read::error::{Result, ensure, excerpt, refuse};
use crate::format::read::text::{FORBIDDING, NON_VALUE, pattern};

/// How the words begin that may head a list of queens, and whole headings that may.
const PLACING: &str = concat!(
    r"(\b|_)(queen|place|given|fixed|init|start|preplace|preset|pos|puzzle|problem|board|solution|col|input)",
    r"|^(\b(qs?|n|rows?|squares)\b|[^a-z])*$"
);
/// `b4`, `4,1`, `4 1`, `row 4` or a logic program's rule, among other words.
const SQUARE: &str = concat!(
    r#"(^|[\s,;:=(\["'])[qx]?[a-z]\d+([/+&-][a-z]\d+)*[.:]?($|[\s,;)\]"'])|\b(row|col|column|[rcy])[\s:="']+\d"#,
    r#"|(^|[\s,;=(\["']|[a-z]:)\d+[.:]?[\s,;)\]"']\W*\d+[.:]?($|[\s,;)\]"'])|:-|\w\([^)]*,[^)]*\)\."#
);

#[derive(Default)]
pub struct Remarks {
    /// What the last text was, if it ended in `:` or `=`.
    pub heading: String,
    /// The first line of a problem that names a square.
    square: Option<u64>,
    /// The first word of a problem that speaks of forbidden squares, and its line.
    forbidding: Option<(u64, String)>,
}

impl Remarks {
    /// Takes a line of text or a caption, in lower case.
    pub fn read(&mut self, line: u64, text: &str, shelf: &mut Shelf) -> Result<()> {
        let heading = text.trim_end().strip_suffix([':', '=']).and_then(|text| text.rsplit(',').next());
        self.heading = heading.unwrap_or("").trim_matches([' ', '"']).into();
        ensure!(!text.contains("columns 1 through"), line, "MATLAB has wrapped this matrix: print it with mat2str");
        if !shelf.is_problem {
            if pattern!(r"^[\s=*-]*(solution [ #]*\d+[ :]*|board +(# *\d+[ :]*|\d+ *:))[\s=*-]*$").is_match(text) {
                shelf.end_caption();
                shelf.caption = Some(line);
            }
            return Ok(());
        }
        let is_broken = text.trim_start().starts_with("letting") && !pattern!(r"=|\bbe\b").is_match(text);
        ensure!(!is_broken, line, "this letting has no = on its line, so the file may be cut short");
        // A day of the month may stand before its year.
        let text = pattern!(r"\b\d\d?,? +(1[89]|2[01])\d\d\b|^\W*(total|count)\b").replace_all(text, "");
        let lost_number =
            pattern!(r"^(", NON_VALUE, r"\W+\w+|\d+\W+", NON_VALUE, r"|\d+[,;\t]\w+|[^\s,;:=]+[,;\t]\d+)[\s,;]*$");
        self.square = self.square.or((pattern!(SQUARE).is_match(&text) || lost_number.is_match(&text)).then_some(line));
        self.forbidding =
            self.forbidding.take().or(pattern!(FORBIDDING).find(&text).map(|word| (line, word.as_str().into())));
        Ok(())
    }

    /// Refuses a list of squares under a heading that may not mean queens.
    pub fn expect_queens(&mut self, line: u64, is_problem: bool) -> Result<()> {
        let heading = std::mem::take(&mut self.heading);
        let is_unclear =
            || !pattern!(PLACING).is_match(&heading) || pattern!(r"\b(no|not|without)\b").is_match(&heading);
        let is_wrong = !heading.is_empty() && (pattern!(FORBIDDING).is_match(&heading) || is_problem && is_unclear());
        if is_wrong { refuse_name(line, &heading) } else { Ok(()) }
    }

    /// Refuses a problem whose text may say more than its `board` does. Beside a drawing, text describes what is drawn.
    pub fn expect_nothing_lost(&self, board: Option<&Board>, is_drawn: bool) -> Result<()> {
        let has_queens = board.is_some_and(|board| board.queens().next().is_some());
        let has_blocks = board.is_some_and(|board| board.blocked().len() > 0);
        match (self.square.filter(|_| !is_drawn || !(has_queens || has_blocks)), &self.forbidding) {
            (Some(line), _) => {
                refuse!(line, "this text names a square: list the queens alone on a line, or put # before it")
            }
            (_, Some((line, word))) if has_queens && !has_blocks && !is_drawn => refuse_name(*line, word),
            _ => Ok(()),
        }
    }
}

fn refuse_name(line: u64, name: &str) -> Result<()> {
    refuse!(
        line,
        "squares named {} are not understood: use queens, init, blocks or diags, or put # before it",
        excerpt(name)
    )
}
