//! Files that the command writes: whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use minhp::words::Message;
use same_file::Handle;

use crate::interrupt;
use crate::outcome::{Failure, Outcome};

/// The size of the output buffer.
pub const BUFFER_BYTES: usize = 1 << 16;
/// The folder in which a process finds the files that it has open.
const OPEN_FILES: &str = "/dev/fd";

pub struct OutputFile {
    path: PathBuf,
    mode: WriteMode,
}

enum WriteMode {
    /// Write a temporary file, and rename it once it is complete.
    Replace,
    /// A device, a pipe, or a file that the shell has opened, none of which can be replaced.
    Append,
    /// Standard output or standard error, written at its current position.
    Continue(Handle),
}

impl WriteMode {
    fn of(path: &Path) -> Self {
        let file = regular_file(path);
        let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
        let is_special = path.exists() && !path.is_file();
        let is_open = same_file::is_same_file(folder_of(path), OPEN_FILES).unwrap_or(false);
        match streams.find(|stream| Some(stream) == file.as_ref()) {
            Some(stream) => Self::Continue(stream),
            None if is_special || is_open => Self::Append,
            None => Self::Replace,
        }
    }
}

impl OutputFile {
    /// Checks the path before any work is done.
    pub fn new(path: &Path, inputs: &[Option<Handle>]) -> Outcome<Self> {
        if regular_file(path).is_some_and(|file| inputs.contains(&Some(file))) {
            return Err(failure(path, Message::new("command.output-is-input")));
        }
        if path.is_dir() || !folder_of(path).is_dir() {
            return Err(failure(path, Message::new("command.output-is-no-file")));
        }
        let mode = WriteMode::of(path);
        if matches!(mode, WriteMode::Replace) && is_read_only(path) {
            return Err(failure(path, Message::new("command.output-is-read-only")));
        }
        Ok(Self {
            path: path.to_owned(),
            mode,
        })
    }

    pub fn write(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome<()> {
        let fill = |file: &File| {
            let mut out = BufWriter::with_capacity(BUFFER_BYTES, Interruptible(file));
            contents(&mut out)?;
            out.flush()
        };
        let written = match &self.mode {
            WriteMode::Replace => self.replace(fill),
            WriteMode::Append => File::options()
                .append(true)
                .open(&self.path)
                .and_then(|file| fill(&file)),
            WriteMode::Continue(stream) => fill(stream.as_file()),
        };
        // By now any temporary file is gone.
        interrupt::resume();
        written.map_err(|error| match error.kind() {
            ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => failure(&self.path, Message::from_io(&error)),
        })
    }

    /// Fills a temporary file in the same folder, and then renames it over the file.
    fn replace(&self, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        // If the path is a link, replace the file that it points to.
        let path = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        interrupt::catch(interrupt::REQUESTS);
        // `make_in` gives it the usual permissions, where `tempfile` would make it private.
        let draft = tempfile::Builder::new()
            .prefix(".minhp-")
            .make_in(folder_of(&path), |path| File::create_new(path))?;
        if let Ok(existing) = fs::metadata(&path) {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        fill(draft.as_file())?;
        draft.persist(&path)?;
        Ok(())
    }
}

/// For one of the files that a command writes into a folder.
pub fn write_file(path: &Path, bytes: &[u8]) -> Outcome<()> {
    OutputFile::new(path, &[])?.write(|out| out.write_all(bytes))
}

pub fn create_folder(folder: &Path) -> Outcome<()> {
    fs::create_dir_all(folder).map_err(|error| {
        let name = folder.display().to_string();
        Failure::from_io(
            Message::new("command.cannot-write.folder").with("folder", name),
            &error,
        )
    })
}

/// A file whose writes fail once a signal is pending.
struct Interruptible<'a>(&'a File);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if interrupt::is_pending() {
            // `Interrupted` would only make the caller try again.
            return Err(ErrorKind::Other.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A handle that identifies a regular file under any name. Other files are skipped, since opening a
/// pipe could block for ever.
pub fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Replacing a file needs only permission to write in its folder, so its own permissions are
/// checked here.
fn is_read_only(path: &Path) -> bool {
    let is_marked = fs::metadata(path).is_ok_and(|file| file.permissions().readonly());
    let opened = File::options().write(true).open(path);
    is_marked || opened.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn failure(path: &Path, cause: Message) -> Failure {
    Message::new("command.cannot-write.file")
        .with("file", path.display().to_string())
        .with("cause", cause)
        .into()
}

/// The extension of a path, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
