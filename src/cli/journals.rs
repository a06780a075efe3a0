//! What the commands that read a journal have in common.

use std::ops::Range;

use super::output;
use crate::journal::Damage;

const DAMAGED_FILES_SHOWN: usize = 10;

/// Damage is a fault and not a hint, so `--quiet` does not hide it.
pub fn warn_of_damage(damage: &[Damage]) {
    let (shown, rest) = damage.split_at(damage.len().min(DAMAGED_FILES_SHOWN));
    for damage in shown {
        output::tell(format_args!("warning: {damage}"));
    }
    if !rest.is_empty() {
        output::tell(format_args!("warning: {} more files have damaged or torn lines", rest.len()));
    }
}

/// Ranges as Slurm spells them, such as `0-3,7`.
pub fn index_list<'a>(ranges: impl IntoIterator<Item = &'a Range<u64>>) -> String {
    let spell = |range: &Range<u64>| match range.end - 1 {
        last if last == range.start => last.to_string(),
        last => format!("{}-{last}", range.start),
    };
    ranges.into_iter().map(spell).collect::<Vec<_>>().join(",")
}
