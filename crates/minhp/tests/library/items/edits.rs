//! Copies of a level with one room replaced.

use minhp::{Clauses, Event, Grid, Level, Meaning, Moves, Rules, Solver, Status};

fn corridor(rules: Rules) -> Level<'static> {
    let grid = Grid::from_rows(&[[0, -5, -2, 0]]).unwrap();
    Level::new(grid, &rules.moves(Moves::Four)).unwrap()
}

fn status(level: &Level<'_>) -> Status {
    Solver::new().solve(level).unwrap().status()
}

#[test]
fn a_room_that_has_no_symbol_goes_by_its_meaning() {
    let meaning = |text: &str| text.parse::<Clauses>().unwrap();
    let locked = corridor(Rules::new())
        .with_room((0, 2), meaning("-gem"))
        .unwrap();
    let refusal = Solver::new().solve(&locked).unwrap_err().to_string();
    assert!(refusal.starts_with("\"-gem\" is a lock"), "{refusal}");
    let with_entry = locked.with_rules(&Rules::new().legend("g", meaning("+gem")));
    let advice = Solver::new().advise(&with_entry.unwrap()).unwrap();
    assert_eq!(advice.locks_in_the_way()[0].symbol(), "-gem");

    let open = locked.with_room((0, 1), meaning("+gem")).unwrap();
    let solution = Solver::new().route(true).solve(&open).unwrap();
    let events = solution.route().unwrap().events();
    assert!(events.iter().map(Event::symbol).eq(["+gem", "-gem"]));
}

#[test]
fn a_later_legend_reaches_a_new_number() {
    let changed = corridor(Rules::new()).with_room((0, 1), 7).unwrap();
    let walled = changed.with_rules(&Rules::new().legend("7", Meaning::Wall));
    assert_eq!(status(&walled.unwrap()), Status::WalledOff);
}

#[test]
fn a_value_is_not_taken_for_the_symbol_that_looks_like_it() {
    let rules = Rules::new().legend("7", Meaning::Wall);
    let changed = corridor(rules.clone()).with_room((0, 1), 7).unwrap();
    assert_eq!(status(&changed.with_rules(&rules).unwrap()), Status::Solved);
}
