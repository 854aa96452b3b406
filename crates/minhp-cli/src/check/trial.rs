//! Runs the suite, and looks into the first failure.

use std::time::{Duration, Instant};

use super::diagnosis::{self, Evidence};
use super::reply::Reply;
use super::shrink::shrink;
use super::subject::{Protocol, Subject};
use crate::mistakes::recurrence::INFINITY;
use crate::outcome::Outcome;
use crate::rooms::{self, Rooms};

pub const SHRINK_LIMIT: Duration = Duration::from_secs(10);
/// How long the suite goes on after a wrong answer, for evidence of which mistake it is.
const EVIDENCE_LIMIT: Duration = Duration::from_secs(10);
/// A larger grid that is too slow is so because of its size, and each try would take the whole limit.
const MAX_SLOW_SHRUNK: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Remark {
    KeepsState,
    Unsteady,
    NotFullyShrunk,
    OnlyNonSquare,
    OnlyLarger,
}

/// A grid on which the solution fails, and what is known of why.
pub struct Counterexample {
    pub grid: Rooms,
    pub reply: Reply,
    pub mistakes: Vec<&'static str>,
    pub remarks: Vec<Remark>,
}

pub fn run(
    subject: &Subject,
    suite: &[Rooms],
    on_reply: impl FnMut(),
) -> Outcome<Option<Counterexample>> {
    let replies = run_suite(subject, suite, on_reply)?;
    let is_wrong = |(grid, reply): (&Rooms, &Reply)| !reply.is_right_for(grid);
    let Some(index) = suite.iter().zip(&replies).position(is_wrong) else {
        return Ok(None);
    };
    let has_passed_some = index > 0;
    let mut found = Counterexample {
        grid: suite[index].clone(),
        reply: replies[index].clone(),
        mistakes: Vec::new(),
        remarks: Vec::new(),
    };

    let alone = subject.run_alone(&found.grid)?;
    if alone.is_right_for(&found.grid) {
        let shared_a_process = subject.protocol == Protocol::Driven && has_passed_some;
        found
            .remarks
            .push(if shared_a_process && !found.reply.is_too_slow() {
                Remark::KeepsState
            } else {
                Remark::Unsteady
            });
        return Ok(Some(found));
    }
    found.reply = alone;

    let is_large = rooms::count(&found.grid) > MAX_SLOW_SHRUNK;
    if found.reply.is_too_slow() && is_large && has_passed_some {
        found.remarks.push(Remark::OnlyLarger);
        return Ok(Some(found));
    }
    reduce(subject, &mut found)?;

    found.mistakes = name_mistakes(suite, &replies, &found);
    if found.mistakes.is_empty() && !is_square(&found.grid) && passes_squares(subject, suite)? {
        found.remarks.push(Remark::OnlyNonSquare);
    }
    Ok(Some(found))
}

/// The replies to as much of the suite as is worth running.
fn run_suite(
    subject: &Subject,
    suite: &[Rooms],
    mut on_reply: impl FnMut(),
) -> Outcome<Vec<Reply>> {
    let mut replies = Vec::new();
    let mut first_failure = None;
    subject.run(&Vec::from_iter(suite), |index, reply| {
        on_reply();
        if first_failure.is_none() && !reply.is_right_for(&suite[index]) {
            first_failure = Some(Instant::now());
        }
        replies.push(reply);
        first_failure.is_none_or(|since| since.elapsed() < EVIDENCE_LIMIT)
    })?;
    Ok(replies)
}

fn name_mistakes(suite: &[Rooms], replies: &[Reply], found: &Counterexample) -> Vec<&'static str> {
    // No known mistake gives these.
    let is_nonsense = |reply: &Reply| matches!(reply, Reply::Other(_)) && value(reply).is_none();
    if value(&found.reply).is_none() || replies.iter().any(is_nonsense) {
        return Vec::new();
    }
    let cases = suite
        .iter()
        .zip(replies)
        .chain([(&found.grid, &found.reply)]);
    let mut evidence: Vec<Evidence<'_>> = cases
        .filter_map(|(rooms, reply)| {
            Some(Evidence {
                rooms,
                got: value(reply)?,
                expected: rooms::answer(rooms),
            })
        })
        .collect();
    // Small grids rule out a mistake at the least cost.
    evidence.sort_by_key(|case| rooms::count(case.rooms));
    diagnosis::name(&evidence)
}

/// The reply as a known mistake would give it.
fn value(reply: &Reply) -> Option<i64> {
    match reply {
        Reply::Other(text) if text.parse() == Ok(f64::INFINITY) => Some(INFINITY),
        _ => reply.number(),
    }
}

fn reduce(subject: &Subject, found: &mut Counterexample) -> Outcome<()> {
    let deadline = Instant::now() + SHRINK_LIMIT;
    let may_be_slow = found.reply.is_too_slow();
    let fails = |grid: &Rooms, reply: &Reply| {
        !reply.is_right_for(grid) && (may_be_slow || !reply.is_too_slow())
    };
    let first_failure = |grids: &[Rooms]| {
        let mut failure = None;
        subject.run(&Vec::from_iter(grids), |index, reply| {
            failure = fails(&grids[index], &reply).then_some(index);
            failure.is_none() && Instant::now() < deadline
        })?;
        Ok(failure)
    };
    // Many grids in one process is quick, but misleads if the solution also keeps state.
    for max_batch in [usize::MAX, 1] {
        let shrunk = shrink(found.grid.clone(), max_batch, deadline, first_failure)?;
        let reply = if shrunk.grid == found.grid {
            found.reply.clone()
        } else {
            subject.run_alone(&shrunk.grid)?
        };
        if fails(&shrunk.grid, &reply) {
            found.grid = shrunk.grid;
            found.reply = reply;
            if !shrunk.is_complete {
                found.remarks.push(Remark::NotFullyShrunk);
            }
            break;
        }
    }
    Ok(())
}

fn is_square(grid: &Rooms) -> bool {
    grid.len() == grid[0].len()
}

fn passes_squares(subject: &Subject, suite: &[Rooms]) -> Outcome<bool> {
    let squares: Vec<&Rooms> = suite.iter().filter(|grid| is_square(grid)).collect();
    let mut all_pass = true;
    subject.run(&squares, |index, reply| {
        all_pass = reply.is_right_for(squares[index]);
        all_pass
    })?;
    Ok(all_pass)
}
