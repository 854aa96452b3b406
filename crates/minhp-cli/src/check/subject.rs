//! The solution under test, ready to be given grids.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use minhp::words::Message;

use super::judge::Judge;
use super::process::{self, Ending, Process, Role};
use super::program::{self, Input};
use super::reply::Reply;
use super::sanitizer::{self, Fault};
use super::submission::Submission;
use crate::outcome::{Failure, Outcome};
use crate::rooms::{self, Rooms};

/// What a runtime may take to start, before the first grid's time begins.
const START_UP: Duration = Duration::from_secs(15);
/// The most of `answers` that is read between two looks at the clock.
const MAX_READ_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    /// Our driver reads a count and that many `sized` grids from the file `cases`. To the file
    /// `answers` it writes a line once it is ready, and then a line for each grid. Standard input
    /// and output stay free for the solution's own test code and prints.
    Driven,
    /// A whole program, which reads its [`Input`] from standard input and prints the answers.
    Program,
}

impl Protocol {
    /// For the drivers that speak both.
    pub fn name(self) -> &'static str {
        match self {
            Self::Driven => "driven",
            Self::Program => "program",
        }
    }
}

pub struct Subject {
    pub command: Vec<OsString>,
    pub protocol: Protocol,
    /// What it reads, if it is a whole program.
    pub input: Input,
    /// It is right if it is right on every grid that this judge could give.
    pub judge: Judge,
    /// Holds the files of the protocol.
    pub folder: PathBuf,
    /// What we built it from. Then it runs in `folder`, and otherwise where the user is.
    pub source: Option<Submission>,
    /// Paths of our copies, as a crash shows them, each with the user's name for the file.
    pub copies: Vec<(String, String)>,
    pub is_sanitized: bool,
    pub time_limit: Duration,
    /// What its author should know about the build.
    pub notes: Vec<String>,
    /// The same solution as Python 2 would divide, if it was written for that.
    pub with_old_division: Option<Box<Subject>>,
}

impl Subject {
    /// Gives `take` the reply to each grid in turn, until it returns false or the solution fails.
    pub fn run(&self, grids: &[&Rooms], mut take: impl FnMut(usize, Reply) -> bool) -> Outcome<()> {
        if self.protocol == Protocol::Driven {
            return self.run_driven(grids, take);
        }
        let mut answered = 0;
        while answered < grids.len() {
            for reply in program::ask_some(self, &grids[answered..])? {
                let has_failed = reply.has_failed();
                if !take(answered, reply) || has_failed {
                    return Ok(());
                }
                answered += 1;
            }
        }
        Ok(())
    }

    /// Whether one process answers many grids, which is quick but lets state leak between them.
    pub fn takes_many_grids(&self) -> bool {
        self.protocol == Protocol::Driven || self.input == Input::Cases
    }

    pub fn is_right_on(&self, grids: &[&Rooms]) -> Outcome<bool> {
        let mut is_right = true;
        self.run(grids, |index, reply| {
            is_right = reply.is_right_for(grids[index]);
            is_right
        })?;
        Ok(is_right)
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

    pub fn time_for_a_grid(&self) -> Duration {
        if self.is_sanitized {
            self.time_limit * sanitizer::SLOWDOWN
        } else {
            self.time_limit
        }
    }

    pub fn failure(&self, ending: Ending, mut printed: String) -> Reply {
        for (path, name) in &self.copies {
            printed = printed.replace(&format!("file://{path}"), name);
            printed = printed.replace(path, name);
        }
        let source = self.source.as_ref().filter(|_| self.is_sanitized);
        Reply::Failed {
            ending,
            fault: source.and_then(|source| Fault::take(&mut printed, source)),
            printed,
        }
    }

    pub fn start(&self, input: Stdio, output: Stdio) -> Outcome<Process> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(input).stdout(output);
        command.env("ONLINE_JUDGE", "true");
        if self.source.is_some() {
            // What a runtime leaves behind when it is killed then goes with the folder.
            command
                .current_dir(&self.folder)
                .env("TMPDIR", &self.folder)
                .env("ASAN_OPTIONS", sanitizer::OPTIONS);
        }
        Process::start(command, Role::Solution)
            .map_err(|error| process::cannot_start(&self.command[0], &error))
    }

    pub fn write(&self, name: &str, text: &str) -> Outcome<File> {
        let path = self.folder.join(name);
        fs::write(&path, text)
            .and_then(|()| File::open(&path))
            .map_err(|error| {
                Failure::of_system(Message::new("command.cannot-write.temporary-file"), &error)
            })
    }

    fn run_driven(
        &self,
        grids: &[&Rooms],
        mut take: impl FnMut(usize, Reply) -> bool,
    ) -> Outcome<()> {
        self.write("cases", &rooms::cases(grids))?;
        let mut answers = GrowingFile {
            file: self.write("answers", "")?,
            unfinished_line: Vec::new(),
        };
        let mut process = self.start(Stdio::null(), Stdio::null())?;
        let mut deadline = Instant::now() + START_UP + self.time_for_a_grid();
        let mut is_ready = false;
        let mut answered = 0;
        loop {
            // The process comes first, so that all it wrote before it ended is read.
            let ending = process.poll(deadline)?;
            let lines = answers
                .new_lines()
                .map_err(|error| Message::of_system(&error))?;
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
                deadline = Instant::now() + self.time_for_a_grid();
            }
            match ending {
                None => {}
                // An answer that has just come has restarted the clock.
                Some(Ending::TooSlow) if !lines.is_empty() => {}
                Some(ending) => {
                    take(answered, self.failure(ending, process.finish().stderr));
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
