//! From a source file to a [`Subject`].

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::languages::{LANGUAGES, ProgrammingLanguage, Recipe};
use super::process::{Process, Role};
use super::subject::{Protocol, Reply, Subject};
use super::submission::Submission;
use crate::outcome::{Failure, Outcome, printable};
use crate::output::extension;
use crate::rooms;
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
    pub fn build(&self, path: &Path) -> Outcome<Built> {
        let Some(language) = LANGUAGES
            .iter()
            .find(|language| language.extensions.contains(&&*extension(path)))
        else {
            let extensions: Vec<String> = LANGUAGES
                .iter()
                .map(|language| format!(".{}", language.extensions[0]))
                .collect();
            let file = printable(&path.display().to_string());
            return Err(Failure::new(self.words.line(
                "check.unknown_language",
                &[("file", &file), ("extensions", &extensions.join(" "))],
            )));
        };
        let whole = Submission::read(path, language.comment)?;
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
        let attempt = |submission: &Submission, protocol: Protocol, name: &str| {
            self.follow(
                (language.recipe)(submission, protocol),
                protocol,
                language,
                &self.folder.join(name),
            )
        };
        let is_program =
            language.sign_of_main.is_none_or(|sign| whole.has(sign)) && whole.reads_input();
        if !whole.has(&[language.entry]) {
            let missing = self.words.line(
                "check.no_entry",
                &[("file", &whole.name), ("entry", &language.entry)],
            );
            let has_main = language.sign_of_main.is_some_and(|sign| whole.has(sign));
            return if is_program || has_main {
                attempt(whole, Protocol::OneGrid, "program")
            } else {
                Ok(Err(missing))
            };
        }
        let mut driven = attempt(whole, Protocol::Driven, "whole")?;
        if let Some(part) = whole
            .marked_part()
            .filter(|part| driven.is_err() && part.has(&[language.entry]))
        {
            driven = attempt(&part, Protocol::Driven, "part")?;
        }
        // A program's own helper may have the entry point's name, but need other arguments or globals.
        let as_function = if is_program {
            fitness(&driven)?
        } else {
            Fitness::Right
        };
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
        recipe: Recipe,
        protocol: Protocol,
        language: &ProgrammingLanguage,
        folder: &Path,
    ) -> Outcome<Built> {
        let write = || {
            recipe.files.iter().try_for_each(|(name, text)| {
                let path = folder.join(name);
                std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
                std::fs::write(path, text)
            })
        };
        write().map_err(|error| Failure::new(format!("cannot write a temporary file: {error}")))?;
        let renamed = |text: String| {
            recipe
                .renames
                .iter()
                .fold(text, |text, (ours, theirs)| text.replace(ours, theirs))
        };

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
        if !process.wait(Instant::now() + BUILD_LIMIT)?.is_success() {
            let printed = process.finish();
            return Ok(Err(renamed(printed.stdout + &printed.stderr)));
        }

        let mut command = recipe.run.clone();
        if let Some(name) = command[0]
            .to_str()
            .and_then(|program| program.strip_prefix("./"))
        {
            command[0] = folder.join(name).into();
        }
        let subject = Subject {
            command,
            protocol,
            folder: folder.to_owned(),
            is_ours: true,
            time_limit: self.time_limit,
        };
        // With no grids, a driver only loads the solution and finds its entry point.
        let mut messages = None;
        subject.run(&[], |_, reply| {
            if let Reply::Failed { printed, .. } = reply {
                messages = Some(renamed(printed));
            }
            false
        })?;
        Ok(messages.map_or(Ok(subject), Err))
    }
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
    Ok(match subject.run_alone(&grid)?.number() {
        Some(got) if got == rooms::answer(&grid) => Fitness::Right,
        Some(_) => Fitness::Wrong,
        None => Fitness::NoAnswer,
    })
}
