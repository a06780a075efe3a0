//! Making the lists of pieces for many half boards at once, a row at a time.

use super::numbering::Numbering;
use super::queue::{Places, Queue, Stop, Store};
use super::tasks::{Extension, GROUP, Half};
use crate::engine::colour::sets::members;
use crate::host::narrow::narrow;

/// Some rows of the board, and the parity of the columns that they take.
pub type Board = (u32, usize);

/// A table to be made from two lists.
pub struct Request {
    /// The places among the lists of its index, which has the even columns, and of its stream.
    pub lists: [usize; 2],
    /// Those lists, on the rows that they have in this table.
    pub halves: [Half; 2],
    /// Where it starts in its buffer.
    pub table: u32,
    pub needed_moment: i32,
}

/// Leaves the list of each of the colour's `boards` in [`Store::Pieces`], and says where.
pub fn make(queue: &mut Queue, numbering: &Numbering, colour: usize, boards: &[Board]) -> Result<Vec<Half>, Stop> {
    let class = &numbering.class;
    let mut lists = Vec::from_iter(boards.iter().map(|&(rows, parity)| Half::new(class.size, rows, narrow(parity))));
    // A board with fewer rows starts later, so that all end in the same buffer.
    for rows_left in (1..=lists.iter().map(|list| list.rows).max().unwrap_or(0)).rev() {
        let [from, to] = if rows_left % 2 == 1 { [Store::Spare, Store::Pieces] } else { [Store::Pieces, Store::Spare] };
        let mut tasks = Vec::new();
        for (&shorter, &(rows, parity)) in lists.iter().zip(boards).filter(|(list, _)| list.rows >= rows_left) {
            let depth = shorter.rows - rows_left;
            // The counter of the longer list must not wrap.
            shorter.length.checked_mul(shorter.width - depth).ok_or(Stop::NoRoom)?;
            let open = class.open[members(rows).nth(depth as usize).expect("a row is left") as usize] >> parity;
            let open = (0..shorter.width).map(|column| (open >> (2 * column) & 1) << column).sum();
            let numbers = numbering.sides[colour][parity].numbers;
            tasks.push(Extension { shorter, depth, open, numbers, counter: narrow(tasks.len()), longer: 0, writes: 0 });
        }
        extend(queue, &tasks, from, to)?;
        let (lengths, mut pieces) = (queue.read::<u32>(Store::Counters, tasks.len())?, Places::default());
        // The first place is for the empty piece.
        pieces.take(1u32)?;
        let growing = lists.iter_mut().filter(|list| list.rows >= rows_left);
        for ((list, task), length) in growing.zip(&mut tasks).zip(lengths) {
            (list.first, list.length) = (pieces.take(length)?, length);
            (task.longer, task.writes) = (list.first, 1);
        }
        queue.reserve::<u64>(to, pieces.taken())?;
        extend(queue, &tasks, from, to)?;
    }
    if lists.iter().any(|list| list.rows == 0) {
        queue.write(Store::Pieces, &[0u64])?;
    }
    Ok(lists)
}

fn extend(queue: &mut Queue, tasks: &[Extension], from: Store, to: Store) -> Result<(), Stop> {
    queue.clear(Store::Counters, narrow(tasks.len()))?;
    let extent = |task: &Extension| (task.shorter.length.div_ceil(GROUP), 1);
    queue.launch("extend", tasks, extent, &[from, to, Store::Counters, Store::Numbers])
}
