//! x86-64 with AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::simd::{Lanes, Simd, quad_starts};

#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }
}

macro_rules! lanewise {
    ($($name:ident => $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, a: __m256i, b: __m256i) -> __m256i {
            // SAFETY: `self` proves AVX2.
            unsafe { $intrinsic(a, b) }
        }
    )*};
}

impl Simd for Avx2 {
    type Vector = __m256i;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves AVX2.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn load(self, lanes: Lanes) -> __m256i {
        // SAFETY: both types are 32 bytes, and valid for any bits.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    fn store(self, vector: __m256i) -> Lanes {
        // SAFETY: both types are 32 bytes, and valid for any bits.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn transpose(self, values: &[i32], gap: usize) -> [__m256i; 4] {
        let quads = quad_starts(values, gap);
        // SAFETY: `self` proves AVX2, and `quad_starts` that each half's four values can be read.
        unsafe {
            let a = _mm256_loadu2_m128i(quads[4].cast(), quads[0].cast());
            let b = _mm256_loadu2_m128i(quads[5].cast(), quads[1].cast());
            let c = _mm256_loadu2_m128i(quads[6].cast(), quads[2].cast());
            let d = _mm256_loadu2_m128i(quads[7].cast(), quads[3].cast());
            let (ab_low, ab_high) = (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
            let (cd_low, cd_high) = (_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d));
            [
                _mm256_unpacklo_epi64(ab_low, cd_low),
                _mm256_unpackhi_epi64(ab_low, cd_low),
                _mm256_unpacklo_epi64(ab_high, cd_high),
                _mm256_unpackhi_epi64(ab_high, cd_high),
            ]
        }
    }

    #[inline(always)]
    fn prefetch(self, address: *const i32) {
        // SAFETY: a prefetch reads nothing that the program can see, and never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
    }

    lanewise! {
        min => _mm256_min_epi32,
        max => _mm256_max_epi32,
        add => _mm256_add_epi32,
        sub => _mm256_sub_epi32,
        or => _mm256_or_si256,
    }

    #[inline(always)]
    fn less(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_cmpgt_epi32(b, a) }
    }

    #[inline(always)]
    fn select(self, mask: __m256i, yes: __m256i, no: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_blendv_epi8(no, yes, mask) }
    }

    #[inline(always)]
    fn shift_in(self, vector: __m256i, first: i32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let shifted = _mm256_permutevar8x32_epi32(vector, self.load([0, 0, 1, 2, 3, 4, 5, 6]));
            _mm256_blend_epi32::<1>(shifted, _mm256_set1_epi32(first))
        }
    }
}
