//! An INPUT argument: a path, standard input, or a grid itself.

use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use minhp::Solver;
use minhp::read::{Input, ReadError, Reader};

use crate::paste;

/// Above this size, a doubtful input is not read again just to show each answer.
const MAX_RETRIED: u64 = 1 << 20;

pub enum Source {
    Path(PathBuf),
    StandardInput,
    Argument(String),
}

impl Source {
    pub fn new(argument: Option<&OsStr>) -> Self {
        let Some(argument) = argument.filter(|&argument| argument != "-") else { return Self::StandardInput };
        match argument.to_str() {
            Some(text) if is_grid(text) && !Path::new(text).exists() => Self::Argument(text.to_owned()),
            _ => Self::Path(argument.into()),
        }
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
            Self::StandardInput if self.is_paste() => Ok(Input::from_bytes(self.name(), paste::ask(reader))),
            Self::StandardInput => Input::from_reader(self.name(), io::stdin().lock()),
            Self::Argument(text) => Ok(Input::from_bytes(self.name(), text.as_str())),
        }
    }
}

/// A missing `level(1).txt` should be reported as a missing file.
fn is_grid(text: &str) -> bool {
    let text = text.trim();
    let brackets = text.matches(['[', '{', '(', '【', '［']).count();
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric));
    brackets > 0 && !has_extension
}

/// The error, and if the input has two readings, the answer to each.
pub fn describe(error: &ReadError, input: &Input) -> String {
    let answer = |(flag, reader): (&str, &Reader)| {
        let levels = reader.read(input).ok()?.into_levels();
        let [level] = &levels[..] else { return None };
        let least = Solver::new().budget(0).solve(level).ok()?.min_health()?;
        Some(format!("\n  with {flag}, the answer is {least}"))
    };
    let answers = error.readings().filter(|_| input.size() <= MAX_RETRIED).filter_map(answer);
    error.to_string() + &answers.collect::<String>()
}
