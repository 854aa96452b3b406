//! Fights and the best finish, on levels whose answers are known.

use minhp::read::{Input, Reader};
use minhp::{Clauses, Error, EventKind, Grid, Level, Moves, Rules, Solver, Status};
use serde_json::Value;

fn level<'a>(map: &str, legend: impl IntoIterator<Item = (&'a str, &'a str)>) -> Level<'static> {
    let add = |rules: Rules, (symbol, meaning): (&str, &str)| {
        rules.legend(symbol, meaning.parse::<Clauses>().unwrap())
    };
    let reader = Reader::new().rules(legend.into_iter().fold(Rules::new(), add));
    let reading = reader.read(&Input::from_bytes("map", map.to_owned()));
    reading.unwrap().into_levels().remove(0)
}

fn corridor(map: &str) -> Level<'static> {
    let legend = [
        ("S", "start, +10 attack"),
        ("/", "+10 attack"),
        ("M", "fight 40/6/0"),
        ("B", "fight 30/9/10"),
        ("P", "25"),
        ("F", "1:repeat"),
        ("X", "fight 4294967295/4294967295/0 x4294967295"),
    ];
    level(map, legend)
}

#[test]
fn a_fight_costs_less_with_more_attack() {
    let solve = |map| Solver::new().route(true).solve(&corridor(map)).unwrap();
    assert_eq!(solve("SME").min_health(), Some(19));
    assert_eq!(solve("/..SME").min_health(), Some(7));
    assert_eq!(solve("SBE").status(), Status::WalledOff);

    let solution = solve("/MSBE");
    assert_eq!(solution.min_health(), Some(37));
    let events = solution.route().unwrap().events().iter();
    let fights = events.filter(|event| event.kind() == EventKind::Fights);
    let fights = fights.map(|fight| (fight.symbol(), fight.count(), fight.stats().unwrap().attack));
    assert_eq!(
        Vec::from_iter(fights),
        [("M", Some(18), 10), ("B", Some(18), 20)]
    );
}

#[test]
fn a_fight_is_fought_for_the_finish_only_if_it_pays() {
    let finish = |health| {
        Solver::new()
            .health(health)
            .finish(true)
            .solve(&corridor("PMSE"))
    };
    assert_eq!(finish(20).unwrap().best_finish(), Some(27));
    assert_eq!(finish(18).unwrap().best_finish(), Some(18));
}

#[test]
fn what_has_no_answer_is_refused() {
    let solver = Solver::new().finish(true);
    assert_eq!(
        solver.solve(&corridor("SME")),
        Err(Error::FinishNeedsHealth)
    );
    let endless = solver.health(5).solve(&corridor("FSE"));
    assert!(matches!(endless, Err(Error::FinishNeedsCap { .. })));
    assert_eq!(
        Solver::new().solve(&corridor("SXE")),
        Err(Error::FightsTooLarge)
    );
    assert_eq!(
        Solver::new().table(true).solve(&corridor("SME")),
        Err(Error::NoTable)
    );
}

#[test]
fn the_finish_of_a_grid_is_the_same_by_rows_and_by_columns() {
    let rooms = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];
    let turned: [[i32; 3]; 3] = std::array::from_fn(|col| rooms.map(|row| row[col]));
    for rooms in [rooms, turned] {
        let level = Level::new(
            Grid::from_rows(&rooms).unwrap(),
            &Rules::new().moves(Moves::RightDown),
        )
        .unwrap();
        let finish = |health| {
            Solver::new()
                .health(health)
                .finish(true)
                .solve(&level)
                .unwrap()
        };
        assert_eq!(
            [6, 7, 8].map(|health| finish(health).best_finish()),
            [None, Some(1), Some(36)]
        );
    }
}

#[test]
fn towers_of_up_to_two_floors_get_their_known_answers() {
    for line in include_str!("../../data/towers.jsonl").lines().take(30) {
        let known: Value = serde_json::from_str(line).unwrap();
        let legend = known["legend"].as_object().unwrap();
        let meanings = legend
            .values()
            .map(|meaning| meaning.to_string().replace('"', ""));
        let meanings: Vec<String> = meanings.collect();
        let legend = legend
            .keys()
            .map(String::as_str)
            .zip(meanings.iter().map(String::as_str));
        let level = level(known["map"].as_str().unwrap(), legend);
        let solver = Solver::new()
            .health(known["health"].as_i64())
            .finish(true)
            .route(true);
        let solution = solver.solve(&level).unwrap();
        assert_eq!(
            solution.min_health(),
            known["min_health"].as_i64(),
            "{}",
            known["name"]
        );
        assert_eq!(
            solution.best_finish(),
            known["best_finish"].as_i64(),
            "{}",
            known["name"]
        );
        assert_eq!(
            solution.route().unwrap().health_after().last().copied(),
            solution.best_finish()
        );
    }
}
