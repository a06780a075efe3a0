//! Listing the set bits of masks by table, for the back ends that have no instruction for it.

use wide::u16x8;

/// The most entries that one step of `list_bits` writes, useful or not.
pub(crate) const LISTING_SLACK: usize = 64;

/// For each byte, the positions of its set bits, lowest first and padded with zeros.
pub(super) static SET_BITS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut found) = (byte, 0);
        while rest != 0 {
            table[byte][found] = rest.trailing_zeros() as u16;
            rest &= rest - 1;
            found += 1;
        }
        byte += 1;
    }
    table
};

/// A table, because not every CPU has an instruction for it.
pub(super) static BIT_COUNTS: [u8; 256] = {
    let (mut counts, mut byte) = ([0; 256], 0);
    while byte < 256 {
        counts[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    counts
};

#[inline(always)]
pub(super) fn list_bits(masks: &[u32], start: usize, bits: usize, out: &mut [u16]) -> (usize, usize) {
    match bits {
        ..=16 => list_bytes::<2>(masks, start, out),
        17..=24 => list_bytes::<3>(masks, start, out),
        _ => list_bytes::<4>(masks, start, out),
    }
}

/// Works a byte at a time, with no branch that depends on the bits.
#[inline(always)]
fn list_bytes<const BYTES: usize>(masks: &[u32], start: usize, out: &mut [u16]) -> (usize, usize) {
    let (mut next, mut written) = (start, 0);
    while next < masks.len() && written + LISTING_SLACK < out.len() {
        let (out, mut found) = (&mut out[written..written + LISTING_SLACK], 0);
        for (place, &byte) in masks[next].to_le_bytes()[..BYTES].iter().enumerate() {
            let (mut entries, offset) = (SET_BITS[usize::from(byte)], (32 * next + 8 * place) as u16);
            for entry in &mut entries {
                *entry |= offset;
            }
            out[found % 32..][..8].copy_from_slice(&entries);
            found += usize::from(BIT_COUNTS[usize::from(byte)]);
        }
        (next, written) = (next + 1, written + found);
    }
    (next, written)
}

/// Visits only the `marked` bytes. `first` is a multiple of 8.
#[inline(always)]
pub(super) fn list_marked_bytes(bytes: &[u8; 64], mut marked: u64, first: u16, out: &mut [u16; 520]) -> usize {
    let mut found = 0;
    while marked != 0 {
        let place = marked.trailing_zeros() as usize;
        marked &= marked - 1;
        let byte = usize::from(bytes[place]);
        let entries = u16x8::from_array(SET_BITS[byte]) | u16x8::splat(first + 8 * place as u16);
        out[found % 512..][..8].copy_from_slice(entries.as_array());
        found += usize::from(BIT_COUNTS[byte]);
    }
    found
}
