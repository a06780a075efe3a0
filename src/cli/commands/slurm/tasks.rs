//! Fitting shards into tasks, and tasks into job arrays.

use std::ops::Range;

use rangemap::RangeSet;

/// Slurm takes an `--array` of at most 4096 characters. A range of two indices below 10⁷, with its comma, has 16.
const MAX_RANGES: usize = 250;

/// A job array. Its task `t` does `shards_per_task` shards, from `first_shard + t * shards_per_task` on.
#[derive(Debug)]
pub struct Array {
    pub first_shard: u64,
    pub shards_per_task: u64,
    pub tasks: RangeSet<u64>,
}

impl Array {
    /// Whether a shard of this range, which is not empty, falls to one of its tasks.
    pub fn does_any_of(&self, shards: &Range<u64>) -> bool {
        let [start, end] = [shards.start, shards.end].map(|shard| shard.saturating_sub(self.first_shard));
        start < end && self.tasks.overlaps(&(start / self.shards_per_task..end.div_ceil(self.shards_per_task)))
    }
}

pub fn count(ranges: &RangeSet<u64>) -> u64 {
    ranges.iter().map(|range| range.end - range.start).sum()
}

/// Arrays that do all of `shards` in at most `room` tasks, with every index below `array_size`.
pub fn arrange(shards: &RangeSet<u64>, room: u64, array_size: u64) -> Vec<Array> {
    let mut shards_per_task = count(shards).div_ceil(room).max(1);
    while count(&blocks(shards, shards_per_task)) > room {
        shards_per_task += shards_per_task.div_ceil(8);
    }
    let mut arrays: Vec<Array> = Vec::new();
    let mut first = 0;
    for block in blocks(shards, shards_per_task).into_iter().flatten() {
        let is_full = |last: &Array| last.tasks.len() == MAX_RANGES && !last.tasks.contains(&(block - first - 1));
        if block - first >= array_size || arrays.last().is_none_or(is_full) {
            // Where the limit allows, a task's index is the number of its shard. No two arrays may start alike.
            first = if block < array_size && arrays.is_empty() { 0 } else { block };
            arrays.push(Array { first_shard: first * shards_per_task, shards_per_task, tasks: RangeSet::new() });
        }
        let last = arrays.len() - 1;
        arrays[last].tasks.insert(block - first..block - first + 1);
    }
    arrays
}

/// The numbers of the blocks of `length` shards that hold any of `shards`.
fn blocks(shards: &RangeSet<u64>, length: u64) -> RangeSet<u64> {
    shards.iter().map(|range| range.start / length..range.end.div_ceil(length)).collect()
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
        fn arrays_hold_every_wanted_shard_within_the_limits(
            wanted in prop::collection::btree_set(0..200u64, 0..150),
            room in 1..200u64,
            array_size in 1..50u64,
        ) {
            let ranges = wanted.iter().map(|&shard| shard..shard + 1).collect();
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
