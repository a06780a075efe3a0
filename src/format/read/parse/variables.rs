//! A constraint solver's assignment: a variable for each row, or one for each square.

use std::collections::BTreeMap;
use std::io::Read;

use super::counts::LOOK_LIKE_COUNTS;
use super::rows::counts_up;
use super::shelf::Shelf;
use super::{columns, squares};
use crate::format::Base;
use crate::format::read::error::{MAX_SQUARES, Result, ensure, excerpt};
use crate::format::read::text::{Input, NO_QUEEN, Record, VARIABLE, pattern, unreadable, value};
use crate::host::memory;

/// Takes one board's variables. They may stand on many lines, and end where one comes again.
pub fn read(input: &mut Input<impl Read>, shelf: &mut Shelf) -> Result<()> {
    let (line, mut values, mut name) = (input.peek(0)?.line, BTreeMap::new(), None);
    'lines: while let gaps = input.past_gaps()
        && let item = input.peek(gaps)?
        && let Record::Variables(text) = &item.record
    {
        memory::check_room(32 * text.len() + if values.len() % 1024 == 1023 { 1 << 17 } else { 0 })?;
        for (at, found) in pattern!("(?i)", VARIABLE).captures_iter(text).enumerate() {
            let [row, column, value] = [2, 3, 4].map(|group| value(found.get(group)?.as_str()));
            let (Some(row), Some(value)) = (row, value) else { return unreadable(item.line, &found[0]) };
            let stem = (found[1].to_lowercase(), column.is_some());
            if *name.get_or_insert(stem.clone()) != stem || values.contains_key(&(row, column)) {
                ensure!(at == 0, item.line, "{} is a second value, or has another name", excerpt(&found[0]));
                break 'lines;
            }
            ensure!(values.len() < MAX_SQUARES, line, "the board is past the limit of {MAX_SQUARES} variables");
            values.insert((row, column), value);
        }
        input.skip(gaps + 1);
    }
    let (name, is_binary) = name.expect("the first record has a variable");
    // `t0 = 5` alone is a remark.
    if values.len() < 3 && !shelf.is_problem && shelf.options.kind.is_none() && name.starts_with(|c| c != 'q') {
        shelf.skip(line);
        return Ok(());
    }
    memory::check_room(32 * values.len())?;
    let mut pairs = Vec::from_iter(values.iter().map(|(&(row, column), &value)| (row, column.unwrap_or(value))));
    let ((least, most), rows) = (squares::range(&pairs), Vec::from_iter(pairs.iter().map(|pair| pair.0)));
    if !is_binary && counts_up(&rows) && shelf.given_size().is_none_or(|size| size == rows.len()) {
        ensure!(most <= 2 * rows.len() || most == NO_QUEEN as usize, line, "{LOOK_LIKE_COUNTS}");
        shelf.shown_base = shelf.shown_base.or((least == 1).then_some((Base::One, line)));
        return columns::put(line, values.into_values().collect(), shelf);
    }
    // Among a problem's few variables, a 0 may block its square.
    let least_bit = u32::from(shelf.is_problem && values.len() < most.clamp(3, 1 << 15).pow(2));
    let are_bits = !is_binary || values.values().all(|bit| (least_bit..=1).contains(bit));
    ensure!(are_bits, line, "a square's variable must be 1 for a queen, or 0 in a whole board");
    pairs.retain(|&(row, column)| !is_binary || values[&(row, Some(column))] == 1);
    let is_evident = least == 0 || !shelf.is_problem || shelf.given_size().unwrap_or(pairs.len()) == most;
    let option = shelf.options.name("base");
    ensure!(is_evident || shelf.options.base.is_some(), line, "these may count from 0 or from 1: choose with {option}");
    let base = shelf.options.base.unwrap_or(if least == 0 { Base::Zero } else { Base::One });
    squares::put(line, &pairs, Some(base), (most + 1).saturating_sub(base.first()), shelf)
}
