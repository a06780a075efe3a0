//! Lines to records.

use std::io::Read;

use super::lists::{Flat, Lists};
use super::record::{self, Queue, Record, Within, unreadable};
use super::source::Source;
use super::table::Table;
use super::tokens::{is_separator, pattern, plain_numbers, plain_text, square, value, words};
use super::{cells, prose};
use crate::format::read::drawing::Drawing;
use crate::format::read::error::{Result, ensure, excerpt, refuse};
use crate::host::memory;

#[derive(Default)]
pub struct Scanner {
    pub is_problem: bool,
    /// Whether R printed the text, so that `[1]` numbers a line and is no list.
    pub is_from_r: bool,
    pub queue: Queue,
    lists: Lists,
    /// The piece whose lists are being scanned.
    rest: Option<Line>,
    table: Option<Table>,
    has_data: bool,
    /// The letters of the captions of the line above and of this one.
    captions: [String; 2],
}

/// A line without its comment, or a piece of a long one.
struct Line {
    number: u64,
    text: String,
    scanned: usize,
    continues: bool,
}

impl Scanner {
    fn push(&mut self, line: u64, record: Record) -> Result<()> {
        self.queue.push(line, Within::Line, record)
    }

    pub fn is_idle(&self) -> bool {
        self.queue.items.is_empty() && self.rest.is_none() && self.lists.open.is_empty() && self.table.is_none()
    }

    /// Scans a line, or a list on one.
    pub fn scan(&mut self, source: &mut Source<impl Read>) -> Result<()> {
        if let Some(rest) = self.rest.take() {
            return self.scan_lists(rest, source);
        }
        match (next_line(source)?, self.lists.open.last()) {
            (None, Some(open)) => refuse!(open.0, "this bracket is never closed, so the file may be cut short"),
            (None, None) => self.push(source.line, Record::End),
            (Some(line), Some(_)) => self.scan_lists(line, source),
            (Some(line), _) if line.text.contains("<svg") => self.scan_picture(line.number, line.text, source),
            (Some(line), _) if line.continues => self.scan_long(line, source),
            (Some(line), _) if line.text.trim_matches(' ').is_empty() => self.push(line.number, Record::Gap(vec![])),
            (Some(line), _) => self.scan_table(line, source),
        }
    }

    /// Reads a table's header, or leaves only the board's fields of its later lines.
    fn scan_table(&mut self, mut line: Line, source: &mut Source<impl Read>) -> Result<()> {
        // The tests of a line's shape make lists of its words.
        memory::check_room(32 * line.text.len())?;
        let are_squares = |text: &str| words(text).all(|word| square(word).is_some());
        // `c1,c2,c3,c4` is a board unless numbers follow.
        if !self.has_data
            && let Some(table) = Table::headed_by(&line.text)
            && (!are_squares(&line.text) || next_line_is(source, |next| !are_squares(next) && !prose::is_prose(next))?)
        {
            let unknown = table.unknown.as_deref().filter(|_| self.is_problem).map(excerpt).unwrap_or_default();
            ensure!(unknown.is_empty(), line.number, "the field {unknown} is not understood: leave it out");
            self.table = Some(table);
            return self.push(line.number, Record::Text(line.text.replace(|c: char| c.is_ascii_digit(), "")));
        }
        if let Some(table) = &mut self.table {
            line.text = table.select(line.number, &line.text, self.is_problem)?.unwrap_or(line.text);
        }
        if self.is_from_r {
            while line.text.len() < 1 << 20
                && next_line_is(source, |next| pattern!(r"^ *\[([2-9]|\d\d+)\] ").is_match(next))?
            {
                line.text += &next_line(source)?.map(|next| next.text).unwrap_or_default();
            }
            line.text = pattern!(r"\[\[\d+\]\]|\[,?\d+,?\]").replace_all(&line.text, "").into();
        }
        // Cells in boxes, as in `[ ][Q][ ][ ]`.
        if line.text.matches(']').count() > 1 && pattern!(r"^ *(\[ *[^\[\]]? *\] *){2,}$").is_match(&line.text) {
            line.text = line.text.replace("] [", "|").replace("][", "|").replace(['[', ']'], "|");
        }
        self.scan_line(line, source)
    }

