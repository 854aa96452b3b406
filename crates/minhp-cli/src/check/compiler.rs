//! Runs a recipe's compiler, and keeps what it says about the solution.

use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::time::Duration;

use minhp::words::{Language, Message};

use super::code::Renames;
use super::languages::{Project, Recipe};
use super::process::{self, Ending, Environment, Process};
use super::sandbox::ProcessRole;
use crate::outcome::Outcome;

const BUILD_LIMIT: Duration = Duration::from_secs(60);

/// What the compiler printed: warnings if it succeeded, and else errors.
pub type Compiled = Result<String, String>;

pub struct Compiler<'a> {
    pub project: &'a Project<'a>,
    pub environment: &'a Environment,
    pub language: Language,
}

impl Compiler<'_> {
    pub fn compile(&self, recipe: &Recipe) -> Outcome<Compiled> {
        let mut compiled = self.run_all(&recipe.build)?;
        if compiled.is_err() && !recipe.slow_build.is_empty() {
            compiled = self.run_all(&recipe.slow_build)?;
        }
        Ok(compiled.map_err(|messages| {
            let renames = recipe.renames.iter().cloned();
            let renames = Renames::new(renames.chain(recipe.renames_in(self.project.folder)));
            let messages = renames.apply(&messages);
            match recipe.driver {
                Some(driver) if messages.contains(driver) => self.own_errors(&messages, driver),
                _ => messages,
            }
        }))
    }

    /// The errors in the solution's own files. Those in the driver only repeat them or, if there
    /// are no others, mean that it cannot be called.
    fn own_errors(&self, messages: &str, driver: &str) -> String {
        let places = Vec::from_iter(self.project.files().map(|file| file.name() + ":"));
        let is_own = |message: &String| {
            let head = message.lines().next().unwrap_or_default();
            let is_aside = head.contains(" note: ") || head.ends_with(':');
            let has_place = places.iter().any(|place| message.contains(place));
            has_place && !message.contains(driver) && !is_aside
        };
        let own: String = split(messages).into_iter().filter(is_own).collect();
        if own.is_empty() {
            return cannot_call(self.project).text(self.language);
        }
        own
    }

    fn run_all(&self, steps: &[Vec<OsString>]) -> Outcome<Compiled> {
        let mut compiled = Ok(String::new());
        for step in steps {
            compiled = self.run(step)?;
            if compiled.is_err() {
                break;
            }
        }
        Ok(compiled)
    }

    fn run(&self, step: &[OsString]) -> Outcome<Compiled> {
        let prepare =
            |command: &mut Command| _ = command.stdin(Stdio::null()).stdout(Stdio::piped());
        let place = Some((self.environment, self.project.folder));
        let mut process = Process::start(step, place, ProcessRole::Compiler, prepare)
            .map_err(|error| process::cannot_start(&step[0], &error))?;
        let ending = process.wait(BUILD_LIMIT)?;
        let printed = process.finish();
        let messages = printed.stdout + &printed.stderr;
        let stopped = |cause| {
            Message::new("check.compiler_stopped")
                .with("cause", cause)
                .text(self.language)
        };
        Ok(match ending {
            Ending::Exited(status) if status.success() => Ok(messages),
            Ending::Exited(_) => Err(messages),
            _ => {
                let too_slow =
                    Message::new("check.compiler_too_slow").with("seconds", BUILD_LIMIT.as_secs());
                Err(messages + &stopped(ending.cause().unwrap_or(too_slow)))
            }
        })
    }
}

pub fn cannot_call(project: &Project<'_>) -> Message {
    Message::new("check.cannot_call")
        .with("file", project.source.name())
        .with("entry", project.entry)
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

/// Splits a compiler's output into messages, each with its continuation lines.
fn split(text: &str) -> Vec<String> {
    let mut messages: Vec<String> = Vec::new();
    for line in text.split_inclusive('\n') {
        // In rustc's output, quoted code starts with a line number, and advice with `help:` or
        // `note:`.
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
