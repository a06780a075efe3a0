//! A solution as one number, which orders as its columns do.

use crate::Solution;

const COLUMN_BITS: usize = 5;

pub(super) fn key(columns: &[u32]) -> u128 {
    columns.iter().fold(0, |key, &column| key << COLUMN_BITS | u128::from(column))
}

pub(super) fn column(key: u128, row: usize, size: usize) -> usize {
    (key >> (COLUMN_BITS * (size - 1 - row))) as usize % (1 << COLUMN_BITS)
}

pub(super) fn solution(key: u128, size: usize) -> Solution {
    Solution::trusted((0..size).map(|row| column(key, row, size) as u32).collect())
}
