//! Blocks of 512 indexed pieces, and the look-up that meets one streamed piece with all of them at once.

use super::pieces::{FALLING, Pieces, diagonals_through};
use super::sets::members;
use crate::simd::bits::{Bits, Simd};

pub(super) const BLOCK_PIECES: usize = 512;

/// The most row pairs in a piece. The moment bound leaves no piece above 12 rows on a board of 32.
pub(super) const MAX_ROW_PAIRS: usize = 6;

/// A block, transposed: for each diagonal, a bit for each piece that leaves it free.
#[derive(Clone)]
pub(super) struct Block([Bits; 64]);

/// No piece occupies this diagonal, so its vector marks the places that hold a piece.
const PRESENT: usize = 31;

impl Block {
    /// A block of pieces, each given by its bit in a vector and its diagonals.
    pub fn new(pieces: impl Iterator<Item = (usize, u64)>) -> Block {
        let mut free = [Bits::default(); 64];
        for (place, diagonals) in pieces {
            let (word, bit) = (place / 64 % 8, 1 << (place % 64));
            let mut rest = diagonals | 1 << PRESENT;
            while rest != 0 {
                free[rest.trailing_zeros() as usize].words_mut()[word] |= bit;
                rest &= rest - 1;
            }
        }
        let present = free[PRESENT];
        for vector in &mut free {
            vector.words_mut().iter_mut().zip(present.words()).for_each(|(word, present)| *word ^= present);
        }
        free[PRESENT] = present;
        Block(free)
    }

    /// The pieces that leave a queen on these diagonals safe. The diagonals may lie outside the block's range.
    #[inline(always)]
    fn safe_for<S: Simd>(&self, simd: S, rising: i32, falling: i32) -> S::Vector {
        let rising = (rising as usize).min(PRESENT);
        let falling = if (0..32).contains(&falling) { FALLING as usize + falling as usize } else { PRESENT };
        simd.and(simd.load(&self.0[rising]), simd.load(&self.0[falling]))
    }
}

/// For a pair of streamed rows and each choice of two columns: the pieces left safe in each of `BLOCKS` blocks.
pub(super) type PairTable<const BLOCKS: usize> = [[Bits; BLOCKS]; 256];

/// Room for the tables of any join.
pub(super) struct PairTables(Vec<Bits>);

impl PairTables {
    pub const MAX_BLOCKS: usize = 2;

    pub fn new() -> Self {
        PairTables(Vec::new())
    }

    /// The tables of `blocks` for the rows of `stream`, whose diagonals lie at `offset` from theirs.
    #[inline(always)]
    pub fn fill<S: Simd, const PAIRS: usize, const BLOCKS: usize>(
        &mut self,
        simd: S,
        blocks: &[Block; BLOCKS],
        stream: &Pieces,
        offset: [i32; 2],
    ) -> &[PairTable<BLOCKS>; PAIRS] {
        if self.0.len() < PAIRS * BLOCKS * 256 {
            self.0.resize(PAIRS * BLOCKS * 256, Bits::default());
        }
        let entries = self.0.as_chunks_mut::<BLOCKS>().0.as_chunks_mut::<256>().0;
        let tables = entries.first_chunk_mut::<PAIRS>().expect("there is room for them");
        let width = stream.width as usize;
        let mut rows = members(stream.rows);
        for table in tables.iter_mut() {
            let Some(first) = rows.next() else {
                table[0] = blocks.each_ref().map(|block| block.0[PRESENT]);
                continue;
            };
            let Some(second) = rows.next() else {
                fill_row(simd, blocks, first, offset, &mut table[..width]);
                continue;
            };
            let mut single = [[[Bits::default(); BLOCKS]; 16]; 2];
            fill_row(simd, blocks, first, offset, &mut single[0][..width]);
            fill_row(simd, blocks, second, offset, &mut single[1][..width]);
            for (entries, second) in table.chunks_exact_mut(width).zip(&single[1][..width]) {
                for (entry, first) in entries.iter_mut().zip(&single[0]) {
                    for block in 0..BLOCKS {
                        entry[block] = simd.store(simd.and(simd.load(&first[block]), simd.load(&second[block])));
                    }
                }
            }
        }
        tables
    }
}

#[inline(always)]
fn fill_row<S: Simd, const BLOCKS: usize>(
    simd: S,
    blocks: &[Block; BLOCKS],
    row: u32,
    offset: [i32; 2],
    entries: &mut [[Bits; BLOCKS]],
) {
    for (column, entry) in entries.iter_mut().enumerate() {
        let [rising, falling] = diagonals_through(row, column as u32);
        for (safe, block) in entry.iter_mut().zip(blocks) {
            *safe = simd.store(block.safe_for(simd, rising as i32 + offset[0], falling as i32 + offset[1]));
        }
    }
}

/// The entry of table `pair` that a streamed piece's `columns` choose.
#[inline(always)]
pub(super) fn entry<const PAIRS: usize, const BLOCKS: usize>(
    tables: &[PairTable<BLOCKS>; PAIRS],
    pair: usize,
    columns: u64,
) -> &[Bits; BLOCKS] {
    &tables[pair][usize::from((columns >> (8 * pair)) as u8)]
}

/// The pieces of one block that fit the streamed piece with these `columns`.
#[inline(always)]
pub(super) fn fitting<S: Simd, const PAIRS: usize, const BLOCKS: usize>(
    simd: S,
    tables: &[PairTable<BLOCKS>; PAIRS],
    block: usize,
    columns: u64,
) -> S::Vector {
    let mut fitting = simd.load(&entry(tables, 0, columns)[block]);
    for pair in 1..PAIRS {
        fitting = simd.and(fitting, simd.load(&entry(tables, pair, columns)[block]));
    }
    fitting
}

/// Evaluates `$call` with the constant `$name` set to a number of row pairs, so that the loops over them unroll.
macro_rules! with_row_pairs {
    ($pairs:expr, $name:ident => $call:expr) => {
        with_row_pairs!($pairs, $name => $call; 1 2 3 4 5 6)
    };
    ($pairs:expr, $name:ident => $call:expr; $($value:literal)+) => {
        match $pairs {
            $($value => {
                const $name: usize = $value;
                $call
            })+
            _ => unreachable!("the moment bound rules out longer pieces"),
        }
    };
}
pub(super) use with_row_pairs;
