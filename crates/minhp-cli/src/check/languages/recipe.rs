//! What each language must say about itself.

use std::ffi::OsString;
use std::path::Path;

use crate::check::subject::Protocol;
use crate::check::submission::Submission;

pub struct ProgrammingLanguage {
    pub extensions: &'static [&'static str],
    /// The function that the judge calls.
    pub entry: &'static str,
    /// Words that follow one another in a whole program; `None` for a script, which needs no `main`.
    pub sign_of_main: Option<&'static [&'static str]>,
    /// What starts a comment to the end of the line.
    pub comment: &'static str,
    /// The key of the line that says what to install if the compiler is missing.
    pub install: &'static str,
    /// For the compiler.
    pub environment: &'static [(&'static str, &'static str)],
    pub recipe: fn(&Submission, Protocol) -> Recipe,
}

/// Commands run in the folder of the files. `./NAME` is a program that was built there.
#[derive(Default)]
pub struct Recipe {
    /// The name and the text of each.
    pub files: Vec<(String, String)>,
    /// Empty for a script.
    pub build: Vec<OsString>,
    /// Steps to take if `build`, which cuts corners, fails. The first that fails says why.
    pub slow_build: Vec<Vec<OsString>>,
    pub run: Vec<OsString>,
    /// What to replace in messages, where the compiler cannot be told the user's own file name.
    pub renames: Vec<(String, String)>,
    /// What marks a message of the compiler as being about our driver.
    pub driver: Option<&'static str>,
    /// The key of a line to add if the build fails, where the fault may be the compiler's.
    pub caveat: Option<&'static str>,
    pub sanitizer: Sanitizer,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sanitizer {
    /// The language checks its own use of memory.
    #[default]
    Needless,
    Used,
    Missing,
}

impl Recipe {
    pub fn renamed(&self, mut messages: String) -> String {
        for (ours, theirs) in &self.renames {
            messages = messages.replace(ours, theirs);
        }
        messages
    }
}

/// With this name it runs on Windows too.
pub const PROGRAM: &str = "./solution.exe";

pub fn command(words: &[&str]) -> Vec<OsString> {
    words.iter().map(OsString::from).collect()
}

/// The program that a variable such as `CXX` names, with any flags in it, or else `default`.
pub fn tool(variable: &str, default: &str) -> Vec<OsString> {
    let set = std::env::var(variable)
        .ok()
        .filter(|set| !set.trim().is_empty())
        .unwrap_or_else(|| default.to_owned());
    let mut words = if Path::new(&set).is_file() {
        command(&[&set])
    } else {
        command(&Vec::from_iter(set.split_whitespace()))
    };
    if Path::new(&words[0]).components().count() > 1 {
        // It will be started from another folder.
        words[0] = std::path::absolute(&words[0]).map_or(words[0].clone(), OsString::from);
    }
    words
}
