//! aarch64 with NEON. Two registers make a vector, so that strips have one shape everywhere.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::{Excess, Lanes, Narrow, Quads, Simd};
use crate::room::Stored;

type Pair = [int32x4_t; 2];

#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    /// A lane's quad, in 32 bits.
    #[inline(always)]
    fn load_quad<T: Stored>(
        self,
        quads: &Quads<'_, T>,
        lane: usize,
        excess: &mut Excess,
    ) -> int32x4_t {
        let quad = quads.start(lane);
        // SAFETY: `self` proves NEON, and each arm reads four values of the size that it matches.
        unsafe {
            let bytes = || vcreate_u8(quad.cast::<u32>().read_unaligned().into());
            match (size_of::<T>(), T::IS_SIGNED) {
                (1, true) => vmovl_s16(vget_low_s16(vmovl_s8(vreinterpret_s8_u8(bytes())))),
                (1, false) => vreinterpretq_s32_u32(vmovl_u16(vget_low_u16(vmovl_u8(bytes())))),
                (2, true) => vmovl_s16(vld1_s16(quad.cast())),
                (2, false) => vreinterpretq_s32_u32(vmovl_u16(vld1_u16(quad.cast()))),
                _ => vld1q_s32(quads.narrowed(lane, excess).as_ptr()),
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
    type Lane = i32;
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
    fn transpose<T: Stored>(self, quads: Quads<'_, T>, excess: &mut Excess) -> [Pair; 4] {
        // SAFETY: `self` proves NEON.
        let [low, high] = [0, 4].map(|first| unsafe {
            let [a, b, c, d] =
                [0, 1, 2, 3].map(|lane| self.load_quad(&quads, first + lane, excess));
            let (ac_low, ac_high) = (vzip1q_s32(a, c), vzip2q_s32(a, c));
            let (bd_low, bd_high) = (vzip1q_s32(b, d), vzip2q_s32(b, d));
            [
                vzip1q_s32(ac_low, bd_low),
                vzip2q_s32(ac_low, bd_low),
                vzip1q_s32(ac_high, bd_high),
                vzip2q_s32(ac_high, bd_high),
            ]
        });
        from_fn(|col| [low[col], high[col]])
    }

    lanewise! {
        min => vminq_s32,
        max => vmaxq_s32,
        add => vaddq_s32,
        sub => vsubq_s32,
        and => vandq_s32,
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

impl Narrow for Neon {
    fn wide(self) -> impl Simd<Lane = i64> {
        Wide(self)
    }
}

/// The same with 64-bit lanes, so that four registers make a vector.
#[derive(Clone, Copy)]
struct Wide(Neon);

type Four = [int64x2_t; 4];

macro_rules! by_register {
    ($($name:ident => $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, a: Four, b: Four) -> Four {
            // SAFETY: `self` proves NEON.
            from_fn(|at| unsafe { $intrinsic(a[at], b[at]) })
        }
    )*};
}

impl Simd for Wide {
    type Lane = i64;
    type Vector = Four;

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(self, lanes: Lanes<i64>) -> Four {
        // SAFETY: both types are 64 bytes, and valid for any bits.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    fn store(self, vector: Four) -> Lanes<i64> {
        // SAFETY: both types are 64 bytes, and valid for any bits.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn transpose<T: Stored>(self, quads: Quads<'_, T>, excess: &mut Excess) -> [Four; 4] {
        let widen = |vector| self.load(self.0.store(vector).map(i64::from));
        self.0.transpose(quads, excess).map(widen)
    }

    by_register! {
        add => vaddq_s64,
        sub => vsubq_s64,
        and => vandq_s64,
        or => vorrq_s64,
    }

    #[inline(always)]
    fn less(self, a: Four, b: Four) -> Four {
        // SAFETY: `self` proves NEON.
        from_fn(|at| unsafe { vreinterpretq_s64_u64(vcltq_s64(a[at], b[at])) })
    }

    #[inline(always)]
    fn select(self, mask: Four, yes: Four, no: Four) -> Four {
        // SAFETY: `self` proves NEON.
        from_fn(|at| unsafe { vbslq_s64(vreinterpretq_u64_s64(mask[at]), yes[at], no[at]) })
    }

    #[inline(always)]
    fn shift_in(self, vector: Four, first: i64) -> Four {
        // SAFETY: `self` proves NEON.
        unsafe {
            let before = [vdupq_n_s64(first), vector[0], vector[1], vector[2]];
            from_fn(|at| vextq_s64::<1>(before[at], vector[at]))
        }
    }
}
