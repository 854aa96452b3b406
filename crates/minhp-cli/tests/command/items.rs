//! Items, locks and jumps.

use serde_json::json;

use super::{Folder, Run, pipe};

const RULES: &str = r#"
[legend]
M = -10
P = 10
"~" = "-2:repeat"
k = "+key"
D = "-key"
b = "+boots"
w = "needs boots, -1:repeat"
G = "-10, +kill"
X = "exit, needs all kill"
T = "to T"
a = "to z"
z = "floor"
"#;

/// Solves a map under [`RULES`], with further flags and entries.
fn solve(map: &str, flags: &str, legend: &[&str]) -> Run {
    let folder = Folder::with(&[("rules.toml", RULES), ("map", map)]);
    let mut command = folder.command(&format!("solve map --rules rules.toml {flags}"));
    for entry in legend {
        command.args(["--legend", entry]);
    }
    command.output().unwrap().into()
}

#[test]
fn each_clause_does_what_it_says() {
    for (map, flags, answer) in [
        ("k~SDE", "", "5"),
        ("SkDDE", "", "walled-off"),
        ("PPDkSMMDE", "", "21"),
        ("bMSwwE", "", "13"),
        ("GS.X", "", "11"),
        ("ST#TME", "--step-cost 1", "14"),
        ("zSa.E", "", "walled-off"),
        ("SD\n.E", "--moves 8 --step-cost 1", "3"),
    ] {
        let run = solve(map, &format!("--strict {flags}"), &[]);
        assert_eq!(run.out.trim(), answer, "{map}: {run:?}");
        assert_eq!(run.code, i32::from(answer == "walled-off"));
    }
}

#[test]
fn what_cannot_be_meant_is_refused_with_its_place() {
    for (map, flags, entry, error) in [
        ("SaE", "", "z=floor", "row 0, column 1 has nowhere to land"),
        ("STE", "", "z=floor", "row 0, column 1 has nowhere to land"),
        ("SazE", "", "z=wall", "row 0, column 1 has nowhere to land"),
        ("SzE", "", "E=exit, to z", "column 2 has a jump"),
        ("SkE", "", "S=start, -key", "column 0 has a lock"),
        ("SkazE", "", "z=-key", "column 3 has a lock, but the jump"),
        ("SkDE", "--moves right-down", "z=floor", "give --moves 4"),
        ("SazE", "--moves right-down", "z=floor", "give --moves 4"),
        ("SME", "", "M=-1:once, -2:once", "one value that acts once"),
        ("SME", "", "M=-1, -2:once", "one value that acts once"),
        ("SME", "", "M=-1:repeat, 2:repeat", "one that repeats"),
        ("SME", "", "M=-1,000", "no comma inside a number"),
        ("SazE", "", "a=to z, to E", "one jump at most"),
        ("SME", "", "M=wall, +key", "wall by itself"),
        ("SkDE", "--table", "z=floor", "no table"),
    ] {
        solve(map, flags, &[entry]).is_refused(error);
    }
}

#[test]
fn a_lock_that_nothing_opens_is_refused() {
    solve("SkDE", "", &["D=-kye"]).is_refused("kye");
}

#[test]
fn an_entry_may_hold_signs_and_commas() {
    for (map, legend, answer) in [
        ("S=E", &["==wall"][..], "walled-off"),
        ("kMSg", &["g=exit, needs key"], "11"),
        ("Sa#=E", &["a=to =", "==-4"], "5"),
        ("S=#=E", &["==to =, -1"], "3"),
        ("Sa#,E", &["a=to ,, -1", ",=floor"], "2"),
        ("0,>=,0", &[">==-3"], "4"),
        (
            "0,a,wall,Pad[id=2]",
            &["a=to Pad[id=2]", "wall=wall", "Pad[id=2]=-3"],
            "4",
        ),
        ("0,k,Door[color=red],-2", &["Door[color=red]=-key"], "3"),
        ("0;Pad[at=1,2];0", &["Pad[at=1,2]=-3"], "4"),
    ] {
        let format = if map.starts_with('0') { "table" } else { "map" };
        let run = solve(map, &format!("--moves 4 --format {format}"), legend);
        assert_eq!(run.out.trim(), answer, "{legend:?}: {run:?}");
    }
    for entries in [
        "M=-10,P=10",
        "k=+key D=-key",
        "a=to z,z=floor",
        "w=needs all b;b=+b",
    ] {
        solve("SE", "", &[entries]).is_refused("--legend of its own");
    }
    solve("SE", "", &["a=to Pad[id=2], kye"]).is_refused("\"kye\" is not understood");
}

