//! Named values: `n = 8` in any file, and the lists of CSPLib's completion, blocked and excluded-diagonals formats.

use super::aside::{forbidding_word, heads_queens, refuse_name};
use super::prose::excerpt;
use super::record::Record;
use super::row::NO_QUEEN;
use super::shelf::Shelf;
use super::{MAX_SQUARES, Result, refuse};
use crate::format::Board;
use crate::format::notation::whole_number;
use crate::{Diagonal, MAX_SIZE, Square, memory};

const LISTS: [&str; 3] = ["init", "blocks", "diags"];
const INIT: usize = 0;
const BLOCKS: usize = 1;
const DIAGS: usize = 2;

#[derive(Default)]
pub(super) struct Instance {
    /// For each of `LISTS` that the file has, its line and its pairs.
    lists: [Option<(u64, Vec<Pair>)>; 3],
    /// The list that is being read.
    current: Option<usize>,
    /// The line and value of `numdiags`.
    announced: Option<(u64, usize)>,
    /// A name under which squares might be anything but queens.
    unknown_name: Option<String>,
}

#[derive(Clone, Copy)]
struct Pair {
    line: u64,
    first: usize,
    second: usize,
}

impl Instance {
    pub fn is_present(&self) -> bool {
        self.lists.iter().any(Option::is_some) || self.announced.is_some()
    }

    pub fn is_reading(&self) -> bool {
        self.current.is_some()
    }

    /// Takes the assignments from a caption or a line of text, and tells whether it had any.
    pub fn read_text(&mut self, line: u64, text: &str, shelf: &mut Shelf) -> Result<bool> {
        self.expect_no_list()?;
        // Excel's hint at the delimiter.
        if text.trim_end().strip_prefix("sep=").is_some_and(|delimiter| delimiter.len() <= 1) {
            return Ok(false);
        }
        let spaced = text.to_lowercase().replace('=', " = ").replace(':', " : ");
        let words: Vec<_> =
            spaced.split(|c: char| c.is_whitespace() || ",;()\"'".contains(c)).filter(|w| !w.is_empty()).collect();
        let heading = text.trim_end().ends_with([':', '=']).then(|| spaced.rsplit(',').next().unwrap_or(""));
        self.unknown_name = heading.and_then(|heading| {
            let unclear =
                (shelf.is_problem && !heads_queens(heading)).then(|| heading.trim_matches([' ', ':', '=', '"']));
            forbidding_word(heading).or(unclear).map(Into::into)
        });
        // The line that opens a file of CSPLib.
        let mut found = words.starts_with(&["language", "essence"]);
        for (at, pair) in words.windows(2).enumerate().filter(|(_, pair)| matches!(pair[1], "=" | ":" | "be")) {
            let (name, value) = (pair[0], words.get(at + 2).map(|value| value.trim_end_matches('.')));
            match (name, value, LISTS.iter().position(|&list| list == name)) {
                ("n" | "size", Some(value), _) => found |= state_size(line, value, shelf)?,
                ("numdiags", Some(value), _) => match whole_number(value) {
                    Some(count) => (self.announced, found) = (Some((line, count)), true),
                    None => return refuse(line, format!("numdiags is {}, which is no whole number", excerpt(value))),
                },
                (_, None, Some(list)) if self.lists[list].is_none() => {
                    (self.lists[list], self.current, found) = (Some((line, Vec::new())), Some(list), true);
                }
                (_, None, Some(_)) => return refuse(line, format!("{name} is given twice")),
                (_, Some(_), Some(_)) if pair[1] != ":" => {
                    return refuse(line, format!("{name} must be a list of pairs in brackets"));
                }
                (_, None, None) if shelf.is_problem && pair[1] != ":" && name != "queens" => {
                    self.unknown_name = Some(name.into())
                }
                _ => {}
            }
        }
        Ok(found)
    }

    pub fn add(&mut self, line: u64, record: &Record) -> Result<()> {
        let list = self.current.expect("a list is being read");
        let pairs = &mut self.lists[list].as_mut().expect("the current list exists").1;
        match record {
            _ if pairs.len() == MAX_SQUARES => {
                return refuse(line, format!("the list is past the limit of {MAX_SQUARES} pairs"));
            }
            Record::Numbers(numbers) if numbers.len() == 2 && !numbers.contains(&NO_QUEEN) => {
                memory::push(pairs, Pair { line, first: numbers[0] as usize, second: numbers[1] as usize })?;
            }
            _ => {
                return refuse(
                    line,
                    format!("each entry of {} must be a pair of whole numbers, as in [4,1]", LISTS[list]),
                );
            }
        }
        Ok(())
    }

