//! Each pruning and each lane of the search, on and off, against brute force.
//!
//! In a whole solve a small level seldom gets past the first lane, so these tests force the others.

use fastrand::Rng;
use minhp::{Effect, Error, Level, Moves, Place, Pruning, Solver};

use super::quest::{Object, Quest, Sort};
use super::random::check_route;
use crate::rounds;

/// No search has more lanes.
const LANES: usize = 3;

/// A small floor that is crowded with potions and monsters, with a boss on its exit. It takes more
/// things than most quests have for the prunings to matter.
fn arena(rng: &mut Rng) -> Quest {
    let (rows, cols) = [(3, 4), (3, 5), (4, 4), (2, 7)][rng.usize(..4)];
    let mut quest = Quest {
        rows,
        cols,
        walls: Vec::new(),
        sorts: Vec::new(),
        objects: Vec::new(),
        is_layered: false,
        moves: Moves::Four,
        start: Place::new(rng.usize(..rows), 0),
        exits: vec![Place::new(rows - 1, cols - 1)],
        cap: rng.bool().then(|| rng.i64(8..30)),
        step_cost: rng.i64(0..=1),
        rooms: Effect::Once,
    };
    let values = [-9, -5, -2, -1, 2, 4, 4, 7, rng.i32(-25..0)];
    quest.sorts.extend(values.map(|once| Sort {
        once,
        ..Sort::default()
    }));
    let mut places: Vec<Place> = quest
        .places()
        .filter(|&place| place != quest.start)
        .collect();
    let exit = places.pop();
    rng.shuffle(&mut places);
    let things = places
        .into_iter()
        .take(9)
        .map(|place| (place, rng.usize(..values.len() - 1)));
    let things = things.chain(exit.map(|exit| (exit, values.len() - 1)));
    quest.objects.extend(things.map(in_one_room));
    quest
}

/// Two floors with fights, joined by stairs that land on each other, or else on floor.
fn two_floors(rng: &mut Rng) -> Quest {
    let mut quest = Quest::with_fights(rng);
    (quest.rows, quest.cols, quest.step_cost, quest.is_layered) = (3, 7, 0, false);
    (quest.start, quest.exits) = (Place::new(0, 0), vec![Place::new(2, 6)]);
    quest.walls = (0..3).map(|row| Place::new(row, 3)).collect();
    for sort in &mut quest.sorts {
        (sort.repeat, sort.jumps_to) = (0, None);
    }
    // The last sort is the start's. Then come the stairs up and down, and a landing on each floor.
    let up = quest.sorts.len();
    let targets = if rng.bool() {
        [up + 1, up]
    } else {
        [up + 3, up + 2]
    };
    let added = targets.map(Some).into_iter().chain([None; 2]);
    quest.sorts.extend(added.map(|jumps_to| Sort {
        jumps_to,
        ..Sort::default()
    }));
    let mut things = vec![(quest.start, up - 1)];
    for (floor, cols) in [0..3, 4..7].into_iter().enumerate() {
        let is_free = |place: &Place| {
            cols.contains(&place.col) && ![quest.start, quest.exits[0]].contains(place)
        };
        let mut places: Vec<Place> = quest.places().filter(is_free).collect();
        rng.shuffle(&mut places);
        let others: [usize; 4] = std::array::from_fn(|_| rng.usize(..up - 1));
        things.extend(
            places
                .into_iter()
                .zip([up + floor, up + 2 + floor].into_iter().chain(others)),
        );
    }
    quest.objects = things.into_iter().map(in_one_room).collect();
    quest
}

fn in_one_room((corner, sort): (Place, usize)) -> Object {
    Object {
        sort,
        corner,
        rows: 1,
        cols: 1,
        is_removed: false,
    }
}

fn quests(seed: u64, count: usize) -> impl Iterator<Item = Quest> {
    let mut rng = Rng::with_seed(seed);
    let quests = std::iter::repeat_with(move || match rng.u8(..10) {
        0 => arena(&mut rng),
        1 | 2 => two_floors(&mut rng),
        3 | 4 => Quest::random(&mut rng),
        5..8 => Quest::with_reach_and_wires(&mut rng),
        _ => Quest::with_fights(&mut rng),
    });
    quests.filter(|quest| !quest.breaks_a_rule()).take(count)
}

/// The prunings to do without: none, all, each alone, all but each, and some at random.
fn selections(rng: &mut Rng) -> Vec<Vec<Pruning>> {
    let all = Pruning::ALL;
    let all_but = |kept| all.into_iter().filter(|&other| other != kept).collect();
    let mut selections = vec![Vec::new(), all.to_vec()];
    selections.extend(all.map(|pruning| vec![pruning]));
    selections.extend(all.map(all_but));
    selections.extend((0..6).map(|_| all.into_iter().filter(|_| rng.bool()).collect()));
    selections
}

