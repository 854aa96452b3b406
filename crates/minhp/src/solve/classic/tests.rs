//! Every back end and number of bands against the scalar twin, on whole tables.

use fastrand::Rng;

use super::{Backend, Engine, Plan};
use crate::room::Stored;
use crate::rows::{Nested, Rows, Strided};

/// A module of tests for one back end. Where the processor lacks it they pass, except in CI.
macro_rules! test_backend {
    ($name:ident, $detect:expr) => {
        mod $name {
            use super::*;

            fn run(test: fn(Backend)) {
                match $detect {
                    Some(backend) => test(backend),
                    None if std::env::var_os("CI").is_some() => panic!("the processor lacks it"),
                    None => eprintln!("skipped: this processor lacks {}", stringify!($name)),
                }
            }

            #[test]
            fn every_size_around_the_lane_and_strip_boundaries() {
                run(check_sizes);
            }

            #[test]
            fn every_number_of_bands_around_the_handovers() {
                run(check_bands);
            }

            #[test]
            fn a_band_waits_when_it_is_far_ahead() {
                run(check_long_bands);
            }

            #[test]
            fn every_way_to_store_rooms() {
                run(check_storage);
            }

            #[test]
            fn a_room_out_of_range_is_found_wherever_it_is() {
                run(check_range);
            }
        }
    };
}

test_backend!(scalar, Some(Backend::Scalar));
#[cfg(target_arch = "x86_64")]
test_backend!(avx2, Backend::avx2());
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
test_backend!(neon, Backend::neon());

const KINDS: [fn(&mut Rng) -> i32; 6] = [
    // Drifting down, so that every room matters.
    |rng| rng.i32(-1000..=200),
    // Ties everywhere.
    |rng| rng.i32(-1..=1),
    |rng| [i32::MIN, i32::MIN + 1, -1, 0, 1, i32::MAX][rng.usize(..6)],
    // Losses of exactly `i32::MAX`, which tie with the outside in narrow lanes.
    |rng| [-i32::MAX, 0, 0, 0, 0, 0, 0, i32::MAX][rng.usize(..8)],
    // Losses that outgrow the lanes part of the way up.
    |rng| rng.i32(-80_000_000..=0),
    // Losses that outgrow the lanes and come back.
    |rng| {
        if rng.u8(..) == 0 {
            i32::MIN
        } else {
            rng.i32(-9..=9)
        }
    },
];

fn assert_matches_scalar(backend: Backend, rooms: &impl Rows, bands: &[usize]) {
    let twin = Plan {
        backend: Backend::Scalar,
        band_width: rooms.cols(),
    };
    let table = twin.table(rooms).unwrap();
    let route = twin.route(rooms).unwrap();
    assert_eq!(Engine::default().min_health(rooms), Ok(route.0));
    for count in bands {
        let plan = Plan {
            backend,
            band_width: rooms.cols().div_ceil(*count),
        };
        let case = format!("{} x {}, {plan:?}", rooms.rows(), rooms.cols());
        assert!(plan.table(rooms).unwrap() == table, "{case}");
        assert!(plan.route(rooms).unwrap() == route, "{case}");
        assert_eq!(plan.min_health(rooms), Ok(route.0), "{case}");
    }
}

fn check_random<T: Stored>(
    backend: Backend,
    rows: usize,
    cols: usize,
    bands: &[usize],
    room: impl FnMut() -> T,
) {
    let stride = cols + rows % 3;
    let rooms: Vec<T> = std::iter::repeat_with(room)
        .take((rows - 1) * stride + cols)
        .collect();
    assert_matches_scalar(
        backend,
        &Strided {
            rooms: &rooms,
            rows,
            cols,
            stride,
        },
        bands,
    );
}

fn check_sizes(backend: Backend) {
    let mut rng = Rng::with_seed(1);
    for rows in (1..=34).chain(47..=49) {
        for cols in (1..=9).chain(27..=72).chain([95, 96, 97, 100, 128, 129]) {
            for kind in KINDS {
                check_random(backend, rows, cols, &[1], || kind(&mut rng));
            }
        }
    }
}

fn check_bands(backend: Backend) {
    let mut rng = Rng::with_seed(2);
    for rows in [1, 17, 127, 128, 129, 136, 257] {
        for cols in [2, 63, 64, 65, 131, 260] {
            for kind in KINDS {
                check_random(backend, rows, cols, &[2, 3, 4, 7], || kind(&mut rng));
            }
        }
    }
}

fn check_long_bands(backend: Backend) {
    let mut rng = Rng::with_seed(3);
    check_random(backend, 6000, 70, &[2], || rng.i32(-1000..=200));
}

fn check_storage(backend: Backend) {
    let mut rng = Rng::with_seed(4);
    for (rows, cols) in [(3, 70), (25, 70), (40, 133)] {
        check_random(backend, rows, cols, &[1, 2], || rng.i8(..30));
        check_random(backend, rows, cols, &[1, 2], || rng.i16(..9000));
        check_random(backend, rows, cols, &[1, 2], || i64::from(rng.i32(..)) / 64);
        check_random(backend, rows, cols, &[1, 2], || rng.u8(..));
        let nested: Vec<Vec<i32>> = (0..rows)
            .map(|_| (0..cols).map(|_| rng.i32(-9..3)).collect())
            .collect();
        assert_matches_scalar(backend, &Nested::new(&nested).unwrap(), &[1, 2]);
    }
}

fn check_range(backend: Backend) {
    let (rows, cols) = (27, 70);
    for at in 0..rows * cols {
        let mut rooms = vec![-1_i64; rows * cols];
        rooms[at] = [1 << 31, -(1 << 31) - 1, 1 << 32][at % 3];
        let rooms = Strided {
            rooms: &rooms,
            rows,
            cols,
            stride: cols,
        };
        let plan = Plan {
            backend,
            band_width: cols / (1 + at % 2),
        };
        assert_eq!(
            plan.min_health(&rooms).err(),
            Some(rooms.check_range().unwrap_err())
        );
    }
}
