//! A solution as one number, which orders as its columns do: they are its digits, but for the last, which they imply.

use super::error::{MAX_BOARDS, NUMBER_BITS};
use crate::Solution;

/// A key above its board's number, in 96 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(4))]
pub(super) struct Entry(u64, u32);

impl Entry {
    pub fn new(key: u128, number: u64) -> Self {
        let bits = key << NUMBER_BITS | u128::from(number);
        Entry((bits >> 32) as u64, bits as u32)
    }

    pub fn key(self) -> u128 {
        (u128::from(self.0) << 32 | u128::from(self.1)) >> NUMBER_BITS
    }

    pub fn number(self) -> u64 {
        u64::from(self.1) & MAX_BOARDS
    }
}

pub(super) fn key(columns: &[u32]) -> u128 {
    let size = columns.len();
    columns[..size.saturating_sub(1)].iter().fold(0, |key, &column| key * size as u128 + u128::from(column))
}

/// The least key among the eight images of a solution, which stands for its symmetry class.
pub(super) fn least_key(columns: &[u32]) -> u128 {
    let (mut transposed, last) = (columns.to_vec(), columns.len().saturating_sub(1) as u32);
    (0..).zip(columns).for_each(|(row, &column)| transposed[column as usize] = row);
    let mut least = u128::MAX;
    for mut image in [columns.to_vec(), transposed] {
        // Flipping and mirroring in turn goes through four images.
        for _ in 0..2 {
            image.reverse();
            least = least.min(key(&image));
            image.iter_mut().for_each(|column| *column = last - *column);
            least = least.min(key(&image));
        }
    }
    least
}

/// The column in a row above the last.
pub(super) fn column(key: u128, row: usize, size: usize) -> usize {
    (key / (size as u128).pow((size - 2 - row) as u32) % size as u128) as usize
}

pub(super) fn solution(key: u128, size: usize) -> Solution {
    let mut columns = Vec::from_iter((0..size.saturating_sub(1)).map(|row| column(key, row, size) as u32));
    columns.extend((0..size as u32).find(|column| !columns.contains(column)));
    Solution::trusted(columns)
}