/// Solves with each selection and some lane, and checks all that comes out.
fn check(quest: &Quest, level: &Level<'_>, solver: Solver, rng: &mut Rng) -> Result<(), Error> {
    let whole = solver.solve(level)?;
    assert!(
        quest.confirms_verdict(whole.status(), whole.min_health()),
        "{quest:?}\n{whole:?}"
    );
    for without in selections(rng) {
        let lane = rng.usize(..LANES);
        let solution = solver
            .clone()
            .restricted(&without, Some(lane))
            .solve(level)?;
        assert_eq!(
            (
                solution.status(),
                solution.min_health(),
                solution.best_finish()
            ),
            (whole.status(), whole.min_health(), whole.best_finish()),
            "lane {lane} without {without:?}\n{quest:?}"
        );
        assert_eq!(solution.route().is_some(), whole.min_health().is_some());
        if let Some(route) = solution.route() {
            check_route(quest, route);
            let finish = route.health_after().last().copied();
            assert!(
                solution
                    .best_finish()
                    .is_none_or(|best| Some(best) == finish),
                "{quest:?}"
            );
        }
    }
    Ok(())
}

#[test]
fn every_mix_of_fights_reach_and_wires_agrees_with_brute_force() {
    let mut rng = Rng::with_seed(28);
    let mut seen = [0; 3];
    for quest in quests(29, rounds() / 3) {
        let solution = Solver::new().route(true).solve(&quest.level()).unwrap();
        assert!(
            quest.confirms_verdict(solution.status(), solution.min_health()),
            "{quest:?}\n{solution:?}"
        );
        let Some(route) = solution.route() else {
            continue;
        };
        check_route(&quest, route);
        let has = |test: fn(&Sort) -> bool| usize::from(quest.sorts.iter().any(test));
        seen[0] += usize::from(route.events().iter().any(|event| event.stats().is_some()));
        seen[1] += has(|sort| !sort.reached.is_empty());
        seen[2] += has(|sort| sort.opens.is_some());

        let health = rng.i64(route.start_health()..=quest.cap.unwrap_or(route.start_health() + 9));
        if let Ok(solution) = Solver::new()
            .health(health)
            .finish(true)
            .solve(&quest.level())
        {
            assert_eq!(
                solution.best_finish(),
                quest.best_finish(health),
                "{quest:?}"
            );
        }
    }
    assert!(seen.iter().all(|&count| count > rounds() / 200), "{seen:?}");
}

#[test]
fn no_pruning_changes_the_least_health() {
    let mut rng = Rng::with_seed(30);
    for quest in quests(31, rounds() / 16) {
        check(&quest, &quest.level(), Solver::new().route(true), &mut rng).unwrap();
    }
}

#[test]
fn no_pruning_changes_the_best_finish() {
    let mut rng = Rng::with_seed(32);
    let (mut finished, mut refused) = (0, 0);
    for quest in quests(33, rounds() / 16) {
        let level = quest.level();
        let health = rng.i64(1..=quest.cap.unwrap_or(30));
        let solver = Solver::new().route(true).health(health).finish(true);
        match solver.solve(&level) {
            Err(Error::FinishNeedsCap { .. }) => {
                assert!(quest.cap.is_none() && quest.sorts.iter().any(|sort| sort.repeat > 0));
                refused += 1;
            }
            solution => {
                let solution = solution.unwrap();
                let found = (solution.best_finish(), solution.finish_bounds());
                assert_eq!(
                    found,
                    (quest.best_finish(health), None),
                    "{health}\n{quest:?}"
                );
                finished += usize::from(found.0.is_some());
                check(&quest, &level, solver, &mut rng).unwrap();
            }
        }
    }
    assert!(
        finished > rounds() / 60 && refused > 0,
        "{finished} {refused}"
    );
}

#[test]
fn at_any_budget_each_lane_leaves_true_bounds() {
    let mut rng = Rng::with_seed(34);
    let mut undecided = [0; 2];
    for quest in quests(35, rounds() / 2) {
        let level = quest.level();
        let health = rng.i64(1..=quest.cap.unwrap_or(30));
        let solver = Solver::new().route(true).health(health).finish(true);
        let Ok(truth) = solver.solve(&level) else {
            continue;
        };
        let budget = rng.u64(..1 << rng.clone().u32(6..16));
        let solver = solver
            .budget(budget)
            .restricted(&[], Some(rng.usize(..LANES)));
        let hurried = solver.solve(&level).unwrap();
        hurried
            .route()
            .into_iter()
            .for_each(|route| check_route(&quest, route));
        assert!(
            hurried
                .survives()
                .is_none_or(|survives| Some(survives) == truth.survives())
        );
        if let Some((low, high)) = hurried.bounds() {
            let least = truth.min_health().unwrap_or(i64::MAX);
            assert!(
                low <= least && high.is_none_or(|high| least <= high),
                "{quest:?}"
            );
            undecided[0] += 1;
        } else {
            assert_eq!(hurried.min_health(), truth.min_health(), "{quest:?}");
        }
        if let Some((low, high)) = hurried.finish_bounds() {
            assert!(
                low <= truth.best_finish() && truth.best_finish() <= Some(high),
                "{quest:?}"
            );
            undecided[1] += 1;
        } else {
            assert_eq!(hurried.best_finish(), truth.best_finish(), "{quest:?}");
        }
    }
    assert!(
        undecided.iter().all(|&count| count > rounds() / 50),
        "{undecided:?}"
    );
}
