//! Finds the solutions in the forms in which people keep them: source files, notes in Markdown,
//! notebooks and standard input.

mod block;
mod guess;
mod listing;
mod markdown;
mod notebook;
mod notes;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use minhp::read::{Encoding, decode_lossy};
use minhp::words::{Language, Message};

use super::code::{Function, Location, SourceFile};
use super::languages::{LANGUAGES, ProgrammingLanguage};
use crate::outcome::{Outcome, about, as_note, say};
use crate::output::extension;
use block::with_plain_spacing;
pub use listing::Listing;
use notebook::CellStarts;

/// Larger than for other files, since a notebook also holds its pictures.
const MAX_NOTEBOOK_BYTES: u64 = 1 << 26;
const MAX_BYTES: u64 = 1 << 22;
pub const STANDARD_INPUT: &str = "-";

#[derive(Clone, Copy)]
enum Form {
    Source(&'static ProgrammingLanguage),
    Markdown,
    Notebook,
}

impl Form {
    fn of_file(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "md" | "markdown" | "mdx" | "qmd" | "rmd" => Some(Self::Markdown),
            "ipynb" => Some(Self::Notebook),
            other => guess::by_extension(other).map(Self::Source),
        }
    }

    fn of_text(text: &str, function: Function<'_>) -> Option<Self> {
        if text.trim_start().starts_with('{') {
            Some(Self::Notebook)
        } else if markdown::has_fenced_solution(text, function) {
            Some(Self::Markdown)
        } else {
            guess::by_code(text).map(Self::Source)
        }
    }
}

#[derive(Clone, Copy)]
pub struct CodeReader<'a> {
    pub encoding: Option<Encoding>,
    pub function: Function<'a>,
    /// The language for notes to the user; `None` turns them off.
    pub language: Option<Language>,
}

impl CodeReader<'_> {
    /// Whether a file of this name may hold a solution.
    pub fn knows(path: &Path) -> bool {
        Form::of_file(path).is_some()
    }

    pub fn silent(self) -> Self {
        Self {
            language: None,
            ..self
        }
    }

    /// The solutions in a file. A source file is one, and notes may hold several.
    pub fn listings(&self, file: &Location) -> Outcome<Vec<Listing>> {
        let form = Form::of_file(&file.path).ok_or_else(|| {
            // A path with no extension may be a folder that does not exist.
            match (file.path.extension(), file.origin.metadata()) {
                (None, Err(error)) => about(&file.name, Message::from_io(&error)),
                _ => unknown_language(&file.name),
            }
        })?;
        let limit = match form {
            Form::Notebook => MAX_NOTEBOOK_BYTES,
            _ => MAX_BYTES,
        };
        self.in_text(file, form, self.read_file(file, limit)?)
    }

    /// The whole of a file, taken to be in `language`.
    pub fn source_file(
        &self,
        file: &Location,
        language: &ProgrammingLanguage,
    ) -> Outcome<SourceFile> {
        let text = self.read_file(file, MAX_BYTES)?;
        Ok(SourceFile::new(file.clone(), text, language.comment))
    }

    /// Reads the solutions on standard input. Their helpers are looked for as if they were at
    /// `place`.
    pub fn standard_input(&self, place: &Location) -> Outcome<Vec<Listing>> {
        const NAME: &str = "stdin";
        if io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            self.say(Message::new("class.paste").with("keys", keys));
        }
        let text = self
            .read_text(io::stdin(), MAX_BYTES)
            .map_err(|cause| about(NAME, cause))?;
        let form = Form::of_text(&text, self.function)
            .ok_or_else(|| Message::new("class.unknown_code"))?;
        let mut listings = self.in_text(place, form, text)?;
        for listing in &mut listings {
            listing.source.location.name = NAME.into();
        }
        Ok(listings)
    }

    fn in_text(&self, file: &Location, form: Form, text: String) -> Outcome<Vec<Listing>> {
        let (blocks, cells) = match form {
            Form::Source(language) => return Ok(vec![Listing::new(file, language, text)]),
            Form::Markdown => (markdown::blocks(&text), CellStarts::default()),
            Form::Notebook => notebook::blocks(&text).map_err(|error| {
                Message::new("class.not_a_notebook")
                    .with("file", &file.name)
                    .with("line", error.line().max(1))
            })?,
        };
        let note = |note| self.say(as_note(note));
        Ok(notes::solutions(file, &blocks, &cells, self.function, note))
    }

    fn say(&self, message: Message) {
        if let Some(language) = self.language {
            say(&message, language);
        }
    }

    fn read_file(&self, file: &Location, limit: u64) -> Result<String, Message> {
        open(&file.origin)
            .and_then(|opened| self.read_text(opened, limit))
            .map_err(|cause| about(&file.name, cause))
    }

    fn read_text(&self, input: impl Read, limit: u64) -> Result<String, Message> {
        let mut bytes = Vec::new();
        let read = input.take(limit + 1).read_to_end(&mut bytes);
        if read.map_err(|error| Message::from_io(&error))? as u64 > limit {
            return Err(not_a_source_file());
        }
        // A bad byte in a comment does no harm, and the compiler reports one anywhere else.
        let text = decode_lossy(&bytes, self.encoding);
        Ok(with_plain_spacing(&text))
    }
}

fn unknown_language(file: &str) -> Message {
    let extensions: Vec<String> = LANGUAGES
        .iter()
        .map(|language| language.extensions[0])
        .chain(["md", "ipynb"])
        .map(|extension| format!(".{extension}"))
        .collect();
    Message::new("check.unknown_language")
        .with("file", file)
        .with("extensions", extensions.join(" "))
}

/// Opens a regular file. Anything else is refused, since opening a named pipe could block for ever.
pub fn open(path: &Path) -> Result<File, Message> {
    match path.metadata() {
        Ok(file) if !file.is_file() => Err(not_a_source_file()),
        _ => File::open(path).map_err(|error| Message::from_io(&error)),
    }
}

fn not_a_source_file() -> Message {
    Message::new("command.not-a-source-file")
}
