//! One register for each vector.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Simd;
use crate::host::token::Avx512;

impl<const BYTES: bool> Simd for Avx512<BYTES> {
    type Vector = __m512i;

    /// Without vector popcount, a tally counts by byte.
    const TALLY_LIMIT: usize = if BYTES { u16::MAX as usize / 16 } else { u8::MAX as usize / 8 };

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn and_not(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_andnot_si512(b, a) }
    }

    #[inline(always)]
    fn shift_words_left(self, vector: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_sllv_epi64(vector, self.splat_word(bits.into())) }
    }

    #[inline(always)]
    fn shift_words_right(self, vector: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_srlv_epi64(vector, self.splat_word(bits.into())) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_adds_epu16(a, b) }
    }

    #[inline(always)]
    fn tally(self, tally: __m512i, bits: __m512i) -> __m512i {
        // SAFETY: `self` proves the features, and with `BYTES` the popcount too.
        unsafe {
            if BYTES {
                return _mm512_add_epi16(tally, _mm512_popcnt_epi16(bits));
            }
            let ones = _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibble = _mm512_set1_epi8(15);
            let (low, high) = (self.and(bits, nibble), self.and(_mm512_srli_epi16::<4>(bits), nibble));
            _mm512_add_epi8(tally, _mm512_add_epi8(_mm512_shuffle_epi8(ones, low), _mm512_shuffle_epi8(ones, high)))
        }
    }

    #[inline(always)]
    fn settle(self, tally: __m512i, counts: __m512i) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe {
            _mm512_adds_epu16(if BYTES { tally } else { _mm512_maddubs_epi16(tally, _mm512_set1_epi8(1)) }, counts)
        }
    }

    /// Without vector popcount, a carry-save adder halves the counting: the pair is the odd bits and a tally of carries.
    #[inline(always)]
    fn tally_two(self, [first, second]: [__m512i; 2], [a, b]: [__m512i; 2]) -> [__m512i; 2] {
        const ODD: i32 = 0x96;
        const MAJORITY: i32 = 0xe8;
        if BYTES {
            return [self.tally(first, a), self.tally(second, b)];
        }
        // SAFETY: `self` proves the features.
        let (odd, carries) = unsafe {
            (_mm512_ternarylogic_epi64::<ODD>(first, a, b), _mm512_ternarylogic_epi64::<MAJORITY>(first, a, b))
        };
        [odd, self.tally(second, carries)]
    }

    #[inline(always)]
    fn settle_two(self, [first, second]: [__m512i; 2], counts: __m512i) -> __m512i {
        if BYTES {
            return self.settle(first, self.settle(second, counts));
        }
        // SAFETY: `self` proves the features.
        let carries = unsafe { _mm512_maddubs_epi16(second, _mm512_set1_epi8(2)) };
        self.settle(self.tally(self.zero(), first), self.add(carries, counts))
    }

    #[inline(always)]
    fn mark(self, vector: __m512i) -> u8 {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_test_epi64_mask(vector, vector) }
    }

    #[inline(always)]
    fn nonzero_bytes(self, vector: __m512i) -> u64 {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_test_epi8_mask(vector, vector) }
    }

    #[inline(always)]
    fn zero_words(self, vector: __m512i) -> u8 {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_testn_epi64_mask(vector, vector) }
    }

    #[inline(always)]
    fn keep_words(self, vector: __m512i, chosen: u8, kept: &mut [u64; 8]) {
        // SAFETY: `self` proves the features.
        *kept = cast(unsafe { _mm512_maskz_compress_epi64(chosen, vector) });
    }

    #[inline(always)]
    fn zip(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        // SAFETY: `self` proves the features.
        unsafe { [_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b)] }
    }

    #[inline(always)]
    fn join_quarters(self, [a, b, c, d]: [&[u16; 8]; 4]) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe {
            let low = _mm512_inserti32x4::<1>(_mm512_castsi128_si512(cast(*a)), cast(*b));
            _mm512_inserti32x4::<3>(_mm512_inserti32x4::<2>(low, cast(*c)), cast(*d))
        }
    }

    #[inline(always)]
    fn multiply(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_mullo_epi16(a, b) }
    }

    #[inline(always)]
    fn add_products(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_add_epi32(sums, _mm512_madd_epi16(a, b)) }
    }
}
