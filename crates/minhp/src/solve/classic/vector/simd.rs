//! All that the kernel asks of an instruction set.

use crate::room::Stored;

/// The 32-bit lanes in a vector.
pub const LANES: usize = 8;

/// The bytes that one [prefetch](Simd::prefetch) asks for.
pub const CACHE_LINE: usize = 64;

pub type Lanes = [i32; LANES];

/// An instruction set. Holding a value of the type proves that the processor has it.
pub trait Simd: Copy {
    type Vector: Copy;

    /// Runs `work`, which must be inlined, compiled for this instruction set.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;

    fn load(self, lanes: Lanes) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Lanes;
    /// Reads four values for each lane, `gap` apart and the last lane's first, and makes a vector
    /// of each column. Panics if `values` is too short, or unless [`can_load`] their type.
    fn transpose<T: Stored>(self, values: &[T], gap: usize) -> [Self::Vector; 4];
    /// Hints that `address` will be read soon. It need not be valid.
    fn prefetch<T>(self, _address: *const T) {}

    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wraps on overflow, as `sub` does.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// -1 where `a < b`, else 0.
    fn less(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `yes` where `mask` is -1, `no` where it is 0.
    fn select(self, mask: Self::Vector, yes: Self::Vector, no: Self::Vector) -> Self::Vector;

    /// Moves every lane up by one, dropping the last, and puts `first` in lane 0.
    fn shift_in(self, vector: Self::Vector, first: i32) -> Self::Vector;
}

/// Whether every value of a type fits in a lane, so that it can be read where it lies.
pub const fn can_load<T: Stored>() -> bool {
    size_of::<T>() < 4 || (size_of::<T>() == 4 && T::IS_SIGNED)
}

/// Where each lane's four values start, for [`Simd::transpose`]. All four lie within `values`.
#[inline(always)]
pub fn quad_starts<T: Stored>(values: &[T], gap: usize) -> [*const T; LANES] {
    assert!(can_load::<T>());
    assert!(gap.saturating_mul(LANES - 1).saturating_add(4) <= values.len());
    std::array::from_fn(|lane| values.as_ptr().wrapping_add((LANES - 1 - lane) * gap))
}