    pub fn end_list(&mut self) {
        (self.current, self.unknown_name) = (None, None);
    }

    /// Refuses squares that stand under a name which may not mean queens.
    pub fn expect_queens(&self, line: u64) -> Result<()> {
        self.unknown_name.as_ref().map_or(Ok(()), |name| refuse_name(line, name))
    }

    fn expect_no_list(&self) -> Result<()> {
        match self.current.and_then(|list| Some((LISTS[list], self.lists[list].as_ref()?.0))) {
            Some((name, line)) => {
                refuse(line, format!("{name} must be a list of pairs in brackets, as in [[4,1],[3,3]]"))
            }
            None => Ok(()),
        }
    }

    pub fn has_diagonals(&self) -> bool {
        self.lists[DIAGS].is_some()
    }

    pub fn board(&self, shelf: &Shelf) -> Result<Board> {
        self.expect_no_list()?;
        let pairs = |list: usize| self.lists[list].as_ref().map_or(&[][..], |(_, pairs)| pairs);
        let listed = pairs(DIAGS).len();
        if let Some((line, count)) = self.announced.filter(|&(_, count)| count != listed) {
            return refuse(line, format!("numdiags is {count}, but diags lists {listed}"));
        }
        let line = self.lists.iter().flatten().map(|&(line, _)| line).min().unwrap_or(1);
        let Some(size) = shelf.stated_size.or(shelf.options.size).or(shelf.last_size()) else {
            let size = shelf.options.name("size");
            return refuse(line, format!("the size of the board is missing: give {size}, or a line such as n = 8"));
        };
        let squares = |list: usize, base: usize| -> Result<Vec<_>> {
            let index = |number: usize| number.checked_sub(base).filter(|&index| index < size);
            let square = |&Pair { line, first, second }: &Pair| match index(first).zip(index(second)) {
                Some((row, column)) => Ok(Square::new(row, column)),
                None => refuse(
                    line,
                    format!("[{first},{second}] is off the {size}×{size} board: {} counts from {base}", LISTS[list]),
                ),
            };
            let mut squares = memory::with_capacity(pairs(list).len())?;
            for pair in pairs(list) {
                squares.push(square(pair)?);
            }
            Ok(squares)
        };
        let diagonal = |&Pair { line, first, second }: &Pair| match second {
            _ if first + 1 >= 2 * size => refuse(line, format!("diagonal {first} is off the {size}×{size} board")),
            0 => Ok(Diagonal::Falling(first)),
            1 => Ok(Diagonal::Rising(first)),
            _ => refuse(line, format!("the direction in [{first},{second}] must be 0 or 1")),
        };
        let mut board = Board::from_squares(line, size, squares(INIT, 0)?, squares(BLOCKS, 1)?);
        memory::check_room(2 * listed * size_of::<Diagonal>())?;
        board.excluded = pairs(DIAGS).iter().map(diagonal).collect::<Result<_>>()?;
        match shelf.options.diagonals {
            Some(wanted) if wanted > listed && self.has_diagonals() => {
                return refuse(
                    line,
                    format!(
                        "{} is {wanted}, but the allowed range is 0 to the {listed} listed",
                        shelf.options.name("diagonals")
                    ),
                );
            }
            wanted => board.excluded.truncate(wanted.unwrap_or(listed)),
        }
        Ok(board)
    }
}

/// Takes `value` as the size, and tells whether it is one. A title may say anything, but a problem may not.
pub(super) fn state_size(line: u64, value: &str, shelf: &mut Shelf) -> Result<bool> {
    let side = value.split_once(['x', '×']).filter(|(rows, columns)| rows == columns).map_or(value, |(rows, _)| rows);
    match whole_number(side) {
        Some(size) if size <= MAX_SIZE => match shelf.stated_size.replace(size) {
            Some(earlier) if shelf.is_problem && earlier != size => {
                refuse(line, format!("the size is {size} here, but {earlier} above"))
            }
            _ => Ok(true),
        },
        None if !shelf.is_problem => Ok(false),
        _ => {
            refuse(line, format!("invalid board size {}: expected a whole number from 0 to {MAX_SIZE}", excerpt(value)))
        }
    }
}
