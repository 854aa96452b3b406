//! A solution that one of our drivers calls, in the way that `Protocol::Driven` describes.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::process::Stdio;
use std::time::Duration;

use minhp::words::Message;
use minhp_check::Reply;
use minhp_check::rooms::{self, Rooms};

use super::launcher::Launcher;
use crate::check::process::Ending;
use crate::outcome::Outcome;

/// What a runtime may take to start, before the first grid's time begins.
const START_UP: Duration = Duration::from_secs(15);
/// The most of `answers` that is read between two looks at the clock.
const MAX_READ_BYTES: u64 = 1 << 20;

pub struct Driver<'a> {
    pub launcher: &'a Launcher,
    pub command: &'a [OsString],
    /// Makes a reply of a line of `answers`.
    pub parse: fn(&str) -> Reply,
}

impl Driver<'_> {
    pub fn run(
        &self,
        grids: &[&Rooms],
        limit: Duration,
        take: &mut dyn FnMut(usize, Reply) -> bool,
    ) -> Outcome<()> {
        let launcher = self.launcher;
        let limit = launcher.time_for_a_grid(limit);
        let scratch = launcher.scratch()?;
        scratch.write("cases", &rooms::cases(grids))?;
        let mut answers = GrowingFile {
            file: scratch.write("answers", "")?,
            unfinished_line: Vec::new(),
        };
        let mut process = launcher.start(self.command, &scratch, Stdio::null(), Stdio::null())?;
        process.allow(limit, START_UP);
        let mut is_ready = false;
        let mut answered = 0;
        loop {
            // Poll the process before reading, so that nothing it wrote before it ended is missed.
            let ending = process.poll()?;
            let lines = answers
                .new_lines()
                .map_err(|error| Message::from_io(&error))?;
            for line in lines.lines() {
                if is_ready {
                    // A solution that fills its folder fails, even if it has had time to answer.
                    let is_last = answered + 1 == grids.len();
                    if is_last && process.has_filled_its_folder() {
                        take(answered, launcher.failure(Ending::FolderFull, ""));
                        return Ok(());
                    }
                    if !take(answered, (self.parse)(line)) {
                        return Ok(());
                    }
                    answered += 1;
                }
                is_ready = true;
                if answered == grids.len() {
                    return Ok(());
                }
                process.allow(limit, Duration::ZERO);
            }
            match ending {
                None => {}
                // An answer that has just come has restarted the clock.
                Some(Ending::TooSlow) if !lines.is_empty() => {}
                Some(ending) => {
                    take(answered, launcher.failure(ending, &process.finish().stderr));
                    return Ok(());
                }
            }
        }
    }
}

/// A file that another process appends lines to.
struct GrowingFile {
    file: File,
    unfinished_line: Vec<u8>,
}

impl GrowingFile {
    /// The lines that have been finished since the last call.
    fn new_lines(&mut self) -> io::Result<String> {
        let bytes = &mut self.unfinished_line;
        (&self.file).take(MAX_READ_BYTES).read_to_end(bytes)?;
        let last_line_end = bytes.iter().rposition(|&byte| byte == b'\n');
        let finished = bytes.drain(..last_line_end.map_or(0, |at| at + 1));
        Ok(String::from_utf8_lossy(finished.as_slice()).into_owned())
    }
}
