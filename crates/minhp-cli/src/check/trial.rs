//! Runs the suite, and looks into the first failure.

use std::time::{Duration, Instant};

use super::clues::Clues;
use super::diagnosis::diagnose;
use super::reply::Reply;
use super::shrink::shrink;
use super::slowness::Slowness;
use super::subject::Subject;
use super::witness::Witness;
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
    OnlyLarger(Slowness),
}

/// A grid on which the solution fails, and what is known of why.
pub struct Counterexample {
    pub grid: Rooms,
    pub reply: Reply,
    pub mistakes: Vec<&'static str>,
    pub remarks: Vec<Remark>,
    pub clues: Box<Clues>,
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
        clues: Box::default(),
    };

    let mut alone = subject.run_alone(&found.grid)?;
    // Near the time limit a grid passes by chance, so the largest grid decides.
    if found.reply.is_too_slow()
        && alone.is_right_for(&found.grid)
        && let Some(largest) = suite.last()
        && let reply = subject.run_alone(largest)?
        && reply.is_too_slow()
    {
        found.grid = largest.clone();
        alone = reply;
    }
    if alone.is_right_for(&found.grid) {
        let shared_a_process = subject.takes_many_grids() && has_passed_some;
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

    let witness = Witness {
        subject,
        may_ask: &|grid| subject.judge.could_give(grid),
    };
    let is_large = rooms::count(&found.grid) > MAX_SLOW_SHRUNK;
    if found.reply.is_too_slow() && is_large && has_passed_some {
        let slowness = Slowness::find(&witness, &suite[..index], &found.grid)?;
        found.remarks.push(Remark::OnlyLarger(slowness));
        return Ok(Some(found));
    }
    reduce(subject, &mut found)?;

    if !found.reply.has_failed() {
        let shrunk = (&found.grid, &found.reply);
        let replies = Vec::from_iter(suite.iter().zip(&replies).chain([shrunk]));
        let diagnosis = diagnose(&replies, &witness)?;
        *found.clues = Clues::gather(&witness, shrunk, &replies, &diagnosis)?;
        found.mistakes = diagnosis.mistakes;
    }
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

fn reduce(subject: &Subject, found: &mut Counterexample) -> Outcome<()> {
    let deadline = Instant::now() + SHRINK_LIMIT;
    let may_be_slow = found.reply.is_too_slow();
    let fails = |grid: &Rooms, reply: &Reply| {
        !reply.is_right_for(grid) && (may_be_slow || !reply.is_too_slow())
    };
    // Each candidate is tried as the judge could give it.
    let fit = |grid: &Rooms| subject.judge.fit(grid.clone());
    let first_failure = |grids: &[Rooms]| {
        let fit_one = |(index, grid)| Some((index, fit(grid)?));
        let (indices, grids): (Vec<usize>, Vec<Rooms>) =
            grids.iter().enumerate().filter_map(fit_one).unzip();
        let mut failure = None;
        subject.run(&Vec::from_iter(&grids), |at, reply| {
            failure = fails(&grids[at], &reply).then_some(indices[at]);
            failure.is_none() && Instant::now() < deadline
        })?;
        Ok(failure)
    };
    // Many grids in one process is quick, but misleads if the solution also keeps state.
    for max_batch in [usize::MAX, 1] {
        let mut shrunk = shrink(found.grid.clone(), max_batch, deadline, first_failure)?;
        shrunk.grid = fit(&shrunk.grid).unwrap_or(shrunk.grid);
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
    subject.is_right_on(&squares)
}
