//! Levels that are too large for brute force, with answers worked out by hand.

use minhp::read::{Input, Reader};
use minhp::{Clauses, Error, Level, Rules, Solver, Status};

fn level(map: &str, legend: &[(&str, &str)], mut rules: Rules) -> Level<'static> {
    for (symbol, meaning) in legend {
        rules = rules.legend(*symbol, meaning.parse::<Clauses>().unwrap());
    }
    let reading = Reader::new()
        .rules(rules)
        .read(&Input::from_bytes("map", map));
    reading.unwrap().into_levels().remove(0)
}

/// The fountain is a landing, and too weak to pay for a step off it and back. Each lap through the
/// jump gains 1, and the boss takes a billion.
const HEALING_LOOP: [(&str, &str); 4] = [
    ("F", "3:repeat"),
    ("j", "to F"),
    ("B", "-1000000000"),
    ("P", "5"),
];

#[test]
fn a_healing_loop_through_a_jump_is_taken_at_once() {
    let rules = || Rules::new().step_cost(2);
    let unsearched = level(
        "jFS.BE",
        &HEALING_LOOP,
        rules().rooms(minhp::Effect::Repeat),
    );
    assert_eq!(
        Solver::new()
            .budget(0)
            .solve(&unsearched)
            .unwrap()
            .min_health(),
        Some(2)
    );

    let searched = level("jFSPBE", &HEALING_LOOP, rules());
    assert_eq!(
        Solver::new()
            .budget(100_000)
            .solve(&searched)
            .unwrap()
            .min_health(),
        Some(1)
    );

    let capped = level("jFS.BE", &HEALING_LOOP, rules().cap(1_000_000_000));
    assert_eq!(
        Solver::new()
            .budget(100_000)
            .solve(&capped)
            .unwrap()
            .status(),
        Status::CapTooLow
    );
}

#[test]
#[cfg(feature = "draw")]
fn a_picture_takes_such_a_loop_at_once() {
    let level = level("jFS.BE", &HEALING_LOOP, Rules::new().step_cost(2));
    let scene = minhp::draw::Scene::new(&level, &Solver::new().health(2)).unwrap();
    assert_eq!(scene.solution().survives(), Some(true));
}

#[test]
fn doors_that_lead_nowhere_do_not_multiply_the_search() {
    // Forty keys for forty cupboards, and forty-one doors before the exit.
    let map = format!(
        "{}{}\nS{}{}E",
        "D#".repeat(40),
        "#".repeat(43),
        "k.".repeat(40),
        "D".repeat(41)
    );
    let level = level(&map, &[("k", "+key"), ("D", "-key")], Rules::new());
    assert_eq!(
        Solver::new()
            .budget(10_000_000)
            .solve(&level)
            .unwrap()
            .status(),
        Status::WalledOff
    );
}

#[test]
fn too_many_jumps_are_refused() {
    let map = format!("S{}.E", "T".repeat(2100));
    let level = level(&map, &[("T", "to T")], Rules::new());
    assert_eq!(Solver::new().solve(&level), Err(Error::TooManyJumps));
}

/// A square hall with a symbol in every third room of every third row.
fn hall_of(symbol: char, count: usize) -> String {
    let side = 3 * count.isqrt();
    let room = |row, col| match (row, col) {
        (0, 0) => 'S',
        _ if (row, col) == (side - 1, side - 1) => 'X',
        _ if (row % 3, col % 3) == (1, 1) => symbol,
        _ => '.',
    };
    let line = |row| {
        (0..side)
            .map(|col| room(row, col))
            .chain(['\n'])
            .collect::<String>()
    };
    (0..side).map(line).collect()
}

#[test]
fn guards_that_must_all_be_killed_are_not_tried_in_every_order() {
    let legend = [("G", "-10, +kill"), ("X", "exit, needs all kill")];
    let level = level(&hall_of('G', 36), &legend, Rules::new());
    let solution = Solver::new().budget(20_000_000).solve(&level).unwrap();
    assert_eq!(solution.min_health(), Some(361));
}

#[test]
fn coins_that_must_all_be_collected_are_not_either() {
    let legend = [("c", "+coin"), ("X", "exit, needs all coin")];
    let level = level(&hall_of('c', 25), &legend, Rules::new().step_cost(1));
    let solution = Solver::new().budget(20_000_000).solve(&level).unwrap();
    // Two steps to the first coin, three to each other, and two to the exit.
    assert_eq!(solution.min_health(), Some(1 + 2 + 24 * 3 + 2));
}
