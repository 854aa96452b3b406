//! What a sweep keeps of each room, beyond the row that it is working on.

use std::ops::Range;

use crate::{Error, Place, memory};

/// What one band keeps.
pub enum Record<'a> {
    Nothing,
    Turns(&'a mut Turns),
    Needs(TablePart<'a>),
}

impl<'a> Record<'a> {
    /// Shares out a whole table, so that each band writes its own part of every row.
    pub fn needs_by_band(
        table: &'a mut [i64],
        cols: usize,
        band_width: usize,
    ) -> Result<Vec<Self>, Error> {
        let mut bands = Vec::new();
        for first_col in (0..cols).step_by(band_width) {
            let rows = memory::with_capacity(table.len() / cols)?;
            bands.push(TablePart { first_col, rows });
        }
        for row in table.chunks_mut(cols) {
            for (band, part) in bands.iter_mut().zip(row.chunks_mut(band_width)) {
                band.rows.push(part);
            }
        }
        Ok(bands.into_iter().map(Self::Needs).collect())
    }
}

/// One band's part of the need table.
pub struct TablePart<'a> {
    first_col: usize,
    rows: Vec<&'a mut [i64]>,
}

impl TablePart<'_> {
    #[inline]
    pub fn set(&mut self, place: Place, loss: i64) {
        self.rows[place.row][place.col - self.first_col] = loss + 1;
    }
}

/// One bit for each room of a band: whether the route leaves it downward.
///
/// A row's bits are in the order of the sweep: the rightmost room is the top bit of its first word.
pub struct Turns {
    cols: Range<usize>,
    words_per_row: usize,
    words: Vec<u32>,
}

impl Turns {
    pub fn new(rows: usize, cols: Range<usize>) -> Result<Self, Error> {
        let words_per_row = cols.len().div_ceil(32);
        Ok(Self {
            cols,
            words_per_row,
            words: memory::filled(rows * words_per_row, 0)?,
        })
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u32] {
        &mut self.words[row * self.words_per_row..][..self.words_per_row]
    }

    #[inline]
    pub fn set(&mut self, place: Place, down: bool) {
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

    /// Follows the turns of all bands, from the top-left room to `exit`.
    pub fn follow(bands: &[Self], exit: Place) -> Result<Vec<Place>, Error> {
        let mut places = memory::with_capacity(exit.row + exit.col + 1)?;
        let mut at = Place::default();
        for band in bands {
            while at != exit && at.col < band.cols.end {
                places.push(at);
                // In narrow lanes the largest loss ties with the outside, so the border decides.
                let down = at.col == exit.col || band.goes_down(at);
                at = Place::new(at.row + usize::from(down), at.col + usize::from(!down));
            }
        }
        places.push(exit);
        Ok(places)
    }
}
