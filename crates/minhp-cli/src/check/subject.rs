//! The solution under test, ready to be given grids.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::process::{Ending, Process, Role};
use crate::outcome::{Failure, Outcome};
use crate::rooms::{self, Rooms};

/// What a runtime may take to start, before the first grid's time begins.
const START_UP: Duration = Duration::from_secs(15);
/// What may stand before a whole program's answer, as in `answer: 7`.
const WORD_BREAKS: [char; 6] = [' ', '\t', '\n', ':', '：', '='];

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Number(i64),
    /// What was given in place of a whole number.
    Other(String),
    Failed {
        ending: Ending,
        printed: String,
    },
}

impl Reply {
    fn parse(text: &str) -> Self {
        let digits = text
            .split_once('.')
            .filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'))
            .map_or(text, |(whole, _)| whole);
        digits.parse().map_or_else(
            |_| Self::Other(text.chars().take(40).collect()),
            Self::Number,
        )
    }

    pub fn number(&self) -> Option<i64> {
        if let Self::Number(number) = *self {
            Some(number)
        } else {
            None
        }
    }

    pub fn is_too_slow(&self) -> bool {
        matches!(
            self,
            Self::Failed {
                ending: Ending::TooSlow,
                ..
            }
        )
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
            let has_failed = matches!(reply, Reply::Failed { .. });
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
            command.current_dir(&self.folder);
        }
        Process::start(command, Role::Solution).map_err(|error| {
            Failure::new(format!(
                "cannot start {}: {error}",
                self.command[0].display()
            ))
        })
    }

    fn write(&self, name: &str, text: &str) -> Outcome<File> {
        let path = self.folder.join(name);
        fs::write(&path, text)
            .and_then(|()| File::open(&path))
            .map_err(|error| Failure::new(format!("cannot write a temporary file: {error}")))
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
        self.write(
            "cases",
            &(format!("{}\n", grids.len())
                + &grids
                    .iter()
                    .map(|grid| rooms::sized(grid))
                    .collect::<String>()),
        )?;
        let (mut answers, mut unread) = (self.write("answers", "")?, Vec::new());
        let mut process = self.start(Stdio::null(), Stdio::null())?;
        let (mut deadline, mut lines) = (Instant::now() + START_UP + self.time_limit, 0);
        loop {
            let ending = process.poll(deadline)?;
            let lines_before = lines;
            answers
                .by_ref()
                .take(1 << 20)
                .read_to_end(&mut unread)
                .map_err(Failure::new)?;
            let complete = unread
                .iter()
                .rposition(|&byte| byte == b'\n')
                .map_or(0, |end| end + 1);
            for line in String::from_utf8_lossy(unread.drain(..complete).as_slice()).lines() {
                if (lines > 0 && !take(lines - 1, Reply::parse(line))) || lines == grids.len() {
                    return Ok(());
                }
                (deadline, lines) = (Instant::now() + self.time_limit, lines + 1);
            }
            // An answer that has just come restarts the clock.
            if let Some(ending) =
                ending.filter(|&ending| ending != Ending::TooSlow || lines == lines_before)
            {
                let printed = process.finish().stderr;
                take(lines.saturating_sub(1), Reply::Failed { ending, printed });
                return Ok(());
            }
        }
    }
}
