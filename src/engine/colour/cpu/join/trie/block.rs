//! From the words that reach a leaf to its slots: for each pair, the pieces of a block that leave both queens safe.

use bytemuck::{Pod, Zeroable};

use super::stream::{LEAF_ROWS, NO_SQUARE, Node, Trie};
use crate::engine::simd::bits::{Bits, LANES, Simd};

/// The words in each lane of a block.
pub const LANE_WORDS: usize = 16;

/// A vector for any byte. The spare ones keep the used starts of several tables apart in the cache.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct ByByte([Bits; 256 + 27]);

impl ByByte {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, byte: u8) -> S::Vector {
        simd.load(&self.0[usize::from(byte)])
    }
}

/// For each half of a leaf.
pub type Slots = [ByByte; 2];

/// 512 words, transposed.
#[derive(Clone, Copy, Zeroable)]
pub struct Block {
    /// For each bit of a word, the pieces that have it.
    occupied: [Bits; 64],
    /// For each square of a leaf, the pieces that leave it safe.
    safe: ByByte,
}

impl Block {
    /// Fills each lane with the first words of a list. Bit i of a lane is then its word i.
    #[inline(always)]
    pub fn transpose<S: Simd>(&mut self, simd: S, lanes: &[&[u64; LANE_WORDS]; LANES]) {
        // First whole lanes move: two words of a list at a time, which are eight lanes.
        for two in 0..LANE_WORDS / 2 {
            let quarter = |lane: usize| &bytemuck::cast_ref::<_, [[u16; 8]; 8]>(lanes[lane])[two];
            let mut rows = [simd.zero(); 8];
            for (i, row) in rows.iter_mut().enumerate() {
                *row = simd.join_quarters([quarter(i), quarter(8 + i), quarter(16 + i), quarter(24 + i)]);
            }
            for (i, row) in simd.transpose_quarters(rows).into_iter().enumerate() {
                let part = if cfg!(target_endian = "little") { i % 4 } else { 3 - i % 4 };
                self.occupied[16 * part + 2 * two + i / 4] = simd.store(row);
            }
        }
        // Then each lane of 16 vectors is a matrix of 16 × 16 bits, transposed by swapping ever smaller squares.
        for vectors in self.occupied.as_chunks_mut::<16>().0 {
            let mut rows: [S::Vector; 16] = bytemuck::cast(*vectors);
            swap_squares::<S, 8>(simd, &mut rows, 0x00ff_00ff_00ff_00ff);
            swap_squares::<S, 4>(simd, &mut rows, 0x0f0f_0f0f_0f0f_0f0f);
            swap_squares::<S, 2>(simd, &mut rows, 0x3333_3333_3333_3333);
            swap_squares::<S, 1>(simd, &mut rows, 0x5555_5555_5555_5555);
            *vectors = bytemuck::cast(rows);
        }
    }

    /// Those of `pieces` that leave a queen safe on the diagonals with these bits.
    #[inline(always)]
    pub fn safe_for<S: Simd>(&self, simd: S, pieces: S::Vector, [rising, falling]: [u8; 2]) -> S::Vector {
        let occupied = |bit: u8| &self.occupied[usize::from(bit) % 64];
        simd.and_not(pieces, simd.or(simd.load(occupied(rising)), simd.load(occupied(falling))))
    }

    /// Works out which of these `pieces` leave each square of `leaf` safe. It returns those that spare one in each row.
    #[inline(always)]
    pub fn fill_squares<S: Simd>(&mut self, simd: S, mut pieces: S::Vector, trie: &Trie, leaf: &Node) -> S::Vector {
        self.safe.0[usize::from(NO_SQUARE)] = simd.store(pieces);
        for row in 0..(trie.rows.len() - trie.leaf_depth).min(LEAF_ROWS) {
            let (mut open, mut sparing) = (leaf.open[row], simd.zero());
            while open != 0 {
                let square = 16 * row + open.trailing_zeros() as usize;
                let safe = self.safe_for(simd, pieces, trie.bits[square]);
                (self.safe.0[square], sparing) = (simd.store(safe), simd.or(sparing, safe));
                open &= open - 1;
            }
            pieces = sparing;
        }
        pieces
    }

    /// Fills the slots of `leaf` from its squares.
    #[inline(always)]
    pub fn fill_slots<S: Simd>(&self, simd: S, trie: &Trie, leaf: &Node, slots: &mut Slots) {
        for (slots, pairs) in slots.iter_mut().zip(trie.pairs(leaf)) {
            for (slot, &[first, second]) in slots.0.iter_mut().zip(pairs) {
                *slot = simd.store(simd.and(self.safe.get(simd, first), self.safe.get(simd, second)));
            }
        }
    }
}

/// `low` has the bits of the left squares.
#[inline(always)]
fn swap_squares<S: Simd, const SIDE: u32>(simd: S, rows: &mut [S::Vector; 16], low: u64) {
    let (low, side) = (simd.splat_word(low), SIDE as usize);
    for pair in 0..8 {
        let at = pair / side * 2 * side + pair % side;
        let (upper, lower) = (rows[at], rows[at + side]);
        rows[at] = simd.or(simd.and(upper, low), simd.and_not(simd.shift_words_left(lower, SIDE), low));
        rows[at + side] = simd.or(simd.and(simd.shift_words_right(upper, SIDE), low), simd.and_not(lower, low));
    }
}

/// Makes a block whose lanes take the words from these `starts`, up to `ends`. It returns the places that hold a piece.
#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "a lane has at most 16 words")]
pub fn make<S: Simd>(simd: S, block: &mut Block, words: &[u64], starts: &[u32; LANES], ends: &[u32]) -> S::Vector {
    let (mut lanes, mut present) = ([&[0; LANE_WORDS]; LANES], Bits::default());
    for (lane, &start) in lanes.iter_mut().zip(starts) {
        *lane = words[start as usize..][..LANE_WORDS].try_into().expect("the length is right");
    }
    for ((present, &start), &end) in present.0.iter_mut().zip(starts).zip(&ends[..LANES]) {
        *present = !(u32::MAX << end.saturating_sub(start).min(16)) as u16;
    }
    block.transpose(simd, &lanes);
    simd.load(&present)
}
