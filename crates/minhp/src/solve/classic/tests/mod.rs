//! Every back end against the scalar twin, and that against the textbook, on whole tables.

mod grids;
mod levels;
mod stacks;

use fastrand::Rng;

use super::Backend;

/// A module of tests for one back end. Where the processor lacks it they pass, except in CI.
macro_rules! test_backend {
    ($name:ident, $detect:expr) => {
        test_backend!(
            $name,
            $detect,
            grids::every_size_around_the_lane_and_strip_boundaries,
            grids::every_number_of_bands_around_the_handovers,
            grids::a_band_waits_when_it_is_far_ahead,
            grids::every_way_to_store_rooms,
            grids::every_type_in_place,
            grids::a_room_out_of_range_is_found_wherever_it_is,
            grids::the_first_room_out_of_range_is_the_same_in_either_order,
            levels::every_mix_of_rules,
            levels::losses_around_the_limits_of_a_lane,
            levels::a_room_out_of_range_counts_unless_it_has_a_tile,
            stacks::every_shape_of_stack,
            stacks::every_way_to_store_a_stack,
            stacks::the_first_bad_grid_is_named
        );
    };
    ($name:ident, $detect:expr, $($module:ident::$test:ident),*) => {
        mod $name {
            use super::*;

            fn run(test: fn(Backend)) {
                match $detect {
                    Some(backend) => test(backend),
                    None if std::env::var_os("CI").is_some() => panic!("the processor lacks it"),
                    None => eprintln!("skipped: this processor lacks {}", stringify!($name)),
                }
            }

            $(
                #[test]
                fn $test() {
                    run($module::$test);
                }
            )*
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

/// The whole table of classic needs, one row after another.
fn textbook(rows: usize, cols: usize, room: impl Fn(usize, usize) -> i32) -> Vec<i64> {
    let mut needs = vec![vec![i64::MAX; cols + 1]; rows + 1];
    needs[rows][cols - 1] = 1;
    for row in (0..rows).rev() {
        for col in (0..cols).rev() {
            let ahead = needs[row + 1][col].min(needs[row][col + 1]);
            needs[row][col] = (ahead - i64::from(room(row, col))).max(1);
        }
    }
    needs[..rows]
        .iter()
        .flat_map(|row| &row[..cols])
        .copied()
        .collect()
}

/// The same values, one column after another.
fn by_columns<T: Copy>(values: &[T], cols: usize) -> Vec<T> {
    let column = |col| values[col..].iter().step_by(cols).copied();
    (0..cols).flat_map(column).collect()
}
