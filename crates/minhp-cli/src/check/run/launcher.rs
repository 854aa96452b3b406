//! Starts a solution, each time in an empty folder, and says how it failed.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use minhp::words::Message;
use minhp_check::{Crash, Reply};
use tempfile::TempDir;

use super::sanitizer;
use crate::check::code::{Renames, SourceFile};
use crate::check::process::{self, Ending, Environment, Process};
use crate::check::sandbox::ProcessRole;
use crate::outcome::{Failure, Outcome};

#[derive(Default)]
pub struct Launcher {
    /// The parent of each run's folder.
    pub folder: PathBuf,
    /// `None` for a command of the user's, which runs as typed.
    pub environment: Option<Environment>,
    pub renames: Renames,
    /// The solution and its helpers, if they were built with the address sanitizer.
    pub sanitized: Option<Vec<SourceFile>>,
}

impl Launcher {
    pub fn scratch(&self) -> Outcome<ScratchFolder> {
        let folder = TempDir::new_in(&self.folder).map_err(process::no_temporary_folder)?;
        Ok(ScratchFolder(folder))
    }

    pub fn time_for_a_grid(&self, limit: Duration) -> Duration {
        match self.sanitized {
            Some(_) => limit * sanitizer::SLOWDOWN,
            None => limit,
        }
    }

    pub fn start(
        &self,
        words: &[OsString],
        scratch: &ScratchFolder,
        input: Stdio,
        output: Stdio,
    ) -> Outcome<Process> {
        let prepare = |command: &mut std::process::Command| {
            command
                .stdin(input)
                .stdout(output)
                .env("ONLINE_JUDGE", "true");
        };
        let place = self
            .environment
            .as_ref()
            .map(|ours| (ours, scratch.0.path()));
        Process::start(words, place, ProcessRole::Solution, prepare)
            .map_err(|error| process::cannot_start(&words[0], &error))
    }

    pub fn failure(&self, ending: Ending, printed: &str) -> Reply {
        let Some(cause) = ending.cause() else {
            return Reply::TooSlow;
        };
        let mut crash = Crash {
            cause,
            place: None,
            printed: self.renames.apply(printed),
        };
        if let (Ending::Exited(_), Some(sources)) = (ending, &self.sanitized) {
            sanitizer::explain(&mut crash, sources);
        }
        Reply::Crashed(crash)
    }
}

/// The folder of one run. What a solution leaves there cannot reach the next.
pub struct ScratchFolder(TempDir);

impl ScratchFolder {
    /// The new file, open for reading.
    pub fn write(&self, name: &str, text: &str) -> Outcome<File> {
        let path = self.0.path().join(name);
        fs::write(&path, text)
            .and_then(|()| File::open(&path))
            .map_err(|error| {
                Failure::from_io(Message::new("command.cannot-write.temporary-file"), &error)
            })
    }
}
