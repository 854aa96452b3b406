//! Files of the kinds that people and other programs write, each with what it must get.
//!
//! A line of `cases.jsonl` gives a `file`, the `args` to solve it with, and what we `want`: its right
//! `answer`, a refusal, or either of those.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

struct Case {
    folder: PathBuf,
    line: Value,
}

impl Case {
    fn all() -> impl Iterator<Item = Self> {
        ["forms", "editor", "unclear"].into_iter().flat_map(|name| {
            let folder = Path::new(DATA).join(name);
            let lines = std::fs::read_to_string(folder.join("cases.jsonl")).unwrap();
            let case = |line| Self {
                folder: folder.clone(),
                line: serde_json::from_str(line).unwrap(),
            };
            Vec::from_iter(lines.lines().map(case))
        })
    }

    /// What `solve` prints, or else its refusal.
    fn solve(&self, flags: &[String]) -> Result<String, String> {
        let file = self.line["file"].as_str().unwrap();
        assert!(self.folder.join(file).is_file(), "{file}");
        let args = self.line["args"].as_array().unwrap();
        let done = Command::new(env!("CARGO_BIN_EXE_minhp"))
            .current_dir(&self.folder)
            .args(["--lang", "en", "solve", file])
            .args(args.iter().map(|arg| arg.as_str().unwrap()))
            .args(flags)
            .output()
            .unwrap();
        let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        match done.status.code() {
            Some(0 | 1) => Ok(out.trim_end().to_owned()),
            Some(2) if out.is_empty() && err.starts_with(&format!("error: {file}: ")) => Err(err),
            code => panic!("{file} {flags:?} ended with {code:?}: {out}{err}"),
        }
    }
}

/// Each flag that a refusal offers, with its value, or with any that fits.
fn remedies(refusal: &str) -> Vec<Vec<String>> {
    let flag = |after: &str| {
        let (name, rest) = after.split_once([' ', ',', '\n']).unwrap();
        let value = match name {
            "legend" => rest.split('\'').nth(1),
            "sheet" | "level" => rest.split('"').nth(1),
            "header" | "no-header" | "labels" | "no-labels" | "world" => None,
            _ => rest.split([' ', ',', '\n']).next(),
        };
        let filled = |value: &str| value.replace("MEANING", "floor").replace("ROW", "0,0");
        Vec::from_iter([format!("--{name}")].into_iter().chain(value.map(filled)))
    };
    // Any line that is indented further quotes the input.
    let lines = refusal
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("    "));
    lines
        .flat_map(|line| line.split(" --").skip(1))
        .map(flag)
        .collect()
}

#[test]
fn every_file_is_answered_rightly_or_refused() {
    let fault = |case: Case| {
        let got = case.solve(&[]);
        let is_right = match (case.line["want"].as_str().unwrap(), &got) {
            ("answer" | "answer-or-refusal", Ok(answer)) => case.line["answer"] == **answer,
            (want, got) => want.ends_with("refusal") && got.is_err(),
        };
        (!is_right).then(|| format!("{}\n  got {got:?}\n", case.line))
    };
    let faults: String = Case::all().filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn every_flag_that_a_refusal_offers_settles_it() {
    let mut followed = 0;
    for case in Case::all() {
        let Err(refusal) = case.solve(&[]) else {
            continue;
        };
        let cause = refusal.lines().next();
        let settles = |flags: &Vec<String>| {
            case.solve(flags).err().unwrap_or_default().lines().next() != cause
        };
        for offers in remedies(&refusal).chunk_by(|a, b| a[0] == b[0]) {
            let is_settled = match offers[0][0].as_str() {
                // A legend needs all of its entries, and a file has only one of the encodings.
                "--legend" => settles(&offers.concat()),
                "--world" if case.line["args"].to_string().contains("--world") => continue,
                "--encoding" => offers.iter().any(settles),
                _ => offers.iter().all(settles),
            };
            assert!(is_settled, "{offers:?}: {refusal}");
            followed += 1;
        }
    }
    assert!(followed > 100, "{followed}");
}
