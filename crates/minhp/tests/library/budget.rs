//! The budget and `stop_when`. Nothing is timed: the times that a solve asks whether to stop are a
//! measure of its work.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use minhp::{Clauses, Effect, Grid, Level, Meaning, Moves, Rules, Solver, Status};

const SIDE: usize = 200;
const ROOMS: usize = SIDE * SIDE;
/// A solve asks at least once in this much work, which is a few milliseconds.
const WORK_PER_QUESTION: u64 = 150_000;

/// Does `work` with a solver that is told to stop from the question `last` on, and counts the questions.
fn counting<T>(solver: Solver, last: u64, work: impl FnOnce(&Solver) -> T) -> (T, u64) {
    let asked = Arc::new(AtomicU64::new(0));
    let count = asked.clone();
    let result = work(&solver.stop_when(move || count.fetch_add(1, Ordering::Relaxed) + 1 >= last));
    (result, asked.load(Ordering::Relaxed))
}

fn four_moves() -> Rules {
    Rules::new().moves(Moves::Four)
}

/// Floor, with `things` scattered over it, and `exit` in the last room.
fn floor(things: &[i32], exit: i32, rules: &Rules) -> Level<'static> {
    let mut rooms = vec![0; ROOMS];
    rooms[1..=things.len()].copy_from_slice(things);
    Rng::with_seed(1).shuffle(&mut rooms[1..ROOMS - 1]);
    rooms[ROOMS - 1] = exit;
    Level::new(Grid::new(SIDE, SIDE, rooms).unwrap(), rules).unwrap()
}

fn field(highest: i32, rules: &Rules) -> Level<'static> {
    let mut rng = Rng::with_seed(2);
    let rooms = (0..ROOMS).map(|_| rng.i32(-9..=highest)).collect();
    Level::new(Grid::new(SIDE, SIDE, rooms).unwrap(), rules).unwrap()
}

fn keys_and_doors() -> Level<'static> {
    let meaning = |text: &str| text.parse::<Clauses>().unwrap();
    let rules = four_moves().step_cost(1).legend("1", meaning("+key"));
    let rules = rules.legend("0", Meaning::Floor).legend("5", 5);
    floor(
        &[1, 2, 5].repeat(50),
        2,
        &rules.legend("2", meaning("-key")),
    )
}

#[test]
fn a_floor_of_potions_takes_a_few_passes_however_many_they_are() {
    for potions in [100, 12_000] {
        let level = floor(&vec![1; potions], -10 - potions as i32, &four_moves());
        let solver = Solver::new().budget(1000 * ROOMS as u64);
        let (solution, asked) = counting(solver, u64::MAX, |solver| solver.solve(&level));
        assert_eq!(solution.unwrap().min_health(), Some(11));
        assert!(asked * WORK_PER_QUESTION < 500 * ROOMS as u64, "{asked}");
    }
}

#[test]
fn a_search_asks_all_the_way_through_its_budget() {
    const BUDGET: u64 = 20_000_000;
    for level in [
        field(2, &four_moves()),
        field(2, &four_moves().step_cost(1)),
        floor(&[5; 300], -1500, &four_moves().step_cost(1)),
        keys_and_doors(),
    ] {
        let solver = Solver::new().budget(BUDGET);
        let (solution, asked) = counting(solver, u64::MAX, |solver| solver.solve(&level));
        assert_eq!(solution.unwrap().status(), Status::Undecided);
        let work = asked * WORK_PER_QUESTION;
        assert!((BUDGET / 2..2 * BUDGET).contains(&work), "{asked}");
    }
}

#[test]
fn the_variants_of_advice_share_one_budget() {
    const BUDGET: u64 = 20_000_000;
    // No two potions are alike, so each takes a solve of its own.
    let potions: Vec<i32> = (1..=300).collect();
    let level = floor(&potions, -10 - potions.iter().sum::<i32>(), &four_moves());
    let solver = || Solver::new().route(true).budget(BUDGET);
    let (_, to_solve) = counting(solver(), u64::MAX, |solver| solver.solve(&level));
    let (advice, to_advise) = counting(solver(), u64::MAX, |solver| solver.advise(&level));
    assert_eq!(advice.unwrap().solution().min_health(), Some(11));
    assert!(to_advise <= to_solve + 2 * BUDGET / WORK_PER_QUESTION);
}

