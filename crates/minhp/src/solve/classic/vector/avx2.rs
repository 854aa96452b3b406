//! x86-64 with AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::simd::{LANES, Lanes, Simd, quad_starts};
use crate::room::Stored;

#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    /// # Safety
    /// Sixteen bytes must be readable at each of `quads`.
    #[inline(always)]
    unsafe fn transpose_32<T>(self, quads: [*const T; LANES]) -> [__m256i; 4] {
        // SAFETY: `self` proves AVX2, and the caller that the quads can be read.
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

    /// A lane holds two values, so only pairs need be moved between lanes.
    ///
    /// # Safety
    /// Eight bytes must be readable at each of `quads`.
    #[inline(always)]
    unsafe fn transpose_16<T: Stored>(self, quads: [*const T; LANES]) -> [__m256i; 4] {
        // SAFETY: `self` proves AVX2, and the caller that the quads can be read.
        unsafe {
            let quad = |lane: usize| quads[lane].cast::<i64>().read_unaligned();
            let a = _mm256_castsi256_ps(_mm256_setr_epi64x(quad(0), quad(1), quad(4), quad(5)));
            let b = _mm256_castsi256_ps(_mm256_setr_epi64x(quad(2), quad(3), quad(6), quad(7)));
            let left = _mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(a, b));
            let right = _mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(a, b));
            [
                self.unpack::<T>(left, 0),
                self.unpack::<T>(left, 1),
                self.unpack::<T>(right, 0),
                self.unpack::<T>(right, 1),
            ]
        }
    }

    /// A lane holds its whole quad, so nothing need be moved between lanes.
    ///
    /// # Safety
    /// Four bytes must be readable at each of `quads`.
    #[inline(always)]
    unsafe fn transpose_8<T: Stored>(self, quads: [*const T; LANES]) -> [__m256i; 4] {
        // SAFETY: the caller proves that the quads can be read.
        let packed = self.load(quads.map(|quad| unsafe { quad.cast::<i32>().read_unaligned() }));
        [
            self.unpack::<T>(packed, 0),
            self.unpack::<T>(packed, 1),
            self.unpack::<T>(packed, 2),
            self.unpack::<T>(packed, 3),
        ]
    }

    /// Widens the value at `index` among those that are packed in each lane.
    #[inline(always)]
    fn unpack<T: Stored>(self, packed: __m256i, index: i32) -> __m256i {
        let bits = 8 * size_of::<T>() as i32;
        // SAFETY: `self` proves AVX2.
        unsafe {
            let at_top = _mm256_sll_epi32(packed, _mm_cvtsi32_si128(32 - bits * (index + 1)));
            if T::IS_SIGNED {
                _mm256_sra_epi32(at_top, _mm_cvtsi32_si128(32 - bits))
            } else {
                _mm256_srl_epi32(at_top, _mm_cvtsi32_si128(32 - bits))
            }
        }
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
    fn transpose<T: Stored>(self, values: &[T], gap: usize) -> [__m256i; 4] {
        let quads = quad_starts(values, gap);
        // SAFETY: `quad_starts` proves that four values can be read at each, and each arm reads
        // four of the size that it matches.
        unsafe {
            match size_of::<T>() {
                1 => self.transpose_8(quads),
                2 => self.transpose_16(quads),
                _ => self.transpose_32(quads),
            }
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, address: *const T) {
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
