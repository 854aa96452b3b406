//! An INPUT argument: a path, standard input, or a grid itself.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use minhp::draw::Scene;
use minhp::read::{Input, ReadError, Reader, Reading};
use minhp::words::{Language, Message, Setting, Value};
use minhp::{LegendUse, Level};
use same_file::Handle;

use crate::outcome::{Outcome, about, as_note, say};
use crate::output::regular_file;
use crate::paste;
use crate::progress::{self, Progress};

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

    /// The sources for these arguments. With none, it is standard input.
    pub fn all(arguments: &[OsString]) -> Outcome<Vec<Self>> {
        if arguments.is_empty() {
            return Ok(vec![Self::StandardInput]);
        }
        if arguments.iter().filter(|&argument| argument == "-").count() > 1 {
            return Err(Message::new("command.standard-input-twice").into());
        }
        let sources = arguments.iter().map(|argument| Self::new(Some(argument)));
        Ok(sources.collect())
    }

    /// What results and JSON call it.
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::StandardInput => "-".into(),
            Self::Argument(_) => "argument".into(),
        }
    }

    /// What errors and notes call it.
    fn label(&self) -> Value {
        match self {
            Self::Argument(_) => Message::new("command.argument").into(),
            _ => self.name().into(),
        }
    }

    pub fn is_paste(&self) -> bool {
        matches!(self, Self::StandardInput) && io::stdin().is_terminal()
    }

    pub fn open(&self, reader: &Reader, language: Language) -> Result<Input, ReadError> {
        match self {
            Self::Path(path) => Input::open(path),
            Self::StandardInput if self.is_paste() => {
                Ok(Input::from_bytes(self.name(), paste::ask(reader, language)))
            }
            Self::StandardInput => {
                match Handle::stdin().and_then(|stdin| stdin.as_file().try_clone()) {
                    Ok(file) => Input::from_file(self.name(), file),
                    Err(_) => Input::from_reader(self.name(), io::stdin().lock()),
                }
            }
            // An argument is always Unicode. The byte-order mark overrides any `--encoding`.
            Self::Argument(text) => Ok(Input::from_bytes(self.name(), format!("\u{feff}{text}"))),
        }
    }

    /// For a command that takes one level. Notes go to standard error.
    pub fn first_level(&self, reader: &Reader, language: Language) -> Outcome<Level<'static>> {
        let reading = self.read(reader, language);
        let reading = reading.map_err(|error| self.report(&error))?;
        Ok(self.split_first(reading, language)?.0)
    }

    pub fn read(&self, reader: &Reader, language: Language) -> Result<Reading, ReadError> {
        let input = self.open(reader, language)?;
        let status = || progress::reading(&input);
        let reading = Progress::during(language, status, |_| reader.read(&input))?;
        self.say_notes(reading.notes(), language);
        note_unused(reading.legend_use(), language);
        Ok(reading)
    }

    /// The first level, and the rest. If there are more, a note says that only the first is used.
    pub fn split_first(
        &self,
        reading: Reading,
        language: Language,
    ) -> Outcome<(Level<'static>, impl Iterator<Item = Level<'static>> + use<>)> {
        let mut levels = reading.into_each_level();
        let grids = levels.len();
        let first = levels.next().ok_or(minhp::Error::Empty)?;
        if grids > 1 {
            let note = match first.name() {
                Some(level) => Message::new("command.only-the-first.level")
                    .with("level", level)
                    .with("remedy", Setting::new("settings.level.any")),
                None => Message::new("command.only-the-first"),
            };
            self.say_notes(&[note.with("grids", grids)], language);
        }
        Ok((first, levels))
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

    /// The subject of a sentence about its only level.
    pub fn subject(&self) -> Message {
        match self {
            Self::Path(_) => Message::new("advice.name").with("name", self.name()),
            _ => Message::new("advice.name.none"),
        }
    }

    /// The subject of a sentence about one of its levels, which has this index and perhaps a name.
    pub fn subject_among_several(&self, index: usize, level: Option<&str>) -> Message {
        let subject = match (self, level) {
            (Self::Path(_), Some(level)) => Message::new("advice.name.level").with("level", level),
            (Self::Path(_), None) => Message::new("advice.name.grid").with("index", index),
            (_, Some(level)) => Message::new("advice.name.none.level").with("level", level),
            (_, None) => Message::new("advice.name.none.grid").with("index", index),
        };
        subject.with("name", self.name())
    }

    /// A handle to the file that is read, to compare with the output.
    pub fn file(&self) -> Option<Handle> {
        match self {
            Self::Path(path) => regular_file(path),
            Self::StandardInput => Handle::stdin().ok(),
            Self::Argument(_) => None,
        }
    }

    /// `text`, after the name of this input.
    pub fn about(&self, text: Message) -> Message {
        about(self.label(), text)
    }

    /// Why a level cannot be solved. It has an `index` if it is one of several.
    pub fn blame(&self, level: &Level<'_>, index: Option<usize>, error: &minhp::Error) -> Message {
        let within = match (level.name(), index) {
            (Some(level), _) => Message::new("command.in-level").with("level", level),
            (None, Some(index)) => Message::new("command.in-grid").with("index", index),
            (None, None) => return self.about(error.message()),
        };
        self.about(within.with("cause", error.message()))
    }

    pub fn say_notes(&self, notes: &[Message], language: Language) {
        for note in notes {
            say(&as_note(self.about(note.clone())), language);
        }
    }

    /// Why this input cannot be read.
    pub fn report(&self, error: &ReadError) -> Message {
        match self {
            Self::Argument(_) => error.report().clone().replacing("input", self.label()),
            _ => error.report().clone(),
        }
    }
}

/// Whether an argument is a grid and not a path. A missing `level(1).txt` should be reported as a
/// missing file.
fn is_grid(text: &str) -> bool {
    let text = text.trim();
    let has_bracket = text.contains(paste::OPENING_BRACKETS);
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric)
    });
    has_bracket && !has_extension
}

/// Notes the unused legend entries in one line. They are not an error, since many levels may share
/// a rules file.
pub fn note_unused(legend_use: &LegendUse, language: Language) {
    let symbols = Vec::from_iter(
        legend_use
            .unused()
            .iter()
            .map(|symbol| format!("{symbol:?}")),
    );
    if !symbols.is_empty() {
        let note = Message::new("command.unused-symbol").with("count", symbols.len());
        say(&as_note(note.with("symbols", symbols)), language);
    }
}
