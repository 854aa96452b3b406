//! Runs a recipe's compiler, and keeps what it says about the solution.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use minhp::words::Message;

use super::languages::{ProgrammingLanguage, Recipe};
use super::process::{self, Process, Role};
use super::submission::Submission;
use crate::outcome::Outcome;
use crate::words::Words;

/// Go builds its standard library on first use.
const BUILD_LIMIT: Duration = Duration::from_secs(180);

/// What the compiler printed: warnings if it succeeded, and else errors.
pub type Compiled = Result<String, String>;

pub struct Compiler<'a> {
    pub language: &'a ProgrammingLanguage,
    /// Holds the recipe's files.
    pub folder: &'a Path,
    pub words: &'a Words,
}

impl Compiler<'_> {
    pub fn compile(&self, recipe: &Recipe, source: &Submission) -> Outcome<Compiled> {
        if recipe.build.is_empty() {
            // Asking a script's runtime for its version finds out whether it is there.
            return self.run(&[recipe.run[0].clone(), "--version".into()]);
        }
        let mut compiled = self.run(&recipe.build)?;
        if compiled.is_err() {
            for step in &recipe.slow_build {
                compiled = self.run(step)?;
                if compiled.is_err() {
                    break;
                }
            }
        }
        Ok(compiled.map_err(|messages| {
            let messages = recipe.renamed(messages);
            match recipe.driver {
                Some(driver) if messages.contains(driver) => {
                    self.own_errors(&messages, driver, source)
                }
                _ => messages,
            }
        }))
    }

    /// Errors in the driver only echo the solution's, or else mean that it cannot be called.
    fn own_errors(&self, messages: &str, driver: &str, source: &Submission) -> String {
        let place = format!("{}:", source.name);
        let is_own = |message: &String| {
            let head = message.lines().next().unwrap_or_default();
            let is_aside = head.contains(" note: ") || head.ends_with(':');
            message.contains(&place) && !message.contains(driver) && !is_aside
        };
        let own: String = split(messages).into_iter().filter(is_own).collect();
        if own.is_empty() {
            let entry = source.entry(self.language.entry).unwrap_or_default();
            return self.words.line(
                "check.cannot_call",
                &[("file", &source.name), ("entry", &entry)],
            );
        }
        own
    }

    fn run(&self, tool: &[OsString]) -> Outcome<Compiled> {
        let mut command = Command::new(&tool[0]);
        command
            .args(&tool[1..])
            .current_dir(self.folder)
            .env("TMPDIR", self.folder)
            .envs(self.language.environment.iter().copied())
            .stdin(Stdio::null())
            .stdout(Stdio::piped());
        let started = Process::start(command, Role::Compiler);
        let mut process = started.map_err(|error| match error.kind() {
            ErrorKind::NotFound => Message::new("check.no_compiler")
                .with("program", tool[0].display().to_string())
                .with("install", Message::new(self.language.install))
                .into(),
            _ => process::cannot_start(&tool[0], &error),
        })?;
        let ending = process.wait(Instant::now() + BUILD_LIMIT)?;
        let printed = process.finish();
        let messages = printed.stdout + &printed.stderr;
        Ok(if ending.is_success() {
            Ok(messages)
        } else {
            Err(messages)
        })
    }
}

/// The warnings of GCC and Clang that a function can end without a value.
pub fn missing_returns(messages: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut is_in_main = false;
    for line in messages.lines() {
        if line.contains(": In ") {
            // A solution's own `main` needs no `return`, but the driver has renamed it.
            is_in_main = line.contains("minhp_own_main");
        } else if line.contains("-Wreturn-type]") && !is_in_main {
            warnings.push(line.to_owned());
        }
    }
    warnings
}

/// Each message, with the lines that go on from it.
fn split(text: &str) -> Vec<String> {
    let mut messages: Vec<String> = Vec::new();
    for line in text.split_inclusive('\n') {
        // Rust's quoted lines start with their numbers, and its advice with a word.
        let rest = line.trim_start_matches(char::is_numeric);
        let goes_on = line.starts_with(char::is_whitespace)
            || [" |", "  ", "help:", "note:", "..."]
                .iter()
                .any(|start| rest.starts_with(start));
        match messages.last_mut() {
            Some(last) if goes_on => last.push_str(line),
            _ => messages.push(line.to_owned()),
        }
    }
    messages
}
