//! Large dungeons with a step cost, whose best routes an exact search alone does not find.

use minhp::Solver;
use minhp::read::{Input, Reader, read_rules};

#[test]
fn the_best_known_routes_are_found_on_a_small_budget() {
    let legend = Input::from_bytes("hard.toml", include_str!("../data/hard.toml"));
    let legend = read_rules(&legend).unwrap().step_cost(1);
    for line in include_str!("../data/hard.jsonl").lines() {
        let known: serde_json::Value = serde_json::from_str(line).unwrap();
        let Some(best) = known["best_known"].as_i64() else {
            continue;
        };
        let rules = match known["cap"].as_i64() {
            Some(cap) => legend.clone().cap(cap),
            None => legend.clone(),
        };
        let map = Input::from_bytes("map", known["map"].as_str().unwrap());
        let level = Reader::new()
            .rules(rules)
            .read(&map)
            .unwrap()
            .into_levels()
            .remove(0);
        let solver = Solver::new().budget(80_000_000).health(best).route(true);
        let solution = solver.solve(&level).unwrap();
        assert_eq!(solution.survives(), Some(true), "{}", known["id"]);
        let route = solution.route().unwrap();
        assert!(route.start_health() <= best);
        assert!(route.health_after().iter().all(|&health| health > 0));
    }
}
