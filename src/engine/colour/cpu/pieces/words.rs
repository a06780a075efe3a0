//! Lists of 64-bit words that kernels read and write eight at a time, from any place.

use crate::Error;
use crate::host::memory;
use crate::host::narrow::narrow;

/// The words that must follow a list's last, so that a vector can start anywhere in it.
pub const SPARE: usize = 8;

/// Growing by this much at once keeps growth rare, without touching much memory that is never used.
const GROWTH: usize = 1 << 10;

/// Lets `words` hold a list of `length`.
#[inline(always)]
pub fn make_room(words: &mut Vec<u64>, length: usize) -> Result<(), Error> {
    if words.len() < length + SPARE { memory::resize(words, length + GROWTH, 0) } else { Ok(()) }
}

#[inline(always)]
pub fn eight(words: &[u64], at: usize) -> &[u64; 8] {
    words[at..at + 8].first_chunk().expect("lists have words to spare")
}

#[inline(always)]
pub fn eight_mut(words: &mut [u64], at: usize) -> &mut [u64; 8] {
    words[at..at + 8].first_chunk_mut().expect("lists have words to spare")
}

/// A bit for each word of a vector that belongs to a list with so many words `left`.
#[inline(always)]
pub fn first_words(left: usize) -> u8 {
    narrow(!(u32::MAX << left.min(8)) & 0xff)
}
