//! How doubts are shown, and what `--strict` makes of them.

use serde_json::Value;

use super::{CLASSIC, Folder, pipe};

const UNMARKED: &str = ".M\n#.\n";

fn kinds(result: &Value) -> Vec<&str> {
    let doubts = result["doubts"].as_array().into_iter().flatten();
    doubts
        .map(|doubt| doubt["kind"].as_str().unwrap())
        .collect()
}

#[test]
fn a_doubt_leaves_the_answer_and_names_its_remedy() {
    let doubted = pipe(UNMARKED, "solve --legend M=-3");
    assert_eq!((doubted.code, doubted.out.as_str()), (0, "4\n"));
    assert!(doubted.err.starts_with("doubt: -: "), "{doubted:?}");
    assert!(doubted.err.contains("--start 0,0 and --exit 1,1"));

    let settled = pipe(
        UNMARKED,
        "solve --legend M=-3 --start 0,0 --exit 1,1 --strict",
    );
    assert_eq!((settled.out.as_str(), settled.err.as_str()), ("4\n", ""));
}

#[test]
fn strict_refuses_one_input_and_judges_the_rest() {
    let folder = Folder::with(&[
        ("unmarked", UNMARKED),
        ("marked", "SME"),
        ("strict.toml", "strict = true\n[legend]\nM = -10"),
    ]);
    for flags in ["--rules rules.toml --strict", "--rules strict.toml"] {
        let run = folder.run(&format!("solve unmarked marked --json {flags}"));
        let results = run.json();
        assert_eq!(run.code, 2);
        assert_eq!(results[0]["status"], "error");
        assert_eq!(kinds(&results[0]), ["corners"]);
        assert_eq!(results[1]["min_health"], 11);
        assert_eq!(results[1].get("doubts"), None);

        folder
            .run(&format!("show unmarked {flags}"))
            .is_refused("--strict");
    }
    assert_eq!(pipe(CLASSIC, "explain --strict").code, 0);
}

#[test]
fn a_doubt_goes_with_the_grid_that_it_concerns() {
    let grids = "[[0, 0], [1, 0]] [[0, 7], [1, 0]] [[0, 7], [1, 0]]";
    let run = pipe(grids, "solve --legend 0=floor --legend 1=wall --json");
    let results = run.json();
    assert_eq!(results[0].get("doubts"), None);
    assert_eq!(kinds(&results[1]), ["numbers-left-over"]);
    assert_eq!(results[1]["doubts"], results[2]["doubts"]);

    let message = results[1]["doubts"][0]["message"].as_str().unwrap();
    assert_eq!(run.err.matches(message).count(), 1);
}

#[test]
fn the_encoding_is_that_of_files_and_not_of_arguments() {
    let folder = Folder::with(&[]);
    std::fs::write(folder.0.path().join("map"), b"S\xe9M.E").unwrap();
    let line = "solve map 【【-1，-2】】 --legend M=-10 --legend é=-1 --encoding latin1 --strict";
    assert_eq!(folder.run(line).out, "map: 12\nargument: 4\n");
    folder
        .run("solve map --encoding klingon")
        .is_refused("latin1");
}

#[test]
fn a_file_that_is_read_in_blocks_is_doubted_too() {
    let table = "1,2,3\n".to_owned() + &"-1,-5,-1\n".repeat(50_000);
    let folder = Folder::with(&[("tall.csv", &table)]);
    let results = folder.run("solve tall.csv --json").json();
    assert_eq!(kinds(&results[0]), ["counting-row"]);
    folder.run("solve tall.csv --strict").is_refused("--header");
    assert_eq!(folder.run("solve tall.csv --strict --no-header").code, 0);

    let small = "1,2,3\n-1,-5,-1\n";
    pipe(small, "explain --strict").is_refused("--header");
}
