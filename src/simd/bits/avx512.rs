//! One register for each vector.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Simd;
use crate::simd::token::Avx512;

impl Simd for Avx512 {
    type Vector = __m512i;

    const TALLY_LIMIT: usize = u16::MAX as usize / 16;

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
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_adds_epu16(a, b) }
    }

    #[inline(always)]
    fn tally(self, tally: __m512i, bits: __m512i) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_add_epi16(tally, _mm512_popcnt_epi16(bits)) }
    }

    #[inline(always)]
    fn settle(self, tally: __m512i, counts: __m512i) -> __m512i {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_adds_epu16(tally, counts) }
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
