//! The one place that chooses a parser, by the shape of the text or as the user says.

use std::io::Read;

use super::csplib::{Instance, LISTS};
use super::remarks::Remarks;
use super::shelf::Shelf;
use super::{asp, columns, counts, grid, layout, marks, plain, regions, sat, squares, variables};
use crate::format::Base;
use crate::format::notation::whole_number;
use crate::format::read::error::{Result, ensure, excerpt, refuse};
use crate::format::read::text::cells::has_marks;
use crate::format::read::text::record::{Item, Record, Within};
use crate::format::read::text::scanner::Input;
use crate::format::read::text::tokens::{pattern, plain_text, words};
use crate::format::read::{Kind, ReadOptions};

pub struct Parser<R> {
    input: Input<R>,
    pub shelf: Shelf,
    pub instance: Instance,
    pub remarks: Remarks,
    /// The kind of the file or of the running block of numbers, once that is chosen.
    kind: Option<Kind>,
    /// The width of the numbered lines that a header has announced.
    headed_width: Option<usize>,
}

impl<R: Read> Parser<R> {
    pub fn new(input: R, options: ReadOptions, is_problem: bool) -> Self {
        let (shelf, input) = (Shelf::new(options, is_problem), Input::new(input, is_problem));
        Parser {
            input,
            shelf,
            instance: Instance::default(),
            remarks: Remarks::default(),
            kind: None,
            headed_width: None,
        }
    }

    /// Reads a board, or a line that is none, and tells whether the file goes on.
    pub fn step(&mut self) -> Result<bool> {
        if self.input.source.is_untouched() {
            self.read_head()?;
        }
        let may_be_plain = self.shelf.options.kind.is_none() && self.kind != Some(Kind::Numbered);
        let goes_on = match self.kind {
            Some(Kind::Sat) => sat::read(&mut self.input, &mut self.shelf)?,
            _ => (may_be_plain && plain::read(&mut self.input, &mut self.shelf)?) || self.read_next()?,
        };
        if !goes_on {
            self.shelf.finish();
        }
        if !goes_on && self.instance.is_present() {
            let board = self.instance.board(&mut self.shelf)?;
            self.shelf.put(board);
        }
        counts::check_claims(&mut self.shelf, !goes_on).map(|()| goes_on)
    }

    /// The start of the file shows which program wrote it.
    fn read_head(&mut self) -> Result<()> {
        let (head, given) = (plain_text(self.input.source.ahead(1 << 16)?), self.shelf.options.kind);
        let head = head.replace("\r\n", "\n").replace('\r', "\n");
        let is_r = |line: &str| pattern!(r"^ *\[1,?\][ \t,;]+[^\[\s,;]").is_match(line);
        self.input.scanner.is_from_r =
            head.lines().any(|line| line.contains("[1]") | line.contains("[1,]") && is_r(line));
        let header =
            pattern!(r"(?m)^ *#\s+1[\t ,;]+2[\t ,;]+3[\d\t ,;]+$").find(&head[..head.floor_char_boundary(300)]);
        self.headed_width = header.map(|header| words(header.as_str()).count());
        self.kind = Some(Kind::Sat).filter(|&kind| given.map_or_else(|| sat::is_model(&head), |given| given == kind));
        if let (Some(line), None | Some(Kind::Json | Kind::Csv)) = (regions::find(&head), given) {
            let advice = format!("if these are lists of columns, set {} to columns", self.shelf.options.name("kind"));
            refuse!(line, "this is a board of coloured regions, which is another puzzle than N-Queens; {advice}");
        }
        Ok(())
    }

