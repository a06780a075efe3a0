//! The pivot of a dense join: a streamed row whose queen picks the part of the index that she leaves safe.

use crate::engine::colour::cpu::join::interface::Request;
use crate::engine::colour::cpu::pieces::{FALLING, diagonals_through};
use crate::engine::colour::sets::members;

/// Picks the streamed row nearest to the middle of the indexed ones, since a queen there rules out the most pieces.
pub fn row(Request { indexed, streamed, offset, .. }: &Request) -> Option<u32> {
    let (count, sum) = (indexed.rows.count_ones() as i32, members(indexed.rows).sum::<u32>() as i32);
    let distance = |row: &u32| (count * (2 * *row as i32 + offset[0] + offset[1]) - 2 * sum).abs();
    members(streamed.rows).min_by_key(distance)
}

/// The diagonals of a queen on each column of the pivot row, which lies at `offset` from the index's first row.
pub fn queens(offset: Option<[i32; 2]>, width: u32) -> Vec<u64> {
    let Some(offset) = offset else { return vec![0] };
    let bit = |diagonal: u32, offset: i32| u64::from(1u32.unbounded_shl((diagonal as i32 + offset) as u32));
    let queen = |[rising, falling]: [u32; 2]| bit(rising, offset[0]) | bit(falling, offset[1]) << FALLING;
    (0..width).map(|column| queen(diagonals_through(0, column))).collect()
}
