//! Exhaustive search, row by row.

use super::remainder::Remainder;
use crate::{Control, Error, Square};

/// A column for each free row, or `None` if there is no solution.
pub(super) fn exhaust(remainder: &mut Remainder, control: &Control) -> Result<Option<Vec<u32>>, Error> {
    let (mut chosen, mut from) = (Vec::new(), 0);
    loop {
        control.check()?;
        let Some(row) = remainder.rows().next() else {
            chosen.iter().for_each(|_| remainder.take_back());
            return Ok(Some(chosen));
        };
        let next = remainder.columns().find(|&column| column >= from && remainder.is_open(Square::new(row, column)));
        if let Some(column) = next {
            remainder.place(Square::new(row, column));
            chosen.push(column as u32);
            from = 0;
        } else if let Some(column) = chosen.pop() {
            remainder.take_back();
            from = column as usize + 1;
        } else {
            return Ok(None);
        }
    }
}