#[test]
fn one_solve_serves_all_the_potions_that_are_alike_and_at_hand() {
    let level = floor(&[1, 2].repeat(300), -910, &four_moves());
    let advice = Solver::new().budget(100_000_000).advise(&level).unwrap();
    let without = |answer| {
        advice
            .things()
            .iter()
            .filter(|thing| thing.min_health() == Some(answer))
            .count()
    };
    assert_eq!((without(12), without(13)), (300, 300));
}

#[test]
fn advice_on_potions_agrees_with_solving_without_each() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..crate::rounds() / 20 {
        let mut rooms: Vec<i32> = (0..12)
            .map(|_| [-6, -3, 0, 2, 2, 3][rng.usize(..6)])
            .collect();
        rooms[11] = rng.i32(-20..0);
        let rules = [four_moves(), four_moves(), four_moves().cap(12)];
        let level = Level::new(Grid::new(2, 6, rooms).unwrap(), &rules[rng.usize(..3)]).unwrap();
        for removal in Solver::new().advise(&level).unwrap().things() {
            let without = level
                .with_room(removal.thing().places()[0], Meaning::Floor)
                .unwrap();
            let solution = Solver::new().solve(&without).unwrap();
            assert_eq!(removal.min_health(), solution.min_health(), "{level:?}");
        }
    }
}

#[test]
fn a_stop_at_any_moment_ends_the_work_and_leaves_true_bounds() {
    for level in [
        field(0, &four_moves()),
        field(5, &four_moves().rooms(Effect::Repeat).cap(100)),
        floor(&[1; 20], -30, &four_moves()),
        floor(&[99; 3], -300, &four_moves().step_cost(1)),
    ] {
        let solve = |last| {
            counting(Solver::new().route(true), last, |solver| {
                solver.solve(&level)
            })
        };
        let (whole, questions) = solve(u64::MAX);
        let least = whole.unwrap().min_health().unwrap();
        assert!(questions >= 3, "even a level with no search asks");

        // The early phases are the short ones.
        let moments = std::iter::successors(Some(1), |last| Some(last + 1 + last / 3));
        for last in moments.take_while(|&last| last <= questions) {
            let (solution, asked) = solve(last);
            assert!(asked <= last + 2, "told at {last}, but went on to {asked}");
            let solution = solution.unwrap();
            match solution.bounds() {
                Some((low, high)) => assert!((low..=high.unwrap_or(i64::MAX)).contains(&least)),
                None => assert_eq!(solution.min_health(), Some(least)),
            }
            let mut healths = solution
                .route()
                .into_iter()
                .flat_map(|route| route.health_after());
            assert!(healths.all(|&health| health > 0));
        }
    }
}

#[test]
#[cfg(feature = "read")]
fn a_cap_that_is_not_in_the_way_does_not_make_the_search_long() {
    use minhp::read::{Input, Reader};

    let legend = [("g", -5), ("M", -10), ("D", -25), ("p", 10), ("P", 20)];
    let add = |rules: Rules, (symbol, value)| rules.legend(symbol, value);
    let rules = legend.into_iter().fold(Rules::new().cap(100), add);
    let map = Input::from_bytes("map", include_str!("../data/dungeon64-cap.txt"));
    let reading = Reader::new().rules(rules).read(&map).unwrap();
    let solver = Solver::new().budget(100_000_000).route(true);
    let solution = solver.solve(&reading.levels()[0]).unwrap();
    assert_eq!(solution.min_health(), Some(1));
    let healths = solution.route().unwrap().health_after();
    assert!(healths.iter().all(|health| (1..=100).contains(health)));
}
