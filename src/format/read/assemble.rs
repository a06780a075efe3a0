//! Records to boards: what a record means can depend on those around it.

use super::aside::Aside;
use super::grid::{self, Grid};
use super::instance::{Instance, state_size};
use super::prose::{excerpt, labels_a_part};
use super::record::Record;
use super::row::{NO_QUEEN, Row};
use super::shelf::Shelf;
use super::{MAX_SQUARES, ReadError, ReadOptions, Result, lists, refuse};
use crate::format::Board;
use crate::memory;

#[derive(Default)]
pub(super) struct Assembler {
    pub shelf: Shelf,
    pub instance: Instance,
    pub aside: Aside,
    /// Whether any board was drawn square by square.
    pub has_drawing: bool,
    grid: Grid,
    run: Option<Run>,
    doubt: Option<Doubt>,
    /// Whether a row came last, with no blank line since.
    after_row: bool,
    /// A number above the boards, and its line. It must turn out to be their size or their number.
    leading: Option<(u64, usize)>,
    /// The line of a `[]`. If it is all that the file holds, it is no boards, or within a list the board of size 0.
    empty_board: Option<(u64, Within)>,
    has_empty_list: bool,
}

/// What a list stands in.
#[derive(Clone, Copy)]
pub(super) enum Within {
    Nothing,
    List,
    Object,
}

/// Records of one queen each, which make a board together.
struct Run {
    line: u64,
    kind: Kind,
    entries: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Column,
    Pair,
    Square,
}

/// A line such as `0 1 2 3` or `c1,c2,c3,c4`: a board, unless what follows shows it to be a heading.
/// At the top of a problem, `1000` is likewise its size or its first row.
struct Doubt {
    line: u64,
    record: Record,
    blank_after: bool,
}

impl Assembler {
    pub fn new(options: ReadOptions) -> Self {
        Assembler { shelf: Shelf::new(options), ..Assembler::default() }
    }

    /// Whether nothing but text has come so far.
    pub fn is_untouched(&self) -> bool {
        self.shelf.count() == 0 && !self.grid.is_open() && self.run.is_none() && self.doubt.is_none()
    }

    /// Whether the file has a `[]`.
    pub fn has_empty_list(&self) -> bool {
        self.has_empty_list
    }

    /// Whether a line that is either this row or a pair of numbers is the row.
    pub fn prefers_row(&self, row: &Row) -> bool {
        let in_pairs = self.run.as_ref().is_some_and(|run| run.kind == Kind::Pair);
        let size_above = match &self.doubt {
            Some(Doubt { record: Record::Digits(size), .. }) => size.parse().ok(),
            _ => None,
        };
        !in_pairs && self.shelf.given_size().or(size_above).is_none_or(|size| size == row.cells.len())
    }

    pub fn record(&mut self, line: u64, record: Record) -> Result<()> {
        if self.instance.is_reading() {
            return self.instance.add(line, &record);
        }
        self.put_empty_board();
        let may_be_size = self.shelf.is_problem && self.shelf.stated_size.is_none() && self.is_untouched();
        if may_be_size && matches!(&record, Record::Digits(digits) if digits == "0" || !digits.starts_with('0')) {
            self.doubt = Some(Doubt { line, record, blank_after: false });
            return Ok(());
        }
        self.settle_doubt(Some(&record))?;
        if let Record::Numbers(numbers) = &record
            && is_ruler(numbers)
            && !self.shelf.has_columns()
        {
            if self.after_row {
                self.end_board()?;
                if self.shelf.last_size() == Some(numbers.len()) && !self.shelf.last_was_columns {
                    return Ok(());
                }
            }
            self.doubt = Some(Doubt { line, record, blank_after: false });
            return Ok(());
        }
        self.place(line, record)
    }

    fn place(&mut self, line: u64, record: Record) -> Result<()> {
        match record {
            Record::Row(row) => self.row(line, row),
            Record::Digits(digits) => self.digits(line, &digits),
            Record::Numbers(numbers) => match numbers[..] {
                _ if self.shelf.has_columns() && !self.grid.is_open() => self.columns(line, numbers),
                [row, column] if !self.grid.is_open() && !numbers.contains(&NO_QUEEN) => {
                    self.extend_run(line, Kind::Pair, (row as usize, column as usize))
                }
                _ => match Row::from_numbers(&numbers) {
                    Some(row) => self.row(line, row),
                    None => self.columns(line, numbers),
                },
            },
            Record::Squares(squares) if squares.len() == 1 => self.extend_run(line, Kind::Square, squares[0]),
            Record::Squares(squares) => {
                self.end_board()?;
                self.instance.expect_queens(line)?;
                lists::put_squares(line, &squares, &mut self.shelf)
            }
            Record::Fen(position) => {
                self.end_board()?;
                self.has_drawing = true;
                grid::put_fen(line, &position, &mut self.shelf)
            }
        }
    }

