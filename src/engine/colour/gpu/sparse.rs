//! The sparse join, for a colour with many queens and few matches.

use std::cmp::Reverse;

use super::lists::Request;
use super::numbering::Side;
use super::queue::{Places, Queue, Stop, Store};
use super::tasks::{CHUNK, GROUP, Half, LEAF, MOST_ROWS, SCANNED, SPAN, Sort, SparseJoin};
use crate::host::narrow::narrow;

/// The most diagonals that a list is sorted by.
const MOST_BITS: usize = 22;

/// A work-group of `scan` takes this many buckets, so no sort has fewer.
const SCAN_GROUP: u32 = SCANNED * GROUP;

/// Adds the matches of each of the `tables` to its entries in `store`. An entry above `largest_entry` does not fit.
pub fn join(
    queue: &mut Queue,
    sides: &[Side; 2],
    tables: &[Request],
    store: Store,
    largest_entry: u32,
) -> Result<(), Stop> {
    let sorted = sort(queue, sides, tables)?;
    let (mut summaries, mut tasks) = (Places::default(), Vec::new());
    for (request, &[index, stream]) in tables.iter().zip(sorted.as_chunks().0) {
        if index.length > 0 && stream.length > 0 {
            let spans = stream.length.div_ceil(SPAN * CHUNK);
            let may_wrap = index.largest_cell() * stream.largest_cell() > largest_entry.into();
            tasks.push(SparseJoin {
                index,
                stream,
                chunks: summaries.take(spans * SPAN)?,
                spans: summaries.take(spans)?,
                table: request.table,
                stride: sides[0].stride(),
                largest_entry: if may_wrap { largest_entry } else { 0 },
                wrapped: 0,
            });
        }
    }
    queue.reserve::<u64>(Store::Summaries, summaries.taken())?;
    let extent = |task: &SparseJoin| (task.stream.length.div_ceil(SPAN * CHUNK), 1);
    queue.launch("summarise", &tasks, extent, &[Store::Spare, Store::Summaries])?;
    queue.clear(Store::Counters, 1)?;
    // Filling a leaf takes about as long as passing some thousands of streamed pieces.
    let extent = |task: &SparseJoin| (task.index.length.div_ceil(LEAF), 8192 + u64::from(task.stream.length));
    queue.launch("sparse_join", &tasks, extent, &[Store::Spare, Store::Summaries, Store::Counters, store])?;
    if queue.read::<u32>(Store::Counters, 1)? == [0] { Ok(()) } else { Err(Stop::NoRoom) }
}

/// Leaves a sorted index and a sorted stream for each table in [`Store::Spare`], and says where. They lack the keys that
/// the moment bound rules out.
fn sort(queue: &mut Queue, sides: &[Side; 2], tables: &[Request]) -> Result<Vec<Half>, Stop> {
    let (mut counters, mut tasks) = (Places::default(), Vec::new());
    // The lengths come first.
    counters.take(2 * tables.len() as u64)?;
    for request in tables {
        let halves = request.halves;
        let (order, longest) = (contested_diagonals(&halves), halves[0].length.max(halves[1].length));
        let buckets = (longest + 1).clamp(SCAN_GROUP, 1 << MOST_BITS).next_power_of_two();
        for (parity, side) in halves.into_iter().enumerate() {
            let least_moment = request.needed_moment - sides[1 - parity].moments[0];
            tasks.push(Sort {
                side,
                codes: gray_codes(&side, &order[..buckets.ilog2() as usize]),
                bits: buckets.ilog2(),
                padding: 0,
                keys: narrow(sides[parity].moments.partition_point(|&moment| moment >= least_moment)),
                buckets: counters.take(buckets)?,
                totals: counters.take(buckets / SCAN_GROUP)?,
                counter: narrow(tasks.len()),
                sorted: 0,
                is_second: 0,
            });
        }
    }
    let pass = |queue: &mut Queue, tasks: &[Sort]| {
        let extent = |task: &Sort| (task.side.length.div_ceil(GROUP), 1);
        queue.launch("sort_pass", tasks, extent, &[Store::Pieces, Store::Spare, Store::Counters])
    };
    let scan = |queue: &mut Queue, tasks: &[Sort]| {
        queue.launch("scan", tasks, |task| ((1 << task.bits) / SCAN_GROUP, 1), &[Store::Counters])
    };
    queue.clear(Store::Counters, counters.taken())?;
    pass(queue, &tasks)?;
    scan(queue, &tasks)?;
    let (mut pieces, mut sorted) = (Places::default(), Vec::new());
    for (length, task) in queue.read::<u32>(Store::Counters, tasks.len())?.into_iter().zip(&mut tasks) {
        (task.sorted, task.is_second) = (pieces.take(length)?, 1);
        sorted.push(Half { first: task.sorted, length, ..task.side });
    }
    queue.reserve::<u64>(Store::Spare, pieces.taken())?;
    scan(queue, &tasks)?;
    pass(queue, &tasks)?;
    Ok(sorted)
}

/// Each square's share of a piece's place in Gray order, in which neighbours differ by one of the `diagonals`. No two
/// queens of a piece share a diagonal, and decoding is linear, so the shares combine by XOR.
fn gray_codes(side: &Half, diagonals: &[u8]) -> [[u32; 16]; MOST_ROWS] {
    let mut of_diagonal = [0; 64];
    for (&diagonal, place) in diagonals.iter().rev().zip(0..) {
        of_diagonal[usize::from(diagonal)] = (2 << place) - 1;
    }
    side.diagonals.map(|first| {
        let lines = [first.trailing_zeros(), 63u32.saturating_sub(first.leading_zeros())].map(|line| line as usize);
        std::array::from_fn(|column| of_diagonal[(lines[0] + column) % 64] ^ of_diagonal[(lines[1] + column) % 64])
    })
}

/// The diagonals on which most pairs of squares of the two half boards meet. Both lists must be sorted by the same
/// ones, or neighbours in one would share no diagonal with neighbours in the other.
fn contested_diagonals(halves: &[Half; 2]) -> [u8; MOST_BITS] {
    let squares = halves.map(|half| {
        let mut squares = [0u32; 64];
        for row in &half.diagonals[..half.rows as usize] {
            for first in [row.trailing_zeros(), row.ilog2()] {
                squares[first as usize..][..half.width as usize].iter_mut().for_each(|count| *count += 1);
            }
        }
        squares
    });
    let pairs = |diagonal: u8| squares.iter().map(|squares| squares[usize::from(diagonal % 64)]).product::<u32>();
    let mut diagonals: [u8; 64] = std::array::from_fn(narrow);
    // Among equals, those in the middle of a contested run come first.
    diagonals
        .sort_by_cached_key(|&diagonal| Reverse(10 * pairs(diagonal) + pairs(diagonal + 1) + pairs(diagonal + 63)));
    std::array::from_fn(|place| diagonals[place])
}