    fn read_next(&mut self) -> Result<bool> {
        let &mut Item { line, within, ref record } = self.input.peek(0)?;
        let kind = match record {
            Record::End => return Ok(false),
            Record::Gap(row) if row.len() > 1 => {
                return grid::read(&row.clone(), &mut self.input, &mut self.shelf).map(|()| true);
            }
            Record::Gap(_) | Record::Bracket | Record::Text(_) | Record::EmptyList => {
                return self.read_between().map(|()| true);
            }
            Record::Cells(_) => match self.choose_for_cells(line, within)? {
                Some(kind) => kind,
                None => return Ok(true),
            },
            Record::Squares(_) => Kind::Algebraic,
            Record::Map(_) => Kind::Pairs,
            Record::Fen(_) => Kind::Fen,
            Record::Variables(_) => Kind::Variables,
            Record::Atoms(_) => Kind::Asp,
        };
        let (input, shelf) = (&mut self.input, &mut self.shelf);
        let Item { line, ref record, .. } = *input.peek(0)?;
        let cells = record.cells().unwrap_or_default();
        let is_lone = cells.len() == 1 && !has_marks(cells) && kind != Kind::Grid;
        match shelf.options.kind.filter(|&given| !is_lone && !allows(given, kind, within)) {
            Some(given) => refuse!(line, "this has the shape of {kind}, but {} is {given}", shelf.options.name("kind")),
            None if is_lone || matches!(kind, Kind::Grid | Kind::Cells | Kind::Fen) || shelf.options.kind.is_some() => {
            }
            None => self.remarks.expect_queens(line, shelf.is_problem)?,
        }
        match kind {
            _ if is_lone => counts::read(input, shelf)?,
            Kind::Grid => grid::read(&Vec::from(cells), input, shelf)?,
            Kind::Asp => asp::read(input, shelf)?,
            Kind::Variables => variables::read(input, shelf)?,
            _ if squares::single(record, kind).is_none() => self.read_whole(kind)?,
            Kind::Algebraic => squares::put_algebraic(line, &squares::gather(input, kind)?.0, shelf)?,
            _ if self.instance.is_present() => refuse!(line, "this pair stands outside init, blocks and diags"),
            _ => counts::read_pairs(line, &[], input, shelf)?,
        }
        Ok(true)
    }

    /// The kind of the next cells, or `None` if they were the numbers above a block.
    fn choose_for_cells(&mut self, line: u64, within: Within) -> Result<Option<Kind>> {
        let (input, shelf) = (&mut self.input, &mut self.shelf);
        if input.peek(0)?.record.cells().is_some_and(|cells| cells.len() <= 3) {
            counts::unpack(input, shelf)?;
        }
        let cells = input.peek(0)?.record.cells().unwrap_or_default();
        let (width, is_numbers) = (cells.len(), !has_marks(cells));
        let is_bits = cells.iter().skip(1).all(|&cell| cell <= 1);
        Ok(Some(match shelf.options.kind {
            Some(Kind::Cells) => Kind::Cells,
            Some(Kind::Sized | Kind::Pairs | Kind::Blocks) if is_numbers && width == 2 => Kind::Pairs,
            Some(Kind::Columns) if is_numbers => Kind::Columns,
            None | Some(Kind::Numbered) if is_numbers && self.headed_width == Some(width) && !is_bits => {
                *self.kind.insert(Kind::Numbered)
            }
            _ if is_numbers && (width == 1 || width > 10_002 && !is_bits) => Kind::Columns,
            _ if is_numbers
                && shelf.has_columns()
                && let Some(kind) = self.kind =>
            {
                kind
            }
            given => {
                let rows = Vec::from_iter(input.block(layout::SAMPLE).iter().filter_map(|item| item.record.cells()));
                let (kind, has_ruler) = layout::choose(line, &rows, within == Within::Line, shelf)?;
                if has_ruler {
                    self.headed_width = (kind == Kind::Numbered).then_some(width + 1);
                    input.skip(1);
                    return Ok(None);
                }
                let kind = match given {
                    Some(Kind::Grid | Kind::Marks | Kind::Blocks) => Kind::Grid,
                    Some(given @ (Kind::Numbered | Kind::Sized)) if is_numbers && kind != Kind::Grid => given,
                    _ => kind,
                };
                self.kind = Some(kind).filter(|kind| matches!(kind, Kind::Columns | Kind::Numbered | Kind::Sized));
                kind
            }
        }))
    }

    /// Takes a record that is a whole board.
    fn read_whole(&mut self, kind: Kind) -> Result<()> {
        let (Item { line, within, record }, shelf) = (self.input.take()?, &mut self.shelf);
        match record {
            Record::Cells(cells) if kind == Kind::Cells => {
                let size = cells.len().isqrt();
                ensure!(size * size == cells.len(), line, "{} cells make no square board", cells.len());
                marks::put(&Vec::from_iter(cells.chunks(size).map(|row| (line, row))), shelf)
            }
            Record::Cells(numbers) if within == Within::Line && kind != Kind::Pairs => {
                columns::put_bare(line, numbers, kind, shelf)
            }
            Record::Cells(numbers) => columns::put(line, numbers, shelf),
            Record::Squares(squares) => squares::put_algebraic(line, &squares, shelf),
            Record::Map(pairs) => squares::put_pairs(line, &pairs, true, shelf),
            Record::Fen(drawing) => {
                shelf.has_drawing = true;
                drawing.into_board(line, shelf.first_row()).map(|board| shelf.put(board))
            }
            _ => Ok(()),
        }
    }

