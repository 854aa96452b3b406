//! Single grids under the classic rules.

use fastrand::Rng;

use super::{KINDS, by_columns, textbook};
use crate::room::Stored;
use crate::rows::{Nested, Order, Rows, Strided};
use crate::solve::classic::{Backend, Engine, Plan, past_the_exit};
use crate::{Error, Place};

/// `twin` holds the same grid as `rooms`, one row after another.
fn assert_matches_scalar(backend: Backend, rooms: &impl Rows, twin: &impl Rows, bands: &[usize]) {
    let scalar = Plan {
        backend: Backend::Scalar,
        band_width: twin.cols(),
    };
    let table = scalar.table(twin).unwrap();
    let route = scalar.route(twin).unwrap();
    assert!(
        table.needs
            == textbook(twin.rows(), twin.cols(), |row, col| twin.row(row)[col]
                .narrow())
    );
    assert_eq!(Engine::default().min_health(rooms), Ok(route.0));
    for count in bands {
        let plan = Plan {
            backend,
            band_width: rooms.cols().div_ceil(*count),
        };
        let case = format!(
            "{} x {}, {:?}, {plan:?}",
            rooms.rows(),
            rooms.cols(),
            rooms.order()
        );
        assert!(plan.table(rooms).unwrap() == table, "{case}");
        assert!(plan.route(rooms).unwrap() == route, "{case}");
        assert_eq!(plan.min_health(rooms), Ok(route.0), "{case}");
    }
}

fn packed<T>(rooms: &[T], cols: usize, order: Order) -> Strided<'_, T> {
    Strided {
        rooms,
        rows: rooms.len() / cols,
        cols,
        stride: cols,
        order,
    }
}

/// Random rooms, taken first as the rows of a grid, and then as the columns of another.
fn check_random<T: Stored>(
    backend: Backend,
    rows: usize,
    cols: usize,
    bands: &[usize],
    room: impl FnMut() -> T,
) {
    let stride = cols + rows % 3;
    let values: Vec<T> = std::iter::repeat_with(room)
        .take((rows - 1) * stride + cols)
        .collect();
    let mut rooms = Strided {
        rooms: &values,
        rows,
        cols,
        stride,
        order: Order::RowMajor,
    };
    assert_matches_scalar(backend, &rooms, &rooms, bands);

    rooms.order = Order::ColumnMajor;
    let without_gaps: Vec<T> = (0..rows).flat_map(|row| rooms.row(row)).copied().collect();
    let turned = by_columns(&without_gaps, cols);
    assert_matches_scalar(
        backend,
        &rooms,
        &packed(&turned, rows, Order::RowMajor),
        bands,
    );
}

pub fn every_size_around_the_lane_and_strip_boundaries(backend: Backend) {
    let mut rng = Rng::with_seed(1);
    for rows in (1..=34).chain(47..=49) {
        for cols in (1..=9).chain(27..=72).chain([95, 96, 97, 100, 128, 129]) {
            for kind in KINDS {
                check_random(backend, rows, cols, &[1], || kind(&mut rng));
            }
        }
    }
}

pub fn every_number_of_bands_around_the_handovers(backend: Backend) {
    let mut rng = Rng::with_seed(2);
    for rows in [1, 17, 127, 128, 129, 136, 257] {
        for cols in [2, 63, 64, 65, 131, 260] {
            for kind in KINDS {
                check_random(backend, rows, cols, &[2, 3, 4, 7], || kind(&mut rng));
            }
        }
    }
}

pub fn a_band_waits_when_it_is_far_ahead(backend: Backend) {
    let mut rng = Rng::with_seed(3);
    check_random(backend, 6000, 70, &[2], || rng.i32(-1000..=200));
}

