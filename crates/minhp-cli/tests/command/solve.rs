use serde_json::json;

use crate::{CLASSIC, Folder, pipe, run};

#[test]
fn a_grid_comes_from_an_argument_a_file_or_standard_input() {
    let folder = Folder::with(&[("grid.txt", CLASSIC)]);
    for line in [
        &format!("solve dungeon={CLASSIC}"),
        "solve grid.txt",
        "solve",
        "solve - --threads 9",
    ] {
        let done = folder.pipe(CLASSIC, line);
        assert_eq!(
            (done.code, &*done.out, &*done.err),
            (0, "7\n", ""),
            "{line}"
        );
    }
}

#[test]
fn json_has_the_keys_that_were_asked_for() {
    let plain = json!({"source": "argument", "index": 0, "status": "solved", "rows": 3, "cols": 3, "min_health": 7});
    assert_eq!(run(&format!("solve {CLASSIC} --json")).json(), [plain]);
    let all = json!({
        "source": "-", "index": 0, "status": "solved", "rows": 3, "cols": 3, "min_health": 7,
        "survives": true, "margin": 2, "route": [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]], "start_health": 9,
        "health_after": [7, 4, 7, 8, 3], "tightest": [2, 2], "table": [[7, 5, 2], [6, 11, 5], [1, 1, 6]],
    });
    assert_eq!(
        pipe(CLASSIC, "solve --json --route --table --health 9").json(),
        [all]
    );
    let none = json!({
        "source": "-", "index": 0, "status": "walled-off", "rows": 1, "cols": 3, "min_health": null,
        "survives": false, "margin": null, "route": null, "start_health": null, "health_after": null,
        "tightest": null, "table": [[null, null, 1]],
    });
    assert_eq!(
        pipe("S#E", "solve --json --route --table --health 9").json(),
        [none]
    );
}

#[test]
fn rules_come_from_flags_over_a_file() {
    for (map, flags, answer) in [
        ("SPMME", "", "11"),
        ("SPMME", "--cap 15", "cap-too-low"),
        ("SPMME", "--legend M=-1", "1"),
        ("P.SME", "", "1"),
        ("P.SME", "--step-cost 1", "7"),
        ("P.SME", "--moves right-down", "11"),
        ("P~~SME", "", "9"),
        ("fS~~~E", "--cap 7", "1"),
        ("SMEP", "", "11"),
        ("SMEP", "--start 0,3 --exit 0,0", "1"),
        ("S?E", "--others -4", "5"),
    ] {
        let done = pipe(map, &format!("solve --rules rules.toml {flags}"));
        assert_eq!(
            (done.out.trim(), done.code),
            (answer, i32::from(answer == "cap-too-low")),
            "{map} {flags}"
        );
    }
}

#[test]
fn every_input_is_tried_and_the_worst_decides_the_exit_code() {
    let files = [
        ("good", "SME"),
        ("walled", "S#E"),
        ("bad", "[[1,2],[3]]"),
        ("hard", "PM.PMSMME"),
    ];
    let solve = |inputs: &str| {
        Folder::with(&files).run(&format!("solve --rules rules.toml --budget 0 {inputs}"))
    };
    let all = solve("bad good missing walled hard");
    assert_eq!(
        (all.code, &*all.out),
        (2, "good: 11\nwalled: walled-off\nhard: undecided\n")
    );
    assert!(
        all.err.contains("bad: line 1") && all.err.contains("missing"),
        "{all:?}"
    );
    let codes = [
        "hard walled",
        "good hard",
        "good good",
        "good --health 10",
        "hard --health 99",
    ];
    assert_eq!(codes.map(|inputs| solve(inputs).code), [1, 3, 0, 1, 0]);

    let objects = solve("bad hard --json").json();
    assert_eq!(
        [&objects[0]["status"], &objects[0]["min_health"]],
        [&json!("error"), &json!(null)]
    );
    assert!(objects[0]["error"].is_string() && objects[1]["bounds"][0].is_i64());
}

#[test]
fn many_grids_keep_their_order() {
    let grids: String = (1..=20_000)
        .map(|harm| format!("[[0,-{harm}]]\n"))
        .collect();
    let answers: String = (2..=20_001).map(|answer| format!("{answer}\n")).collect();
    assert_eq!(
        Folder::with(&[("grids", &grids)]).run("solve grids").out,
        answers
    );
}

#[test]
fn a_large_input_streams_from_a_file_or_a_pipe_and_its_errors_give_the_true_line() {
    let tall = "-1000,-1000,-1000\n".repeat(600_000);
    let folder = Folder::with(&[
        ("tall.csv", &tall),
        ("torn.csv", &format!("{tall}1,2x,3\n{tall}")),
    ]);
    assert_eq!(
        [
            folder.run("solve tall.csv").out,
            folder.pipe(&tall, "solve").out
        ],
        ["600002001\n"; 2]
    );
    folder.run("solve torn.csv").is_refused("line 600001");
}

#[test]
fn what_may_surprise_gets_a_note() {
    assert!(
        pipe("SME", "solve --legend M=-1 --legend N=-1")
            .err
            .contains("any input: \"N\"")
    );
    assert!(pipe("a,b,c\n1,2,3\n", "solve").err.contains("header"));
}

#[test]
fn bad_usage() {
    pipe(CLASSIC, "solve --cap 5 --health 6").is_refused("above the cap");
    pipe(CLASSIC, "solve --health 0").is_refused("health");
    pipe(CLASSIC, "solve --legend M").is_refused("SYMBOL=MEANING");
    pipe(CLASSIC, "solve --legend M=-3,P=4").is_refused("--legend of its own");
    pipe(CLASSIC, "solve --moves 4 --start 3,0").is_refused("off the grid");
    pipe("P.SME", "solve --rules rules.toml --table").is_refused("no table");
    Folder::with(&[("typo.toml", "cop = 3")])
        .pipe(CLASSIC, "solve --rules typo.toml")
        .is_refused("cop");
    run("solve").is_refused("-");
}
