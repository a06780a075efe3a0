//! The atoms of an answer set, and the facts of an instance.

use std::io::Read;

use super::shelf::Shelf;
use super::squares;
use crate::format::Base;
use crate::format::read::error::{MAX_SQUARES, Result, ensure, excerpt, refuse};
use crate::format::read::text::{ATOM, Input, Record, number, pattern};
use crate::host::memory;

/// Takes one board: a line of atoms, or lines of facts or of one atom each.
pub fn read(input: &mut Input<impl Read>, shelf: &mut Shelf) -> Result<()> {
    let (line, mut queens, mut blocks, mut last) = (input.peek(0)?.line, Vec::new(), Vec::new(), None);
    let (mut has_zero, mut goes_on) = (false, true);
    while let gaps = input.past_gaps()
        && let (true, item) = (goes_on, input.peek(gaps)?)
        && let Record::Atoms(text) = &item.record
        && let row = text.split(['(', ',']).nth(1).and_then(number).unwrap_or(0)
        && (gaps == 0 || shelf.is_problem || squares::follows(&queens, (row, 0)))
    {
        for atom in pattern!(ATOM).captures_iter(&text.to_lowercase()) {
            let [first, second] =
                [2, 4].map(|group| number(atom.get(group).map_or(&atom[2], |m| m.as_str())).unwrap_or(0));
            has_zero |= first.min(second) == 0;
            ensure!(
                queens.len() + blocks.len() < MAX_SQUARES,
                line,
                "the board is past the limit of {MAX_SQUARES} atoms"
            );
            let is_square = !atom[0].contains("..") || last.is_none_or(|last| last == second);
            ensure!(is_square, item.line, "the ranges differ, so the board is not square");
            match (&atom[1], atom[0].contains(',')) {
                ("num" | "number" | "n" | "size" | "dim" | "d" | "row" | "col" | "column", false) => {
                    last = last.max(Some(second))
                }
                ("block" | "blocked", true) => memory::push(&mut blocks, (first, second))?,
                ("queen" | "queens" | "q" | "at" | "pos" | "placed", true) => {
                    memory::push(&mut queens, (first, second))?
                }
                _ => refuse!(item.line, "the atom {} is not understood: use queen, block and num", excerpt(&atom[0])),
            }
        }
        goes_on = text.trim_end().ends_with('.') || text.matches('(').count() == 1;
        input.skip(gaps + 1);
    }
    let base = shelf.options.base.unwrap_or(if has_zero { Base::Zero } else { Base::One });
    let extent = |last: usize| (last + 1).saturating_sub(base.first());
    last.map(|last| shelf.state_size(line, extent(last as usize))).transpose()?;
    if queens.is_empty() && blocks.is_empty() {
        return Ok(());
    }
    shelf.read_from(base, line);
    squares::put(
        line,
        &queens,
        Some(base),
        extent(squares::range(&queens).1).max(usize::from(queens.is_empty())),
        shelf,
    )?;
    let board = shelf.ready.back_mut().expect("a board was just put");
    blocks.sort_unstable();
    blocks.dedup();
    for pair in blocks {
        let Some(square) = squares::square(pair, base.first(), board.size) else {
            refuse!(line, "block{pair:?} is off the board")
        };
        memory::push(&mut board.blocked, square)?;
    }
    Ok(())
}
