use fastrand::Rng;
use minhp::{Effect, Error, Grid, Level, Meaning, Moves, Place, Rules, Solver, Status};

use crate::brute::Game;
use crate::rounds;

#[test]
fn every_mix_of_rules_agrees_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    let mut seen = std::collections::HashSet::new();
    for _ in 0..rounds() {
        let game = Game::random(&mut rng);
        let (level, health) = (
            game.level(),
            rng.bool().then(|| rng.i64(1..=game.cap.unwrap_or(20))),
        );
        let solution = Solver::new()
            .route(true)
            .health(health)
            .solve(&level)
            .unwrap();
        let least = solution.min_health();
        assert!(game.confirms(game.start, least), "{game:?}\n{solution:?}");
        assert_eq!(
            Solver::new().solve(&level).unwrap().min_health(),
            least,
            "{game:?}"
        );
        assert_eq!(
            solution.status() == Status::WalledOff,
            !game.has_way_out(),
            "{game:?}"
        );
        assert_eq!(
            solution.survives(),
            health.map(|health| least.is_some_and(|least| health >= least))
        );
        assert_eq!(
            solution.route().map(|route| route.start_health()),
            least.map(|least| least.max(health.unwrap_or(1)))
        );
        solution
            .route()
            .into_iter()
            .for_each(|route| game.check_route(route));
        seen.insert(solution.status());
    }
    assert_eq!(
        seen,
        [Status::Solved, Status::WalledOff, Status::CapTooLow].into()
    );
}

fn assert_solved_rightly(game: &Game, level: &Level<'_>) {
    let solution = Solver::new().route(true).solve(level).unwrap();
    let least = solution.min_health();
    assert!(game.confirms(game.start, least), "{game:?}\n{solution:?}");
    assert_eq!(solution.route().is_some(), least.is_some());
    if let Some(route) = solution.route() {
        game.check_route(route);
    }
}

#[test]
#[cfg(feature = "read")]
fn rooms_that_are_both_once_and_repeat_agree_with_brute_force() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..rounds() / 2 {
        let mut game = Game::random(&mut rng);
        let most = rng.i32(0..=3);
        let mut ground = |_: &Meaning| if rng.bool() { rng.i32(-3..=most) } else { 0 };
        let under = |row: &Vec<Meaning>| row.iter().map(&mut ground).collect();
        game.ground = game.rooms.iter().map(under).collect();
        assert_solved_rightly(&game, &game.layered_level());
    }
}

/// A corridor in which every room is used up, with a few niches. No way leads round its rooms, so
/// the search can leave none out, while brute force has few sets of used rooms to try.
fn long_corridor(rng: &mut Rng) -> Game {
    let cols = rng.usize(72..=128);
    let mut room = || Meaning::Once([-4, -2, -1, 3, 6][rng.usize(..5)]);
    let corridor = (0..cols).map(|_| room()).collect();
    let mut niches = vec![Meaning::Wall; cols];
    for col in [rng.usize(..60), 62, 64, 66, rng.usize(68..cols)] {
        niches[col] = Meaning::Once(rng.i32(1..=9));
    }
    Game {
        rooms: vec![corridor, niches],
        ground: Vec::new(),
        moves: Moves::Four,
        start: Place::new(0, rng.usize(..3)),
        exits: vec![Place::new(0, cols - 1)],
        cap: rng.bool().then(|| rng.i64(30..90)),
        step_cost: 1,
        effect: Effect::Once,
    }
}

#[test]
fn a_step_cost_among_more_than_64_stops_agrees_with_brute_force() {
    let mut rng = Rng::with_seed(6);
    let mut searched = 0;
    for _ in 0..(rounds() / 400).max(30) {
        let game = long_corridor(&mut rng);
        let level = game.level();
        assert_solved_rightly(&game, &level);
        let unsearched = Solver::new().budget(0).solve(&level).unwrap();
        searched += usize::from(unsearched.status() == Status::Undecided);
    }
    assert!(searched >= 20);
}

#[test]
fn tables_hold_each_room_as_the_start() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds() / 10 {
        let game = Game::random(&mut rng);
        let solution = match Solver::new().table(true).solve(&game.level()) {
            Err(Error::NoTable) => continue,
            other => other.unwrap(),
        };
        for (row, needs) in solution.table().unwrap().rows().enumerate() {
            for (col, need) in needs.enumerate() {
                let holds = if game.is_open(row, col) {
                    game.confirms(Place::new(row, col), need)
                } else {
                    need.is_none()
                };
                assert!(holds, "{game:?} at {row}, {col}: {need:?}");
            }
        }
    }
}

#[test]
fn tiny_budgets_give_true_bounds() {
    let mut rng = Rng::with_seed(3);
    let mut undecided = 0;
    for _ in 0..rounds() {
        let game = Game::random(&mut rng);
        let (level, health) = (game.level(), rng.i64(1..=game.cap.unwrap_or(20)));
        let truth = Solver::new().health(health).solve(&level).unwrap();
        let budget = rng.u64(..1 << rng.clone().u32(..14));
        let solution = Solver::new()
            .budget(budget)
            .health(health)
            .route(true)
            .solve(&level)
            .unwrap();
        assert!(
            solution.survives().is_none() || solution.survives() == truth.survives(),
            "{game:?}"
        );
        solution
            .route()
            .into_iter()
            .for_each(|route| game.check_route(route));
        let Some((low, high)) = solution.bounds() else {
            assert_eq!(
                (solution.status(), solution.min_health()),
                (truth.status(), truth.min_health())
            );
            continue;
        };
        undecided += 1;
        let least = truth.min_health().unwrap_or(i64::MAX);
        assert!(
            low <= least && least <= high.unwrap_or(i64::MAX),
            "{game:?}"
        );
        assert_eq!(high.is_some(), solution.route().is_some());
    }
    assert!(undecided > 50);
}

