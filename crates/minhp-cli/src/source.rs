//! An INPUT argument: a path, standard input, or a grid itself.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use minhp::draw::Scene;
use minhp::read::{Input, ReadError, Reader};
use minhp::words::{Message, Setting};
use minhp::{Level, Solver};
use same_file::Handle;

use crate::outcome::{Failure, Outcome, about, as_note, say, say_notes};
use crate::output::regular_file;
use crate::paste;
use crate::progress::{self, Progress};

/// Above this size, an ambiguous input is not read again just to show each answer.
const MAX_RETRIED: u64 = 1 << 20;

pub enum Source {
    Path(PathBuf),
    StandardInput,
    Argument(String),
}

impl Source {
    pub fn new(argument: Option<&OsStr>) -> Self {
        let Some(argument) = argument.filter(|&argument| argument != "-") else {
            return Self::StandardInput;
        };
        match argument.to_str() {
            Some(text) if is_grid(text) && !Path::new(text).exists() => {
                Self::Argument(text.to_owned())
            }
            _ => Self::Path(argument.into()),
        }
    }

    /// At least one.
    pub fn all(arguments: &[OsString]) -> Outcome<Vec<Self>> {
        if arguments.is_empty() {
            return Ok(vec![Self::StandardInput]);
        }
        if arguments.iter().filter(|&argument| argument == "-").count() > 1 {
            return Err(Failure::new(Message::new("command.standard-input-twice")));
        }
        let sources = arguments.iter().map(|argument| Self::new(Some(argument)));
        Ok(sources.collect())
    }

    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::StandardInput => "-".into(),
            Self::Argument(_) => "argument".into(),
        }
    }

    pub fn is_paste(&self) -> bool {
        matches!(self, Self::StandardInput) && io::stdin().is_terminal()
    }

    pub fn open(&self, reader: &Reader) -> Result<Input, ReadError> {
        match self {
            Self::Path(path) => Input::open(path),
            Self::StandardInput if self.is_paste() => {
                Ok(Input::from_bytes(self.name(), paste::ask(reader)))
            }
            Self::StandardInput => {
                match Handle::stdin().and_then(|stdin| stdin.as_file().try_clone()) {
                    Ok(file) => Input::from_file(self.name(), file),
                    Err(_) => Input::from_reader(self.name(), io::stdin().lock()),
                }
            }
            // It is Unicode, whatever the files are, and the byte-order mark says so.
            Self::Argument(text) => Ok(Input::from_bytes(self.name(), format!("\u{feff}{text}"))),
        }
    }

    /// For a command that takes one level. Notes go to standard error.
    pub fn first_level(&self, reader: &Reader) -> Outcome<Level<'static>> {
        self.first_level_or(reader, describe)
    }

    /// The same, for a command that has its own words for an input that cannot be read.
    pub fn first_level_or(
        &self,
        reader: &Reader,
        describe: impl Fn(&ReadError, &Input) -> String,
    ) -> Outcome<Level<'static>> {
        let input = self.open(reader).map_err(Failure::new)?;
        let reading = Progress::during(|| progress::reading(&input), |_| reader.read(&input))
            .map_err(|error| Failure::new(describe(&error, &input)))?;
        let name = self.name();
        say_notes(&name, reading.note_messages());
        note_unused(reading.unused_symbols());
        let grids = reading.level_count();
        let first = reading.into_each_level().next();
        let first = first.ok_or(minhp::Error::Empty)?;
        if grids > 1 {
            let note = match first.name() {
                Some(level) => Message::new("command.only-the-first.level")
                    .with("level", level)
                    .with("remedy", Setting::new("settings.level.any")),
                None => Message::new("command.only-the-first"),
            };
            say(as_note(about(&name, note.with("grids", grids))));
        }
        Ok(first)
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            _ => None,
        }
    }

    /// Puts the name of the file, if there is one, above a picture.
    pub fn entitle(&self, scene: Scene) -> Scene {
        match self.path().and_then(Path::file_name) {
            Some(name) => scene.title(&name.to_string_lossy()),
            None => scene,
        }
    }

    /// What a sentence about its only level starts with.
    pub fn subject(&self) -> Message {
        match self {
            Self::Path(_) => Message::new("advice.name").with("name", self.name()),
            _ => Message::new("advice.name.none"),
        }
    }

    /// The same for one of its several levels, which has this index and perhaps a name.
    pub fn subject_among_several(&self, index: usize, level: Option<&str>) -> Message {
        let subject = match (self, level) {
            (Self::Path(_), Some(level)) => Message::new("advice.name.level").with("level", level),
            (Self::Path(_), None) => Message::new("advice.name.grid").with("index", index),
            (_, Some(level)) => Message::new("advice.name.none.level").with("level", level),
            (_, None) => Message::new("advice.name.none.grid").with("index", index),
        };
        subject.with("name", self.name())
    }

    /// The file that is read, under whatever name.
    pub fn file(&self) -> Option<Handle> {
        match self {
            Self::Path(path) => regular_file(path),
            Self::StandardInput => Handle::stdin().ok(),
            Self::Argument(_) => None,
        }
    }

    /// An error of the solver, with the input that it is about.
    pub fn blame(&self, error: impl Display) -> Failure {
        Failure::new(about(&self.name(), error))
    }
}

/// A missing `level(1).txt` should be reported as a missing file.
fn is_grid(text: &str) -> bool {
    let text = text.trim();
    let has_bracket = text.contains(paste::OPENING_BRACKETS);
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric)
    });
    has_bracket && !has_extension
}

/// The error, and if the input has two readings, the answer to each.
pub fn describe(error: &ReadError, input: &Input) -> String {
    let answer = |(flag, reader): (&str, &Reader)| {
        let levels = reader.read(input).ok()?.into_levels();
        let [level] = &levels[..] else { return None };
        let least = Solver::new().budget(0).solve(level).ok()?.min_health()?;
        let answer = Message::new("command.answer-with")
            .with("flag", flag)
            .with("least", least);
        Some(format!("\n  {answer}"))
    };
    let answers = error
        .readings()
        .filter(|_| input.size() <= MAX_RETRIED)
        .filter_map(answer);
    error.to_string() + &answers.collect::<String>()
}

pub fn note_unused(symbols: &[String]) {
    for symbol in symbols {
        say(as_note(
            Message::new("command.unused-symbol").with("symbol", symbol),
        ));
    }
}