    /// Takes a record that is no board.
    fn read_between(&mut self) -> Result<()> {
        let Item { line, within, record } = self.input.take()?;
        let names_board =
            |key: &str| matches!(key, "board" | "columns" | "solution" | "queens") && within == Within::Object;
        let (shelf, is_empty_list) = (&mut self.shelf, matches!(record, Record::EmptyList));
        shelf.has_empty_list |= is_empty_list;
        let is_null = match &record {
            Record::Text(text) => {
                text.split_once(':').is_some_and(|(key, value)| names_board(key) && matches!(value, "null" | "None"))
            }
            _ => is_empty_list && names_board(&self.remarks.heading),
        };
        // For sizes 2 and 3, nothing is the right answer.
        let is_due = !shelf.is_problem && !matches!(shelf.given_size(), Some(2 | 3));
        match record {
            _ if is_null && is_due => shelf.put_lost(line, "its value is null or an empty list"),
            Record::EmptyList if within == Within::List || (within == Within::Brackets && is_due) => {
                shelf.put_empty_list(line, within)
            }
            Record::Text(text) if !self.read_text(line, within, &text.to_lowercase())? && within == Within::Line => {
                self.shelf.skip(line)
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes the values that a text names, such as `n = 8`, and tells whether it has any.
    fn read_text(&mut self, line: u64, within: Within, text: &str) -> Result<bool> {
        // The line that opens a file of CSPLib.
        let mut has_values = text.starts_with("language essence");
        let named = pattern!(
            r#"(?:^|[\s,;("'])(n|size|base|numdiags|init|blocks|diags)["']?( *[=:]| +be\b)[ "']*([^\s,;:()"']*)"#
        );
        for found in named.captures_iter(text) {
            let (name, value) = (&found[1], found[3].trim_end_matches('.'));
            let side =
                value.split_once(['x', '×']).filter(|(rows, columns)| rows == columns).map_or(value, |sides| sides.0);
            match (LISTS.iter().position(|&list| list == name), whole_number(side)) {
                (Some(list), _) if value.is_empty() => {
                    return self.instance.read(line, list, within == Within::Object, &mut self.input).map(|()| true);
                }
                (Some(_), _) if found[2].ends_with(':') && within == Within::Line => continue,
                (None, Some(first @ 0..=1)) if name == "base" && within == Within::Object => {
                    self.shelf.options.base.get_or_insert([Base::Zero, Base::One][first]);
                }
                _ if name == "base" => continue,
                (None, Some(count)) if name == "numdiags" => self.instance.announced = Some((line, count)),
                (None, Some(size)) => self.shelf.state_size(line, size)?,
                // A title may say anything, but a problem may not.
                (None, None) if name != "numdiags" && (value.is_empty() || !self.shelf.is_problem) => continue,
                (None, None) => {
                    refuse!(line, "invalid board size or count {}: expected a whole number", excerpt(value))
                }
                (Some(_), _) => refuse!(line, "{name} must be a list of pairs in brackets"),
            }
            has_values = true;
        }
        // Excel's hint at the delimiter is no heading.
        self.remarks.read(line, if text.starts_with("sep=") { "" } else { text }, &mut self.shelf).map(|()| has_values)
    }

    pub fn notes(&self) -> Vec<String> {
        let quoted = "rows are lists of characters, but LeetCode wants each row as one string";
        self.input.scanner.queue.has_quoted_marks.then(|| quoted.into()).into_iter().chain(self.shelf.notes()).collect()
    }
}

/// Whether a board of this `shape` may stand in a file of the `given` kind.
fn allows(given: Kind, shape: Kind, within: Within) -> bool {
    match given {
        Kind::Json => within != Within::Line,
        Kind::Csv => true,
        Kind::Grid | Kind::Marks => shape == Kind::Grid || (shape == Kind::Fen && within != Within::Line),
        Kind::Blocks | Kind::Sized => matches!(shape, Kind::Grid | Kind::Pairs | Kind::Algebraic) || shape == given,
        _ => shape == given,
    }
}
