//! What is unclear gives no number, and `--strict` has its one job.

use super::{Folder, pipe};

#[test]
fn an_unclear_input_is_refused_and_the_rest_are_judged() {
    let folder = Folder::with(&[("unmarked", ".M\n#.\n"), ("marked", "SME")]);
    let run = folder.run("solve unmarked marked --json --rules rules.toml");
    let results = run.json();
    assert_eq!(run.code, 2);
    assert_eq!(results[0]["status"], "error");
    assert_eq!(results[1]["min_health"], 11);
}

#[test]
fn strict_refuses_an_entry_that_matches_nothing_in_any_input() {
    let folder = Folder::with(&[
        ("orc", "SoE"),
        ("troll", "St~E"),
        ("strict.toml", "strict = true"),
    ]);
    for strict in ["--strict", "--rules strict.toml"] {
        let run = |inputs: &str, others: &str| {
            folder.run(&format!(
                "solve {inputs} --legend o=-1 --legend t=-2 {others} {strict}"
            ))
        };
        assert_eq!(run("orc troll", "--others floor").code, 0);
        assert_eq!(run("orc", "--others floor").code, 0);
        assert_eq!(run("troll", "--legend ~=0").code, 0);
        run("troll", "--others floor").is_refused("may be a typo");
        let several = run("troll troll", "--others floor");
        assert!(
            several.code == 2 && several.err.contains("may be a typo"),
            "{several:?}"
        );
    }
}

#[test]
fn show_exits_as_solve_would_on_all_the_grids() {
    for (health, code) in [(2, 1), (9, 0)] {
        let line = format!("show --health {health}");
        assert_eq!(pipe("[[-1]] [[-8]]", &line).code, code);
    }
}

#[test]
fn the_encoding_is_that_of_files_and_not_of_arguments() {
    let folder = Folder::with(&[]);
    std::fs::write(folder.0.path().join("map"), b"S\xe9M.E").unwrap();
    let line = "solve map 【【-1，-2】】 --legend M=-10 --legend é=-1 --encoding latin1";
    assert_eq!(folder.run(line).out, "map: 12\nargument: 4\n");
    folder
        .run("solve map --encoding klingon")
        .is_refused("latin1");
}

#[test]
fn a_file_that_is_read_in_blocks_is_refused_too() {
    let table = "1,2,3\n".to_owned() + &"-1,-5,-1\n".repeat(50_000);
    let folder = Folder::with(&[("tall.csv", &table)]);
    folder.run("solve tall.csv").is_refused("--header");
    assert_eq!(folder.run("solve tall.csv --no-header").code, 0);
}
