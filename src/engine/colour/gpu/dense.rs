//! The dense join, for a colour with few queens and many matches.

use super::lists::Board;
use super::lists::Request;
use super::numbering::Side;
use super::queue::{Places, Queue, Stop, Store};
use super::tasks::{Cells, DenseJoin, GROUP, Half};

/// A cell holds only the low word of a piece. An entry is then at most 8!², which fits 32 bits.
pub const MOST_ROWS: u32 = 8;

/// Fills each of the `tables` in `store`, from the `lists` of `boards`.
pub fn join(
    queue: &mut Queue,
    sides: &[Side; 2],
    (boards, lists): (&[Board], &[Half]),
    tables: &[Request],
    store: Store,
) -> Result<(), Stop> {
    let (mut cells, mut counters, mut layouts) = (Places::default(), Places::default(), Vec::new());
    for (&side, &(_, parity)) in lists.iter().zip(boards) {
        let stride = sides[parity].stride();
        let (cells, lengths) = (cells.take(side.largest_cell() * u64::from(stride))?, counters.take(stride)?);
        layouts.push(Cells { side, cells, lengths, stride, padding: 0 });
    }
    queue.reserve::<u32>(Store::Spare, cells.taken())?;
    queue.clear(Store::Counters, counters.taken())?;
    let extent = |task: &Cells| (task.side.length.div_ceil(GROUP), 1);
    queue.launch("by_key", &layouts, extent, &[Store::Pieces, Store::Spare, Store::Counters])?;

    let [indexed, streamed] = sides.each_ref().map(Side::joined);
    let index_groups = indexed.div_ceil(4);
    let task = |request: &Request| {
        let [index, stream] =
            [0, 1].map(|parity| Cells { side: request.halves[parity], ..layouts[request.lists[parity]] });
        DenseJoin { index, stream, table: request.table, index_groups }
    };
    let extent = |task: &DenseJoin| {
        // Filling a leaf takes about as long as some tens of streamed pieces.
        let (layers, steps) = (1 + task.index.side.length / indexed / 32, 32 + task.stream.side.length / streamed);
        (index_groups * streamed.div_ceil(GROUP), u64::from(layers) * u64::from(steps))
    };
    queue.launch(
        "dense_join",
        &Vec::from_iter(tables.iter().map(task)),
        extent,
        &[Store::Spare, Store::Counters, store],
    )
}
