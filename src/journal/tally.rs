//! Adding up records that may overlap.
//!
//! Every range is an aligned power of two, so two records are nested or disjoint, and they form a forest. The roots
//! count each unit once. Checking each record against those just below it finds every contradiction there is.

use std::cmp::Reverse;
use std::path::PathBuf;

use rangemap::RangeSet;

use super::Error;
use super::read::Claim;
use crate::Control;
use crate::host::memory;

/// What some records add up to.
#[derive(Debug, Default)]
pub struct Tally {
    /// `None` if it passes 128 bits.
    pub sum: Option<u128>,
    pub covered: RangeSet<u64>,
    /// The units that two runs agree on.
    pub confirmed: RangeSet<u64>,
    /// The units that the CPU and a device agree on.
    pub cross_checked: RangeSet<u64>,
    pub has_devices: bool,
}

impl Tally {
    /// It fails at the first conflict.
    pub fn of(mut claims: Vec<Claim>, files: &[PathBuf], control: &Control) -> Result<Tally, Error> {
        let refuse = |root: &Claim, others: Vec<&Claim>| {
            let others = others.iter().map(|claim| claim.record(files)).collect();
            Err(Error::Conflict { record: Box::new(root.record(files)), others })
        };
        Tally::despite_conflicts(&mut claims, control, refuse)
    }

    /// Tells `on_conflict` of each record that others contradict, and of those.
    pub fn despite_conflicts(
        claims: &mut [Claim],
        control: &Control,
        mut on_conflict: impl FnMut(&Claim, Vec<&Claim>) -> Result<(), Error>,
    ) -> Result<Tally, Error> {
        claims.sort_unstable_by_key(|claim| (claim.units.start, Reverse(claim.units.end), claim.file, claim.line));
        let mut tally =
            Tally { has_devices: claims.iter().any(|claim| claim.is_from_device), sum: Some(0), ..Tally::default() };
        for (number, tree) in trees(claims).enumerate() {
            if (number + 1).is_multiple_of(1 << 12) {
                control.check().and_then(|()| memory::check())?;
            }
            check(tree, &mut tally, &mut on_conflict)?;
            tally.sum = tally.sum.and_then(|sum| sum.checked_add(tree[0].value));
            tally.covered.insert(tree[0].units.clone());
        }
        Ok(tally)
    }
}

/// Splits sorted claims into trees: a root, then all that lies within it.
fn trees(mut claims: &[Claim]) -> impl Iterator<Item = &[Claim]> {
    std::iter::from_fn(move || {
        let end = claims.first()?.units.end;
        let length = claims.iter().take_while(|claim| claim.units.start < end).count();
        claims.split_off(..length)
    })
}

