//! From a source file to a [`Subject`].

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::languages::{LANGUAGES, Language, Recipe};
use super::process::{Ending, Keep, Process};
use super::source::Source;
use super::subject::{Protocol, Reply, Subject};
use crate::outcome::{Failure, Outcome, printable};
use crate::output::extension;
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
        let Some(language) =
            LANGUAGES.iter().find(|language| language.extensions.contains(&&*extension(path)))
        else {
            let extensions: Vec<String> =
                LANGUAGES.iter().map(|language| format!(".{}", language.extensions[0])).collect();
            let file = printable(&path.display().to_string());
            return Err(Failure::new(
                self.words.line(
                    "check.unknown_language",
                    &[("file", &file), ("extensions", &extensions.join(" "))],
                ),
            ));
        };
        let whole = Source::read(path, language.comment)?;
        let has_entry = |source: &Source| source.has(&[language.entry]);
        let is_program = language.signs_of_main.iter().any(|sign| whole.has(sign));
        let mut attempts: Vec<_> = [Some(whole.clone()), whole.marked_part()]
            .into_iter()
            .flatten()
            .filter(has_entry)
            .map(|source| (source, Protocol::Driven))
            .collect();
        attempts.extend(is_program.then(|| (whole.clone(), Protocol::OneGrid)));

        let mut messages = None;
        for (index, (source, protocol)) in attempts.iter().enumerate() {
            // A script cannot show that it is sound without being run, so its first error stands.
            let recipe = (language.recipe)(source, *protocol);
            if messages.is_some()
                && *protocol == Protocol::OneGrid
                && (recipe.build.is_empty() || whole.has(&["Solution"]))
            {
                break;
            }
            match self.follow(recipe, *protocol, language, &self.folder.join(index.to_string()))? {
                Ok(subject) => return Ok(Ok(subject)),
                Err(text) if *protocol == Protocol::Driven || messages.is_none() => messages = Some(text),
                Err(_) => {}
            }
        }
        let mut messages = messages.unwrap_or_else(|| {
            self.words.line("check.no_entry", &[("file", &whole.name), ("entry", &language.entry)])
        });
        if let Some(line) = whole.swallowing_line() {
            messages = format!(
                "{}\n{}",
                messages.trim_end(),
                self.words.line("check.hint_one_line", &[("line", &line), ("mark", &language.comment)])
            );
        }
        Ok(Err(messages))
    }

    fn follow(
        &self,
        recipe: Recipe,
        protocol: Protocol,
        language: &Language,
        folder: &Path,
    ) -> Outcome<Built> {
        let write = || {
            std::fs::create_dir(folder)?;
            recipe.files.iter().try_for_each(|(name, text)| std::fs::write(folder.join(name), text))
        };
        write().map_err(|error| Failure::new(format!("cannot write a temporary file: {error}")))?;
        let renamed = |text: String| {
            recipe.renames.iter().fold(text, |text, (ours, theirs)| text.replace(ours, theirs))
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
            .envs(language.environment.iter().copied());
        let mut process = Process::start(command.stdin(Stdio::null()).stdout(Stdio::piped()), Keep::Start)
            .map_err(|error| {
                let program = tool[0].display();
                Failure::new(match error.kind() {
                    ErrorKind::NotFound => self
                        .words
                        .line("check.no_compiler", &[("program", &program), ("install", &language.install)]),
                    _ => self.words.line("check.cannot_start", &[("program", &program), ("cause", &error)]),
                })
            })?;
        let ending = process.wait(Instant::now() + BUILD_LIMIT, false)?;
        if !matches!(ending, Ending::Exited(status) if status.success()) {
            return Ok(Err(renamed(process.finish().concat())));
        }

        let mut command = recipe.run.clone();
        if let Some(name) = command[0].to_str().and_then(|program| program.strip_prefix("./")) {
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
