//! `minhp advise`.

use serde_json::json;

use super::{Folder, Run};

const RULES: &str = r#"
[legend]
M = -10
m = -3
P = 10
k = "+key"
D = "-key"
a = "to z"
z = "floor"
"#;

fn folder(map: &str) -> Folder {
    Folder::with(&[("rules.toml", RULES), ("map", map)])
}

fn advise(map: &str, flags: &str) -> Run {
    folder(map).run(&format!("advise map --rules rules.toml {flags}"))
}

#[test]
fn the_report_leads_with_what_makes_a_health_enough() {
    let run = advise("PSMmMEM", "--health 6");
    let report = "\
map needs 14, so 6 dies.
On the best route: M -20 (2 times), m -3, P +10.
Any one of these makes 6 enough:
  set M to -6 (now -10)
  set P to 18 (now 10)
  remove the M at row 0, column 2 (then 4)
  remove the M at row 0, column 4 (then 4)
1 other removal helps, but not enough.
The route depends on:
  the P at row 0, column 0 (without it, 24)
No player can get stuck.
";
    assert_eq!((run.code, run.out.as_str()), (1, report));
}

#[test]
fn each_verdict_has_its_remedy() {
    for (map, flags, code, line) in [
        ("SMME", "--health 30", 0, "so 30 survives with 9 to spare"),
        ("SMME", "", 0, "To make it easier:"),
        (
            "SMME",
            "--health 2 --step-cost 1",
            1,
            "makes 2 enough. These come nearest",
        ),
        ("S.E", "--step-cost 2 --health 1", 1, "No single removal"),
        ("SMMMMMMMME", "", 0, "  and 3 more\n"),
        ("SMME", "--cap 12", 1, "as it stands is 21."),
        (
            "S##E\n..#.",
            "",
            1,
            "a way:\n  the wall at row 1, column 2\n",
        ),
        ("SkDDE", "", 1, "the D at row 0, column 3 lacks 1 key"),
        ("zSa.E", "", 1, "No wall is to blame"),
        ("DkSDE", "", 1, "the D at row 0, column 0 takes its key"),
        (
            "aSE#z",
            "",
            1,
            "jump from row 0, column 0 to row 0, column 4",
        ),
        (
            "S.#\n.#.\n..E",
            "--moves right-down",
            1,
            "from row 0, column 1,",
        ),
        ("SE.", "--moves right-down", 0, "No player can get stuck"),
        ("SE\n..", "--moves right-down", 1, "from row 1, column 0,"),
        ("DkSDE", "--budget 0", 3, "a larger --budget may settle"),
        ("PMSME", "--budget 0 --health 50", 0, "with 50 you survive"),
    ] {
        let run = advise(map, flags);
        assert!(run.out.contains(line), "{map} {flags}: {run:?}");
        assert_eq!(run.code, code, "{map} {flags}: {run:?}");
    }
}

#[test]
fn a_hazard_is_named_and_a_lock_comes_last() {
    let run = advise("S~~E", "--legend ~=-10:repeat --health 15 --json")
        .json()
        .remove(0);
    let without = |col: usize| json!({"place": [0, col], "symbol": "~", "status": "solved", "min_health": 11});
    assert_eq!(run["hazards"], json!([without(1), without(2)]));
    assert_eq!(
        run["kinds"],
        json!([{"symbol": "~", "count": 2, "on_route": -20, "enough": -7}])
    );
    assert_eq!(run["fewest_removals"], json!([[0, 1]]));

    let report = advise("kM~SDE", "--legend ~=-10:repeat --health 5").out;
    let expected = "\
On the best route: ~ -20 (2 times), M -10.
Removing all of these makes 5 enough, and no fewer will do, locks aside:
  the M at row 0, column 1
  the ~ at row 0, column 2
So does taking out this lock:
  remove the D at row 0, column 4 (then 1)
";
    assert!(report.contains(expected), "{report}");
}

