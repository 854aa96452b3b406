//! Runs the suite, and looks into the first failure.

use std::time::{Duration, Instant};

use super::shrink::shrink;
use super::subject::{Protocol, Reply, Subject};
use crate::mistakes::{self, Evidence};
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

pub struct Counterexample {
    pub grid: Rooms,
    pub reply: Reply,
    pub mistakes: Vec<&'static str>,
    pub remarks: Vec<Remark>,
}

fn passes(grid: &Rooms, reply: &Reply) -> bool {
    reply.number() == Some(rooms::answer(grid))
}

fn value(reply: &Reply) -> Option<i64> {
    let is_infinite = matches!(reply, Reply::Other(text) if text.parse() == Ok(f64::INFINITY));
    reply.number().or(is_infinite.then_some(mistakes::INFINITY))
}

/// How many grids ran, and the counterexample if there is one.
pub fn run(
    subject: &Subject,
    suite: &[Rooms],
    mut on_reply: impl FnMut(),
) -> Outcome<(usize, Option<Counterexample>)> {
    let (mut replies, mut first_failure) = (Vec::new(), None);
    subject.run(&Vec::from_iter(suite), |index, reply| {
        on_reply();
        if first_failure.is_none() && !passes(&suite[index], &reply) {
            first_failure = Some((index, Instant::now()));
        }
        replies.push(reply);
        first_failure.is_none_or(|(_, since)| since.elapsed() < EVIDENCE_LIMIT)
    })?;
    let Some((index, _)) = first_failure else {
        return Ok((replies.len(), None));
    };

    let mut counterexample = Counterexample {
        grid: suite[index].clone(),
        reply: replies[index].clone(),
        mistakes: Vec::new(),
        remarks: Vec::new(),
    };
    let alone = subject.run_alone(&counterexample.grid)?;
    if passes(&counterexample.grid, &alone) {
        let has_history = subject.protocol == Protocol::Driven
            && index > 0
            && !counterexample.reply.is_too_slow();
        counterexample.remarks.push(if has_history {
            Remark::KeepsState
        } else {
            Remark::Unsteady
        });
        return Ok((replies.len(), Some(counterexample)));
    }
    counterexample.reply = alone;
    if counterexample.reply.is_too_slow()
        && rooms::count(&counterexample.grid) > MAX_SLOW_SHRUNK
        && index > 0
    {
        counterexample.remarks.push(Remark::OnlyLarger);
        return Ok((replies.len(), Some(counterexample)));
    }
    reduce(subject, &mut counterexample)?;

    if value(&counterexample.reply).is_some()
        && !replies
            .iter()
            .any(|reply| matches!(reply, Reply::Other(_)) && value(reply).is_none())
    {
        let evidence = suite
            .iter()
            .zip(&replies)
            .chain([(&counterexample.grid, &counterexample.reply)]);
        let evidence = evidence.filter_map(|(rooms, reply)| {
            Some(Evidence {
                rooms,
                got: value(reply)?,
                expected: rooms::answer(rooms),
            })
        });
        let mut evidence: Vec<Evidence<'_>> = evidence.collect();
        evidence.sort_by_key(|case| rooms::count(case.rooms));
        counterexample.mistakes = mistakes::name(&evidence);
    }
    if counterexample.mistakes.is_empty()
        && !is_square(&counterexample.grid)
        && passes_squares(subject, suite)?
    {
        counterexample.remarks.push(Remark::OnlyNonSquare);
    }
    Ok((replies.len(), Some(counterexample)))
}

fn reduce(subject: &Subject, counterexample: &mut Counterexample) -> Outcome<()> {
    let (deadline, may_be_slow) = (
        Instant::now() + SHRINK_LIMIT,
        counterexample.reply.is_too_slow(),
    );
    let fails =
        |grid: &Rooms, reply: &Reply| !passes(grid, reply) && (may_be_slow || !reply.is_too_slow());
    let first_failure = |grids: &[Rooms]| {
        let mut found = None;
        subject.run(&Vec::from_iter(grids), |index, reply| {
            found = fails(&grids[index], &reply).then_some(index);
            found.is_none() && Instant::now() < deadline
        })?;
        Ok(found)
    };
    // Many grids in one process is quick, but misleads if the solution also keeps state.
    for batch in [usize::MAX, 1] {
        let (grid, is_complete) =
            shrink(counterexample.grid.clone(), batch, deadline, first_failure)?;
        let reply = if grid == counterexample.grid {
            counterexample.reply.clone()
        } else {
            subject.run_alone(&grid)?
        };
        if fails(&grid, &reply) {
            (counterexample.grid, counterexample.reply) = (grid, reply);
            counterexample
                .remarks
                .extend((!is_complete).then_some(Remark::NotFullyShrunk));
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
        all_pass = passes(squares[index], &reply);
        all_pass
    })?;
    Ok(all_pass)
}
