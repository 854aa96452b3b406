//! A whole program, which reads grids from standard input and prints their answers.

use std::process::Stdio;
use std::time::Instant;

use super::reply::Reply;
use super::subject::Subject;
use crate::outcome::Outcome;
use crate::rooms::{self, Rooms};

/// What may stand before an answer, as in `answer: 7`.
const WORD_BREAKS: [char; 6] = [' ', '\t', '\n', ':', '：', '='];
/// Few enough for all their answers to fit in what is kept of the output.
const MAX_GRIDS_A_RUN: usize = 200;
/// Few enough for a run to be timed as one grid. A larger grid has a run to itself.
const MAX_ROOMS_A_RUN: usize = 2500;
/// A program may rely on a judge's limit for the count of cases, and SPOJ's is the lowest.
const PROMISED_CASES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    /// One `sized` grid. The answer is the last word printed.
    Grid,
    /// A count, and then that many `sized` grids.
    Cases,
    /// The same with a count of 1, for a program whose answers are lost among other prints.
    OneCase,
}

/// The replies to the grids of a run, or how it failed: `None` if it printed too much or too little.
type Run = Result<Vec<Reply>, Option<Reply>>;

/// Every judge could give it, and a program that swaps rows and columns survives it.
pub fn easy_grid() -> Rooms {
    vec![vec![0, -23, -5], vec![-17, -40, -31], vec![-13, -29, 0]]
}

/// Finds by trial which input the program takes, even if its answers are wrong.
pub fn find_input(subject: &Subject) -> Outcome<Input> {
    let grid = &easy_grid();
    let plain = ask_one(subject, "", grid)?;
    if plain.is_right_for(grid) {
        return Ok(Input::Grid);
    }
    let counted = ask_one(subject, "1\n", grid)?;
    if counted.is_too_slow() && plain.is_too_slow() {
        return Ok(Input::Grid);
    }
    let answers_each = |count| -> Outcome<bool> {
        Ok(match run_cases(subject, &vec![grid; count])? {
            Ok(replies) => replies[0] == counted && counted != Reply::parse(""),
            // A crash in a later case is for the suite to report.
            Err(failure) => failure.is_some() && counted.is_right_for(grid),
        })
    };
    if answers_each(2)? && answers_each(3)? {
        return Ok(Input::Cases);
    }
    // A program that fails on every grid still gives itself away, by doing nothing for a count of 0.
    let always_fails = counted.has_failed() && plain.has_failed();
    let is_counted = counted.is_right_for(grid)
        || (always_fails && ask_one(subject, "0\n", grid)? == Reply::parse(""));
    Ok(if is_counted {
        Input::OneCase
    } else {
        Input::Grid
    })
}

/// The replies to one or more of the first of `grids`. Only the last reply can be a failure.
pub fn ask_some(subject: &Subject, grids: &[&Rooms]) -> Outcome<Vec<Reply>> {
    match subject.input {
        Input::Grid => Ok(vec![ask_one(subject, "", grids[0])?]),
        Input::OneCase => ask_all(subject, &grids[..1]),
        Input::Cases => {
            let mut rooms = 0;
            let fitting = grids.iter().take(MAX_GRIDS_A_RUN).take_while(|grid| {
                rooms += rooms::count(grid);
                rooms <= MAX_ROOMS_A_RUN
            });
            ask_all(subject, &grids[..fitting.count().max(1)])
        }
    }
}

/// In one run if that goes well. Output is buffered, so only halving finds the grid at fault.
fn ask_all(subject: &Subject, grids: &[&Rooms]) -> Outcome<Vec<Reply>> {
    if let [grid] = grids {
        return Ok(vec![ask_one(subject, "1\n", grid)?]);
    }
    let failure = match run_cases(subject, grids)? {
        Ok(replies) => return Ok(replies),
        Err(failure) => failure,
    };
    let (first, second) = grids.split_at(grids.len() / 2);
    let mut replies = Vec::new();
    for half in [first, second] {
        replies.extend(ask_all(subject, half)?);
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

fn ask_one(subject: &Subject, count: &str, grid: &Rooms) -> Outcome<Reply> {
    Ok(
        match run(subject, &format!("{count}{}", rooms::sized(grid)))? {
            Ok(output) => last_word(&output),
            Err(failure) => failure,
        },
    )
}

fn run_cases(subject: &Subject, grids: &[&Rooms]) -> Outcome<Run> {
    Ok(match run(subject, &rooms::cases(grids))? {
        Ok(output) => answers(&output, grids.len()).ok_or(None),
        Err(failure) => Err(Some(failure)),
    })
}

/// What it printed, or how it failed.
fn run(subject: &Subject, input: &str) -> Outcome<Result<String, Reply>> {
    let input = subject.write("cases", input)?;
    let mut process = subject.start(input.into(), Stdio::piped())?;
    let ending = process.wait(Instant::now() + subject.time_for_a_grid())?;
    let printed = process.finish();
    Ok(if ending.is_success() {
        Ok(printed.stdout)
    } else {
        Err(subject.failure(ending, printed.stderr))
    })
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

fn last_word(output: &str) -> Reply {
    let word = output.trim_end().rsplit(WORD_BREAKS).next();
    Reply::parse(word.unwrap_or_default())
}
