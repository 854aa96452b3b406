//! x86-64 with AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Excess, LANES, Lanes, Narrow, Quads, Simd};
use crate::room::Stored;

#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    /// As [`Quads::narrowed`], of which the compiler makes poor code for 64-bit values.
    #[inline(always)]
    fn load_quad<T: Stored>(
        self,
        quads: &Quads<'_, T>,
        lane: usize,
        excess: &mut Excess,
    ) -> __m128i {
        // SAFETY: `self` proves AVX2, and a quad of 64-bit values is the 32 bytes that are read.
        // Each cast is between types of one size that are valid for any bits.
        unsafe {
            if size_of::<T>() != 8 {
                return transmute::<[i32; 4], __m128i>(quads.narrowed(lane, excess));
            }
            let quad = _mm256_loadu_si256(quads.start(lane).cast());
            let (narrowed, misfits) = if T::IS_FLOAT {
                let floats = _mm256_castsi256_pd(quad);
                let narrowed = _mm256_cvttpd_epi32(floats);
                let differ = _mm256_cmp_pd::<_CMP_NEQ_UQ>(floats, _mm256_cvtepi32_pd(narrowed));
                (narrowed, _mm256_castpd_si256(differ))
            } else {
                let low = _mm256_permutevar8x32_epi32(quad, self.load([0, 2, 4, 6, 0, 0, 0, 0]));
                let misfits = if T::IS_SIGNED {
                    _mm256_srli_epi64::<32>(_mm256_add_epi64(quad, _mm256_set1_epi64x(1 << 31)))
                } else {
                    _mm256_srli_epi64::<31>(quad)
                };
                (_mm256_castsi256_si128(low), misfits)
            };
            let so_far = transmute::<Excess, __m256i>(*excess);
            *excess = transmute::<__m256i, Excess>(self.or(so_far, misfits));
            narrowed
        }
    }

    #[inline(always)]
    fn transpose_32<T: Stored>(self, quads: Quads<'_, T>, excess: &mut Excess) -> [__m256i; 4] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let mut halves = [_mm_setzero_si128(); LANES];
            for (lane, half) in halves.iter_mut().enumerate() {
                *half = self.load_quad(&quads, lane, excess);
            }
            let a = _mm256_setr_m128i(halves[0], halves[4]);
            let b = _mm256_setr_m128i(halves[1], halves[5]);
            let c = _mm256_setr_m128i(halves[2], halves[6]);
            let d = _mm256_setr_m128i(halves[3], halves[7]);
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
    #[inline(always)]
    fn transpose_16<T: Stored>(self, quads: Quads<'_, T>) -> [__m256i; 4] {
        assert_eq!(size_of::<T>(), 2);
        // SAFETY: `self` proves AVX2, and a quad of such values is eight bytes.
        unsafe {
            let quad = |lane: usize| quads.start(lane).cast::<i64>().read_unaligned();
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
    #[inline(always)]
    fn transpose_8<T: Stored>(self, quads: Quads<'_, T>) -> [__m256i; 4] {
        // SAFETY: a quad is at least four bytes.
        let quad = |lane| unsafe { quads.start(lane).cast::<i32>().read_unaligned() };
        let packed = self.load(std::array::from_fn(quad));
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
    type Lane = i32;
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
    fn transpose<T: Stored>(self, quads: Quads<'_, T>, excess: &mut Excess) -> [__m256i; 4] {
        match size_of::<T>() {
            1 => self.transpose_8(quads),
            2 => self.transpose_16(quads),
            _ => self.transpose_32(quads, excess),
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
        and => _mm256_and_si256,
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

impl Narrow for Avx2 {
    fn wide(self) -> impl Simd<Lane = i64> {
        Wide(self)
    }
}

/// The same with 64-bit lanes, so that two registers make a vector.
#[derive(Clone, Copy)]
struct Wide(Avx2);

type Pair = [__m256i; 2];

macro_rules! pairwise {
    ($($name:ident => $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, a: Pair, b: Pair) -> Pair {
            // SAFETY: `self` proves AVX2.
            unsafe { [$intrinsic(a[0], b[0]), $intrinsic(a[1], b[1])] }
        }
    )*};
}

impl Wide {
    #[inline(always)]
    fn widen(self, vector: __m256i) -> Pair {
        // SAFETY: `self` proves AVX2.
        unsafe {
            [
                _mm256_cvtepi32_epi64(_mm256_castsi256_si128(vector)),
                _mm256_cvtepi32_epi64(_mm256_extracti128_si256::<1>(vector)),
            ]
        }
    }
}

impl Simd for Wide {
    type Lane = i64;
    type Vector = Pair;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.enable(work)
    }

    #[inline(always)]
    fn load(self, lanes: Lanes<i64>) -> Pair {
        // SAFETY: both types are 64 bytes, and valid for any bits.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    fn store(self, vector: Pair) -> Lanes<i64> {
        // SAFETY: both types are 64 bytes, and valid for any bits.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn transpose<T: Stored>(self, quads: Quads<'_, T>, excess: &mut Excess) -> [Pair; 4] {
        let [a, b, c, d] = self.0.transpose(quads, excess);
        [self.widen(a), self.widen(b), self.widen(c), self.widen(d)]
    }

    #[inline(always)]
    fn prefetch<T>(self, address: *const T) {
        self.0.prefetch(address);
    }

    pairwise! {
        add => _mm256_add_epi64,
        sub => _mm256_sub_epi64,
        and => _mm256_and_si256,
        or => _mm256_or_si256,
    }

    #[inline(always)]
    fn less(self, a: Pair, b: Pair) -> Pair {
        // SAFETY: `self` proves AVX2.
        unsafe {
            [
                _mm256_cmpgt_epi64(b[0], a[0]),
                _mm256_cmpgt_epi64(b[1], a[1]),
            ]
        }
    }

    #[inline(always)]
    fn select(self, mask: Pair, yes: Pair, no: Pair) -> Pair {
        [
            self.0.select(mask[0], yes[0], no[0]),
            self.0.select(mask[1], yes[1], no[1]),
        ]
    }

    #[inline(always)]
    fn shift_in(self, [low, high]: Pair, first: i64) -> Pair {
        // SAFETY: `self` proves AVX2.
        unsafe {
            // Each half is rotated, and then gets the right value in its first lane.
            let low = _mm256_permute4x64_epi64::<0b10_01_00_11>(low);
            let high = _mm256_permute4x64_epi64::<0b10_01_00_11>(high);
            [
                _mm256_blend_epi32::<0b11>(low, _mm256_set1_epi64x(first)),
                _mm256_blend_epi32::<0b11>(high, low),
            ]
        }
    }
}
