//! A whole program, which reads grids from standard input and prints their answers.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::Stdio;
use std::time::Duration;

use minhp::words::Message;
use minhp_check::Reply;
use minhp_check::rooms::{self, Rooms};

use super::launcher::{Launcher, ScratchFolder};
use crate::outcome::Outcome;

/// What may stand before an answer, as in `answer: 7`.
const WORD_BREAKS: [char; 6] = [' ', '\t', '\n', ':', '：', '='];
/// The most grids in a run: few enough that all their answers fit in the output that is kept.
const MAX_GRIDS_A_RUN: usize = 200;
/// The most rooms in a run: few enough to be timed as one grid. A larger grid has a run to itself.
const MAX_ROOMS_A_RUN: usize = 2500;
/// A program may rely on a judge's limit for the count of cases, and SPOJ's is the lowest.
const PROMISED_CASES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputFormat {
    /// One `sized` grid. The answer is the last word printed.
    Grid,
    /// A count, and then that many `sized` grids.
    Cases,
    /// As `Cases`, but always with a count of 1, for a program whose answers are mixed with other
    /// output.
    OneCase,
    /// It leaves standard input unread.
    Nothing,
}

impl InputFormat {
    /// The text to put before a grid that has a run to itself.
    pub fn count(self) -> &'static str {
        match self {
            Self::Grid | Self::Nothing => "",
            Self::Cases | Self::OneCase => "1\n",
        }
    }
}

/// The replies to the grids of a run, or how it failed: `None` if it printed too many or too few
/// answers.
type RunResult = Result<Vec<Reply>, Option<Reply>>;

/// A grid that is valid on every judge, and square, so that a program that swaps rows and columns
/// survives it.
pub fn easy_grid() -> Rooms {
    vec![vec![0, -23, -5], vec![-17, -40, -31], vec![-13, -29, 0]]
}

pub struct Program<'a> {
    pub launcher: &'a Launcher,
    pub command: &'a [OsString],
    /// For each run.
    pub limit: Duration,
}

