//! Test sets within the problem's limits, from small to large.

use super::random::{CLASSIC_RANGE, Random};
use super::tricky::Tricky;
use crate::rooms::{self, Rooms};

/// The longest side that LeetCode allows.
pub const MAX_SIDE: usize = 200;

/// How many grids a suite has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuiteSize {
    /// A few dozen, for a judge.
    Judge,
    /// About 200, for a program that is started once for each.
    Short,
    /// Over 2,000.
    Full,
}

impl SuiteSize {
    /// Takes every nth grid of a family. The steps share no factor with the periods of the family's
    /// patterns.
    fn thin(
        self,
        family: Vec<Rooms>,
        judge_step: usize,
        short_step: usize,
    ) -> impl Iterator<Item = Rooms> {
        let step = match self {
            Self::Judge => judge_step,
            Self::Short => short_step,
            Self::Full => 1,
        };
        family.into_iter().step_by(step)
    }
}

/// The grids, from small to large.
pub fn build(size: SuiteSize, seed: u64) -> Vec<Rooms> {
    let random = &mut Random::new(seed);
    let mut suite = traps();
    suite.extend(size.thin(tiny(), 5003, 37));
    suite.extend(size.thin(small(random), 149, 13));
    suite.extend(tricky(
        if size == SuiteSize::Judge { 6 } else { 24 },
        random,
    ));
    suite.extend(size.thin(lines(random), 13, 1));
    suite.extend(size.thin(middling(random), 7, 1));
    suite.extend(largest(random));
    if size == SuiteSize::Judge {
        // A `sized` file of two columns could also be read as a table, so such grids are widened.
        for row in suite.iter_mut().flatten().filter(|row| row.len() == 2) {
            row.push(0);
        }
    }
    suite.sort_by_key(rooms::count);
    suite
}

/// The problem's examples, and the plainest grid for each known mistake.
fn traps() -> Vec<Rooms> {
    let grids: [&[&[i32]]; 13] = [
        &[&[0]],
        &[&[-1000]],
        &[&[1000]],
        &[&[-1, 1]],
        &[&[-3], &[5]],
        &[&[5, -3, -4]],
        &[&[-1000, -1000, 0]],
        &[&[0, -1, 2], &[0, 0, 0]],
        &[&[-2, 1, 0], &[-9, -9, 0]],
        &[&[0, -5, -5], &[-1, -9, -2]],
        &[&[-2, -3, 3], &[-5, -10, 1], &[10, 30, -5]],
        &[&[1, -3, 3], &[0, -2, 0], &[-3, -3, -3]],
        &[&[0, 1, -9], &[0, -9, -9], &[0, 0, 0]],
    ];
    grids
        .iter()
        .map(|rows| rows.iter().map(|row| row.to_vec()).collect())
        .collect()
}

/// Every grid of a few rooms and a few values.
fn tiny() -> Vec<Rooms> {
    let mut grids = Vec::new();
    for (rows, cols) in [
        (1, 1),
        (1, 2),
        (2, 1),
        (1, 3),
        (3, 1),
        (2, 2),
        (2, 3),
        (3, 2),
    ] {
        let values: &[i32] = if rows * cols > 4 {
            &[-1, 2, -2]
        } else {
            &[-1, 0, 1, -2, 2]
        };
        for mut code in 0..values.len().pow((rows * cols) as u32) {
            grids.push(rooms::from_fn(rows, cols, || {
                let value = values[code % values.len()];
                code /= values.len();
                value
            }));
        }
    }
    grids
}

fn small(random: &mut Random) -> Vec<Rooms> {
    let grid = |index: usize| {
        let [rows, cols] = [0; 2].map(|_| random.uniform(&(2..=6)) as usize);
        let range = [-3..=2, -9..=9, -20..=8, CLASSIC_RANGE][index % 4].clone();
        rooms::from_fn(rows, cols, || random.uniform(&range))
    };
    (0..600).map(grid).collect()
}

