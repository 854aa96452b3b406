use std::borrow::Cow;

use crate::room::{Storage, Stored, with_storage};
use crate::rows::{Nested, Order, Strided, check_size};
use crate::{Error, Place, Room, memory};

/// A rectangle of rooms, owned or borrowed, in any [`Room`] type.
///
/// Making one takes constant time, [`from_rows`](Self::from_rows) aside. Values are checked while
/// the grid is solved, so that it is read only once.
///
/// ```
/// use minhp::{Grid, Solver};
///
/// let grid = Grid::new(2, 2, vec![-1, -2, -3, -4])?;
/// assert_eq!(Solver::new().min_health(&grid)?, 8);
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub struct Grid<'a> {
    pub(crate) storage: Storage<'a>,
    order: Order,
    /// The distance between rows, or in column-major order between columns.
    stride: usize,
    rows: usize,
    cols: usize,
}

impl Grid<'static> {
    /// Takes `rooms`, one row after another.
    ///
    /// # Errors
    /// If the grid is empty, or `rooms` does not hold `rows * cols` values.
    ///
    /// ```
    /// assert!(minhp::Grid::new(2, 3, vec![0; 6]).is_ok());
    /// assert!(minhp::Grid::new(2, 3, vec![0; 7]).is_err());
    /// ```
    pub fn new<T: Room>(rows: usize, cols: usize, rooms: Vec<T>) -> Result<Self, Error> {
        Self::packed(rows, cols, Cow::Owned(rooms))
    }

    /// Copies nested rows.
    ///
    /// # Errors
    /// If the grid is empty, or its rows differ in length.
    ///
    /// ```
    /// let grid = minhp::Grid::from_rows(&[[1, 2, 3], [4, 5, 6]])?;
    /// assert_eq!((grid.rows(), grid.cols()), (2, 3));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn from_rows<T: Room>(rows: &[impl AsRef<[T]>]) -> Result<Self, Error> {
        Nested::new(rows)?;
        let cols = rows[0].as_ref().len();
        let mut rooms = memory::with_capacity(rows.len() * cols)?;
        for row in rows {
            rooms.extend_from_slice(row.as_ref());
        }
        Self::new(rows.len(), cols, rooms)
    }
}

impl<'a> Grid<'a> {
    /// Borrows `rooms`, one row after another.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    ///
    /// ```
    /// let rooms: [i16; 4] = [1, 2, 3, 4];
    /// assert_eq!(minhp::Grid::view(2, 2, &rooms)?.get((1, 0)), Some(3));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    #[inline]
    pub fn view<T: Room>(rows: usize, cols: usize, rooms: &'a [T]) -> Result<Self, Error> {
        Self::packed(rows, cols, Cow::Borrowed(rooms))
    }

