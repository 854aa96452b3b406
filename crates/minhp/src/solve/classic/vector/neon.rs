//! aarch64 with NEON. Two registers make a vector, so that strips have one shape everywhere.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::simd::{Lanes, Simd, quad_starts};
use crate::room::Stored;

type Pair = [int32x4_t; 2];

#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    /// Widens four values of a type that fits in a lane.
    ///
    /// # Safety
    /// Four values must be readable at `quad`.
    #[inline(always)]
    unsafe fn load_quad<T: Stored>(self, quad: *const T) -> int32x4_t {
        // SAFETY: `self` proves NEON, and each arm reads four values of the size that it matches.
        unsafe {
            let bytes = || vcreate_u8(quad.cast::<u32>().read_unaligned().into());
            match (size_of::<T>(), T::IS_SIGNED) {
                (1, true) => vmovl_s16(vget_low_s16(vmovl_s8(vreinterpret_s8_u8(bytes())))),
                (1, false) => vreinterpretq_s32_u32(vmovl_u16(vget_low_u16(vmovl_u8(bytes())))),
                (2, true) => vmovl_s16(vld1_s16(quad.cast())),
                (2, false) => vreinterpretq_s32_u32(vmovl_u16(vld1_u16(quad.cast()))),
                _ => vld1q_s32(quad.cast()),
            }
        }
    }
}

macro_rules! lanewise {
    ($($name:ident => $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, a: Pair, b: Pair) -> Pair {
            // SAFETY: `self` proves NEON.
            unsafe { [$intrinsic(a[0], b[0]), $intrinsic(a[1], b[1])] }
        }
    )*};
}

impl Simd for Neon {
    type Vector = Pair;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(self, lanes: Lanes) -> Pair {
        // SAFETY: both types are 32 bytes, and valid for any bits.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    fn store(self, vector: Pair) -> Lanes {
        // SAFETY: both types are 32 bytes, and valid for any bits.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn transpose<T: Stored>(self, values: &[T], gap: usize) -> [Pair; 4] {
        let quads = quad_starts(values, gap);
        // SAFETY: `self` proves NEON, and `quad_starts` that each load's four values can be read.
        let [low, high] = [0, 4].map(|first| unsafe {
            let [a, b, c, d] = [0, 1, 2, 3].map(|lane| self.load_quad(quads[first + lane]));
            let (ac_low, ac_high) = (vzip1q_s32(a, c), vzip2q_s32(a, c));
            let (bd_low, bd_high) = (vzip1q_s32(b, d), vzip2q_s32(b, d));
            [
                vzip1q_s32(ac_low, bd_low),
                vzip2q_s32(ac_low, bd_low),
                vzip1q_s32(ac_high, bd_high),
                vzip2q_s32(ac_high, bd_high),
            ]
        });
        std::array::from_fn(|col| [low[col], high[col]])
    }

    lanewise! {
        min => vminq_s32,
        max => vmaxq_s32,
        add => vaddq_s32,
        sub => vsubq_s32,
        or => vorrq_s32,
    }

    #[inline(always)]
    fn less(self, a: Pair, b: Pair) -> Pair {
        // SAFETY: `self` proves NEON.
        [0, 1].map(|half| unsafe { vreinterpretq_s32_u32(vcltq_s32(a[half], b[half])) })
    }

    #[inline(always)]
    fn select(self, mask: Pair, yes: Pair, no: Pair) -> Pair {
        // SAFETY: `self` proves NEON.
        [0, 1].map(|half| unsafe {
            vbslq_s32(vreinterpretq_u32_s32(mask[half]), yes[half], no[half])
        })
    }

    #[inline(always)]
    fn shift_in(self, [low, high]: Pair, first: i32) -> Pair {
        // SAFETY: `self` proves NEON.
        unsafe {
            [
                vextq_s32::<3>(vdupq_n_s32(first), low),
                vextq_s32::<3>(low, high),
            ]
        }
    }
}
