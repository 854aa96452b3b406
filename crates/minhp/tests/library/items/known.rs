//! Dungeons with keys and doors, whose answers another program found.

use minhp::Solver;
use minhp::read::{Input, Reader, read_rules};
use serde_json::Value;

#[test]
fn dungeons_with_keys_get_their_known_answers() {
    let legend = Input::from_bytes("keys.toml", include_str!("../../data/keys.toml"));
    let legend = read_rules(&legend).unwrap();
    for line in include_str!("../../data/keys.jsonl").lines() {
        let known: Value = serde_json::from_str(line).unwrap();
        let mut rules = legend
            .clone()
            .step_cost(known["step_cost"].as_i64().unwrap());
        if let Some(cap) = known["cap"].as_i64() {
            rules = rules.cap(cap);
        }
        let map = Input::from_bytes("map", known["map"].as_str().unwrap().to_owned());
        let reading = Reader::new().rules(rules).read(&map).unwrap();
        let solution = Solver::new().solve(&reading.levels()[0]).unwrap();
        let id = &known["id"];
        assert_eq!(known["status"], solution.status().to_string(), "{id}");
        assert_eq!(solution.min_health(), known["min_health"].as_i64(), "{id}");
    }
}
