//! All that the kernel asks of an instruction set, and the sets that have it.

#![cfg_attr(
    not(any(
        target_arch = "x86_64",
        all(target_arch = "aarch64", target_endian = "little")
    )),
    allow(unused, reason = "only the scalar twin runs here")
)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
#[cfg(feature = "read")]
pub mod widest;

use std::marker::PhantomData;
use std::ops::ShlAssign;

use crate::room::Stored;

/// The lanes in a vector, whatever their width.
pub const LANES: usize = 8;

/// The bytes that one [prefetch](Simd::prefetch) asks for.
pub const CACHE_LINE: usize = 64;

/// The processor's own prefetching stops at the end of each page.
pub const PREFETCH_BYTES: usize = 4096;

pub type Lanes<L = i32> = [L; LANES];

/// The integer in a lane: `i32` where losses fit in that, and otherwise `i64`.
pub trait Lane: Copy + Default + From<i32> + Into<i64> + ShlAssign<usize> {
    const MAX: i64;

    /// The low bits of `value`.
    fn truncate(value: i64) -> Self;
}

impl Lane for i32 {
    const MAX: i64 = i32::MAX as i64;

    #[inline(always)]
    fn truncate(value: i64) -> Self {
        value as Self
    }
}

impl Lane for i64 {
    const MAX: i64 = i64::MAX;

    #[inline(always)]
    fn truncate(value: i64) -> Self {
        value
    }
}

/// An instruction set, with lanes of one width. Holding a value of the type proves that the
/// processor has it.
pub trait Simd: Copy {
    type Lane: Lane;
    type Vector: Copy;

    /// Runs `work`, which must be inlined, compiled for this instruction set.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;

    fn load(self, lanes: Lanes<Self::Lane>) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Lanes<Self::Lane>;
    /// Makes a vector of each column of `quads`. Sets bits in `excess` if a value does not fit in
    /// an `i32`.
    fn transpose<T: Stored>(self, quads: Quads<'_, T>, excess: &mut Excess) -> [Self::Vector; 4];
    /// Hints that `address` will be read soon. It need not be valid.
    fn prefetch<T>(self, _address: *const T) {}

    /// Wraps on overflow, as `sub` does.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// -1 where `a < b`, else 0.
    fn less(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `yes` where `mask` is -1, `no` where it is 0.
    fn select(self, mask: Self::Vector, yes: Self::Vector, no: Self::Vector) -> Self::Vector;

    /// Moves every lane up by one, dropping the last, and puts `first` in lane 0.
    fn shift_in(self, vector: Self::Vector, first: Self::Lane) -> Self::Vector;

    #[inline(always)]
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.select(self.less(a, b), a, b)
    }

    #[inline(always)]
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.select(self.less(a, b), b, a)
    }

    #[inline(always)]
    fn splat(self, value: i32) -> Self::Vector {
        self.load([value.into(); LANES])
    }
}

/// An instruction set with 32-bit lanes, which also has 64-bit ones.
pub trait Narrow: Simd<Lane = i32> {
    fn wide(self) -> impl Simd<Lane = i64>;
}

/// The [excess](Stored::excess) of all the values so far in each column of a quad.
pub type Excess = [u64; 4];

/// Four neighbouring values for each lane.
pub struct Quads<'a, T> {
    starts: [*const T; LANES],
    values: PhantomData<&'a [T]>,
}

impl<'a, T: Stored> Quads<'a, T> {
    /// The first lane's quad starts `values`, and the others follow `gap` apart. Panics if `values`
    /// is too short for that.
    #[inline(always)]
    pub fn new(values: &'a [T], gap: usize) -> Self {
        assert!(gap.saturating_mul(LANES - 1).saturating_add(4) <= values.len());
        Self {
            starts: std::array::from_fn(|lane| values.as_ptr().wrapping_add(lane * gap)),
            values: PhantomData,
        }
    }

    #[inline(always)]
    pub fn reversed(mut self) -> Self {
        self.starts.reverse();
        self
    }

    /// Where a lane's quad starts. Four values can be read there.
    #[inline(always)]
    pub fn start(&self, lane: usize) -> *const T {
        self.starts[lane]
    }

    /// A lane's quad in 32 bits. The compiler makes vector code of this.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub fn narrowed(&self, lane: usize, excess: &mut Excess) -> [i32; 4] {
        // SAFETY: `new` proved that four values lie at each start, and they are still borrowed.
        let quad: [T; 4] = unsafe { self.starts[lane].cast::<[T; 4]>().read() };
        let mut narrowed = [0; 4];
        for col in 0..4 {
            excess[col] |= quad[col].excess();
            narrowed[col] = quad[col].narrow();
        }
        narrowed
    }
}

/// The instruction set in use.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Neon),
}

impl Backend {
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(backend) = Self::avx2() {
            return backend;
        }
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        if let Some(backend) = Self::neon() {
            return backend;
        }
        Self::Scalar
    }

    #[cfg(target_arch = "x86_64")]
    pub fn avx2() -> Option<Self> {
        avx2::Avx2::detect().map(Self::Avx2)
    }

    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    pub fn neon() -> Option<Self> {
        neon::Neon::detect().map(Self::Neon)
    }
}

/// Evaluates `$vector` with `$simd` bound to a back end's instruction set, or `$scalar` if it has
/// none.
macro_rules! with_simd {
    ($backend:expr, |$simd:ident| $vector:expr, $scalar:expr) => {
        match $backend {
            Backend::Scalar => $scalar,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2($simd) => $vector,
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Backend::Neon($simd) => $vector,
        }
    };
}
pub(super) use with_simd;
