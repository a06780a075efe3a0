//! Fitting shards into tasks, and tasks into job arrays. Every list of ranges is sorted and disjoint.

use std::ops::Range;

/// A job array. Its task `t` does `shards_per_task` shards, from `first_shard + t * shards_per_task` on.
#[derive(Debug)]
pub struct Array {
    pub first_shard: u64,
    pub shards_per_task: u64,
    pub tasks: Vec<Range<u64>>,
}

impl Array {
    /// Whether a shard of this range, which is not empty, falls to one of its tasks.
    pub fn does_any_of(&self, shards: &Range<u64>) -> bool {
        let start = |task| self.first_shard + task * self.shards_per_task;
        let next = self.tasks.partition_point(|tasks| start(tasks.end) <= shards.start);
        self.tasks.get(next).is_some_and(|tasks| start(tasks.start) < shards.end)
    }
}

pub fn count(ranges: &[Range<u64>]) -> u64 {
    ranges.iter().map(|range| range.end - range.start).sum()
}

/// The parts of `ranges` outside `taken`, which may be in any order and may overlap.
pub fn without(ranges: &[Range<u64>], mut taken: Vec<Range<u64>>) -> Vec<Range<u64>> {
    taken.sort_unstable_by_key(|range| range.start);
    let (mut taken, mut free_from, mut rest) = (taken.into_iter().peekable(), 0, Vec::new());
    for range in ranges {
        while let Some(hole) = taken.next_if(|hole| hole.start < range.end) {
            rest.push(range.start.max(free_from)..hole.start);
            free_from = free_from.max(hole.end);
        }
        rest.push(range.start.max(free_from)..range.end);
    }
    rest.retain(|range| !range.is_empty());
    rest
}

/// Arrays that do all of `shards` in at most `room` tasks, with every index below `array_size`.
pub fn arrange(shards: &[Range<u64>], room: u64, array_size: u64) -> Vec<Array> {
    let mut shards_per_task = count(shards).div_ceil(room).max(1);
    while count(&blocks(shards, shards_per_task)) > room {
        shards_per_task += shards_per_task.div_ceil(8);
    }
    let mut arrays: Vec<Array> = Vec::new();
    let mut first = 0;
    for block in blocks(shards, shards_per_task).into_iter().flatten() {
        if arrays.is_empty() || block - first >= array_size {
            // Where the limit allows, a task's index is the number of its shard.
            first = if block < array_size { 0 } else { block };
            arrays.push(Array { first_shard: first * shards_per_task, shards_per_task, tasks: Vec::new() });
        }
        let last = arrays.len() - 1;
        extend(&mut arrays[last].tasks, block - first..block - first + 1);
    }
    arrays
}

/// The numbers of the blocks of `length` shards that hold any of `shards`.
fn blocks(shards: &[Range<u64>], length: u64) -> Vec<Range<u64>> {
    let mut blocks = Vec::new();
    shards.iter().for_each(|range| extend(&mut blocks, range.start / length..range.end.div_ceil(length)));
    blocks
}

fn extend(ranges: &mut Vec<Range<u64>>, range: Range<u64>) {
    match ranges.last_mut() {
        Some(last) if last.end >= range.start => last.end = range.end,
        _ => ranges.push(range),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..ProptestConfig::default() })]

        #[test]
        fn arrays_hold_every_shard_that_is_not_taken_within_the_limits(
            missing in prop::collection::btree_set(0..200u64, 0..150),
            taken in prop::collection::vec((0..200u64, 1..20u64).prop_map(|(start, length)| start..start + length), 0..8),
            room in 1..200u64,
            array_size in 1..50u64,
        ) {
            let mut ranges = Vec::new();
            missing.iter().for_each(|&shard| extend(&mut ranges, shard..shard + 1));
            let wanted: BTreeSet<u64> =
                missing.into_iter().filter(|shard| !taken.iter().any(|range| range.contains(shard))).collect();
            let ranges = without(&ranges, taken);
            prop_assert!(ranges.iter().cloned().flatten().eq(wanted.iter().copied()));

            let (mut done, mut tasks) = (BTreeSet::new(), 0);
            for array in arrange(&ranges, room, array_size) {
                let has = |shard: u64| {
                    let task = shard.checked_sub(array.first_shard).map(|offset| offset / array.shards_per_task);
                    task.is_some_and(|task| array.tasks.iter().any(|tasks| tasks.contains(&task)))
                };
                prop_assert!((0..200).all(|shard| array.does_any_of(&(shard..shard + 2)) == (has(shard) || has(shard + 1))));
                for task in array.tasks.into_iter().flatten() {
                    let first = array.first_shard + task * array.shards_per_task;
                    let shards = first..first + array.shards_per_task;
                    prop_assert!(task < array_size && wanted.range(shards.clone()).next().is_some());
                    prop_assert!(shards.into_iter().all(|shard| done.insert(shard)));
                    tasks += 1;
                }
            }
            prop_assert!(tasks <= room && wanted.is_subset(&done));
            prop_assert!(wanted.len() as u64 > room || wanted == done);
        }
    }
}