#[test]
fn the_steps_and_the_cap_are_part_of_the_account() {
    let report = advise("SPMME", "--cap 25 --step-cost 1").out;
    assert!(
        report.contains("M -20 (2 times), 4 steps -4, P +10.\n"),
        "{report}"
    );
    let report = advise("SMPPPME", "--cap 12").out;
    assert!(
        report.contains("P +30 (3 times), 19 of healing lost to the cap.\n"),
        "{report}"
    );
}

#[test]
fn many_alike_removals_are_proven_fewest() {
    let run = advise(
        &format!("S{}E", "~".repeat(60)),
        "--legend ~=-1:repeat --health 31 --json",
    );
    assert_eq!(
        run.json()[0]["fewest_removals"].as_array().map(Vec::len),
        Some(30)
    );
}

#[test]
fn a_removal_takes_a_reach_away_and_a_lock_no_longer_holds_one_back() {
    let rules = format!("{RULES}G = \"-5:repeat, within 2\"");
    let advised = |map| {
        Folder::with(&[("rules.toml", &rules)])
            .pipe(map, "advise --rules rules.toml --json --health 3")
            .json()
            .remove(0)
    };
    assert_eq!(advised("S..E\n#D##\n#G#k")["things"][0]["min_health"], 6);
    let open = advised("S..E\n#.##\n#G##");
    assert_eq!(
        open["kinds"],
        json!([{"symbol": "G", "count": 1, "on_route": -5, "enough": -2}])
    );
    assert_eq!(open["fewest_removals"], json!([[2, 1]]));
}

#[test]
fn an_object_has_its_id() {
    let map = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8"><objectgroup>
        <object id="1" name="start" x="4" y="4"/><object id="37" name="spikes" x="12" y="4"/><object id="2" name="exit" x="20" y="4"/>
    </objectgroup></map>"#;
    let folder = Folder::with(&[("a.tmx", map)]);
    let line = "advise a.tmx --blank floor --legend spikes=-9:repeat --health 5";
    assert!(
        folder
            .run(line)
            .out
            .contains("remove the spikes #37 at row 0, column 1")
    );
    assert_eq!(
        folder.run(&format!("{line} --json")).json()[0]["hazards"][0]["id"],
        37
    );
}

#[test]
fn a_closed_pipe_passes_no_level_that_was_not_judged() {
    let folder = Folder::with(&[("rules.toml", RULES), ("fine", "SmE"), ("trap", "DkSDE")]);
    let mut child = folder
        .command(&format!(
            "advise --rules rules.toml {}trap",
            "fine ".repeat(300)
        ))
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
}

#[test]
fn what_is_undecided_is_not_ruled_out() {
    // Without the last monster, 30 would be enough.
    let corridor = "[[0,-1,-1,-1,-1,-1,-1,-1,-1,-1,-90,0]]";
    let partly = Folder::with(&[("grid", corridor)]).run("advise grid --health 30 --budget 80");
    assert!(
        partly.out.contains("No removal that was decided"),
        "{partly:?}"
    );
    for run in [partly, advise("PMSMME", "--health 12 --budget 0")] {
        assert!(run.out.contains("removals are undecided"), "{run:?}");
        assert!(!run.out.contains("No single removal"), "{run:?}");
    }
}

#[test]
fn json_adds_to_the_keys_of_solve() {
    let flags = "map --rules rules.toml --json --route --health 9";
    let folder = folder("DkSDE");
    let mut expected = folder.run(&format!("solve {flags}")).json().remove(0);
    let added = json!({
        "things": [
            {"place": [0, 0], "symbol": "D", "status": "solved", "min_health": 1},
            {"place": [0, 1], "symbol": "k", "status": "walled-off", "min_health": null},
            {"place": [0, 3], "symbol": "D", "status": "solved", "min_health": 1},
        ],
        "hazards": [],
        "kinds": [],
        "fewest_removals": null,
        "least_cap": null,
        "trap": "found",
        "trap_route": [[0, 2], [0, 1], [0, 0]],
    });
    let keys = expected.as_object_mut().unwrap();
    keys.extend(added.as_object().unwrap().clone());
    assert_eq!(folder.run(&format!("advise {flags}")).json(), [expected]);
}