    fn scan_line(&mut self, mut line: Line, source: &mut Source<impl Read>) -> Result<()> {
        let (number, text) = (line.number, line.text.as_str());
        let is_rule = text.chars().all(|c| is_separator(c) || "-=_+:~*\"".contains(c));
        let sign = text.trim_start().chars().next().filter(|c| "#%$/`".contains(*c));
        match (is_rule || sign.is_some()).then(|| record::parse(number, text)).transpose()?.flatten() {
            Some(Record::Cells(row))
                if cells::odd_mark(&row).is_none_or(|odd| Some(odd) == sign || is_rule && odd != '*') =>
            {
                return self.push(number, Record::Gap(row));
            }
            None if is_rule => return self.push(number, Record::Gap(Vec::new())),
            _ if prose::is_numbered_heading(text) => return self.push(number, Record::Text(line.text)),
            _ => {}
        }
        ensure!(!is_side_by_side(text), number, "these look like boards side by side: put them one below another");
        let had_data = self.has_data;
        self.captions = [std::mem::take(&mut self.captions[1]), String::new()];
        // A number alone may be the size above a table.
        self.has_data |= words(text).nth(1).is_some() || value(text.trim()).is_none();
        if let Some(numbers) = plain_numbers(text.as_bytes()).filter(|_| !text.contains([',', ';', '\t'])) {
            return self.push(number, Record::Cells(numbers));
        } else if (!text.trim_start().starts_with(['[', '(']) || text.starts_with("[q") && text.contains(')'))
            && self.queue.scan(number, Within::Line, text)?
        {
            return Ok(());
        }
        let split = || prose::split_caption(text);
        let is_named = |start| start > 0 && split().is_some_and(|(_, rest)| record::named(rest).is_some());
        if let Some(start) = prose::list_start(text).filter(|&start| !is_named(start)) {
            self.caption(number, &text[..start], &text[start..])?;
            // A list may be one quoted field of a table.
            let end = text.trim_end().trim_end_matches(|c| c == '"' && text[..start].ends_with('"')).len();
            line.text.truncate(end);
            self.scan_lists(Line { scanned: start, ..line }, source)
        } else if let Some((caption, rest)) = split() {
            self.caption(number, caption, rest)?;
            if self.queue.scan(number, Within::Line, rest)? { Ok(()) } else { unreadable(number, text) }
        } else if prose::is_prose(text) {
            self.has_data = had_data;
            self.push(number, Record::Text(line.text))
        } else {
            unreadable(number, text)
        }
    }

    /// A caption ends the board above it, unless each row or queen has one, as with `Row 2:` and `Queen 3:`.
    fn caption(&mut self, line: u64, caption: &str, rest: &str) -> Result<()> {
        let letters = String::from_iter(caption.chars().filter(|c| c.is_alphabetic()));
        let is_part =
            || words(rest).take(1 << 10).filter_map(value).all(|cell| cell <= 1) || words(rest).nth(2).is_none();
        let is_label = self.captions[0] == letters && !rest.is_empty() && is_part();

        let is_kept = !letters.is_empty() && (!is_label || pattern!("(?i)solution|board").is_match(caption));
        self.captions[1] = letters;
        if is_kept { self.queue.push(line, Within::Brackets, Record::Text(caption.into())) } else { Ok(()) }
    }

