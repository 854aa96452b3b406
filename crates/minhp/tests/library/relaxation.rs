//! The relaxation, on levels that are too large for brute force and large enough for it to need many
//! cuts and branches. The search without it is the oracle, and is itself tested against brute force.

use fastrand::Rng;
use minhp::{Grid, Level, Moves, Pruning, Rules, Solver};

/// Up to 8 x 8 rooms that are each a monster or a potion, or else an arena with a step cost.
fn random_level(rng: &mut Rng) -> Level<'static> {
    let side = rng.usize(6..=8);
    let mut rules = Rules::new().moves(Moves::Four);
    let mut rooms: Vec<i32> = (0..side * side).map(|_| rng.i32(-40..=20)).collect();
    if rng.bool() {
        rules = rules.step_cost(1);
        rooms[18..].fill(0);
        rooms
            .iter_mut()
            .for_each(|room| *room = -room.signum() * rng.i32(1..=9));
        rng.shuffle(&mut rooms);
        rooms[side * side - 1] = -60;
    }
    Level::new(Grid::new(side, side, rooms).unwrap(), &rules).unwrap()
}

#[test]
fn its_bounds_never_cut_off_the_best_walk() {
    let mut rng = Rng::with_seed(40);
    for _ in 0..crate::rounds() / 200 {
        let level = random_level(&mut rng);
        let solver = Solver::new().health(250).finish(true);
        let plain = solver.clone().restricted(&[Pruning::Relaxation], None);
        let plain = plain.solve(&level).unwrap();
        assert!(plain.min_health().is_some() && plain.finish_bounds().is_none());
        // With one lane, the relaxation comes first.
        let relaxed = solver.restricted(&[], Some(rng.usize(..2))).solve(&level);
        assert_eq!(relaxed.unwrap(), plain, "{level:?}");
    }
}

#[test]
#[cfg(feature = "read")]
fn open_and_dense_levels_are_proven_on_a_small_budget() {
    use minhp::read::{Input, Reader};

    for line in include_str!("../data/open.jsonl").lines() {
        let known: serde_json::Value = serde_json::from_str(line).unwrap();
        let map = known["input"].as_str().unwrap();
        let mut rules = Rules::new().moves(Moves::Four);
        if map.contains('B') {
            let potions = map.matches('P').count() as i32;
            rules = rules.step_cost(1).legend("P", 5).legend("B", -5 * potions);
        }
        let reading = Reader::new()
            .rules(rules)
            .read(&Input::from_bytes("map", map.to_owned()))
            .unwrap();
        let solution = Solver::new()
            .budget(20_000_000)
            .solve(&reading.levels()[0])
            .unwrap();
        assert_eq!(
            solution.min_health(),
            known["min_health"].as_i64(),
            "{}",
            known["id"]
        );
    }
}
