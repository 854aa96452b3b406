//! Typed access to a grid's rows, wherever they are stored.

use std::marker::PhantomData;

use crate::limits::MAX_SPAN;
use crate::room::Stored;
use crate::{Error, Place};

/// Whether a grid is stored one row after another, or one column after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub(crate) enum Order {
    RowMajor,
    ColumnMajor,
}

impl Order {
    /// Turns a place in the grid into its place among the stored [`Rows`], or back.
    #[inline(always)]
    pub fn orient(self, place: Place) -> Place {
        match self {
            Self::RowMajor => place,
            Self::ColumnMajor => Place::new(place.col, place.row),
        }
    }
}

/// At least one row, all of one length that is not 0.
///
/// These are the rows of the storage. In [`Order::ColumnMajor`] they are the grid's columns.
pub(crate) trait Rows: Sync {
    type Room: Stored;

    fn rows(&self) -> usize;
    fn cols(&self) -> usize;
    fn row(&self, row: usize) -> &[Self::Room];

    fn order(&self) -> Order {
        Order::RowMajor
    }

    /// The rooms from `first` on, with the distance between rows, if that is always the same.
    fn evenly_spaced(&self, _first: Place) -> Option<(&[Self::Room], usize)> {
        None
    }

    /// The bottom-right room, among these rows.
    fn last(&self) -> Place {
        Place::new(self.rows() - 1, self.cols() - 1)
    }

    /// Finds the first room that does not fit in 32 bits, in the order in which the grid is read.
    fn check_range(&self) -> Result<(), Error> {
        let first_in_row = |row: usize| {
            let rooms = self.row(row);
            let col = rooms.iter().position(|room| !room.fits())?;
            Some((self.order().orient(Place::new(row, col)), rooms[col]))
        };
        match (0..self.rows())
            .filter_map(first_in_row)
            .min_by_key(|&(place, _)| place)
        {
            Some((place, room)) => Err(room.misfit(place)),
            None => Ok(()),
        }
    }
}

/// Rows at equal distances in one slice.
pub(crate) struct Strided<'a, T> {
    pub rooms: &'a [T],
    pub rows: usize,
    pub cols: usize,
    pub stride: usize,
    pub order: Order,
}

impl<T: Stored> Strided<'_, T> {
    /// A row of the grid itself, in whichever order it is stored.
    #[inline]
    pub fn grid_row(&self, row: usize) -> impl Iterator<Item = T> {
        let (first, gap, len) = match self.order {
            Order::RowMajor => (row * self.stride, 1, self.cols),
            Order::ColumnMajor => (row, self.stride, self.rows),
        };
        (0..len).map(move |col| self.rooms[first + col * gap])
    }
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

    fn order(&self) -> Order {
        self.order
    }

    fn evenly_spaced(&self, first: Place) -> Option<(&[T], usize)> {
        let rooms = &self.rooms[first.row * self.stride + first.col..];
        Some((rooms, self.stride))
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
