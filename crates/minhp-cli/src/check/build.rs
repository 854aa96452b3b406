//! From a solution's files to something that can be run.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use minhp::words::{Language, Message, Value};
use minhp_check::{Reply, Runner};

use super::code::{Function, Renames, SourceFile};
use super::compiler::{self, Compiler};
use super::forms::Listing;
use super::lacks;
use super::languages::{self, Missing, Project, Protocol, Recipe, Sanitizer};
use super::process::Environment;
use super::run::{self, Interface, Launcher, Runnable};
use super::sandbox::Sandbox;
use crate::interrupt;
use crate::outcome::{Failure, Outcome};

/// What a driver prints if several classes have the function. Their names follow, separated by
/// spaces.
const SIGN_OF_SEVERAL_CLASSES: &str = "minhp-several-classes";
const SIGN_OF_NO_CLASS: &str = "minhp-no-class";

pub struct Build {
    pub subject: Runnable,
    /// Warnings for its author.
    pub notes: Vec<String>,
    /// For Python 2 code, a second build that uses integer division.
    pub with_old_division: Option<Runnable>,
}

/// The build, or the compiler's messages.
pub type Built = Result<Build, String>;

pub struct SolutionBuilder<'a> {
    pub listing: &'a Listing,
    pub helpers: &'a [SourceFile],
    pub function: Function<'a>,
    /// Whether code that could be either is a whole program rather than a function.
    pub prefers_program: bool,
    /// The parent of each attempt's folder.
    pub folder: &'a Path,
    pub sandbox: Option<&'a Sandbox>,
    /// The paths that the solution may read in place.
    pub own_paths: &'a [PathBuf],
    pub time_limit: Duration,
    pub language: Language,
}

