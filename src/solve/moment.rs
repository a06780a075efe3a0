//! The moment bound: the queens' diagonals cannot lie further from the centre than their rows and columns allow.
//!
//! docs/solving.md has the proof.

use super::remainder::Remainder;

/// Whether the open diagonals are too few, or too far out, for the queens that are left.
pub(super) fn rules_out(remainder: &Remainder) -> bool {
    let (size, left) = (remainder.size(), remainder.left());
    let squared = |distance: usize| distance as u128 * distance as u128;
    // Distances are doubled, since the centre may lie between two lines.
    let given: u128 =
        remainder.rows().chain(remainder.columns()).map(|line| squared((2 * line + 1).abs_diff(size))).sum();
    let mut needed = 0;
    for centre in [size, 3 * size].map(|past| past.saturating_sub(1)) {
        let outwards = (1..2 * size).map(|step| if step % 2 == 0 { centre - step / 2 } else { centre + step / 2 });
        let nearest = outwards.filter(|&diagonal| !remainder.closed_diagonals().contains(diagonal)).take(left);
        let (found, sum) = nearest.fold((0, 0), |(found, sum), d| (found + 1, sum + squared(2 * d.abs_diff(centre))));
        if found < left {
            return true;
        }
        needed += sum;
    }
    needed > 2 * given
}
