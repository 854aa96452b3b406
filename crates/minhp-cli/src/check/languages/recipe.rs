//! What the checker needs to know about a language, and the recipe for building a solution in it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::toolchain::Missing;
use crate::check::code::{Function, SourceFile};

pub struct ProgrammingLanguage {
    pub extensions: &'static [&'static str],
    /// What LeetCode calls the function.
    pub entry: &'static str,
    /// Words that follow one another in a whole program; `None` for a script, which needs no
    /// `main`.
    pub sign_of_main: Option<&'static [&'static str]>,
    /// What starts a comment to the end of the line.
    pub comment: &'static str,
    /// The key of the line that says what to install if the compiler is missing.
    pub install: &'static str,
    /// The files that a source's imports may refer to, relative to its folder.
    pub imports: fn(&SourceFile) -> Vec<String>,
    pub linkage: Linkage,
    pub recipe: fn(&Project<'_>) -> Result<Recipe, Missing>,
}

/// How a file can use code that it does not import.
pub enum Linkage {
    None,
    /// By the names that another file declares. The function lists a file's names.
    Names(fn(&SourceFile) -> Vec<&str>),
    /// A project's files with these extensions are linked together.
    Units(&'static [&'static str]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    /// Our driver reads a count and that many `sized` grids from the file `cases`. To the file
    /// `answers` it writes a line once it is ready, and then a line for each grid. Standard input
    /// and output stay free for the solution's own test code and prints.
    Driven,
    /// A whole program, which reads standard input and prints the answers.
    Program,
}

impl Protocol {
    /// The argument that selects it, for drivers that support both.
    pub fn name(self) -> &'static str {
        match self {
            Self::Driven => "driven",
            Self::Program => "program",
        }
    }
}

/// A solution with its helpers: what a recipe builds.
pub struct Project<'a> {
    pub source: &'a SourceFile,
    pub helpers: &'a [SourceFile],
    /// The function that a driver calls.
    pub entry: &'a str,
    pub protocol: Protocol,
    /// Where the recipe's files are written and built. The solution runs elsewhere.
    pub folder: &'a Path,
}

impl Project<'_> {
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        std::iter::once(self.source).chain(self.helpers)
    }

    pub fn defines_entry(&self, file: &SourceFile) -> bool {
        Function(Some(self.entry)).is_defined_in(&file.code)
    }

    /// The whole path of a file of the recipe.
    pub fn path(&self, file: impl AsRef<Path>) -> OsString {
        self.folder.join(file).into()
    }

    /// Where a file of ours must be for its imports to find the copies of the helpers.
    pub fn beside_source(&self, name: &str) -> PathBuf {
        copy_of(self.source.location.folder()).join(name)
    }
}

/// Where a path of the submission is copied to.
pub fn copy_of(path: &Path) -> PathBuf {
    Path::new("own").join(path)
}

#[derive(Default)]
pub struct Recipe {
    /// The path and the text of each, within the project's folder.
    pub files: Vec<(PathBuf, String)>,
    /// Commands that run in that folder. The output of the first that fails is the error.
    pub build: Vec<Vec<OsString>>,
    /// Commands to run instead if `build`, which takes shortcuts, fails.
    pub slow_build: Vec<Vec<OsString>>,
    pub run: Vec<OsString>,
    /// A driver that forks a whole program for each grid, and answers with its last line. It gets
    /// one more argument: the text to put before the grid.
    pub forking_driver: Option<Vec<OsString>>,
    /// What the compiler and the runtime need to read, outside the system's folders.
    pub toolchain: Vec<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
    /// What to replace in messages, where the compiler cannot be told the user's own file name.
    pub renames: Vec<(String, String)>,
    /// What marks a message of the compiler as being about our driver.
    pub driver: Option<&'static str>,
    /// The key of a line to add if the build fails, where the fault may be the compiler's.
    pub caveat: Option<&'static str>,
    pub sanitizer: Sanitizer,
}

impl Recipe {
    pub fn add(&mut self, path: impl Into<PathBuf>, text: impl Into<String>) {
        self.files.push((path.into(), text.into()));
    }

    /// Adds `text` at `path`, which messages then call by the name of `source`.
    pub fn add_for(&mut self, source: &SourceFile, path: impl Into<PathBuf>, text: String) {
        let path = path.into();
        self.renames
            .push((path.display().to_string(), source.name()));
        self.add(path, text);
    }

    /// The renames for absolute paths, which is how a running solution names its files.
    pub fn renames_in(&self, folder: &Path) -> impl Iterator<Item = (String, String)> {
        self.renames.iter().flat_map(move |(ours, theirs)| {
            let path = folder.join(ours).display().to_string();
            [format!("file://{path}"), path].map(|path| (path, theirs.clone()))
        })
    }

    pub fn add_copies(&mut self, helpers: &[SourceFile]) {
        for helper in helpers {
            self.add_for(helper, copy_of(&helper.location.path), helper.text.clone());
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sanitizer {
    /// The language checks its own use of memory.
    #[default]
    Needless,
    Used,
    Missing,
}

/// The extension lets it run on Windows too.
pub const PROGRAM: &str = "solution.exe";

/// A command line, from words and paths.
macro_rules! command {
    ($($word:expr),* $(,)?) => {
        vec![$(std::ffi::OsString::from($word)),*]
    };
}
pub(super) use command;
