//! Stacks of small grids.

use fastrand::Rng;

use super::{KINDS, textbook};
use crate::solve::classic::{Backend, Engine};
use crate::{Error, Room, Stack};

/// Two full batches, and some over.
const COUNT: usize = 19;

/// Checks the answer of every grid, and of every part of it that ends at the exit. Together those
/// are its whole table.
fn check_random<T: Room>(
    backend: Backend,
    [rows, cols]: [usize; 2],
    strides: [usize; 2],
    room: impl FnMut() -> T,
) {
    let [grid_stride, row_stride] = strides;
    let len = (COUNT - 1) * grid_stride + (rows - 1) * row_stride + cols;
    let rooms: Vec<T> = std::iter::repeat_with(room).take(len).collect();
    let table_of = |grid: usize| {
        textbook(rows, cols, |row, col| {
            rooms[grid * grid_stride + row * row_stride + col].narrow()
        })
    };
    let tables: Vec<_> = (0..COUNT).map(table_of).collect();
    for row in 0..rows {
        for col in 0..cols {
            let shape = [COUNT, rows - row, cols - col];
            let stack = Stack::strided(shape, strides, &rooms[row * row_stride + col..]).unwrap();
            let needs: Vec<_> = tables.iter().map(|table| table[row * cols + col]).collect();
            let answers = Engine::default().solve_run(backend, &stack, 0..COUNT);
            assert_eq!(answers, Ok(needs), "{shape:?}, {strides:?}");
        }
    }
}

pub fn every_shape_of_stack(backend: Backend) {
    let mut rng = Rng::with_seed(5);
    for rows in [1, 2, 3, 4, 7] {
        for cols in 1..=10 {
            for kind in KINDS {
                check_random(backend, [rows, cols], [rows * cols, cols], || {
                    kind(&mut rng)
                });
            }
        }
    }
}

pub fn every_way_to_store_a_stack(backend: Backend) {
    let mut rng = Rng::with_seed(6);
    let shape = [5, 7];
    // Packed, with gaps between grids, with gaps between rows, overlapping, and all the same grid.
    for strides in [[35, 7], [40, 7], [50, 9], [3, 7], [0, 7]] {
        check_random(backend, shape, strides, || rng.i8(..30));
        check_random(backend, shape, strides, || rng.i16(..9000));
        check_random(backend, shape, strides, || rng.i32(-1000..=200));
        check_random(backend, shape, strides, || rng.i64(-1000..=200));
        check_random(backend, shape, strides, || rng.u16(..));
    }
}

pub fn the_first_bad_grid_is_named(backend: Backend) {
    for at in 0..COUNT * 6 {
        let mut rooms = [-1_i64; COUNT * 6];
        rooms[at..]
            .iter_mut()
            .step_by(17)
            .for_each(|room| *room = 1 << 32);
        let stack = Stack::view([COUNT, 2, 3], &rooms).unwrap();
        let answers = Engine::default().solve_run(backend, &stack, 0..COUNT);
        assert!(matches!(answers, Err(Error::InStack { grid, .. }) if grid == at / 6));
    }
}