    /// Scans up to the next bracket, or what follows the last.
    fn scan_lists(&mut self, mut line: Line, source: &mut Source<impl Read>) -> Result<()> {
        let mut text = &line.text[line.scanned..];
        if self.lists.open.is_empty() && !text.starts_with(['[', '(', '{']) {
            text = text.trim_start_matches(|c| is_separator(c) || c == ')');
            match prose::list_start(text) {
                Some(start) => text = self.caption(line.number, &text[..start], "").map(|()| &text[start..])?,
                None if matches!(text.trim_end(), "" | ".") => text = "",
                None if prose::is_prose(text) => {
                    self.push(line.number, Record::Text(std::mem::take(&mut text).into()))?
                }
                None => return unreadable(line.number, text),
            }
        }
        line.scanned = line.text.len() - text.len() + self.lists.scan(line.number, text, &mut self.queue)?;
        match (line.scanned < line.text.len(), line.continues) {
            (true, _) => self.rest = Some(line),
            (false, true) => self.rest = next_line(source)?,
            (false, false) => self.lists.end_line(line.number, &mut self.queue)?,
        }
        Ok(())
    }

    /// Scans a line that comes in pieces: lists, a FEN, or one board's entries.
    fn scan_long(&mut self, mut line: Line, source: &mut Source<impl Read>) -> Result<()> {
        let (number, head) = (line.number, &line.text[..line.text.floor_char_boundary(1 << 10)]);
        let list = prose::list_start(head);
        let start = list.or(prose::split_caption(head).map(|(caption, _)| caption.len())).unwrap_or(0);
        self.caption(number, &head[..start], "")?;
        (self.has_data, line.text) = (true, line.text[start..].trim_start().into());
        if list.is_some() {
            return self.scan_lists(line, source);
        }
        let (mut flat, mut drawing, is_fen) = (Flat::default(), Drawing::default(), record::fen(&line.text).is_some());
        while line.continues {
            if is_fen { drawing.add_fen(number, &line.text) } else { flat.push(number, &line.text) }?;
            line = next_line(source)?.expect("a line that continues has another piece");
        }
        if is_fen {
            return self.push(number, Record::Fen(drawing.end_fen(number, words(&line.text).next().unwrap_or(""))?));
        }
        flat.push(number, &line.text).and_then(|()| flat.end(Within::Line, &mut self.queue))
    }

    /// Reads the positions that this library's pictures carry.
    fn scan_picture(&mut self, first: u64, mut text: String, source: &mut Source<impl Read>) -> Result<()> {
        let mut line = first;
        loop {
            for position in text.split("data-board=\"").skip(1).filter_map(|rest| rest.split('"').next()) {
                self.push(line, Record::Fen(Drawing::default().end_fen(line, position)?))?;
            }
            if text.contains("</svg>") {
                return Ok(());
            }
            let Some(piece) = source.next_piece()? else { refuse!(first, "this picture has no end") };
            (line, text) = (piece.line, plain_text(piece.bytes).into());
        }
    }
}

/// The next line that is not only a comment.
fn next_line(source: &mut Source<impl Read>) -> Result<Option<Line>> {
    let is_mid_line = source.mid_line;
    while let Some(piece) = source.next_piece()? {
        let (number, mut continues, mut text) = (piece.line, piece.continues, plain_text(piece.bytes).into_owned());
        let comment = prose::comment_start(&text);
        while comment.is_some() && continues {
            continues = source.next_piece()?.is_some_and(|piece| piece.continues);
        }
        text.truncate(comment.unwrap_or(text.len()));
        if comment.is_none() || !text.trim().is_empty() || is_mid_line {
            return Ok(Some(Line { number, text, scanned: 0, continues }));
        }
    }
    Ok(None)
}

fn next_line_is(source: &mut Source<impl Read>, test: impl Fn(&str) -> bool) -> Result<bool> {
    Ok(plain_text(source.ahead(1 << 12)?).split(['\n', '\r']).find(|line| !line.trim().is_empty()).is_some_and(test))
}

/// Whether wide spaces part the line into rows of one width.
fn is_side_by_side(text: &str) -> bool {
    let width = |part: &str| match record::parse(0, part) {
        Ok(Some(Record::Cells(row))) if cells::has_marks(&row) || cells::are_bits(&row) => row.len(),
        _ => 0,
    };
    let mut widths = text.split("  ").filter(|part| !part.trim().is_empty()).map(width);
    let first = if text.trim().contains("  ") { widths.next().unwrap_or(0) } else { 0 };
    first >= 4 && widths.all(|width| width == first)
}
