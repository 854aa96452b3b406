//! The integer types in which rooms may be stored.

use std::borrow::Cow;

/// An integer type that can hold rooms: signed or unsigned, of 8, 16, 32 or 64 bits.
///
/// Whatever the type, each value must fit in an `i32`. The trait is sealed.
///
/// ```
/// assert_eq!(minhp::min_health(&[[-5_i8, 2]])?, minhp::min_health(&[[-5_i64, 2]])?);
/// assert!(minhp::min_health(&[[u64::MAX]]).is_err());
/// # Ok::<(), minhp::Error>(())
/// ```
pub trait Room: Stored {}

/// What the solver asks of a [`Room`]. It cannot be named outside the crate.
pub trait Stored: Copy + Send + Sync + Into<i128> + 'static {
    /// Whether a value can be negative.
    const IS_SIGNED: bool;

    /// The value, if it [fits](Self::fits).
    fn narrow(self) -> i32;

    /// Bits that are all clear if the value fits in an `i32`. Unlike a `bool`, they vectorise well.
    fn excess(self) -> u64;

    /// Whether the value fits in an `i32`.
    #[inline(always)]
    fn fits(self) -> bool {
        self.excess() == 0
    }

    /// The same slice, if it holds `i32` already.
    fn as_i32(_rooms: &[Self]) -> Option<&[i32]> {
        None
    }

    /// Forgets the type.
    fn erase(rooms: Cow<'_, [Self]>) -> Storage<'_>;
}

macro_rules! rooms {
    ($($variant:ident($int:ty) { $($extra:item)* })*) => {
        /// Rooms of any one type, owned or borrowed.
        #[derive(Clone, Debug)]
        #[cfg_attr(feature = "unstable-serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum Storage<'a> {
            $($variant(Cow<'a, [$int]>),)*
        }

        $(
            impl Room for $int {}

            impl Stored for $int {
                const IS_SIGNED: bool = <$int>::MIN != 0;

                #[inline(always)]
                fn narrow(self) -> i32 {
                    self as i32
                }

                #[inline(always)]
                fn excess(self) -> u64 {
                    let bits = self as u64;
                    if Self::IS_SIGNED { bits.wrapping_add(1 << 31) >> 32 } else { bits >> 31 }
                }

                fn erase(rooms: Cow<'_, [Self]>) -> Storage<'_> {
                    Storage::$variant(rooms)
                }

                $($extra)*
            }
        )*
    };
}

rooms! {
    I8(i8) {}
    I16(i16) {}
    I32(i32) {
        #[inline(always)]
        fn as_i32(rooms: &[Self]) -> Option<&[i32]> {
            Some(rooms)
        }
    }
    I64(i64) {}
    U8(u8) {}
    U16(u16) {}
    U32(u32) {}
    U64(u64) {}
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
        }
    };
}
pub(crate) use with_storage;
