//! The solution under test, ready to be given grids.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use minhp::words::Message;

use super::process::{Ending, Process, Role};
use super::reply::Reply;
use crate::outcome::{Failure, Outcome};
use crate::rooms::{self, Rooms};

/// What a runtime may take to start, before the first grid's time begins.
const START_UP: Duration = Duration::from_secs(15);
/// What may stand before a whole program's answer, as in `answer: 7`.
const WORD_BREAKS: [char; 6] = [' ', '\t', '\n', ':', '：', '='];
/// The most of `answers` that is read between two looks at the clock.
const MAX_READ_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    /// Our driver reads a count and that many `sized` grids from the file `cases`. To the file
    /// `answers` it writes a line once it is ready, and then a line for each grid. Standard input
    /// and output stay free for the solution's own test code and prints.
    Driven,
    /// One `sized` grid on standard input; the answer is the last word on standard output.
    OneGrid,
}

impl Protocol {
    /// For the drivers that speak both.
    pub fn name(self) -> &'static str {
        match self {
            Self::Driven => "driven",
            Self::OneGrid => "program",
        }
    }
}

pub struct Subject {
    pub command: Vec<OsString>,
    pub protocol: Protocol,
    /// Holds the files of the protocol.
    pub folder: PathBuf,
    /// Whether it runs in that folder, as what we built does, or where the user is.
    pub is_ours: bool,
    pub time_limit: Duration,
}

impl Subject {
    /// Gives `take` the reply to each grid in turn, until it returns false or the solution fails.
    pub fn run(&self, grids: &[&Rooms], mut take: impl FnMut(usize, Reply) -> bool) -> Outcome<()> {
        if self.protocol == Protocol::Driven {
            return self.run_driven(grids, take);
        }
        for (index, grid) in grids.iter().enumerate() {
            let reply = self.run_program(grid)?;
            let has_failed = reply.has_failed();
            if !take(index, reply) || has_failed {
                break;
            }
        }
        Ok(())
    }

    /// In a fresh process.
    pub fn run_alone(&self, grid: &Rooms) -> Outcome<Reply> {
        let mut reply = Reply::Other(String::new());
        self.run(&[grid], |_, only| {
            reply = only;
            false
        })?;
        Ok(reply)
    }

    fn start(&self, input: Stdio, output: Stdio) -> Outcome<Process> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(input).stdout(output);
        if self.is_ours {
            // What a runtime leaves behind when it is killed then goes with the folder.
            command
                .current_dir(&self.folder)
                .env("TMPDIR", &self.folder);
        }
        Process::start(command, Role::Solution).map_err(|error| {
            Failure::new(
                Message::new("check.cannot_start")
                    .with("program", self.command[0].display().to_string())
                    .with("cause", error.to_string()),
            )
        })
    }

    fn write(&self, name: &str, text: &str) -> Outcome<File> {
        let path = self.folder.join(name);
        fs::write(&path, text)
            .and_then(|()| File::open(&path))
            .map_err(|error| {
                Failure::new(
                    Message::new("command.cannot-write.temporary-file")
                        .with("cause", error.to_string()),
                )
            })
    }

    fn run_program(&self, grid: &Rooms) -> Outcome<Reply> {
        let input = self.write("cases", &rooms::sized(grid))?;
        let mut process = self.start(input.into(), Stdio::piped())?;
        let ending = process.wait(Instant::now() + self.time_limit)?;
        let printed = process.finish();
        if !ending.is_success() {
            return Ok(Reply::Failed {
                ending,
                printed: printed.stderr,
            });
        }
        let last_word = printed.stdout.trim_end().rsplit(WORD_BREAKS).next();
        Ok(Reply::parse(last_word.unwrap_or_default()))
    }

    fn run_driven(
        &self,
        grids: &[&Rooms],
        mut take: impl FnMut(usize, Reply) -> bool,
    ) -> Outcome<()> {
        let mut cases = format!("{}\n", grids.len());
        cases.extend(grids.iter().map(|grid| rooms::sized(grid)));
        self.write("cases", &cases)?;
        let mut answers = GrowingFile {
            file: self.write("answers", "")?,
            unfinished_line: Vec::new(),
        };
        let mut process = self.start(Stdio::null(), Stdio::null())?;
        let mut deadline = Instant::now() + START_UP + self.time_limit;
        let mut is_ready = false;
        let mut answered = 0;
        loop {
            // The process comes first, so that all it wrote before it ended is read.
            let ending = process.poll(deadline)?;
            let lines = answers.new_lines().map_err(Failure::new)?;
            for line in lines.lines() {
                if is_ready {
                    if !take(answered, Reply::parse(line)) {
                        return Ok(());
                    }
                    answered += 1;
                }
                is_ready = true;
                if answered == grids.len() {
                    return Ok(());
                }
                deadline = Instant::now() + self.time_limit;
            }
            match ending {
                None => {}
                // An answer that has just come has restarted the clock.
                Some(Ending::TooSlow) if !lines.is_empty() => {}
                Some(ending) => {
                    let printed = process.finish().stderr;
                    take(answered, Reply::Failed { ending, printed });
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