/// Each level of the recursion at least halves the range, so there are at most 64.
fn check(
    tree: &[Claim],
    tally: &mut Tally,
    on_conflict: &mut impl FnMut(&Claim, Vec<&Claim>) -> Result<(), Error>,
) -> Result<(), Error> {
    let root = &tree[0];
    let (repeats, inner) = tree.split_at(tree.iter().take_while(|claim| claim.units == root.units).count());
    if let Some(rival) = repeats.iter().find(|claim| claim.value != root.value) {
        on_conflict(root, vec![rival])?;
    }
    let (mut units, mut sum) = (0, Some(0u128));
    for child in trees(inner) {
        check(child, tally, on_conflict)?;
        units += child[0].units.end - child[0].units.start;
        sum = sum.and_then(|sum| sum.checked_add(child[0].value));
    }
    let filled = units == root.units.end - root.units.start;
    // No unit has a negative value, so even a part of the range can contradict the whole.
    if sum.is_none_or(|sum| sum > root.value || (filled && sum < root.value)) {
        on_conflict(root, trees(inner).map(|child| &child[0]).collect())?;
    }
    let other_run = |claim: &Claim| claim.run != root.run;
    if repeats.iter().any(other_run) || (filled && trees(inner).all(|child| other_run(&child[0]))) {
        tally.confirmed.insert(root.units.clone());
    }
    let compared = repeats.iter().chain(trees(inner).map(|child| &child[0]).filter(|_| filled));
    let by_other_engine = compared.filter(|claim| claim.is_from_device != root.is_from_device);
    tally.cross_checked.extend(by_other_engine.map(|claim| claim.units.clone()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const UNITS: u64 = 16;

    fn blocks() -> impl Strategy<Value = Vec<Range<u64>>> {
        let block = (0..UNITS, 0..=4u32).prop_map(|(unit, level)| (unit >> level << level, 1 << level));
        prop::collection::vec(block.prop_map(|(start, length)| start..start + length), 0..24)
    }

    fn true_claims(blocks: &[Range<u64>], values: &[u128]) -> Vec<Claim> {
        let claim = |(units, run): (&Range<u64>, u64)| {
            let value = units.clone().map(|unit| values[unit as usize]).sum();
            Claim { units: units.clone(), value, run, is_from_device: false, file: 0, line: run }
        };
        blocks.iter().zip(0..).map(claim).collect()
    }

    fn units_in<'a>(ranges: impl Iterator<Item = &'a Range<u64>>) -> Vec<u64> {
        let ranges: Vec<_> = ranges.collect();
        (0..UNITS).filter(|unit| ranges.iter().any(|range| range.contains(unit))).collect()
    }

    /// Whether the other blocks within block `index` cover it.
    fn is_done_twice(blocks: &[Range<u64>], index: usize) -> bool {
        let block = &blocks[index];
        let within = |&(other, range): &(usize, &Range<u64>)| {
            other != index && block.start <= range.start && range.end <= block.end
        };
        units_in(blocks.iter().enumerate().filter(within).map(|(_, range)| range)).into_iter().eq(block.clone())
    }

    #[test]
    fn only_work_of_both_engines_is_cross_checked() {
        let blocks = [0..4, 0..2, 2..4, 4..6, 4..6, 6..8, 6..8, 8..12, 8..10];
        let mut claims = true_claims(&blocks, &[3; UNITS as usize]);
        [1, 3, 5, 6, 8].into_iter().for_each(|place: usize| claims[place].is_from_device = true);
        let tally = Tally::of(claims, &[], &Control::new()).unwrap();
        assert_eq!(units_in(tally.confirmed.iter()), [0, 1, 2, 3, 4, 5, 6, 7]);
        assert_eq!(units_in(tally.cross_checked.iter()), [0, 1, 4, 5]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), cases: 2000, ..ProptestConfig::default() })]

        #[test]
        fn each_unit_counts_once(blocks in blocks(), values in prop::collection::vec(0..5u128, UNITS as usize)) {
            let tally = Tally::of(true_claims(&blocks, &values), &[], &Control::new()).unwrap();
            let covered = units_in(blocks.iter());
            prop_assert_eq!(tally.sum.unwrap(), covered.iter().map(|&unit| values[unit as usize]).sum::<u128>());
            prop_assert_eq!(&units_in(tally.covered.iter()), &covered);
            let twice = (0..blocks.len()).filter(|&index| is_done_twice(&blocks, index)).map(|index| &blocks[index]);
            prop_assert_eq!(units_in(tally.confirmed.iter()), units_in(twice));
        }

        #[test]
        fn a_wrong_value_in_work_done_twice_conflicts(blocks in blocks(), too_high: bool) {
            for index in (0..blocks.len()).filter(|&index| is_done_twice(&blocks, index)) {
                let mut claims = true_claims(&blocks, &[3; UNITS as usize]);
                claims[index].value = if too_high { claims[index].value + 1 } else { claims[index].value - 1 };
                let conflicts = matches!(Tally::of(claims, &[PathBuf::new()], &Control::new()), Err(Error::Conflict { .. }));
                prop_assert!(conflicts);
            }
        }
    }
}
