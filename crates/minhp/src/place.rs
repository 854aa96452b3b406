use std::fmt;

/// Where a room is, counted from 0 at the top left.
///
/// ```
/// let place = minhp::Place::new(2, 5);
/// assert_eq!((place.row, place.col), (2, 5));
/// assert_eq!(place.to_string(), "row 2, column 5");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub struct Place {
    /// Rows above this room.
    pub row: usize,
    /// Columns to the left of this room.
    pub col: usize,
}

impl Place {
    /// The four rooms beside it, which may be off the grid.
    pub(crate) fn neighbours(self) -> impl Iterator<Item = Self> {
        let Self { row, col } = self;
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        [(up, col), (row, left), (row, col + 1), (row + 1, col)]
            .into_iter()
            .map(Self::from)
    }

    /// The room at `row` and `col`.
    ///
    /// ```
    /// assert_eq!(minhp::Place::new(0, 0), minhp::Place::default());
    /// ```
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// Whether one move, straight or diagonal, could lead there.
    pub(crate) fn is_beside(self, other: Self) -> bool {
        self.row.abs_diff(other.row) <= 1 && self.col.abs_diff(other.col) <= 1
    }
}

impl From<(usize, usize)> for Place {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.col)
    }
}