fn corridor(rooms: &[i32], start: usize, rules: Rules) -> Level<'static> {
    let rules = rules.or(&Rules::new().moves(Moves::Four));
    let rules = rules.start((0, start)).exit((0, rooms.len() - 1));
    Level::new(Grid::from_rows(&[rooms]).unwrap(), &rules).unwrap()
}

#[test]
fn healing_loops_take_no_time_and_endless_routes_are_left_out() {
    let fountain = Rules::new().legend("1", Meaning::Repeat(1));
    let fountain = fountain
        .legend("0", 0)
        .legend(i32::MIN.to_string(), i32::MIN);
    for rules in [Rules::new().rooms(Effect::Repeat), fountain] {
        let level = corridor(&[1, 0, i32::MIN, i32::MIN, 0], 1, rules);
        let solution = Solver::new().route(true).solve(&level).unwrap();
        assert_eq!((solution.min_health(), solution.route()), (Some(1), None));
    }
}

#[test]
fn a_potion_in_reach_may_have_to_wait() {
    let least = |rooms: &[i32]| {
        Solver::new()
            .solve(&corridor(rooms, 1, Rules::new().cap(5)))
            .unwrap()
            .min_health()
    };
    assert_eq!(least(&[2, 0, -2, -1, -2, 0]), Some(4));
    assert_eq!(least(&[2, 0, -1, 2, -2, -1, -2, 0]), Some(3));
}

/// A potion and the exit lie to one side of the start, and a fountain to the other. With the potion
/// drunk, the knight may reach the fountain at just the cap; the best walk keeps it for later.
#[test]
fn a_potion_may_have_to_be_kept_until_after_a_fountain() {
    for number in 0..4_i32.pow(6) {
        let digit = |place: u32| number / 4_i32.pow(place) % 4;
        let corridor = vec![
            Meaning::Once(-6 - digit(0)),
            Meaning::Once(1 + digit(1)),
            Meaning::Floor,
            Meaning::Once(-digit(2)),
            Meaning::Repeat(-digit(3)),
            Meaning::Repeat(1 + digit(4)),
        ];
        let game = Game {
            rooms: vec![corridor],
            ground: Vec::new(),
            moves: Moves::Four,
            start: Place::new(0, 2),
            exits: vec![Place::new(0, 0)],
            cap: Some(i64::from(7 + digit(5))),
            step_cost: 0,
            effect: Effect::Once,
        };
        assert_solved_rightly(&game, &game.level());
    }
}

#[test]
fn a_search_stops_when_told_to() {
    let mut rng = Rng::with_seed(4);
    let grid = Grid::new(60, 60, (0..3600).map(|_| rng.i32(-1000..=200)).collect()).unwrap();
    let level = Level::new(grid, &Rules::new().moves(Moves::Four)).unwrap();
    let solution = Solver::new()
        .budget(u64::MAX)
        .stop_when(|| true)
        .solve(&level)
        .unwrap();
    assert_eq!(solution.status(), Status::Undecided);
}

#[test]
fn starts_and_exits_are_checked() {
    let solve = |rules: Rules| {
        let rules = rules.moves(Moves::Four).others(Meaning::Floor);
        let level = Level::new(Grid::from_rows(&[[1, 2, 2], [3, 4, 5]]).unwrap(), &rules)?;
        Solver::new().solve(&level)
    };
    assert!(matches!(
        solve(Rules::new().start((2, 0))),
        Err(Error::OffGrid {
            role: minhp::Role::Start,
            ..
        })
    ));
    assert!(matches!(
        solve(Rules::new().legend("5", Meaning::Wall)),
        Err(Error::OnWall {
            role: minhp::Role::Exit,
            ..
        })
    ));
    assert!(matches!(
        solve(Rules::new().legend("2", Meaning::Start)),
        Err(Error::SeveralStarts { .. })
    ));
    assert!(matches!(
        solve(Rules::new().legend("3", Meaning::Start)),
        Err(Error::NoExit { .. })
    ));
    assert!(solve(Rules::new().legend("2", Meaning::Start).start((0, 0))).is_ok());
    assert!(matches!(
        solve(Rules::new().cap(0)),
        Err(Error::Setting {
            name: minhp::Quantity::Cap,
            ..
        })
    ));
}

#[test]
fn a_legend_may_name_a_number_that_no_room_could_hold() {
    let grid = Grid::from_rows(&[[0, i64::MAX], [-2, 0]]).unwrap();
    let level = Level::new(
        grid.clone(),
        &Rules::new()
            .legend(i64::MAX.to_string(), Meaning::Wall)
            .moves(Moves::Four),
    )
    .unwrap();
    assert_eq!(Solver::new().solve(&level).unwrap().min_health(), Some(3));
    let level = Level::new(grid, &Rules::new().cap(9)).unwrap();
    assert!(matches!(
        Solver::new().solve(&level),
        Err(Error::OutOfRange { .. })
    ));
}

#[test]
fn a_route_goes_to_the_better_fountain() {
    let rules = Rules::new()
        .legend("1", Meaning::Repeat(1))
        .legend("0", 0)
        .legend("-1000000", -1_000_000)
        .legend("2000000", Meaning::Repeat(2_000_000));
    let solution = Solver::new()
        .route(true)
        .solve(&corridor(&[2_000_000, 0, 0, 1, -1_000_000, 0], 2, rules))
        .unwrap();
    assert_eq!(solution.route().unwrap().places().len(), 8);
}