    fn columns(&mut self, line: u64, columns: Vec<u32>) -> Result<()> {
        self.end_board()?;
        self.instance.expect_queens(line)?;
        lists::put_columns(line, columns, &mut self.shelf)
    }

    /// Takes a whole board of (row, column) pairs.
    pub fn pairs(&mut self, line: u64, pairs: &[(usize, usize)]) -> Result<()> {
        self.put_empty_board();
        self.end_board()?;
        self.instance.expect_queens(line)?;
        lists::put_pairs(line, pairs, true, &mut self.shelf)
    }

    fn row(&mut self, line: u64, row: Row) -> Result<()> {
        self.end_run()?;
        (self.after_row, self.has_drawing) = (true, true);
        self.grid.push(Row { line, ..row }, &mut self.shelf)
    }

    fn digits(&mut self, line: u64, digits: &str) -> Result<()> {
        let row = Row::parse(&[digits]).filter(|_| digits.len() > 1);
        if row.is_none() || (digits.len() == 2 && !self.grid.is_narrow()) {
            self.grid.end(&mut self.shelf)?;
        }
        let value: Option<u32> = digits.parse().ok().filter(|_| digits.len() == 1 || !digits.starts_with('0'));
        let is_total = value.map(u64::from) == Some(self.shelf.count());
        let in_run = self.run.as_ref().is_some_and(|run| run.kind == Kind::Column);
        let are_columns =
            (4..=10).contains(&digits.len()) && digits.bytes().all(|digit| usize::from(digit - b'0') <= digits.len());
        match (row, value) {
            (Some(row), None) => self.row(line, row),
            (Some(row), _) if self.grid.is_open() || (digits.len() > 2 && !in_run) => self.row(line, row),
            _ if are_columns && !is_total && !in_run => {
                self.columns(line, digits.bytes().map(|digit| u32::from(digit - b'0')).collect())
            }
            (_, Some(value)) if value != NO_QUEEN => self.extend_run(line, Kind::Column, (value as usize, 0)),
            _ => refuse(
                line,
                format!("{} is too large for a column or a size, and is no list of columns", excerpt(digits)),
            ),
        }
    }

    fn extend_run(&mut self, line: u64, kind: Kind, entry: (usize, usize)) -> Result<()> {
        if self.run.as_ref().is_none_or(|run| run.kind != kind) {
            self.end_board()?;
            self.instance.expect_queens(line)?;
            if kind == Kind::Pair && self.instance.is_present() {
                return refuse(line, "this pair stands outside init, blocks and diags: check the brackets");
            }
        }
        let run = self.run.get_or_insert(Run { line, kind, entries: Vec::new() });
        memory::push(&mut run.entries, entry)?;
        if run.entries.len() > MAX_SQUARES {
            return refuse(run.line, format!("the board is past the limit of {MAX_SQUARES} queens given one by one"));
        }
        Ok(())
    }

    /// A problem is one board, so its squares go on after a blank line.
    fn end_run_at_gap(&mut self) -> Result<()> {
        let goes_on = self.shelf.is_problem && self.run.as_ref().is_some_and(|run| run.kind != Kind::Column);
        if goes_on { Ok(()) } else { self.end_run() }
    }

    fn end_run(&mut self) -> Result<()> {
        let Some(Run { line, kind, entries }) = self.run.take() else { return Ok(()) };
        let only_bits = entries.iter().all(|&(first, second)| first.max(second) <= 1);
        let two_by_two = self.shelf.given_size().is_none_or(|size| size == 2);
        match (kind, &entries[..]) {
            (Kind::Square, _) => lists::put_squares(line, &entries, &mut self.shelf),
            (Kind::Pair, &[(first, second)]) if two_by_two && !self.shelf.is_problem => {
                lists::put_columns(line, vec![first as u32, second as u32], &mut self.shelf)
            }
            (Kind::Pair, [_, _]) if two_by_two && only_bits => {
                for (line, &(first, second)) in (line..).zip(&entries) {
                    self.row(line, Row::from_numbers(&[first as u32, second as u32]).expect("both are bits"))?;
                }
                self.grid.end(&mut self.shelf)
            }
            (Kind::Pair, _) => lists::put_pairs(line, &entries, false, &mut self.shelf),
            (Kind::Column, _) if only_bits || entries.len() == 1 => {
                (line..).zip(entries).try_for_each(|(line, (number, _))| self.lone_number(line, number))
            }
            (Kind::Column, _) => lists::put_columns(
                line,
                memory::collect(entries.iter().map(|&(column, _)| column as u32))?,
                &mut self.shelf,
            ),
        }
    }

