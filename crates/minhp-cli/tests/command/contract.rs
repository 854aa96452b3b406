//! The JSON keys and the exit codes, which scripts rely on. Add to these, and take nothing away.

use serde_json::Value;

use super::{CLASSIC, pipe};

const ALWAYS: &str = "source index status rows cols min_health";
const KEYED: &str = "--legend k=+key --legend D=-key --legend M=-5 --legend P=5";

#[track_caller]
fn assert_keys(object: &Value, keys: &str) {
    for key in keys.split(' ') {
        assert!(object.get(key).is_some(), "no {key} in {object}");
    }
}

#[test]
fn keys_and_exit_codes_stay() {
    let route = "route start_health health_after tightest";
    let advice = "things least_cap trap trap_route";
    let cases = [
        (CLASSIC, "solve", 0, "solved", "status"),
        (CLASSIC, "solve --route", 0, "solved", route),
        (CLASSIC, "solve --table", 0, "solved", "table"),
        (CLASSIC, "solve --health 7", 0, "solved", "survives margin"),
        (CLASSIC, "solve --health 6", 1, "solved", "survives margin"),
        ("[[1,", "solve", 2, "error", "error"),
        ("S#E", "solve", 1, "walled-off", "status"),
        ("SME", "solve --cap 5", 1, "cap-too-low", "status"),
        ("P.M.PSMMMME", "solve --budget 0", 3, "undecided", "bounds"),
        ("kSDE", "solve --route", 0, "solved", "events"),
        ("SME", "advise", 0, "solved", advice),
        ("S#E", "advise", 1, "walled-off", "walls_in_the_way"),
        ("SDkE", "advise", 1, "walled-off", "locks_in_the_way"),
    ];
    for (input, command, code, status, keys) in cases {
        let run = pipe(input, &format!("{command} {KEYED} --json"));
        let object = &run.json()[0];
        assert_eq!((run.code, &object["status"]), (code, &status.into()));
        assert_keys(object, ALWAYS);
        assert_keys(object, keys);
    }
}

#[test]
fn nested_keys_stay() {
    let first = |input, command: &str, key: &str| {
        pipe(input, &format!("{command} {KEYED} --json")).json()[0][key][0].clone()
    };
    let event = first("kSDE", "solve --route", "events");
    assert_keys(&event, "step place symbol kind item count");
    let thing = first("SME", "advise", "things");
    assert_keys(&thing, "place symbol status min_health");
    let lock = first("SDkE", "advise", "locks_in_the_way");
    assert_keys(&lock, "place symbol item lacking");
}
