//! Files that the command writes: whole or not at all, and never over an input.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use minhp::words::{Message, Value};

use crate::outcome::{Failure, Outcome};

/// How much is gathered for one write.
pub const BUFFER_BYTES: usize = 1 << 16;

pub struct OutputFile {
    path: PathBuf,
}

impl OutputFile {
    /// Checks the path before any work is done.
    pub fn new(path: &Path, inputs: &[Option<&Path>]) -> Outcome<Self> {
        // Through a link, it is the file behind it that is replaced.
        let file = Self {
            path: fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()),
        };
        let is_same = |input: &Path| fs::canonicalize(input).is_ok_and(|input| input == file.path);
        let is_input = path.is_file() && inputs.iter().flatten().any(|input| is_same(input));
        if is_input {
            return Err(file.failure(Message::new("command.output-is-input")));
        }
        if path.is_dir() || !file.folder().is_dir() {
            return Err(file.failure(Message::new("command.output-is-no-file")));
        }
        Ok(file)
    }

    fn folder(&self) -> &Path {
        self.path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."))
    }

    fn failure(&self, cause: impl Into<Value>) -> Failure {
        let file = self.path.display().to_string();
        Failure::new(
            Message::new("command.cannot-write.file")
                .with("file", file)
                .with("cause", cause),
        )
    }

    pub fn write(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome<()> {
        let fill = |file: &fs::File| {
            let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
            contents(&mut out)?;
            out.flush()
        };
        let written = match fs::metadata(&self.path) {
            // A device or a pipe cannot be replaced.
            Ok(existing) if !existing.is_file() => {
                fs::File::create(&self.path).and_then(|file| fill(&file))
            }
            existing => self.replace(existing.ok(), fill),
        };
        written.map_err(|error| self.failure(error.to_string()))
    }

    /// Fills a draft beside the file, and only then gives it the file's name.
    fn replace(
        &self,
        existing: Option<fs::Metadata>,
        fill: impl FnOnce(&fs::File) -> io::Result<()>,
    ) -> io::Result<()> {
        // Made in the usual way, it gets the usual permissions.
        let draft = tempfile::Builder::new()
            .prefix(".minhp-")
            .make_in(self.folder(), |path| fs::File::create_new(path))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        fill(draft.as_file())?;
        draft.persist(&self.path)?;
        Ok(())
    }
}

/// The extension of a path, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