#[test]
fn json_says_what_is_in_the_way() {
    let walled = advise("S#E", "--json").json().remove(0);
    assert_eq!(walled["walls_in_the_way"], json!([[0, 1]]));
    assert_eq!(walled["trap_route"], json!([[0, 0]]));
    let lock = json!([{"place": [0, 1], "symbol": "D", "item": "key", "lacking": 1}]);
    assert_eq!(advise("SDE", "--json").json()[0]["locks_in_the_way"], lock);
    assert_eq!(advise("SME", "--json --cap 3").json()[0]["least_cap"], 11);
}

#[test]
fn a_walk_into_a_trap_lists_the_landing_of_its_jump() {
    let route = &advise("aSE#z", "--json").json()[0]["trap_route"];
    assert_eq!(*route, json!([[0, 1], [0, 0], [0, 4]]));
}

#[test]
fn a_bad_input_does_not_stop_the_others() {
    let folder = Folder::with(&[("two", "[[0,-1,0]]\n[[0,-2,0]]\n")]);
    let run = folder.run("advise missing two");
    assert_eq!(run.code, 2);
    assert!(run.out.starts_with("two, grid 0, needs 2.\n"), "{run:?}");
    assert!(run.out.contains("\n\ntwo, grid 1, needs 3.\n"), "{run:?}");
    let failed = &folder.run("advise missing --json").json()[0];
    assert_eq!(failed["status"], "error");
    assert!(failed["things"].is_null() && failed["trap"].is_null());
}

#[test]
fn grids_that_come_from_no_file_go_by_their_number() {
    let run = Folder::with(&[]).run("advise [[0,-1,0]],[[0,-2,0]]");
    assert!(run.out.starts_with("Grid 0 needs 2.\n"), "{run:?}");
}

#[test]
fn the_tally_says_why_levels_that_can_be_survived_fail() {
    let folder = Folder::with(&[
        ("rules.toml", RULES),
        ("trap", "DkSDE"),
        ("shut", "S#E"),
        ("fine", "SmE"),
    ]);
    let run = folder.run("advise trap fine shut --rules rules.toml --health 9");
    let tally = "2 can be survived, 1 cannot be survived, 1 has a trap\n";
    assert!(run.err.ends_with(tally), "{run:?}");
    let run = folder.run("advise trap fine --rules rules.toml --health 9 --budget 0");
    assert!(run.err.ends_with(", 1 may have a trap\n"), "{run:?}");
}

#[test]
fn it_speaks_chinese() {
    let run = advise("DkSDME", "--lang zh --health 5");
    assert!(run.out.starts_with("map 至少需要 11 点血"), "{run:?}");
    assert!(run.out.contains("玩家可能卡关"), "{run:?}");
}

#[test]
fn the_picture_shows_the_weights_and_the_trap() {
    let folder = folder("DkSDMEP");
    let run = folder.run("advise map --rules rules.toml -o advice.svg");
    assert_eq!(run.code, 1);
    assert!(run.out.starts_with("map needs 11."), "{run:?}");
    let svg = String::from_utf8(folder.read("advice.svg")).unwrap();
    for words in [
        "easier without it",
        "harder without it",
        "changes nothing",
        "a walk into a trap",
    ] {
        assert!(svg.contains(words), "{words}");
    }
    folder.run("advise map --rules rules.toml -o advice.png");
    assert!(folder.read("advice.png").starts_with(b"\x89PNG"));
    folder
        .run("advise map map -o two.svg")
        .is_refused("one input");
}

#[test]
fn numbers_do_not_pile_up_on_a_heat_map() {
    let mut row = [0; 200];
    (row[50], row[51], row[150]) = (-1000, -2000, -4000);
    let grid = json!(vec![row.as_slice()]).to_string();
    let folder = Folder::with(&[("grid", &grid)]);
    folder.run("advise grid -o advice.svg");
    let svg = String::from_utf8(folder.read("advice.svg")).unwrap();
    let is_shown = [6001, 5001, 3001].map(|least| svg.contains(&format!(">{least}<")));
    assert_eq!(is_shown, [false, false, true]);
}