    /// A number alone could be what is left of a board, so it is skipped only where the file bears it out.
    fn lone_number(&mut self, line: u64, number: usize) -> Result<()> {
        let count = self.shelf.count();
        let is_other_size = count == 0 && self.shelf.stated_size.is_some_and(|size| size != number && size > 1);
        if self.shelf.is_problem && (is_other_size || (count > 0 && !self.has_drawing && !self.shelf.last_was_columns))
        {
            return refuse(line, format!("{number} alone is neither the size nor a square: put # before a remark"));
        } else if number <= 1 && self.shelf.last_size() <= Some(1) {
            return lists::put_columns(line, vec![number as u32], &mut self.shelf);
        } else if number as u64 == count {
            self.shelf.note(format!("line {line} is read as the number of boards"));
        } else if count == 0 && self.leading.is_none() {
            self.leading = Some((line, number));
            if !self.shelf.is_problem {
                self.shelf.note(format!("line {line} is read as the size or the number of the boards"));
            }
            self.shelf.stated_size = self.shelf.stated_size.or(self.shelf.is_problem.then_some(number));
        } else {
            return refuse_lone_number(line, number);
        }
        Ok(())
    }

    fn settle_doubt(&mut self, next: Option<&Record>) -> Result<()> {
        let Some(Doubt { line, record, blank_after }) = self.doubt.take() else { return Ok(()) };
        let heads = |row: &Row, width: usize| {
            let fits = (row.width([true; 2])..=row.width([false; 2])).contains(&width);
            fits && (!blank_after || row.ends[0].is_some())
        };
        let is_heading = match (&record, next) {
            (Record::Numbers(ruler), Some(Record::Row(row))) => heads(row, ruler.len()),
            (Record::Numbers(ruler), Some(Record::Digits(row))) => {
                Row::parse(&[row]).is_some_and(|row| heads(&row, ruler.len()))
            }
            (Record::Numbers(ruler), Some(Record::Numbers(next))) => {
                let row = Row::from_numbers(next).filter(|_| next[0] <= 1 || next.len() > ruler.len());
                if row.is_none() && self.shelf.count() == 0 {
                    self.shelf.note(format!("line {line} is read as a board: put # before it if it is a header"));
                }
                row.is_some_and(|row| heads(&row, ruler.len()))
            }
            (Record::Digits(_), Some(Record::Digits(_))) => false,
            (Record::Digits(size), _) => state_size(line, size, &mut self.shelf)?,
            (Record::Squares(_), Some(next)) => !matches!(next, Record::Squares(_)),
            _ => false,
        };
        if is_heading { Ok(()) } else { self.place(line, record) }
    }

    /// Takes the header row of a table.
    pub fn header(&mut self, line: u64, text: &str) -> Result<()> {
        match Record::parse(text) {
            Some(Record::Squares(squares))
                if squares
                    .iter()
                    .all(|&(column, rank)| rank > 0 && column < self.shelf.given_size().unwrap_or(squares.len())) =>
            {
                self.doubt = Some(Doubt { line, record: Record::Squares(squares), blank_after: false });
            }
            _ => self.shelf.skip(line),
        }
        Ok(())
    }

    /// Takes a line that is no board.
    pub fn text(&mut self, line: u64, text: &str) -> Result<()> {
        self.end_board()?;
        self.shelf.take_caption(line, text);
        if !self.read_text(line, text)? {
            self.shelf.skip(line);
        }
        Ok(())
    }

    /// Takes what a caption or a line of text states, and tells whether it stated anything.
    fn read_text(&mut self, line: u64, text: &str) -> Result<bool> {
        let stated = self.instance.read_text(line, text, &mut self.shelf)?;
        if self.shelf.is_problem {
            self.aside.take_text(line, text, self.instance.is_reading());
        }
        Ok(stated)
    }