impl SolutionBuilder<'_> {
    pub fn build(&self) -> Outcome<Built> {
        let source = &self.listing.source;
        let mut built = self.build_either_way()?;
        match (&mut built, lacks::with_old_division(source)) {
            (Err(messages), _) => lacks::rule_out(messages, source)?,
            (Ok(build), Some(twin)) => {
                let protocol = match build.subject.interface {
                    Interface::Function => Protocol::Driven,
                    Interface::Program(_) => Protocol::Program,
                };
                let twin = self.attempt(&twin, protocol)?;
                build.with_old_division = twin.ok().map(|twin| twin.subject);
            }
            (Ok(_), None) => {}
        }
        Ok(built.map_err(|messages| match source.swallowing_line() {
            Some(line) => {
                let hint = Message::new("check.hint_one_line")
                    .with("line", line)
                    .with("mark", self.listing.language.comment);
                format!("{}\n{}", messages.trim_end(), hint.text(self.language))
            }
            None => messages,
        }))
    }

    /// Builds it as a function for our driver to call or, failing that, as a whole program.
    fn build_either_way(&self) -> Outcome<Built> {
        let whole = &self.listing.source;
        let has_main = self.listing.has_main();
        let is_program = self.listing.is_program();
        if !self.function.is_named_in(&whole.code) {
            // A script may read its input in a helper file.
            if is_program || has_main || self.helpers.iter().any(SourceFile::reads_input) {
                return self.attempt(whole, Protocol::Program);
            }
            let no_entry = Message::new("check.no_entry")
                .with("file", whole.name())
                .with("entry", self.entry(whole));
            return Ok(Err(no_entry.text(self.language)));
        }
        if is_program && self.prefers_program {
            let program = self.attempt(whole, Protocol::Program)?;
            if self.fitness(&program)? == Fitness::Right {
                return Ok(program);
            }
        }

        let mut driven = self.attempt(whole, Protocol::Driven)?;
        if driven.is_err()
            && let Some(part) = whole.marked_part()
            && self.function.is_named_in(&part.code)
        {
            driven = self.attempt(&part, Protocol::Driven)?;
        }
        if !is_program {
            return Ok(driven);
        }
        // A program's own helper may have the entry point's name, but need other arguments or
        // globals.
        let as_function = self.fitness(&driven)?;
        if as_function < Fitness::Right {
            let program = self.attempt(whole, Protocol::Program)?;
            let only_program_builds = has_main && driven.is_err() && program.is_ok();
            if only_program_builds || self.fitness(&program)? > as_function {
                return Ok(program);
            }
        }
        Ok(driven)
    }

    fn entry<'a>(&'a self, source: &'a SourceFile) -> &'a str {
        let usual = self.function.0.unwrap_or(self.listing.language.entry);
        self.function.name_in(&source.code, usual).unwrap_or(usual)
    }

    fn attempt(&self, source: &SourceFile, protocol: Protocol) -> Outcome<Built> {
        let cannot_write =
            |error| Failure::from_io(Message::new("command.cannot-write.temporary-file"), &error);
        let folder = &tempfile::tempdir_in(self.folder)
            .map_err(cannot_write)?
            .keep();
        let project = &Project {
            source,
            helpers: self.helpers,
            entry: self.entry(source),
            protocol,
            folder,
        };
        let recipe =
            (self.listing.language.recipe)(project).map_err(|missing| self.no_compiler(missing))?;
        write_files(&recipe, folder).map_err(cannot_write)?;

        let environment = self.environment(&recipe, project);
        let compiler = Compiler {
            project,
            environment: &environment,
            language: self.language,
        };
        let phrase = |key| Message::new(key).text(self.language);
        let mut notes = match compiler.compile(&recipe)? {
            Ok(warnings) => compiler::missing_returns(&warnings),
            Err(messages) => {
                return Ok(Err(
                    messages + &recipe.caveat.map(phrase).unwrap_or_default()
                ));
            }
        };
        if !notes.is_empty() {
            notes.insert(0, phrase("check.missing_return"));
        }
        if recipe.sanitizer == Sanitizer::Missing {
            notes.push(phrase("check.no_sanitizer"));
        }

        let launcher = Launcher {
            folder: self.folder.to_owned(),
            environment: Some(environment),
            renames: Renames::new(recipe.renames_in(folder)),
            sanitized: (recipe.sanitizer == Sanitizer::Used)
                .then(|| project.files().cloned().collect()),
        };
        let subject = match protocol {
            Protocol::Driven => Runnable::function(launcher, recipe.run),
            Protocol::Program => {
                Runnable::program(launcher, recipe.run, recipe.forking_driver, self.time_limit)?
            }
        };
        Ok(match self.failure_to_load(&subject, project)? {
            Some(messages) => Err(messages),
            None => Ok(Build {
                subject,
                notes,
                with_old_division: None,
            }),
        })
    }

    fn no_compiler(&self, Missing(program): Missing) -> Failure {
        // Ctrl-C also kills a toolchain while we query it, which then looks missing.
        if interrupt::is_pending() {
            return Failure::Interrupted;
        }
        Message::new("check.no_compiler")
            .with("program", program)
            .with("install", Message::new(self.listing.language.install))
            .into()
    }

    fn environment(&self, recipe: &Recipe, project: &Project<'_>) -> Environment {
        let mut toolchain = languages::listed_in("LD_LIBRARY_PATH");
        toolchain.extend(recipe.toolchain.iter().cloned());
        let mut own = [self.own_paths, &[project.folder.to_owned()]].concat();
        own.extend(
            self.helpers
                .iter()
                .map(|helper| helper.location.origin.clone()),
        );
        Environment {
            variables: recipe.variables.clone(),
            confinement: self
                .sandbox
                .map(|sandbox| sandbox.confinement(&toolchain, &own)),
        }
    }

    /// Runs it with no grids, so that a driver only loads the solution and finds its entry point.
    /// Returns what it printed if that fails.
    fn failure_to_load(
        &self,
        subject: &Runnable,
        project: &Project<'_>,
    ) -> Outcome<Option<String>> {
        let mut printed = None;
        subject.run(&[], self.time_limit, &mut |_, reply| {
            // A crash with a place comes from the sanitizer, and so is not a compile error.
            printed = match reply {
                Reply::Crashed(crash) if crash.place.is_none() => Some(crash.printed),
                _ => None,
            };
            false
        })?;
        let printed = printed.filter(|printed| !printed.trim().is_empty());
        Ok(
            printed.map(|printed| match complaint_of_driver(&printed, project) {
                Some(complaint) => complaint.text(self.language),
                None => printed,
            }),
        )
    }

    fn fitness(&self, built: &Built) -> Outcome<Fitness> {
        let Ok(build) = built else {
            return Ok(Fitness::NoAnswer);
        };
        let grid = run::easy_grid();
        Ok(match build.subject.run_alone(&grid, self.time_limit)? {
            reply if reply.is_right_for(&grid) => Fitness::Right,
            Reply::Number(_) if !build.subject.ignores_input() => Fitness::Wrong,
            _ => Fitness::NoAnswer,
        })
    }
}

/// A driver that cannot choose an entry point prints only a marker. This turns it into a message.
fn complaint_of_driver(printed: &str, project: &Project<'_>) -> Option<Message> {
    let Some((_, rest)) = printed.split_once(SIGN_OF_SEVERAL_CLASSES) else {
        return printed
            .contains(SIGN_OF_NO_CLASS)
            .then(|| compiler::cannot_call(project));
    };
    let classes = Value::from_iter(rest.lines().next()?.split_whitespace());
    Some(
        Message::new("check.several_classes")
            .with("classes", classes)
            .with("entry", project.entry),
    )
}

fn write_files(recipe: &Recipe, folder: &Path) -> io::Result<()> {
    for (name, text) in &recipe.files {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::write(path, text)?;
    }
    Ok(())
}

/// How a build does on one easy grid.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fitness {
    NoAnswer,
    Wrong,
    Right,
}
