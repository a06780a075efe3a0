//! The moment bound: the queens' diagonals cannot lie further from the centre than their rows and columns allow.
//!
//! docs/solving.md has the proof.

use crate::host::control::Pacer;
use crate::model::remainder::Remainder;
use crate::{Control, Error};

/// Whether the open diagonals are too few, or too far out, for the queens that are left.
pub(super) fn rules_out(remainder: &Remainder, control: &Control) -> Result<bool, Error> {
    let (size, left, mut pacer) = (remainder.size(), remainder.left(), Pacer::new(control));
    let mut add_square = |sum: u128, distance: usize| pacer.take(1).map(|()| sum + distance as u128 * distance as u128);
    // Distances are doubled, since the centre may lie between two lines.
    let mut lines = remainder.rows().chain(remainder.columns());
    let given = lines.try_fold(0, |sum, line| add_square(sum, (2 * line + 1).abs_diff(size)))?;
    let mut needed = 0;
    for centre in [size, 3 * size].map(|past| past.saturating_sub(1)) {
        let outwards = (1..2 * size).map(|step| if step % 2 == 0 { centre - step / 2 } else { centre + step / 2 });
        let mut found = 0;
        for diagonal in outwards.filter(|&diagonal| !remainder.closed_diagonals().contains(diagonal)).take(left) {
            (found, needed) = (found + 1, add_square(needed, 2 * diagonal.abs_diff(centre))?);
        }
        if found < left {
            return Ok(true);
        }
    }
    Ok(needed > 2 * given)
}
