//! A board drawn row by row, perhaps with labels, rules and blank lines.

use std::borrow::Cow;
use std::io::Read;

use super::marks;
use super::rows::{SAMPLE, counts_up, is_permutation, labels, unpacked};
use super::shelf::Shelf;
use crate::format::Format;
use crate::format::read::error::{Result, ensure};
use crate::format::read::text::{Input, Item, Record, Within, are_bits, has_marks, mark};

struct Row<'a> {
    /// Its place among the items ahead.
    at: usize,
    cells: Cow<'a, [u32]>,
    /// Whether it cannot be a rule or a comment.
    is_sure: bool,
}

/// Takes the grid that begins with the next record, whose row is `first`, or passes over that if it is only a rule.
pub fn read(first: &[u32], input: &mut Input<impl Read>, shelf: &mut Shelf) -> Result<()> {
    let (&mut Item { line, within, ref record }, limit) = (input.peek(0)?, Format::Grid.max_size());
    let (is_listed, is_sure) = (within == Within::List, matches!(record, Record::Cells(_)));
    // A line that is too wide for a row needs no others beside it.
    let enough = if is_listed { limit + 1 } else { first.len() + SAMPLE + 2 };
    let block = input.block(if first.len() > limit + 2 { 1 } else { enough });

    let all = rows_like(first, block);
    let sure = all.iter().filter(|row| row.is_sure);
    let sample = Vec::from_iter(sure.take(first.len().saturating_sub(1).clamp(1, 5)).map(|row| &row.cells[..]));
    let [left, right] = if within == Within::Line && !sample.is_empty() { labels(&sample) } else { [0; 2] };
    let mut widths = Vec::from_iter(sample.iter().map(|row| row.len().saturating_sub(left + right).max(1)));
    widths.sort_unstable();
    let width = widths.get(widths.len() / 2).map_or(first.len(), |&width| width);
    ensure!(width <= limit || !is_sure, line, "the row is wider than the limit of {limit} squares: give columns");

    // A gap may part two boards, or two rows of one. The number of rows tells which.
    let (mut rows, mut inner_gap) = (Vec::<&Row>::new(), usize::MAX);
    for run in all.chunk_by(|above, below| above.at + 1 == below.at) {
        let has_rules = run.iter().filter(|row| row.is_sure).count() >= width;
        let run = Vec::from_iter(run.iter().filter(|row| row.is_sure || !has_rules));
        if let Some(gap) = rows.last().map(|last| run[0].at - last.at) {
            if rows.len() + run.len() > width || gap > inner_gap || rows.iter().all(|row| !row.is_sure) {
                break;
            }
            inner_gap = gap;
        }
        rows.extend(run);
    }
    ensure!(width > 1 || rows.len() < 4, line, "these rows show no empty squares: mark them, as in .Q..");
    if rows.len() >= (width + width.min(SAMPLE)).max(4) && !is_listed {
        rows.truncate(width);
    }
    let is_blank_board = rows.len() == width && width > 1 && "-_*".contains(mark(first[0]));
    let end = rows.last().filter(|_| all[0].at == 0).map_or(1, |last| last.at + 1);
    if all.first().is_none_or(|row| row.at > 0) || !is_blank_board && rows.iter().all(|row| !row.is_sure) {
        input.skip(end);
        return Ok(());
    }
    let is_ruler =
        |item: &Item| matches!(&item.record, Record::Cells(row) if row.len() == width.max(3) && counts_up(row));
    let ruler = block[end..].iter().take(1 + left).position(is_ruler).filter(|_| !is_listed).map_or(0, |at| at + 1);
    let is_short = rows.len() < width;
    let cells = rows.iter().map(|row| row.cells.get(left..row.cells.len() - right).unwrap_or_default());
    let put = marks::put(&Vec::from_iter(rows.iter().map(|row| block[row.at].line).zip(cells)), shelf);
    input.skip(end + ruler);
    // A line that cannot be read is the cause of a short board, which is then not given.
    if is_short && let Err(error) = input.peek(0) {
        shelf.ready.pop_back();
        return Err(error);
    }
    put
}

/// The rows at the start of `block` that could stand in one grid.
fn rows_like<'a>(first: &[u32], block: &'a [Item]) -> Vec<Row<'a>> {
    let sure = block.iter().find_map(|item| item.record.cells());
    let model = sure.filter(|row| row.len() == first.len()).unwrap_or(first);
    let is_foreign = |cell: &u32| "-_=+~: ".contains(mark(*cell)) && !model.contains(cell);
    let mut rows = Vec::new();
    for (at, item) in block.iter().enumerate() {
        match &item.record {
            Record::Gap(row) if row.len() == model.len() && !row.iter().any(is_foreign) => {
                rows.push(Row { at, cells: row.into(), is_sure: false });
            }
            Record::Cells(row) => {
                let cells = unpacked(row, model.len());
                // A ruler, a count or a list of columns below the grid is no row of it.
                let is_other = !has_marks(&cells) && (cells.len() < model.len().min(3) || is_permutation(&cells));
                let is_like = cells.len() == model.len() && (has_marks(&cells) || cells.len() > 2 && are_bits(&cells));
                if at > 0 && (is_other || !is_like && rows.iter().all(|row: &Row| !row.is_sure)) {
                    break;
                }
                rows.push(Row { at, cells, is_sure: true });
            }
            _ => {}
        }
    }
    rows
}