fn tricky(count: usize, random: &mut Random) -> Vec<Rooms> {
    let shapes = [(3, 4), (4, 3), (4, 4), (5, 5), (5, 6), (8, 7)];
    let find = |(rows, cols)| Tricky::find(rows, cols, &(-9..=9), random).into_rooms();
    shapes.into_iter().cycle().take(count).map(find).collect()
}

/// Single rows and columns, around each power of two and at the limit.
fn lines(random: &mut Random) -> Vec<Rooms> {
    let lengths = [
        MAX_SIDE, 199, 129, 128, 100, 65, 64, 33, 32, 17, 16, 9, 8, 5, 4,
    ];
    let shapes = lengths
        .into_iter()
        .flat_map(|length| [(1, length), (length, 1)]);
    let mut grids: Vec<Rooms> = shapes
        .map(|(rows, cols)| rooms::from_fn(rows, cols, || random.harsh(&CLASSIC_RANGE)))
        .collect();
    grids.extend(
        [(1, MAX_SIDE), (MAX_SIDE, 1)].map(|(rows, cols)| rooms::from_fn(rows, cols, || -1000)),
    );
    grids
}

fn middling(random: &mut Random) -> Vec<Rooms> {
    let shapes = [
        (7, 7),
        (5, 12),
        (12, 5),
        (10, 10),
        (3, MAX_SIDE),
        (MAX_SIDE, 3),
        (25, 25),
        (20, 45),
        (45, 20),
        (50, 50),
    ];
    let kinds = [Random::harsh, Random::uniform, Random::extreme];
    let cases = shapes
        .into_iter()
        .flat_map(|shape| kinds.map(|kind| (shape, kind)));
    cases
        .map(|((rows, cols), kind)| rooms::from_fn(rows, cols, || kind(random, &CLASSIC_RANGE)))
        .collect()
}

/// With both extremes of the answer: 399001 and 1.
fn largest(random: &mut Random) -> Vec<Rooms> {
    let harsh = [(60, MAX_SIDE), (MAX_SIDE, 60), (MAX_SIDE, MAX_SIDE)]
        .map(|(rows, cols)| rooms::from_fn(rows, cols, || random.harsh(&CLASSIC_RANGE)));
    let ranges = [-1000..=-1000, 1000..=1000, CLASSIC_RANGE];
    [
        harsh,
        ranges.map(|range| rooms::from_fn(MAX_SIDE, MAX_SIDE, || random.uniform(&range))),
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mistakes::methods;
    use crate::mistakes::recurrence::Recurrence;
    use crate::mistakes::slips::{self, Slip, SlipKind};

    #[test]
    fn every_suite_catches_the_wrong_methods_and_the_usual_slips() {
        let full = build(SuiteSize::Full, 99);
        for (size, seed) in [
            (SuiteSize::Judge, 0),
            (SuiteSize::Judge, 1),
            (SuiteSize::Judge, 2),
            (SuiteSize::Short, 0),
        ] {
            let suite = build(size, seed);
            let catches = |suite: &[Rooms], method: &dyn Fn(&Rooms) -> i64| {
                suite.iter().any(|grid| method(grid) != rooms::answer(grid))
            };
            for (name, variants) in methods::all() {
                assert!(
                    variants.iter().all(|variant| catches(&suite, variant)),
                    "{name}"
                );
            }
            // A floor of 0 in one zone shows on too few grids for a judge's few dozen.
            let is_usual = |slip: &&Slip| {
                slip.kind == SlipKind::Common
                    && (slip.zones.len() > 1 || slip.name != "zero-is-alive")
            };
            for slip in slips::all().iter().filter(is_usual) {
                let variant = slip.applied_to(Recurrence::RIGHT);
                let answer = |grid: &Rooms| variant.answer(grid);
                assert!(
                    catches(&suite, &answer) || !catches(&full[..3000], &answer),
                    "{} in {:?}",
                    slip.name,
                    slip.zones
                );
            }
            assert!(
                [1, 399_001]
                    .iter()
                    .all(|&extreme| suite.iter().any(|grid| rooms::answer(grid) == extreme))
            );
        }
    }
}
