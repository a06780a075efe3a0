//! A block of 512 indexed pieces, stored so that one streamed piece meets them all at once.
//!
//! ```text
//!                        piece 0   piece 1   …   piece 511
//! rising diagonal 0      1         0             1           a set bit: the piece leaves the diagonal free
//! …
//! vector 31              1         1             0           a set bit: the place holds a piece
//! falling diagonal 0     0         1             0
//! …
//! ```
//!
//! The pieces that match a streamed one are the AND of the vectors of all its diagonals.

use bytemuck::Zeroable;

use crate::engine::colour::cpu::pieces::{FALLING, diagonals_through};
use crate::engine::colour::sets::members;
use crate::engine::simd::bits::{Bits, Simd};
use crate::host::narrow::narrow;

/// The pieces that a 16-bit lane holds.
pub const LANE_PIECES: usize = 16;

/// A block, transposed: for each diagonal, a bit for each piece that leaves it free.
#[derive(Clone, Copy, bytemuck::Pod, Zeroable)]
#[repr(transparent)]
pub struct Block([Bits; 64]);

/// No piece occupies this diagonal, so its vector marks the places that hold a piece.
const PRESENT: usize = 31;

impl Block {
    /// A block of pieces, each given by its diagonals.
    pub fn new(pieces: impl Iterator<Item = u64>) -> Block {
        let mut rows = [Bits::default(); 64];
        pieces.enumerate().for_each(|(place, piece)| Block::put(&mut rows, place, piece));
        Block::transposed(rows)
    }

    /// A block whose lanes each hold the first 16 pieces of a list.
    pub fn of_lanes<'a>(lanes: impl Iterator<Item = &'a [u64]>) -> Block {
        let mut rows = [Bits::default(); 64];
        for (lane, pieces) in lanes.enumerate() {
            let first = if cfg!(target_endian = "little") { lane } else { lane ^ 3 } * LANE_PIECES;
            (first..first + LANE_PIECES).zip(pieces).for_each(|(place, &piece)| Block::put(&mut rows, place, piece));
        }
        Block::transposed(rows)
    }

    fn put(rows: &mut [Bits; 64], place: usize, diagonals: u64) {
        rows[place % 64].words_mut()[place / 64] = diagonals | 1 << PRESENT;
    }

    fn transposed(mut free: [Bits; 64]) -> Block {
        // Each word of the vectors is a matrix of 64 × 64 bits, transposed by swapping ever smaller squares.
        let (mut side, mut low) = (32, u64::from(u32::MAX));
        while side > 0 {
            for rows in free.chunks_exact_mut(2 * side) {
                let (upper, lower) = rows.split_at_mut(side);
                for (upper, lower) in
                    bytemuck::cast_slice_mut::<_, u64>(upper).iter_mut().zip(bytemuck::cast_slice_mut::<_, u64>(lower))
                {
                    let change = (*upper >> side ^ *lower) & low;
                    (*upper, *lower) = (*upper ^ change << side, *lower ^ change);
                }
            }
            side /= 2;
            low ^= low << side;
        }
        let present = free[PRESENT];
        for vector in &mut free {
            vector.words_mut().iter_mut().zip(present.words()).for_each(|(word, present)| *word ^= present);
        }
        free[PRESENT] = present;
        Block(free)
    }

    /// The pieces that leave a queen safe on a square of [`Squares`].
    #[inline(always)]
    pub fn safe_for<S: Simd>(&self, simd: S, [rising, falling]: [u8; 2]) -> S::Vector {
        simd.and(simd.load(&self.0[usize::from(rising) % 64]), simd.load(&self.0[usize::from(falling) % 64]))
    }
}

/// For each square of some streamed rows: the vectors of a block for the two diagonals through it.
pub struct Squares {
    pub rows: Vec<[[u8; 2]; 16]>,
    pub width: usize,
}

impl Squares {
    /// `offset` is added to the stream's numbers for diagonals, to get those of the blocks.
    pub fn new(rows: u32, width: u32, offset: [i32; 2]) -> Squares {
        let vector = |diagonal: i32, first: u32| {
            if (0..32).contains(&diagonal) { narrow(first as i32 + diagonal) } else { narrow(PRESENT) }
        };
        let squares_of = |row| {
            let mut squares = [[0; 2]; 16];
            for (square, column) in squares.iter_mut().zip(0..) {
                let [rising, falling] = diagonals_through(row, column);
                *square = [vector(rising as i32 + offset[0], 0), vector(falling as i32 + offset[1], FALLING)];
            }
            squares
        };
        let mut rows: Vec<_> = members(rows).map(squares_of).collect();
        if rows.is_empty() {
            // The piece with no queens matches all that are present.
            rows.push([[narrow(PRESENT); 2]; 16]);
        }
        Squares { rows, width: width.clamp(1, 16) as usize }
    }
}

/// Evaluates `$call` with the constant `$name` set to a small number, so that loops of that length unroll.
macro_rules! with_constant {
    ($number:expr, $name:ident in [$($value:literal),+] => $call:expr) => {
        match $number {
            $($value => {
                const $name: usize = $value;
                $call
            })+
            _ => unreachable!("the number is one of those listed"),
        }
    };
}
pub(crate) use with_constant;
