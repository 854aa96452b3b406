//! Typed access to a grid's rows, wherever they are stored.

use std::marker::PhantomData;

use crate::limits::MAX_SPAN;
use crate::room::Stored;
use crate::{Error, Place};

/// At least one row, all of one length that is not 0.
pub(crate) trait Rows: Sync {
    type Room: Stored;

    fn rows(&self) -> usize;
    fn cols(&self) -> usize;
    fn row(&self, row: usize) -> &[Self::Room];

    /// The rooms from `first` on, with the distance between rows, if they lie so as `i32`.
    fn evenly_spaced(&self, _first: Place) -> Option<(&[i32], usize)> {
        None
    }

    /// Finds the first room that does not fit in 32 bits.
    fn check_range(&self) -> Result<(), Error> {
        for row in 0..self.rows() {
            let rooms = self.row(row);
            if let Some(col) = rooms.iter().position(|room| !room.fits()) {
                return Err(Error::OutOfRange {
                    place: Place::new(row, col),
                    value: rooms[col].into(),
                });
            }
        }
        Ok(())
    }
}

/// Rows at equal distances in one slice.
pub(crate) struct Strided<'a, T> {
    pub rooms: &'a [T],
    pub rows: usize,
    pub cols: usize,
    pub stride: usize,
}

impl<T: Stored> Rows for Strided<'_, T> {
    type Room = T;

    fn rows(&self) -> usize {
        self.rows
    }

    fn cols(&self) -> usize {
        self.cols
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[T] {
        &self.rooms[row * self.stride..][..self.cols]
    }

    fn evenly_spaced(&self, first: Place) -> Option<(&[i32], usize)> {
        Some((
            &T::as_i32(self.rooms)?[first.row * self.stride + first.col..],
            self.stride,
        ))
    }
}

/// Rows that are each stored on their own.
pub(crate) struct Nested<'a, R, T> {
    rows: &'a [R],
    cols: usize,
    room: PhantomData<T>,
}

impl<'a, R: AsRef<[T]>, T> Nested<'a, R, T> {
    pub fn new(rows: &'a [R]) -> Result<Self, Error> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(row) = rows.iter().position(|row| row.as_ref().len() != cols) {
            return Err(Error::Ragged {
                row,
                found: rows[row].as_ref().len(),
                expected: cols,
            });
        }
        check_size(rows.len(), cols)?;
        Ok(Self {
            rows,
            cols,
            room: PhantomData,
        })
    }
}

impl<R: AsRef<[T]> + Sync, T: Stored> Rows for Nested<'_, R, T> {
    type Room = T;

    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn cols(&self) -> usize {
        self.cols
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[T] {
        self.rows[row].as_ref()
    }
}

/// Refuses a shape that has no rooms, or in which health might overflow.
#[inline]
pub(crate) fn check_size(rows: usize, cols: usize) -> Result<(), Error> {
    if rows == 0 || cols == 0 {
        Err(Error::Empty)
    } else if rows.saturating_add(cols) > MAX_SPAN {
        Err(Error::TooLarge)
    } else {
        Ok(())
    }
}