#[test]
fn a_landing_is_found_however_it_is_spelled_or_explained() {
    for (map, flags, legend) in [
        ("Sa#❤ME", "", &["a=to ❤\u{fe0f}", "❤=floor"][..]),
        ("Sa#❤\u{fe0f}ME", "", &["a=to ❤", "❤\u{fe0f}=floor"]),
        ("Sa#❤ME", "--others floor", &["a=to ❤\u{fe0f}"]),
        ("Sa#.ME", "", &["a=to ."]),
        (
            "0,a,#,Z,-10",
            "--moves 4",
            &["a=to Ｚ", "#=wall", "Z=floor"],
        ),
        (
            "0,a,#,Ｚ,-10",
            "--moves 4",
            &["a=to Z", "#=wall", "Ｚ=floor"],
        ),
        ("0,a,#,3,-13", "--moves 4", &["a=to ３", "#=wall"]),
    ] {
        let run = solve(map, flags, legend);
        assert_eq!(run.out, "11\n", "{map}: {run:?}");
    }
}

#[test]
fn a_route_tells_of_its_items_locks_and_jumps() {
    let told = "\
11
  route from row 0, column 0: RRRJRR
  health from 11: 11 11 11 11 11 1 1
  tightest at row 0, column 5
  step 1, at row 0, column 1: k gives 1 key
  step 2, at row 0, column 2: D opens, and takes 1 key
  step 3, at row 0, column 3: a jumps to row 0, column 4
  step 5, at row 0, column 5: G gives 1 kill
  step 6, at row 0, column 6: X opens with 1 kill
";
    assert_eq!(solve("SkDazGX", "--route", &[]).out, told);

    let events = json!([
        {"step": 1, "place": [0, 1], "symbol": "k", "kind": "gives", "item": "key", "count": 1, "stats": null},
        {"step": 2, "place": [0, 2], "symbol": "a", "kind": "jumps", "item": null, "count": null, "stats": null},
    ]);
    assert_eq!(
        solve("Ska#zE", "--route --json", &[]).json()[0]["events"],
        events
    );
    for (map, flags) in [("SME", "--route --json"), ("SkDE", "--json")] {
        assert_eq!(solve(map, flags, &[]).json()[0].get("events"), None);
    }
}

#[test]
fn explain_offers_no_flag_that_it_lacks() {
    let run = pipe("SkDE", "explain");
    run.is_refused("use minhp show");
    assert!(!run.err.contains("--legend"), "{run:?}");
}

#[test]
fn the_best_finish_comes_with_its_fights() {
    let tower = ["S=start, +10 attack", "M=fight 40/6/0"];
    let run = solve(
        "PMSE",
        "--health 20 --finish --route --json",
        &[tower[0], tower[1], "P=25"],
    );
    let result = &run.json()[0];
    assert_eq!((run.code, &result["best_finish"]), (0, &json!(27)));
    assert_eq!(result["events"][1]["count"], 18);
    assert_eq!(
        result["events"][1]["stats"],
        json!({"attack": 10, "defense": 0, "shield": 0})
    );

    let dies = solve("SME", "--health 18 --finish --json", &tower);
    assert_eq!(
        (dies.code, dies.json()[0].get("best_finish")),
        (1, Some(&json!(null)))
    );
    solve("SME", "--finish", &tower).is_refused("--health");
}
