//! From a source file to a [`Subject`].

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

use minhp::words::{Message, Value};

use super::compiler::{self, Compiler};
use super::forms::Listing;
use super::judge::Judge;
use super::lacks;
use super::languages::{ProgrammingLanguage, Recipe, Sanitizer};
use super::program::{self, Input};
use super::reply::Reply;
use super::subject::{Protocol, Subject};
use super::submission::Submission;
use crate::outcome::{Failure, Outcome};
use crate::words::Words;

/// The names of the classes follow it, with spaces between them.
const SIGN_OF_SEVERAL_CLASSES: &str = "minhp-several-classes";
const SIGN_OF_NO_CLASS: &str = "minhp-no-class";

/// The subject, or the compiler's messages.
pub type Built = Result<Subject, String>;

pub struct Builder<'a> {
    pub folder: &'a Path,
    pub judge: Judge,
    pub time_limit: Duration,
    pub words: &'a Words,
}

impl Builder<'_> {
    pub fn build(&self, listing: &Listing) -> Outcome<Built> {
        let language = listing.language;
        let whole = Submission::new(listing);
        let mut built = self.build_as(language, &whole)?;
        match (&mut built, lacks::with_old_division(&whole)) {
            (Err(messages), _) => lacks::rule_out(messages, &whole)?,
            (Ok(subject), Some(twin)) => {
                let folder = self.folder.join("twin");
                let twin = self.attempt(language, &twin, subject.protocol, &folder)?;
                subject.with_old_division = twin.ok().map(Box::new);
            }
            (Ok(_), None) => {}
        }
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

    /// A program that the user has built.
    pub fn adopt(&self, command: &[OsString]) -> Outcome<Subject> {
        let mut subject = self.subject(command.to_vec(), Protocol::Program, self.folder);
        subject.input = program::find_input(&subject)?;
        Ok(subject)
    }

    fn subject(&self, command: Vec<OsString>, protocol: Protocol, folder: &Path) -> Subject {
        Subject {
            command,
            protocol,
            input: Input::Grid,
            judge: self.judge,
            folder: folder.to_owned(),
            source: None,
            copies: Vec::new(),
            is_sanitized: false,
            time_limit: self.time_limit,
            notes: Vec::new(),
            with_old_division: None,
        }
    }

    /// As a function for our driver to call, or else as a whole program.
    fn build_as(&self, language: &ProgrammingLanguage, whole: &Submission) -> Outcome<Built> {
        let attempt = |submission: &Submission, protocol: Protocol, folder: &str| {
            self.attempt(language, submission, protocol, &self.folder.join(folder))
        };
        let has_main = language.sign_of_main.is_some_and(|sign| whole.has(sign));
        let is_script = language.sign_of_main.is_none();
        let is_program = (has_main || is_script) && whole.reads_input();
        if whole.entry(language.entry).is_none() {
            if is_program || has_main {
                return attempt(whole, Protocol::Program, "program");
            }
            return Ok(Err(self.words.line(
                "check.no_entry",
                &[("file", &whole.name), ("entry", &language.entry)],
            )));
        }

        let mut driven = attempt(whole, Protocol::Driven, "whole")?;
        if driven.is_err()
            && let Some(part) = whole.marked_part()
            && part.entry(language.entry).is_some()
        {
            driven = attempt(&part, Protocol::Driven, "part")?;
        }
        if !is_program {
            return Ok(driven);
        }
        // A program's own helper may have the entry point's name, but need other arguments or globals.
        let as_function = fitness(&driven)?;
        if as_function < Fitness::Right {
            let program = attempt(whole, Protocol::Program, "program")?;
            let only_program_builds = has_main && driven.is_err() && program.is_ok();
            if only_program_builds || fitness(&program)? > as_function {
                return Ok(program);
            }
        }
        Ok(driven)
    }

    fn attempt(
        &self,
        language: &ProgrammingLanguage,
        source: &Submission,
        protocol: Protocol,
        folder: &Path,
    ) -> Outcome<Built> {
        let recipe = &(language.recipe)(source, protocol);
        write_files(recipe, folder).map_err(|error| {
            Failure::of_system(Message::new("command.cannot-write.temporary-file"), &error)
        })?;
        let words = self.words;
        let compiler = Compiler {
            language,
            folder,
            words,
        };
        let mut notes = match compiler.compile(recipe, source)? {
            Ok(warnings) => compiler::missing_returns(&warnings),
            Err(messages) => {
                let caveat = recipe.caveat.map(|key| words.line(key, &[]));
                return Ok(Err(messages + &caveat.unwrap_or_default()));
            }
        };
        if !notes.is_empty() {
            notes.insert(0, words.line("check.missing_return", &[]));
        }
        if recipe.sanitizer == Sanitizer::Missing {
            notes.push(words.line("check.no_sanitizer", &[]));
        }
        let in_folder = |(ours, theirs): &(String, String)| {
            (folder.join(ours).display().to_string(), theirs.clone())
        };
        let mut subject = Subject {
            source: Some(source.clone()),
            copies: recipe.renames.iter().map(in_folder).collect(),
            is_sanitized: recipe.sanitizer == Sanitizer::Used,
            notes,
            ..self.subject(run_command(recipe, folder), protocol, folder)
        };
        if protocol == Protocol::Program {
            subject.input = program::find_input(&subject)?;
        }
        // With no grids, a driver only loads the solution and finds its entry point.
        let mut messages = None;
        subject.run(&[], |_, reply| {
            if let Reply::Failed { printed, fault, .. } = reply
                && fault.is_none()
            {
                let complaint = self.complaint_of_driver(&printed, language, source);
                messages = Some(complaint.unwrap_or_else(|| recipe.renamed(printed)));
            }
            false
        })?;
        Ok(messages.map_or(Ok(subject), Err))
    }

    /// A driver that cannot choose an entry point prints only a sign, which is put into words here.
    fn complaint_of_driver(
        &self,
        printed: &str,
        language: &ProgrammingLanguage,
        source: &Submission,
    ) -> Option<String> {
        let message = match printed.split_once(SIGN_OF_SEVERAL_CLASSES) {
            Some((_, rest)) => {
                let classes = rest.lines().next()?.split_whitespace();
                Message::new("check.several_classes").with("classes", Value::from_iter(classes))
            }
            None if printed.contains(SIGN_OF_NO_CLASS) => {
                Message::new("check.cannot_call").with("file", &source.name)
            }
            None => return None,
        };
        let entry = source.entry(language.entry)?;
        Some(self.words.say(message.with("entry", entry)))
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
    let grid = program::easy_grid();
    Ok(match subject.run_alone(&grid)? {
        reply if reply.is_right_for(&grid) => Fitness::Right,
        Reply::Number(_) => Fitness::Wrong,
        _ => Fitness::NoAnswer,
    })
}
