//! Files of the kinds that other programs write, each with what it must get.
//!
//! A line of `cases.jsonl` gives a `file`, the `args` to solve it with, and what we `want`: its right
//! `answer`, a refusal, either of those, or a doubt of some `kind` beside the `doubted` answer.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

/// What `solve --json` made of one file.
#[derive(Debug)]
struct Solved {
    code: Option<i32>,
    result: Value,
}

impl Solved {
    fn new(folder: &Path, case: &Value, flags: &[&str]) -> Self {
        let args = case["args"].as_array().unwrap();
        let done = Command::new(env!("CARGO_BIN_EXE_minhp"))
            .current_dir(folder)
            .args(["solve", "--json", case["file"].as_str().unwrap()])
            .args(args.iter().map(|arg| arg.as_str().unwrap()))
            .args(flags)
            .output()
            .unwrap();
        Self {
            code: done.status.code(),
            result: serde_json::from_slice(&done.stdout).unwrap_or_default(),
        }
    }

    fn answers(&self, expected: &Value) -> bool {
        match self.result["min_health"].as_i64() {
            Some(least) => self.code == Some(0) && *expected == *least.to_string(),
            None => self.code == Some(1) && *expected == self.result["status"],
        }
    }

    fn doubts(&self, kind: &Value) -> bool {
        let mut doubts = self.result["doubts"].as_array().into_iter().flatten();
        doubts.any(|doubt| doubt["kind"] == *kind)
    }

    fn is_refused(&self) -> bool {
        self.code == Some(2) && self.result["error"].is_string()
    }
}

/// What went wrong, if anything did.
fn fault(folder: &Path, case: &Value) -> Option<String> {
    assert!(folder.join(case["file"].as_str().unwrap()).is_file());
    let lenient = Solved::new(folder, case, &[]);
    let strict = Solved::new(folder, case, &["--strict"]);
    let is_answered = lenient.answers(&case["answer"]) && strict.answers(&case["answer"]);
    let is_doubted = lenient.answers(&case["doubted"]) && lenient.doubts(&case["kind"]);
    let is_right = match case["want"].as_str().unwrap() {
        "answer" => is_answered,
        "refusal" => lenient.is_refused(),
        "answer-or-refusal" => is_answered || lenient.is_refused(),
        "doubt" => is_answered || (is_doubted && strict.is_refused()),
        other => panic!("{other} is nothing to want"),
    };
    (!is_right).then(|| format!("{case}\n  got {}\n", lenient.result))
}

fn check_cases(folder: &str) {
    let folder = Path::new(DATA).join(folder);
    let cases = std::fs::read_to_string(folder.join("cases.jsonl")).unwrap();
    let faults: String = cases
        .lines()
        .filter_map(|line| fault(&folder, &serde_json::from_str(line).unwrap()))
        .collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn every_form_is_answered_doubted_or_refused() {
    check_cases("forms");
}

#[test]
fn every_editor_s_map_means_what_is_drawn() {
    check_cases("editor");
}
