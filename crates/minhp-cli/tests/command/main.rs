//! The binary, as a user runs it. What needs a compiler, a browser or a terminal is tested from the
//! repository's `tests` folder.

mod advise;
mod contract;
#[cfg(unix)]
mod files;
mod forms;
mod generate;
mod items;
mod ldtk;
#[cfg(target_os = "linux")]
mod memory;
mod output;
mod pictures;
mod refusals;
mod rules;
mod solve;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const CLASSIC: &str = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";
const RULES: &str = "[legend]\nM = -10\nP = 10\n\"~\" = \"-2:repeat\"\nf = \"3:repeat\"\n";

/// A folder to run in.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("rules.toml", RULES)].iter().chain(files) {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    /// The arguments are separated by spaces.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_minhp"));
        command
            .args(line.split_whitespace())
            .current_dir(self.0.path());
        command
            .env("LC_ALL", "C")
            .env("COLUMNS", "80")
            .env_remove("CLICOLOR_FORCE");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn pipe(&self, input: &str, line: &str) -> Run {
        let mut child = self.command(line).spawn().unwrap();
        // A command that has no use for its input may be gone already.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap().into()
    }

    fn run(&self, line: &str) -> Run {
        self.pipe("", line)
    }

    #[cfg(unix)]
    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    /// Runs a script for `sh`, in which `minhp` is the command.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Run {
        let done = Command::new("sh")
            .arg("-c")
            .arg(format!(r#"minhp() {{ "$0" "$@"; }}; {script}"#))
            .arg(env!("CARGO_BIN_EXE_minhp"))
            .current_dir(self.0.path())
            .env("LC_ALL", "C")
            .output();
        done.unwrap().into()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }
}

impl From<Output> for Run {
    fn from(done: Output) -> Self {
        let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            code: done.status.code().unwrap(),
            out,
            err,
        }
    }
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    fn is_refused(&self, with: &str) {
        assert!(
            self.code == 2 && self.out.is_empty() && self.err.contains(with),
            "{self:?}"
        );
    }
}

fn pipe(input: &str, line: &str) -> Run {
    Folder::with(&[]).pipe(input, line)
}

fn run(line: &str) -> Run {
    pipe("", line)
}

#[test]
fn help_leads_with_examples() {
    for command in ["", "solve", "show", "rules", "explain", "check", "gen"] {
        let help = run(&format!("{command} --help")).out;
        assert!(help.find("Examples:").unwrap() < help.find("Usage:").unwrap());
    }
    run("grid.csv").is_refused("minhp solve grid.csv");
}

#[test]
fn completions_and_the_man_page_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            run(&format!("completions {shell}"))
                .out
                .contains("step-cost")
        );
    }
    let page = run("man").out;
    assert!(
        page.contains(".TH minhp 1")
            && page.contains(r"step\-cost")
            && page.contains(r"time\-limit")
    );
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::with(&[("many.txt", &format!("{CLASSIC}\n").repeat(50_000))]);
    for line in ["solve many.txt --json --table", "gen --size 100000x100000"] {
        let mut child = folder.command(line).spawn().unwrap();
        drop(child.stdout.take());
        let done = child.wait_with_output().unwrap();
        assert_eq!(
            (done.status.code(), &done.stderr[..]),
            (Some(0), &b""[..]),
            "{line}"
        );
    }
}
