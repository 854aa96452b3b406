//! Levels with walls, tiles, a cap, a step cost, and any start and exits.

use std::iter::repeat_with;

use fastrand::Rng;

use super::{KINDS, by_columns};
use crate::level::Setup;
use crate::solve::classic::level::sweep_on;
use crate::solve::classic::rule::MAX_CHANGE;
use crate::solve::classic::{Backend, Keep, OUTSIDE, Swept};
use crate::{Error, Grid, Level, Meaning, Moves, Place, Room, Rules};

/// The need where no health is enough.
const NONE: i64 = OUTSIDE + 1;

/// All that a sweep can keep, from a plain table.
fn textbook(level: &Level<'_>, setup: &Setup) -> Swept {
    let mut needs = vec![vec![NONE; level.cols() + 1]; level.rows() + 1];
    let after = |needs: &[Vec<i64>], at: Place| match setup.is_exit(at) {
        true => 1,
        false => needs[at.row + 1][at.col].min(needs[at.row][at.col + 1]),
    };
    for at in (0..level.rows() * level.cols())
        .rev()
        .map(|room| level.place_of(room))
    {
        let room = level.impact(at);
        let after = after(&needs, at);
        let need = (after - i64::from(room.first) + setup.step_cost).max(1);
        if !room.wall && after != NONE && setup.cap.is_none_or(|cap| need <= cap) {
            needs[at.row][at.col] = need;
        }
    }
    let next = |&at: &Place| {
        let down = needs[at.row + 1][at.col] < needs[at.row][at.col + 1];
        let next = Place::new(at.row + usize::from(down), at.col + usize::from(!down));
        (!setup.is_exit(at)).then_some(next)
    };
    let need_after_start = Some(after(&needs, setup.start)).filter(|&need| need != NONE);
    let rows = needs[..level.rows()].iter();
    Swept {
        need_after_start,
        route: std::iter::successors(need_after_start.map(|_| setup.start), next).collect(),
        needs: rows.flat_map(|row| &row[..level.cols()]).copied().collect(),
    }
}

/// Checks the level as it is stored in either order. Returns whether it has a way through.
fn check(
    backend: Backend,
    cols: usize,
    rooms: &[impl Room],
    walls: &[bool],
    rules: &Rules,
) -> bool {
    let rows = rooms.len() / cols;
    let turned = by_columns(rooms, cols);
    let grids = [
        Grid::view(rows, cols, rooms).unwrap(),
        Grid::view(cols, rows, &turned).unwrap().transposed(),
    ];
    let levels = grids.map(|grid| {
        let level = Level::new(grid, &rules.clone().moves(Moves::RightDown)).unwrap();
        if walls.contains(&true) {
            level.with_walls(walls).unwrap()
        } else {
            level
        }
    });
    // The start or an exit may be on a wall.
    let Ok(setup) = Setup::of(&levels[0]) else {
        return false;
    };
    let expected = textbook(&levels[0], &setup);
    for level in &levels {
        let case = format!("{rows} x {cols}, {:?}, {setup:?}", level.grid().order());
        let sweep = |keep| sweep_on(backend, level, &setup, keep).unwrap();
        assert_eq!(
            sweep(Keep::Nothing).need_after_start,
            expected.need_after_start,
            "{case}"
        );
        assert!(sweep(Keep::Needs).needs == expected.needs, "{case}");
        assert!(sweep(Keep::Route).route == expected.route, "{case}");
    }
    expected.need_after_start.is_some()
}

fn random_rules(rng: &mut Rng, rows: usize, cols: usize) -> Rules {
    let mut rules = Rules::new();
    if rng.bool() {
        let scale = [4, 15, 16, 31, 40, 62][rng.usize(..6)];
        rules = rules.cap(rng.i64(1..=1 << scale));
    }
    if rng.bool() {
        rules = rules.step_cost([1, 30, 1 << 23, i32::MAX.into()][rng.usize(..4)]);
    }
    if rng.u8(..3) == 0 {
        rules = rules.start((rng.usize(..=rows / 2), rng.usize(..=cols / 2)));
        for _ in 0..rng.usize(1..4) {
            rules = rules.exit((rng.usize(..rows), rng.usize(..cols)));
        }
    }
    // No tiles, few, or too many for a comparison each.
    for number in 0..[0, 0, 3, 200][rng.usize(..4)] {
        let meaning = match rng.u8(..20) {
            0 => Meaning::Wall,
            1 => Meaning::Value(rng.i32(..)),
            _ => Meaning::Value(rng.i32(-900..100)),
        };
        rules = rules.legend((-number).to_string(), meaning);
    }
    rules
}

pub fn every_mix_of_rules(backend: Backend) {
    let mut rng = Rng::with_seed(7);
    let mut with_a_way = 0;
    for round in 0..600 {
        let rows = rng.usize(1..if round % 50 == 0 { 300 } else { 60 });
        let cols = rng.usize(1..80);
        let kind = KINDS[if rng.bool() {
            0
        } else {
            rng.usize(..KINDS.len())
        }];
        let rooms: Vec<i32> = repeat_with(|| kind(&mut rng)).take(rows * cols).collect();
        let share = [0.0, 0.02, 0.2][rng.usize(..3)];
        let walls: Vec<bool> = repeat_with(|| rng.f32() < share)
            .take(rows * cols)
            .collect();
        let rules = random_rules(&mut rng, rows, cols);
        with_a_way += usize::from(check(backend, cols, &rooms, &walls, &rules));
    }
    assert!((200..550).contains(&with_a_way), "{with_a_way}");
}

pub fn losses_around_the_limits_of_a_lane(backend: Backend) {
    let mut rng = Rng::with_seed(8);
    let limits = [MAX_CHANGE, 2 * MAX_CHANGE, i32::MAX - 1];
    let near_limits = limits.map(|limit| [limit - 1, limit, limit + 1]);
    for &hit in near_limits.as_flattened() {
        for &cap in near_limits.as_flattened() {
            // Hits alone, and hits with healing that undoes them.
            for healing in [0, hit] {
                let room = || {
                    [-hit, healing, -1]
                        .get(rng.usize(..60))
                        .copied()
                        .unwrap_or(0)
                };
                let rooms: Vec<i32> = repeat_with(room).take(34 * 36).collect();
                let walls: Vec<bool> = repeat_with(|| rng.u8(..9) == 0).take(34 * 36).collect();
                check(backend, 36, &rooms, &walls, &Rules::new().cap(cap.into()));
            }
        }
    }
}

pub fn a_room_out_of_range_counts_unless_it_has_a_tile(backend: Backend) {
    let cols = 40;
    let mut rooms = vec![-1_i64; 40 * cols];
    rooms[9 * cols + 7] = 1 << 40;
    rooms[30 * cols + 5] = 1 << 41;
    let walls: Vec<bool> = rooms.iter().map(|&room| room > 0).collect();
    let rules = Rules::new().cap(1000);
    assert!(check(backend, cols, &rooms, &walls, &rules));

    let level = Level::new(Grid::view(40, cols, &rooms).unwrap(), &rules).unwrap();
    let swept = sweep_on(backend, &level, &Setup::of(&level).unwrap(), Keep::Nothing);
    let first = Error::OutOfRange {
        place: Place::new(9, 7),
        value: 1 << 40,
    };
    assert_eq!(swept, Err(first));
}
