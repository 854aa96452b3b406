use std::fmt;

use crate::Place;
use crate::grid::MAX_SPAN;

/// Why a grid cannot be solved. The message names the place, the cause and the remedy.
///
/// ```
/// let error = minhp::min_health(&[vec![1, 2], vec![3]]).unwrap_err();
/// assert!(matches!(error, minhp::Error::Ragged { row: 1, .. }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The grid has no rows, or no columns.
    Empty,
    /// A row is not as long as the others.
    #[non_exhaustive]
    Ragged {
        /// The first such row.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the others.
        expected: usize,
    },
    /// The values given do not fill the shape given.
    #[non_exhaustive]
    Shape {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
        /// The distance asked for between the starts of two rows.
        stride: usize,
        /// How many values there are.
        len: usize,
    },
    /// Rows and columns add up to more than 2<sup>31</sup>, so health might overflow.
    TooLarge,
    /// A room's value is not a 32-bit signed integer.
    #[non_exhaustive]
    OutOfRange {
        /// The first such room.
        place: Place,
        /// Its value.
        value: i128,
    },
    /// A setting is outside its range.
    #[non_exhaustive]
    Setting {
        /// Which setting.
        name: &'static str,
        /// The value given.
        value: i64,
        /// The least value allowed.
        min: i64,
        /// The greatest value allowed.
        max: i64,
    },
}

impl Error {
    pub(crate) fn check_setting(name: &'static str, value: i64, min: i64, max: i64) -> Result<(), Self> {
        if (min..=max).contains(&value) { Ok(()) } else { Err(Self::Setting { name, value, min, max }) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "the grid has no rooms; give it at least one row and one column"),
            Self::Ragged { row, found, expected } => write!(
                f,
                "row {row} has length {found}, but the other rows have length {expected}; make every row as long"
            ),
            Self::Shape { rows, cols, stride, len } => write!(
                f,
                "{len} values do not make {rows} rows of {cols}, {stride} apart; check the shape and the stride"
            ),
            Self::TooLarge => {
                write!(f, "rows and columns add up to more than {MAX_SPAN}; use a smaller grid")
            }
            Self::OutOfRange { place, value } => write!(
                f,
                "{place}: {value} is outside the limit for a room, {} to {}; scale the values down",
                i32::MIN,
                i32::MAX
            ),
            Self::Setting { name, value, min, max } => {
                write!(f, "the {name} cannot be {value}; give a number from {min} to {max}")
            }
        }
    }
}

impl std::error::Error for Error {}