    /// Borrows rows that start `stride` values apart, such as part of a larger grid.
    ///
    /// # Errors
    /// If the grid is empty, `stride` is less than `cols`, or `rooms` ends before the last row does.
    ///
    /// ```
    /// let whole = [1, 2, 3, 4, 5, 6];
    /// let right_part = minhp::Grid::strided(2, 2, 3, &whole[1..])?;
    /// assert_eq!(right_part.get((1, 0)), Some(5));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn strided<T: Room>(
        rows: usize,
        cols: usize,
        stride: usize,
        rooms: &'a [T],
    ) -> Result<Self, Error> {
        check_size(rows, cols)?;
        let end = (rows - 1)
            .checked_mul(stride)
            .and_then(|last_row| last_row.checked_add(cols));
        if stride < cols || end.is_none_or(|end| end > rooms.len()) {
            return Err(Error::Shape {
                rows,
                cols,
                stride,
                len: rooms.len(),
            });
        }
        Ok(Self {
            storage: T::erase(Cow::Borrowed(rooms)),
            order: Order::RowMajor,
            stride,
            rows,
            cols,
        })
    }

    /// The same rooms with rows and columns swapped. Nothing is copied, and solving is as fast.
    ///
    /// This is how to view values that lie one column after another.
    ///
    /// ```
    /// let by_columns = [1, 4, 2, 5, 3, 6];
    /// let grid = minhp::Grid::view(3, 2, &by_columns)?.transposed();
    /// assert_eq!((grid.rows(), grid.cols()), (2, 3));
    /// assert_eq!(grid.get((0, 2)), Some(3));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    #[must_use]
    pub fn transposed(self) -> Self {
        let order = match self.order {
            Order::RowMajor => Order::ColumnMajor,
            Order::ColumnMajor => Order::RowMajor,
        };
        Self {
            order,
            rows: self.cols,
            cols: self.rows,
            ..self
        }
    }

    #[inline]
    fn packed<T: Room>(rows: usize, cols: usize, rooms: Cow<'a, [T]>) -> Result<Self, Error> {
        check_size(rows, cols)?;
        if rows.checked_mul(cols) != Some(rooms.len()) {
            return Err(Error::Shape {
                rows,
                cols,
                stride: cols,
                len: rooms.len(),
            });
        }
        Ok(Self {
            storage: T::erase(rooms),
            order: Order::RowMajor,
            stride: cols,
            rows,
            cols,
        })
    }

    /// The values as they are stored, if that is as `i32` and one row after another.
    #[cfg(feature = "read")]
    pub(crate) fn as_i32(&self) -> Option<&[i32]> {
        with_storage!(&self.storage, |rooms| Stored::as_i32(&rooms[..]))
            .filter(|_| self.order == Order::RowMajor)
    }

    pub(crate) fn order(&self) -> Order {
        self.order
    }

    /// The stored rows, given this grid's typed storage. [`with_stored_rows`] calls it.
    #[inline]
    pub(crate) fn stored_rows<'r, T>(&self, rooms: &'r [T]) -> Strided<'r, T> {
        let end = self.order.orient(Place::new(self.rows, self.cols));
        Strided {
            rooms,
            rows: end.row,
            cols: end.col,
            stride: self.stride,
            order: self.order,
        }
    }

    /// A copy that is stored one row after another.
    pub(crate) fn to_row_major(&self) -> Result<Grid<'static>, Error> {
        with_stored_rows!(self, |stored| {
            let rooms = (0..self.rows).flat_map(|row| stored.grid_row(row));
            Grid::new(self.rows, self.cols, memory::collect(rooms)?)
        })
    }

    pub(crate) fn borrowed(&self) -> Grid<'_> {
        self.shifted(0)
    }

    /// The grid of the same shape that starts `offset` values later. The storage must reach so far.
    #[inline]
    pub(crate) fn shifted(&self, offset: usize) -> Grid<'_> {
        let storage = with_storage!(&self.storage, |rooms| {
            Stored::erase(Cow::Borrowed(&rooms[offset..]))
        });
        Grid { storage, ..*self }
    }

    pub(crate) fn into_owned(self) -> Grid<'static> {
        let storage = with_storage!(self.storage, |rooms| Stored::erase(Cow::Owned(
            rooms.into_owned()
        )));
        Grid {
            storage,
            order: self.order,
            stride: self.stride,
            rows: self.rows,
            cols: self.cols,
        }
    }

    /// How many rows there are; at least 1.
    ///
    /// ```
    /// assert_eq!(minhp::Grid::from_rows(&[[0, 0]])?.rows(), 1);
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// How many columns there are; at least 1.
    ///
    /// ```
    /// assert_eq!(minhp::Grid::from_rows(&[[0, 0]])?.cols(), 2);
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// A room's value; `None` if the place is off the grid or the value does not fit in an `i32`.
    ///
    /// ```
    /// let grid = minhp::Grid::from_rows(&[[7, 8]])?;
    /// assert_eq!((grid.get((0, 1)), grid.get((1, 0))), (Some(8), None));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    #[inline]
    pub fn get(&self, place: impl Into<Place>) -> Option<i32> {
        let place = place.into();
        if place.row >= self.rows || place.col >= self.cols {
            return None;
        }
        let Place { row, col } = self.order.orient(place);
        with_storage!(&self.storage, |rooms| {
            let room = rooms[row * self.stride + col];
            room.fits().then(|| room.narrow())
        })
    }
}

/// Evaluates `$body` with `$rows` bound to a grid's typed [`Rows`](crate::rows::Rows), which are its
/// columns if it is column-major.
macro_rules! with_stored_rows {
    ($grid:expr, |$rows:ident| $body:expr) => {{
        let grid: &$crate::Grid<'_> = $grid;
        $crate::room::with_storage!(&grid.storage, |rooms| {
            let $rows = &grid.stored_rows(rooms);
            $body
        })
    }};
}
pub(crate) use with_stored_rows;