impl Program<'_> {
    /// Finds by trial which input the program takes, even if its answers are wrong.
    pub fn find_input(&self) -> Outcome<InputFormat> {
        let grid = &easy_grid();
        let plain = self.ask_one("", grid)?;
        if plain.is_right_for(grid) {
            return Ok(InputFormat::Grid);
        }
        if !plain.is_too_slow() && self.leaves_input_unread(&plain)? {
            return Ok(InputFormat::Nothing);
        }
        let counted = self.ask_one("1\n", grid)?;
        if counted.is_too_slow() && plain.is_too_slow() {
            return Ok(InputFormat::Grid);
        }
        let answers_each = |count| -> Outcome<bool> {
            Ok(match self.run_cases(&vec![grid; count])? {
                Ok(replies) => replies[0] == counted && counted != Reply::parse(""),
                // A crash in a later case is for the suite to report.
                Err(failure) => failure.is_some() && counted.is_right_for(grid),
            })
        };
        if answers_each(2)? && answers_each(3)? {
            return Ok(InputFormat::Cases);
        }
        // A program that crashes on every grid still shows that it reads a count, by doing nothing
        // for a count of 0.
        let always_fails = counted.has_failed() && plain.has_failed();
        let is_counted = counted.is_right_for(grid)
            || (always_fails && self.ask_one("0\n", grid)? == Reply::parse(""));
        Ok(if is_counted {
            InputFormat::OneCase
        } else {
            InputFormat::Grid
        })
    }

    /// Whether the program ignores standard input. A pipe shows whether anything was read. The
    /// reply must be the same as from a file, or else the program may merely need a file.
    fn leaves_input_unread(&self, from_file: &Reply) -> Outcome<bool> {
        let input = rooms::sized(&easy_grid());
        let fill = || {
            let (reader, mut writer) = io::pipe()?;
            writer.write_all(input.as_bytes())?;
            io::Result::Ok((reader.try_clone()?, reader))
        };
        let (theirs, mut ours) = fill().map_err(|error| Message::from_io(&error))?;
        let reply = self.run_in(&self.launcher.scratch()?, theirs.into())?;
        let reply = reply.map_or_else(|failure| failure, |output| last_word(&output));
        let is_same = reply == *from_file || (reply.has_failed() && from_file.has_failed());
        Ok(is_same && ours.read_to_end(&mut Vec::new()).ok() == Some(input.len()))
    }

    pub fn run(
        &self,
        input: InputFormat,
        grids: &[&Rooms],
        take: &mut dyn FnMut(usize, Reply) -> bool,
    ) -> Outcome<()> {
        let mut answered = 0;
        while answered < grids.len() {
            for reply in self.ask_some(input, &grids[answered..])? {
                let has_failed = reply.has_failed();
                if !take(answered, reply) || has_failed {
                    return Ok(());
                }
                answered += 1;
            }
        }
        Ok(())
    }

    /// The replies to one or more of the first of `grids`. Only the last reply can be a failure.
    fn ask_some(&self, input: InputFormat, grids: &[&Rooms]) -> Outcome<Vec<Reply>> {
        match input {
            InputFormat::Cases => {
                let mut rooms = 0;
                let fitting = grids.iter().take(MAX_GRIDS_A_RUN).take_while(|grid| {
                    rooms += rooms::count(grid);
                    rooms <= MAX_ROOMS_A_RUN
                });
                self.ask_all(&grids[..fitting.count().max(1)])
            }
            _ => Ok(vec![self.ask_one(input.count(), grids[0])?]),
        }
    }

    /// Asks for all the grids in one run. If that fails it bisects, since buffered output does not
    /// show which grid was at fault.
    fn ask_all(&self, grids: &[&Rooms]) -> Outcome<Vec<Reply>> {
        if let [grid] = grids {
            return Ok(vec![self.ask_one("1\n", grid)?]);
        }
        let failure = match self.run_cases(grids)? {
            Ok(replies) => return Ok(replies),
            Err(failure) => failure,
        };
        let (first, second) = grids.split_at(grids.len() / 2);
        let mut replies = Vec::new();
        for half in [first, second] {
            replies.extend(self.ask_all(half)?);
            if replies.iter().any(Reply::has_failed) {
                return Ok(replies);
            }
        }
        // Each half passes alone, so the crash comes from what an earlier case left behind.
        if let Some(crash) = failure.filter(|failure| !failure.is_too_slow())
            && grids.len() <= PROMISED_CASES
        {
            replies.pop();
            replies.push(crash);
        }
        Ok(replies)
    }

    fn ask_one(&self, count: &str, grid: &Rooms) -> Outcome<Reply> {
        Ok(
            match self.run_on(&format!("{count}{}", rooms::sized(grid)))? {
                Ok(output) => last_word(&output),
                Err(failure) => failure,
            },
        )
    }

    fn run_cases(&self, grids: &[&Rooms]) -> Outcome<RunResult> {
        Ok(match self.run_on(&rooms::cases(grids))? {
            Ok(output) => answers(&output, grids.len()).ok_or(None),
            Err(failure) => Err(Some(failure)),
        })
    }

    fn run_on(&self, input: &str) -> Outcome<Result<String, Reply>> {
        let scratch = self.launcher.scratch()?;
        self.run_in(&scratch, scratch.write("cases", input)?.into())
    }

    /// What it printed, or how it failed.
    fn run_in(&self, scratch: &ScratchFolder, input: Stdio) -> Outcome<Result<String, Reply>> {
        let launcher = self.launcher;
        let mut process = launcher.start(self.command, scratch, input, Stdio::piped())?;
        let ending = process.wait(launcher.time_for_a_grid(self.limit))?;
        let printed = process.finish();
        Ok(if ending.is_success() {
            Ok(printed.stdout)
        } else {
            Err(launcher.failure(ending, &printed.stderr))
        })
    }
}

/// A line for each case, as in `Case #1: 7`, or else a word for each.
fn answers(output: &str, count: usize) -> Option<Vec<Reply>> {
    let lines = Vec::from_iter(output.lines().filter(|line| !line.trim().is_empty()));
    let words = Vec::from_iter(output.split_whitespace());
    let parts = [lines, words]
        .into_iter()
        .find(|parts| parts.len() == count)?;
    Some(parts.into_iter().map(last_word).collect())
}

pub fn last_word(output: &str) -> Reply {
    let word = output.trim_end().rsplit(WORD_BREAKS).next();
    Reply::parse(word.unwrap_or_default())
}
