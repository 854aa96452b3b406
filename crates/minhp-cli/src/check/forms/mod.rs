//! Finds the solutions in the forms in which people keep them: source files, notes in Markdown,
//! notebooks, folders of these, and standard input.

mod folder;
mod guess;
mod markdown;
mod notebook;
mod notes;
mod outline;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use minhp::read::{Encoding, decode};
use minhp::words::{Language, Message};

use super::languages::{LANGUAGES, ProgrammingLanguage};
use crate::outcome::{Failure, Outcome, about, printable, say};
use crate::output::extension;
pub use notebook::Cells;

/// A notebook holds its pictures too.
const MAX_NOTEBOOK_BYTES: u64 = 1 << 26;
const MAX_BYTES: u64 = 1 << 22;
pub const STANDARD_INPUT: &str = "-";

/// The code of one solution.
#[derive(Clone)]
pub struct Listing {
    /// Its file, as the user wrote it, for messages.
    pub name: String,
    pub folder: PathBuf,
    pub language: &'static ProgrammingLanguage,
    /// In UTF-8 with plain line ends. Each line has the number that it has in the file.
    pub text: String,
    /// The solution's own block of notes, if `text` has others too. They may be mere fragments.
    alone: Option<String>,
    pub cells: Cells,
}

impl Listing {
    /// Without the other blocks of its notes, if it has any.
    pub fn alone(&self) -> Option<Self> {
        Some(Self {
            text: self.alone.clone()?,
            alone: None,
            ..self.clone()
        })
    }
}

/// A solution, or the reason why there is none where one should be.
pub struct Found {
    /// The file, with the place in it if it holds several solutions.
    pub source: String,
    pub listing: Outcome<Listing>,
}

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

    fn of_text(text: &str) -> Option<Self> {
        if text.trim_start().starts_with('{') {
            Some(Self::Notebook)
        } else if markdown::has_fenced_solution(text) {
            Some(Self::Markdown)
        } else {
            guess::by_code(text).map(Self::Source)
        }
    }
}

/// A file or standard input, once it is read.
struct Document {
    source: String,
    name: String,
    folder: PathBuf,
    form: Form,
    text: String,
}

impl Document {
    fn listing(&self, language: &'static ProgrammingLanguage, text: String) -> Listing {
        Listing {
            name: self.name.clone(),
            folder: self.folder.clone(),
            language,
            text,
            alone: None,
            cells: Cells::default(),
        }
    }
}

pub struct Finder {
    pub encoding: Option<Encoding>,
    /// That of the notes.
    pub language: Language,
}

impl Finder {
    /// At least one.
    pub fn find(&self, path: &Path) -> Vec<Found> {
        let found = if path == Path::new(STANDARD_INPUT) {
            self.read_standard_input()
                .and_then(|document| self.in_document(&document))
        } else if path.is_dir() {
            Ok(folder::solutions(path, self))
        } else {
            self.in_file(path)
        };
        match found {
            Ok(found) if found.is_empty() => vec![failed(path, no_solution(path).into())],
            Ok(found) => found,
            Err(failure) => vec![failed(path, failure)],
        }
    }

    fn in_file(&self, path: &Path) -> Outcome<Vec<Found>> {
        self.in_document(&self.read_file(path)?)
    }

    fn in_document(&self, document: &Document) -> Outcome<Vec<Found>> {
        let (blocks, cells) = match document.form {
            Form::Source(language) => {
                return Ok(vec![Found {
                    source: document.source.clone(),
                    listing: Ok(document.listing(language, document.text.clone())),
                }]);
            }
            Form::Markdown => (markdown::blocks(&document.text), Cells::default()),
            Form::Notebook => notebook::blocks(&document.text).map_err(|error| {
                Message::new("class.not_a_notebook")
                    .with("file", &document.name)
                    .with("line", error.line().max(1))
            })?,
        };
        Ok(notes::solutions(document, &blocks, &cells, self.language))
    }

    fn read_file(&self, path: &Path) -> Outcome<Document> {
        let source = path.display().to_string();
        let blame = |cause| about(&source, cause);
        let form = Form::of_file(path).ok_or_else(|| {
            // The name of a folder that is not there has no extension either.
            match (path.extension(), path.metadata()) {
                (None, Err(error)) => blame(Message::of_system(&error)),
                _ => unknown_language(&source),
            }
        })?;
        let limit = match form {
            Form::Notebook => MAX_NOTEBOOK_BYTES,
            _ => MAX_BYTES,
        };
        let text = open(path)
            .and_then(|file| self.read_text(file, limit))
            .map_err(blame)?;
        let folder = std::path::absolute(path)
            .ok()
            .and_then(|path| Some(path.parent()?.to_owned()))
            .unwrap_or_default();
        Ok(Document {
            name: printable(&source),
            source,
            folder,
            form,
            text,
        })
    }

    fn read_standard_input(&self) -> Outcome<Document> {
        const NAME: &str = "stdin";
        if io::stdin().is_terminal() {
            let keys = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            say(
                &Message::new("class.paste").with("keys", keys),
                self.language,
            );
        }
        let text = self
            .read_text(io::stdin(), MAX_BYTES)
            .map_err(|cause| about(NAME, cause))?;
        let form = Form::of_text(&text).ok_or_else(|| Message::new("class.unknown_code"))?;
        Ok(Document {
            source: STANDARD_INPUT.into(),
            name: NAME.into(),
            folder: std::env::current_dir().unwrap_or_default(),
            form,
            text,
        })
    }

    fn read_text(&self, input: impl Read, limit: u64) -> Result<String, Message> {
        let mut bytes = Vec::new();
        let read = input.take(limit + 1).read_to_end(&mut bytes);
        if read.map_err(|error| Message::of_system(&error))? as u64 > limit {
            return Err(not_a_source_file());
        }
        // A bad byte in a comment does no harm, and the compiler reports one anywhere else.
        let (text, _) = decode(&bytes, self.encoding);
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

fn no_solution(path: &Path) -> Message {
    let key = if path.is_dir() {
        "class.empty_folder"
    } else {
        "class.empty_notes"
    };
    Message::new(key).with("path", path.display().to_string())
}

fn failed(path: &Path, failure: Failure) -> Found {
    Found {
        source: path.display().to_string(),
        listing: Err(failure),
    }
}

/// Opening a named pipe could wait for ever.
fn open(path: &Path) -> Result<File, Message> {
    match path.metadata() {
        Ok(file) if !file.is_file() => Err(not_a_source_file()),
        _ => File::open(path).map_err(|error| Message::of_system(&error)),
    }
}

fn not_a_source_file() -> Message {
    Message::new("command.not-a-source-file")
}

fn with_plain_spacing(text: &str) -> String {
    // Web pages indent code with no-break spaces, which no compiler takes.
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
}
