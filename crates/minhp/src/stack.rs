use crate::rows::check_size;
use crate::{Error, Grid, Room};

/// Grids of one shape that lie in one slice, as in a 3-D array. Nothing is copied.
///
/// ```
/// use minhp::{Solver, Stack};
///
/// let rooms = [-1, -2, -3, -4, 0, 5, -9, 0];
/// let stack = Stack::view([2, 2, 2], &rooms)?;
/// assert_eq!(Solver::new().min_health_many(&stack)?, [8, 1]);
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stack<'a> {
    /// Its storage runs on to the end of the last grid.
    first: Grid<'a>,
    count: usize,
    grid_stride: usize,
}

impl<'a> Stack<'a> {
    /// Borrows `rooms`, one grid after another. The shape is the grids, the rows and the columns.
    ///
    /// # Errors
    /// If a side of the shape is 0, or `rooms` does not hold just that many values.
    pub fn view<T: Room>(shape: [usize; 3], rooms: &'a [T]) -> Result<Self, Error> {
        let [count, rows, cols] = shape;
        let stack = Self::strided(shape, [rows.saturating_mul(cols), cols], rooms)?;
        if count * rows * cols != rooms.len() {
            return Err(misfit(shape, cols, rooms.len()));
        }
        Ok(stack)
    }

    /// Borrows grids with gaps. The strides are the distances between the starts of two grids, and
    /// of two rows.
    ///
    /// # Errors
    /// If a side of the shape is 0, rows overlap, or `rooms` ends before the last grid does.
    ///
    /// ```
    /// let rooms = [-1, -2, 99, -3, -4];
    /// let stack = minhp::Stack::strided([2, 1, 2], [3, 2], &rooms)?;
    /// assert_eq!(minhp::Solver::new().min_health_many(&stack)?, [4, 8]);
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn strided<T: Room>(
        shape: [usize; 3],
        strides: [usize; 2],
        rooms: &'a [T],
    ) -> Result<Self, Error> {
        let [count, rows, cols] = shape;
        let [grid_stride, row_stride] = strides;
        check_size(rows, cols)?;
        let before_last = count.checked_sub(1).ok_or(Error::Empty)?;
        let last = rooms.get(before_last.saturating_mul(grid_stride)..);
        if last.is_none_or(|last| Grid::strided(rows, cols, row_stride, last).is_err()) {
            return Err(misfit(shape, row_stride, rooms.len()));
        }
        Ok(Self {
            first: Grid::strided(rows, cols, row_stride, rooms)?,
            count,
            grid_stride,
        })
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The rows and the columns.
    pub(crate) fn shape_of_each(&self) -> (usize, usize) {
        (self.first.rows(), self.first.cols())
    }

    pub(crate) fn grid_stride(&self) -> usize {
        self.grid_stride
    }

    /// Its storage runs on to the end of the last grid.
    #[inline]
    pub(crate) fn grid(&self, index: usize) -> Grid<'_> {
        self.first.shifted(index * self.grid_stride)
    }
}

fn misfit([count, rows, cols]: [usize; 3], stride: usize, len: usize) -> Error {
    Error::Shape {
        rows: count.saturating_mul(rows),
        cols,
        stride,
        len,
    }
}