pub fn every_way_to_store_rooms(backend: Backend) {
    let mut rng = Rng::with_seed(4);
    for (rows, cols) in [(3, 70), (25, 70), (40, 133)] {
        check_random(backend, rows, cols, &[1, 2], || rng.i8(..30));
        check_random(backend, rows, cols, &[1, 2], || rng.i16(..9000));
        check_random(backend, rows, cols, &[1, 2], || i64::from(rng.i32(..)) / 64);
        check_random(backend, rows, cols, &[1, 2], || rng.u8(..));
        check_random(backend, rows, cols, &[1, 2], || rng.u16(..));
        check_random(backend, rows, cols, &[1, 2], || rng.u32(..1 << 31));
        check_random(backend, rows, cols, &[1, 2], || rng.u64(..1 << 31));
        check_random(backend, rows, cols, &[1, 2], || rng.i64(-1000..=200));
        check_random(backend, rows, cols, &[1, 2], || f32::from(rng.i16(..9000)));
        check_random(backend, rows, cols, &[1, 2], || -f64::from(rng.i32(-2..9)));
        check_random(backend, rows, cols, &[1, 2], || f64::from(rng.i32(..)));
        let nested: Vec<Vec<i32>> = (0..rows)
            .map(|_| (0..cols).map(|_| rng.i32(-9..3)).collect())
            .collect();
        let nested = Nested::new(&nested).unwrap();
        assert_matches_scalar(backend, &nested, &nested, &[1, 2]);
    }
}

/// With no record to keep, each type is read in place. The top rows of all lower parts of a grid
/// are its whole table.
pub fn every_type_in_place(backend: Backend) {
    fn check<T: Stored>(backend: Backend, room: impl FnMut() -> T) {
        let (rows, cols) = (50, 70);
        let rooms: Vec<T> = std::iter::repeat_with(room).take(rows * cols).collect();
        let table = textbook(rows, cols, |row, col| rooms[row * cols + col].narrow());
        let plan = Plan {
            backend,
            band_width: cols,
        };
        for (top, needs) in table.chunks(cols).enumerate() {
            let mut losses = past_the_exit(cols).unwrap();
            let part = packed(&rooms[top * cols..], cols, Order::RowMajor);
            plan.advance(&part, &mut losses).unwrap();
            assert!(
                losses.iter().map(|loss| loss + 1).eq(needs.iter().copied()),
                "row {top}"
            );
        }
    }
    let mut rng = Rng::with_seed(9);
    check(backend, || rng.i8(..30));
    check(backend, || rng.i16(..9000));
    check(backend, || f32::from(rng.i16(..9000)));
    for kind in KINDS {
        check(backend, || kind(&mut rng));
        check(backend, || i64::from(kind(&mut rng)));
        check(backend, || f64::from(kind(&mut rng)));
    }
}

pub fn a_room_out_of_range_is_found_wherever_it_is(backend: Backend) {
    fn check<T: Stored>(backend: Backend, usual: T, misfits: &[T]) {
        let (rows, cols) = (27, 70);
        for at in 0..rows * cols {
            let mut rooms = vec![usual; rows * cols];
            rooms[at] = misfits[at % misfits.len()];
            let expected = rooms[at].misfit(Place::new(at / cols, at % cols));
            let plan = Plan {
                backend,
                band_width: cols / (1 + at % 2),
            };
            assert_eq!(
                plan.min_health(&packed(&rooms, cols, Order::RowMajor)),
                Err(expected)
            );
        }
    }
    check(backend, -1_i64, &[1 << 31, -(1 << 31) - 1, 1 << 32]);
    check(backend, 1_u64, &[1 << 31, 1 << 32, u64::MAX]);
    check(backend, 1_u32, &[1 << 31]);
    check(backend, -1_f32, &[0.5, 2_147_483_648.0, f32::NAN]);
    let past_the_ends = [
        2_147_483_648.0,
        -2_147_483_649.0,
        -2_147_483_648.5,
        f64::INFINITY,
    ];
    check(backend, -1_f64, &past_the_ends);
    check(
        backend,
        -1_f64,
        &[0.5, -1e-300, 1e300, -(2_f64.powi(52)) * 1.5, f64::NAN],
    );
}

pub fn the_first_room_out_of_range_is_the_same_in_either_order(backend: Backend) {
    let cols = 40;
    let mut rooms = vec![-1_i64; 50 * cols];
    rooms[3 * cols + 30] = 1 << 40;
    rooms[20 * cols + 2] = 1 << 41;
    let turned = by_columns(&rooms, cols);
    for stored in [
        packed(&rooms, cols, Order::RowMajor),
        packed(&turned, 50, Order::ColumnMajor),
    ] {
        let plan = Plan {
            backend,
            band_width: stored.cols,
        };
        let first = Error::OutOfRange {
            place: Place::new(3, 30),
            value: 1 << 40,
        };
        assert_eq!(plan.min_health(&stored), Err(first));
    }
}
