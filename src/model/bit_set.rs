//! A set of small numbers, one bit each.

use crate::Error;
use crate::host::memory;

pub(crate) struct BitSet(Vec<u64>);

impl BitSet {
    /// An empty set that can hold the numbers below `bound`.
    pub fn new(bound: usize) -> Result<Self, Error> {
        memory::zeros(bound.div_ceil(64)).map(BitSet)
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        memory::collect(self.0.iter().copied()).map(BitSet)
    }

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    #[inline]
    pub fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }
}
