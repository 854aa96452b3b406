//! From a source file to a [`Subject`].

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use minhp::words::Message;

use super::forms::Listing;
use super::languages::{ProgrammingLanguage, Recipe};
use super::process::{Process, Role};
use super::reply::Reply;
use super::subject::{Protocol, Subject};
use super::submission::Submission;
use crate::outcome::{Failure, Outcome};
use crate::words::Words;

/// Go builds its standard library on first use.
const BUILD_LIMIT: Duration = Duration::from_secs(180);

/// The subject, or the compiler's messages.
pub type Built = Result<Subject, String>;

pub struct Builder<'a> {
    pub folder: &'a Path,
    pub time_limit: Duration,
    pub words: &'a Words,
}

impl Builder<'_> {
    pub fn build(&self, listing: &Listing) -> Outcome<Built> {
        let language = listing.language;
        let whole = Submission::new(listing);
        let built = self.build_as(language, &whole)?;
        Ok(built.map_err(|messages| match whole.swallowing_line() {
            Some(line) => {
                let hint = self.words.line(
                    "check.hint_one_line",
                    &[("line", &line), ("mark", &language.comment)],
                );
                format!("{}\n{hint}", messages.trim_end())
            }
            None => messages,
        }))
    }

    /// As a function for our driver to call, or else as a whole program.
    fn build_as(&self, language: &ProgrammingLanguage, whole: &Submission) -> Outcome<Built> {
        let attempt = |submission: &Submission, protocol: Protocol, folder: &str| {
            let recipe = (language.recipe)(submission, protocol);
            self.follow(&recipe, protocol, language, &self.folder.join(folder))
        };
        let has_main = language.sign_of_main.is_some_and(|sign| whole.has(sign));
        let is_script = language.sign_of_main.is_none();
        let is_program = (has_main || is_script) && whole.reads_input();
        if !whole.has(&[language.entry]) {
            if is_program || has_main {
                return attempt(whole, Protocol::OneGrid, "program");
            }
            return Ok(Err(self.words.line(
                "check.no_entry",
                &[("file", &whole.name), ("entry", &language.entry)],
            )));
        }

        let mut driven = attempt(whole, Protocol::Driven, "whole")?;
        if driven.is_err()
            && let Some(part) = whole.marked_part()
            && part.has(&[language.entry])
        {
            driven = attempt(&part, Protocol::Driven, "part")?;
        }
        if !is_program {
            return Ok(driven);
        }
        // A program's own helper may have the entry point's name, but need other arguments or globals.
        let as_function = fitness(&driven)?;
        if as_function < Fitness::Right {
            let program = attempt(whole, Protocol::OneGrid, "program")?;
            if fitness(&program)? > as_function {
                return Ok(program);
            }
        }
        Ok(driven)
    }

    fn follow(
        &self,
        recipe: &Recipe,
        protocol: Protocol,
        language: &ProgrammingLanguage,
        folder: &Path,
    ) -> Outcome<Built> {
        write_files(recipe, folder).map_err(|error| {
            Failure::new(
                Message::new("command.cannot-write.temporary-file")
                    .with("cause", error.to_string()),
            )
        })?;
        if let Err(messages) = self.compile(recipe, language, folder)? {
            return Ok(Err(recipe.renamed(messages)));
        }
        let subject = Subject {
            command: run_command(recipe, folder),
            protocol,
            folder: folder.to_owned(),
            is_ours: true,
            time_limit: self.time_limit,
        };
        // With no grids, a driver only loads the solution and finds its entry point.
        let mut messages = None;
        subject.run(&[], |_, reply| {
            if let Reply::Failed { printed, .. } = reply {
                messages = Some(recipe.renamed(printed));
            }
            false
        })?;
        Ok(messages.map_or(Ok(subject), Err))
    }

    /// The inner error is the compiler's messages.
    fn compile(
        &self,
        recipe: &Recipe,
        language: &ProgrammingLanguage,
        folder: &Path,
    ) -> Outcome<Result<(), String>> {
        // Asking a script's runtime for its version finds out whether it is there.
        let tool = if recipe.build.is_empty() {
            vec![recipe.run[0].clone(), "--version".into()]
        } else {
            recipe.build.clone()
        };
        let mut command = Command::new(&tool[0]);
        command
            .args(&tool[1..])
            .current_dir(folder)
            .env("TMPDIR", self.folder)
            .envs(language.environment.iter().copied())
            .stdin(Stdio::null())
            .stdout(Stdio::piped());
        let mut process = Process::start(command, Role::Compiler).map_err(|error| {
            let program = tool[0].display();
            Failure::new(match error.kind() {
                ErrorKind::NotFound => self.words.line(
                    "check.no_compiler",
                    &[("program", &program), ("install", &language.install)],
                ),
                _ => self.words.line(
                    "check.cannot_start",
                    &[("program", &program), ("cause", &error)],
                ),
            })
        })?;
        if process.wait(Instant::now() + BUILD_LIMIT)?.is_success() {
            return Ok(Ok(()));
        }
        let printed = process.finish();
        Ok(Err(printed.stdout + &printed.stderr))
    }
}

fn write_files(recipe: &Recipe, folder: &Path) -> io::Result<()> {
    for (name, text) in &recipe.files {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::write(path, text)?;
    }
    Ok(())
}

/// With the whole path of a program that was built in `folder`.
fn run_command(recipe: &Recipe, folder: &Path) -> Vec<OsString> {
    let mut command = recipe.run.clone();
    let program = command[0].to_str().unwrap_or_default();
    if let Some(name) = program.strip_prefix("./") {
        command[0] = folder.join(name).into();
    }
    command
}

/// How a build does on one easy grid.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fitness {
    NoAnswer,
    Wrong,
    Right,
}

fn fitness(built: &Built) -> Outcome<Fitness> {
    let Ok(subject) = built else {
        return Ok(Fitness::NoAnswer);
    };
    let grid = vec![vec![-11, -23, -5], vec![-17, -40, -31]];
    Ok(match subject.run_alone(&grid)? {
        reply if reply.is_right_for(&grid) => Fitness::Right,
        Reply::Number(_) => Fitness::Wrong,
        _ => Fitness::NoAnswer,
    })
}
