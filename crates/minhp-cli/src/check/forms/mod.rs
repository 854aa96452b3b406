//! Finds the solutions in the forms in which people keep them.

use std::path::{Path, PathBuf};

use minhp::read::{Encoding, decode};
use minhp::words::Message;

use super::languages::{LANGUAGES, ProgrammingLanguage};
use crate::outcome::{Failure, Outcome, printable};
use crate::output::extension;
use crate::words::Words;

const MAX_BYTES: u64 = 1 << 22;

/// The code of one solution.
#[derive(Clone)]
pub struct Listing {
    /// Its file, as the user wrote it, for messages.
    pub name: String,
    pub folder: PathBuf,
    pub language: &'static ProgrammingLanguage,
    /// In UTF-8 with plain line ends.
    pub text: String,
}

pub fn read(path: &Path, encoding: Option<Encoding>, words: &Words) -> Outcome<Listing> {
    let name = printable(&path.display().to_string());
    let language = language_of(path, &name, words)?;
    let bytes = read_bytes(path).map_err(|cause| Failure::new(format!("{name}: {cause}")))?;
    // A bad byte in a comment does no harm, and the compiler reports one anywhere else.
    let (text, _) = decode(&bytes, encoding);
    let folder = std::path::absolute(path)
        .ok()
        .and_then(|path| Some(path.parent()?.to_owned()))
        .unwrap_or_default();
    Ok(Listing {
        name,
        folder,
        language,
        text: with_plain_spacing(&text),
    })
}

fn language_of(path: &Path, name: &str, words: &Words) -> Outcome<&'static ProgrammingLanguage> {
    let extension = extension(path);
    let known = LANGUAGES
        .iter()
        .find(|language| language.extensions.contains(&extension.as_str()));
    known.ok_or_else(|| {
        let extensions: Vec<String> = LANGUAGES
            .iter()
            .map(|language| format!(".{}", language.extensions[0]))
            .collect();
        Failure::new(words.line(
            "check.unknown_language",
            &[("file", &name), ("extensions", &extensions.join(" "))],
        ))
    })
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let metadata = path.metadata().map_err(|error| error.to_string())?;
    if !metadata.is_file() || metadata.len() > MAX_BYTES {
        return Err(Message::new("command.not-a-source-file").to_string());
    }
    std::fs::read(path).map_err(|error| error.to_string())
}

fn with_plain_spacing(text: &str) -> String {
    // Web pages indent code with no-break spaces, which no compiler takes.
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
}