    /// Takes the text before a board on its line.
    pub fn caption(&mut self, line: u64, text: &str) -> Result<()> {
        // A bare number may label a row or a queen, and so ends no board.
        if text.contains(char::is_alphabetic) {
            if !labels_a_part(text) {
                self.end_board()?;
                self.shelf.take_caption(line, text);
            }
            self.read_text(line, text)?;
        }
        Ok(())
    }

    pub fn blank(&mut self) -> Result<()> {
        self.after_row = false;
        if let Some(doubt) = &mut self.doubt {
            doubt.blank_after = true;
        }
        self.end_run_at_gap()?;
        self.grid.blank(&mut self.shelf)
    }

    /// Takes a ruled line, which is `record` if it is read as one.
    pub fn rule(&mut self, line: u64, record: Option<Record>) -> Result<()> {
        self.end_run_at_gap()?;
        let row = match record {
            Some(Record::Row(row)) if self.run.is_none() => Some(Row { line, could_be_rule: true, ..row }),
            _ => None,
        };
        self.grid.rule(row, &mut self.shelf)
    }

    /// Takes `[]`. Among other boards it is one that has lost its queens.
    pub fn empty_list(&mut self, line: u64, within: Within) -> Result<()> {
        let is_board = match within {
            Within::List if self.instance.is_reading() => return self.instance.add(line, &Record::Numbers(Vec::new())),
            Within::List => true,
            Within::Object => false,
            // After `n = 3`, it is the right answer.
            Within::Nothing => !self.instance.is_reading() && !matches!(self.shelf.stated_size, Some(2 | 3)),
        };
        self.end_list()?;
        self.has_empty_list = true;
        if is_board {
            self.put_empty_board();
            self.empty_board = Some((line, within));
        }
        Ok(())
    }

    /// Takes an object's `"board": null` or `"board": []`, which is the right answer only after `"n": 3`.
    pub fn board_without_value(&mut self, line: u64) -> Result<()> {
        self.end_board()?;
        if !self.shelf.is_problem && !matches!(self.shelf.given_size(), Some(0 | 2 | 3)) {
            self.shelf.put_lost(line, "its value is null or an empty list");
        }
        Ok(())
    }

    fn put_empty_board(&mut self) {
        if let Some((line, _)) = self.empty_board.take() {
            self.shelf.put_lost(line, "it is an empty list");
        }
    }

    /// Ends the board, and takes the rows from here to the next end as one.
    pub fn begin_list(&mut self) -> Result<()> {
        self.end_board()?;
        self.grid.is_listed = true;
        Ok(())
    }

    /// Takes the end of a list of lists.
    pub fn end_list(&mut self) -> Result<()> {
        self.instance.end_list();
        self.end_board()
    }

    /// Ends the board that is being gathered, if there is one.
    pub fn end_board(&mut self) -> Result<()> {
        if matches!(&self.doubt, Some(Doubt { record: Record::Numbers(_), .. })) {
            self.settle_doubt(None)?;
        }
        self.after_row = false;
        self.end_run()?;
        self.grid.end(&mut self.shelf)
    }

    pub fn finish(&mut self) -> Result<()> {
        self.settle_doubt(None)?;
        self.end_board()?;
        if self.shelf.count() > 0 {
            self.put_empty_board();
        } else if let Some((line, Within::List)) = self.empty_board {
            self.shelf.put(Board::from_columns(line, Vec::new()));
        }
        self.shelf.end_caption();
        if self.instance.is_present() {
            let board = self.instance.board(&self.shelf)?;
            self.shelf.put(board);
        }
        let count = self.shelf.count();
        match self.leading {
            Some((line, number))
                if !self.shelf.is_problem && Some(number) != self.shelf.first_size() && number as u64 != count =>
            {
                refuse_lone_number(line, number)
            }
            _ if count == 0 && !self.has_empty_list => Err(ReadError::NoBoard),
            _ => Ok(()),
        }
    }
}

/// Whether the numbers are 0, 1, 2, … or 1, 2, 3, …, as above or below a grid.
fn is_ruler(numbers: &[u32]) -> bool {
    numbers.len() > 2 && numbers[0] <= 1 && numbers.iter().copied().eq(numbers[0]..numbers[0] + numbers.len() as u32)
}

fn refuse_lone_number<T>(line: u64, number: usize) -> Result<T> {
    let advice = "mend it, or put # before it if it is no board";
    refuse(line, format!("{number} alone is neither the size nor the number of the boards: {advice}"))
}
