//! Arrays of floats, checked and turned into rooms in one pass.

use minhp::{Error, Grid, Solver};

use crate::memory;

/// A block of about this many rooms is still in the cache when the solver comes to it.
const BLOCK_ROOMS: usize = 1 << 15;
/// The solver is fastest on a multiple of this many rows.
const STRIP_ROWS: usize = 16;

/// A stack of grids whose values should all be whole, and fit in an `i32`.
pub struct Floats<'a, T> {
    values: &'a [T],
    shape: [usize; 3],
    /// The distances between grids, and between rows.
    strides: [usize; 2],
}

impl<'a, T: Copy + Into<f64>> Floats<'a, T> {
    pub fn new(values: &'a [T], shape: [usize; 3], strides: [usize; 2]) -> Self {
        Self {
            values,
            shape,
            strides,
        }
    }

    /// All the rooms, with no gaps. `None` if a value is not a room.
    pub fn to_rooms(&self) -> Result<Option<Vec<i32>>, Error> {
        let [count, rows, cols] = self.shape;
        let [grid_stride, _] = self.strides;
        let mut rooms = memory::with_capacity(count * rows * cols)?;
        let are_rooms = (0..count).all(|grid| self.append(grid * grid_stride, rows, &mut rooms));
        Ok(are_rooms.then_some(rooms))
    }

    /// The answer for the first grid, converted a block at a time. `None` if a value is not a room.
    pub fn min_health(&self, solver: &Solver) -> Result<Option<i64>, Error> {
        let [_, rows, cols] = self.shape;
        let [_, row_stride] = self.strides;
        let block_rows = BLOCK_ROOMS.div_ceil(cols).next_multiple_of(STRIP_ROWS);
        let mut block = memory::with_capacity(block_rows.min(rows) * cols)?;
        let mut feed = solver.feed();
        for end in (1..=rows).rev().step_by(block_rows) {
            let first = end.saturating_sub(block_rows);
            block.clear();
            if !self.append(first * row_stride, end - first, &mut block) {
                return Ok(None);
            }
            feed.push_above(&Grid::view(end - first, cols, &block)?)?;
        }
        Ok(feed.finish()?.min_health())
    }

    /// Appends so many rows, from the value at `start` on. False if a value is not a room.
    fn append(&self, start: usize, rows: usize, rooms: &mut Vec<i32>) -> bool {
        let [_, _, cols] = self.shape;
        let [_, row_stride] = self.strides;
        let values = &self.values[start..];
        if row_stride == cols {
            return append_run(&values[..rows * cols], rooms);
        }
        (0..rows).all(|row| append_run(&values[row * row_stride..][..cols], rooms))
    }
}

/// False if a value is not a room. Unlike a cast, this arithmetic is vectorised on any processor.
fn append_run(values: &[impl Copy + Into<f64>], rooms: &mut Vec<i32>) -> bool {
    // Floats near this are 1 apart. Adding it rounds a value, and leaves it in the low bits.
    const SHIFT: f64 = (3_u64 << 51) as f64;
    const LEAST_BITS: u64 = (SHIFT + i32::MIN as f64).to_bits();
    let mut faults = 0;
    rooms.extend(values.iter().map(|&value| {
        let value: f64 = value.into();
        let shifted = value + SHIFT;
        // Infinity and NaN are out of range too.
        let out_of_range = shifted.to_bits().wrapping_sub(LEAST_BITS) >> 32;
        let fraction = (shifted - SHIFT - value).to_bits();
        faults |= out_of_range | fraction;
        shifted.to_bits() as i32
    }));
    faults == 0
}
