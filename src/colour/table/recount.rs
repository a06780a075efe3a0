//! The true value of a saturated entry, by backtracking.

use crate::colour::plan::{Class, Key};
use crate::colour::sets::{members, of_parity, spread};
use crate::control::Pacer;
use crate::{Control, Error};

/// The entry for the even and the odd of `keys`, in the table of the `colour` that fills `rows` after `shift`.
pub fn recount(
    class: &Class,
    rows: u32,
    shift: u32,
    colour: usize,
    keys: [Key; 2],
    control: &Control,
) -> Result<u128, Error> {
    let black = spread(keys[0].black, 0) | spread(keys[1].black, 1);
    let columns = if colour == 0 { black } else { !black };
    let open = |row: u32| class.open[row as usize] & columns & of_parity((row + shift + u32::from(colour == 1)) % 2);
    placements(&members(rows).map(|row| (row, open(row))).collect::<Vec<_>>(), 0, 0, 0, &mut Pacer::new(control))
}

/// The number of ways to put a queen in each of these rows, on its open columns.
fn placements(rows: &[(u32, u32)], columns: u32, rising: u64, falling: u64, pacer: &mut Pacer) -> Result<u128, Error> {
    pacer.take(1)?;
    let Some((&(row, open), below)) = rows.split_first() else { return Ok(1) };
    let place = |column: u32| {
        let (up, down) = (1 << (row + column), 1 << (row + 31 - column));
        let safe = rising & up == 0 && falling & down == 0;
        if safe { placements(below, columns | 1 << column, rising | up, falling | down, pacer) } else { Ok(0) }
    };
    members(open & !columns).map(place).sum()
}
