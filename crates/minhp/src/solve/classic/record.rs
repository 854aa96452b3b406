//! What a sweep keeps of each room, beyond the row that it is working on.

use std::ops::Range;

use crate::rows::{Order, Rows};
use crate::{Error, Place, memory};

/// What one band keeps.
pub enum Record<'a> {
    Nothing,
    Turns(&'a mut Turns),
    Needs(TablePart<'a>),
}

impl<'a> Record<'a> {
    /// Shares out a whole table, so that each band writes its own part. The table is row-major,
    /// whatever the order of `rooms`.
    pub fn needs_by_band(
        table: &'a mut [i64],
        rooms: &impl Rows,
        band_width: usize,
    ) -> Result<Vec<Self>, Error> {
        let order = rooms.order();
        let new_part = |first_col| TablePart {
            order,
            first_col,
            rows: Vec::new(),
        };
        let mut bands: Vec<_> = (0..rooms.cols())
            .step_by(band_width)
            .map(new_part)
            .collect();
        match order {
            // Each band has a piece of every row.
            Order::RowMajor => {
                for row in table.chunks_mut(rooms.cols()) {
                    for (band, piece) in bands.iter_mut().zip(row.chunks_mut(band_width)) {
                        memory::push(&mut band.rows, piece)?;
                    }
                }
            }
            // Each band has some rows whole.
            Order::ColumnMajor => {
                for (index, row) in table.chunks_mut(rooms.rows()).enumerate() {
                    memory::push(&mut bands[index / band_width].rows, row)?;
                }
            }
        }
        Ok(bands.into_iter().map(Self::Needs).collect())
    }
}

/// One band's part of the need table.
pub struct TablePart<'a> {
    order: Order,
    first_col: usize,
    rows: Vec<&'a mut [i64]>,
}

impl TablePart<'_> {
    #[inline]
    pub fn set(&mut self, place: Place, loss: i64) {
        let in_band = Place::new(place.row, place.col - self.first_col);
        let Place { row, col } = self.order.orient(in_band);
        self.rows[row][col] = loss + 1;
    }
}

/// One bit for each room of a band: whether the route leaves it downward.
///
/// A row's bits are in the order of the sweep: the rightmost room is the top bit of its first word.
pub struct Turns {
    order: Order,
    cols: Range<usize>,
    words_per_row: usize,
    words: Vec<u32>,
}

impl Turns {
    pub fn new(rooms: &impl Rows, cols: Range<usize>) -> Result<Self, Error> {
        let words_per_row = cols.len().div_ceil(32);
        Ok(Self {
            order: rooms.order(),
            cols,
            words_per_row,
            words: memory::filled(rooms.rows() * words_per_row, 0)?,
        })
    }

    /// The route goes down where `below - bias < right`.
    ///
    /// On a tie it goes right in the grid, which is down among column-major rows.
    #[inline]
    pub fn bias(&self) -> i32 {
        (self.order == Order::ColumnMajor).into()
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u32] {
        &mut self.words[row * self.words_per_row..][..self.words_per_row]
    }

    /// Keeps the turn at a room whose neighbours have these losses.
    #[inline]
    pub fn set(&mut self, place: Place, below: i64, right: i64) {
        let down = below - i64::from(self.bias()) < right;
        let (word, shift) = self.locate(place);
        self.words[word] = self.words[word] & !(1 << shift) | u32::from(down) << shift;
    }

    fn goes_down(&self, place: Place) -> bool {
        let (word, shift) = self.locate(place);
        self.words[word] >> shift & 1 == 1
    }

    #[inline]
    fn locate(&self, place: Place) -> (usize, usize) {
        let from_right = self.cols.end - 1 - place.col;
        (
            place.row * self.words_per_row + from_right / 32,
            31 - from_right % 32,
        )
    }

    /// Follows the turns of all bands, from `start` to an exit. `last` is the bottom-right room.
    ///
    /// The places given and returned are the grid's own, and not those among its stored rows.
    pub fn follow(
        bands: &[Self],
        start: Place,
        last: Place,
        is_exit: impl Fn(Place) -> bool,
    ) -> Result<Vec<Place>, Error> {
        let mut places = memory::with_capacity(last.row - start.row + last.col - start.col + 1)?;
        let order = bands[0].order;
        let last = order.orient(last);
        let mut at = order.orient(start);
        for band in bands {
            while !is_exit(order.orient(at)) && at.col < band.cols.end {
                places.push(order.orient(at));
                // In narrow lanes the largest loss ties with the outside, so the border decides.
                let down = at.col == last.col || (at.row < last.row && band.goes_down(at));
                at = Place::new(at.row + usize::from(down), at.col + usize::from(!down));
            }
        }
        places.push(order.orient(at));
        Ok(places)
    }
}
