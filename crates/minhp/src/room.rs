//! The types in which rooms may be stored.

use std::borrow::Cow;
use std::fmt::Debug;

use crate::{Error, Place};

/// A type that can hold rooms: an integer of up to 64 bits, `f32` or `f64`.
///
/// Whatever the type, each value must be whole and fit in an `i32`. The trait is sealed.
///
/// ```
/// assert_eq!(minhp::min_health(&[[-5_i8, 2]])?, minhp::min_health(&[[-5.0, 2.0]])?);
/// assert!(minhp::min_health(&[[u64::MAX]]).is_err());
/// assert!(minhp::min_health(&[[0.5]]).is_err());
/// # Ok::<(), minhp::Error>(())
/// ```
pub trait Room: Stored {}

/// What the solver asks of a [`Room`]. It cannot be named outside the crate.
pub trait Stored: Copy + Send + Sync + Debug + 'static {
    /// Whether a value can be negative.
    const IS_SIGNED: bool;
    /// Whether a value can be a fraction.
    const IS_FLOAT: bool = false;

    /// The value, if it [fits](Self::fits).
    fn narrow(self) -> i32;

    /// Bits that are all clear if the value fits in an `i32`. Unlike a `bool`, they vectorise well.
    fn excess(self) -> u64;

    /// Whether the value fits in an `i32`.
    #[inline(always)]
    fn fits(self) -> bool {
        self.excess() == 0
    }

    /// The value, if it is whole.
    fn whole(self) -> Option<i128>;

    /// The error for a value that does not fit.
    fn misfit(self, place: Place) -> Error {
        match self.whole() {
            Some(value) => Error::OutOfRange { place, value },
            None => Error::NotWhole {
                place,
                value: format!("{self:?}"),
            },
        }
    }

    /// The same slice, if it holds `i32` already.
    fn as_i32(_rooms: &[Self]) -> Option<&[i32]> {
        None
    }

    /// Forgets the type.
    fn erase(rooms: Cow<'_, [Self]>) -> Storage<'_>;
}

macro_rules! integer {
    () => {
        const IS_SIGNED: bool = Self::MIN != 0;

        #[inline(always)]
        fn narrow(self) -> i32 {
            self as i32
        }

        #[inline(always)]
        fn excess(self) -> u64 {
            let bits = self as u64;
            if Self::IS_SIGNED {
                bits.wrapping_add(1 << 31) >> 32
            } else {
                bits >> 31
            }
        }

        fn whole(self) -> Option<i128> {
            Some(self.into())
        }
    };
}

/// Floats near this are 1 apart. Adding it rounds a value, and leaves it in the low bits. Unlike a
/// cast, that is vectorised on any processor.
const SHIFT: f64 = (3_u64 << 51) as f64;

macro_rules! float {
    () => {
        const IS_SIGNED: bool = true;
        const IS_FLOAT: bool = true;

        #[inline(always)]
        fn narrow(self) -> i32 {
            (f64::from(self) + SHIFT).to_bits() as i32
        }

        #[inline(always)]
        fn excess(self) -> u64 {
            const LEAST_BITS: u64 = (SHIFT + i32::MIN as f64).to_bits();
            let shifted = f64::from(self) + SHIFT;
            // Infinity and NaN are out of range too.
            let out_of_range = shifted.to_bits().wrapping_sub(LEAST_BITS) >> 32;
            let fraction = (shifted - SHIFT - f64::from(self)).to_bits();
            out_of_range | fraction
        }

        fn whole(self) -> Option<i128> {
            (self.fract() == 0.0 && self.abs() < i128::MAX as Self).then_some(self as i128)
        }
    };
}

macro_rules! rooms {
    ($($variant:ident($type:ty) { $($items:tt)* })*) => {
        /// Rooms of any one type, owned or borrowed.
        #[derive(Clone, Debug)]
        #[cfg_attr(feature = "unstable-serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum Storage<'a> {
            $($variant(Cow<'a, [$type]>),)*
        }

        $(
            impl Room for $type {}

            impl Stored for $type {
                $($items)*

                fn erase(rooms: Cow<'_, [Self]>) -> Storage<'_> {
                    Storage::$variant(rooms)
                }
            }
        )*
    };
}

rooms! {
    I8(i8) { integer!(); }
    I16(i16) { integer!(); }
    I32(i32) {
        integer!();

        #[inline(always)]
        fn as_i32(rooms: &[Self]) -> Option<&[i32]> {
            Some(rooms)
        }
    }
    I64(i64) { integer!(); }
    U8(u8) { integer!(); }
    U16(u16) { integer!(); }
    U32(u32) { integer!(); }
    U64(u64) { integer!(); }
    F32(f32) { float!(); }
    F64(f64) { float!(); }
}

/// Evaluates `$body` with `$rooms` bound to the typed contents of a [`Storage`].
macro_rules! with_storage {
    ($storage:expr, |$rooms:ident| $body:expr) => {
        match $storage {
            $crate::room::Storage::I8($rooms) => $body,
            $crate::room::Storage::I16($rooms) => $body,
            $crate::room::Storage::I32($rooms) => $body,
            $crate::room::Storage::I64($rooms) => $body,
            $crate::room::Storage::U8($rooms) => $body,
            $crate::room::Storage::U16($rooms) => $body,
            $crate::room::Storage::U32($rooms) => $body,
            $crate::room::Storage::U64($rooms) => $body,
            $crate::room::Storage::F32($rooms) => $body,
            $crate::room::Storage::F64($rooms) => $body,
        }
    };
}
pub(crate) use with_storage;
