//! Runs the suite, and looks into the first failure.

use std::time::Duration;

use crate::clues::Clues;
use crate::counterexample::{Counterexample, Remark};
use crate::diagnosis::diagnose;
use crate::grids::Judge;
use crate::grids::SuiteSize;
use crate::probe::Probe;
use crate::reply::Reply;
use crate::rooms::{self, Rooms};
use crate::runner::Runner;
use crate::shrink::shrink;
use crate::slowness::Slowness;

const SHRINK_LIMIT: Duration = Duration::from_secs(10);
/// How long the suite goes on after a wrong answer, for evidence of which mistake it is.
const EVIDENCE_LIMIT: Duration = Duration::from_secs(10);
/// A grid with more rooms than this is not shrunk when it is too slow: its size is the cause, and
/// each try would take the whole time limit.
const MAX_SLOW_SHRUNK: usize = 16;

/// The settings of a check. One checker serves any number of solutions.
#[derive(Clone, Debug)]
pub struct Checker {
    /// A solution is right if it is right on every grid that this judge could give.
    pub judge: Judge,
    /// Chooses the random grids.
    pub seed: u64,
    /// A grid to try first.
    pub given: Option<Rooms>,
    /// The time allowed for each grid.
    pub time_limit: Duration,
    /// The time since any fixed moment. It bounds the search for a small example and its cause.
    pub clock: fn() -> Duration,
}

impl Checker {
    /// For LeetCode's grids, with 2 seconds for each.
    pub fn new(clock: fn() -> Duration) -> Self {
        Self {
            judge: Judge::default(),
            seed: 0,
            given: None,
            time_limit: Duration::from_secs(2),
            clock,
        }
    }

    /// The grids that `runner` gets, in order.
    pub fn suite<E>(&self, runner: &dyn Runner<Error = E>) -> Vec<Rooms> {
        let size = if runner.takes_many_grids() {
            SuiteSize::Full
        } else {
            SuiteSize::Short
        };
        let given = self.given.iter().cloned();
        given.chain(self.judge.suite(size, self.seed)).collect()
    }

    /// `None` if the solution is right on the whole suite. `on_reply` is called for each grid of
    /// it.
    pub fn check<E>(
        &self,
        runner: &dyn Runner<Error = E>,
        on_reply: impl FnMut(),
    ) -> Result<Option<Counterexample>, E> {
        let suite = self.suite(runner);
        let replies = self.run_suite(runner, &suite, on_reply)?;
        let is_wrong = |(grid, reply): (&Rooms, &Reply)| !reply.is_right_for(grid);
        let Some(index) = suite.iter().zip(&replies).position(is_wrong) else {
            return Ok(None);
        };
        let mut found = Counterexample::new(&suite[index], &replies[index], self.time_limit);
        if runner.ignores_input() && !found.reply.has_failed() {
            found.remarks.push(Remark::IgnoresInput);
        } else if self.fails_alone(runner, &suite, &mut found)? {
            self.explain(runner, &suite, &replies, &mut found)?;
        } else if self.fails_again_after_others(runner, &suite, index, &found.reply)? {
            found.remarks.push(Remark::KeepsState);
        } else {
            found.remarks.push(Remark::Unsteady);
        }
        Ok(Some(found))
    }

    /// The replies to as much of the suite as is worth running.
    fn run_suite<E>(
        &self,
        runner: &dyn Runner<Error = E>,
        suite: &[Rooms],
        mut on_reply: impl FnMut(),
    ) -> Result<Vec<Reply>, E> {
        let mut replies = Vec::new();
        let mut deadline = None;
        let mut take = |index: usize, reply: Reply| {
            on_reply();
            if deadline.is_none() && !reply.is_right_for(&suite[index]) {
                deadline = Some((self.clock)() + EVIDENCE_LIMIT);
            }
            replies.push(reply);
            deadline.is_none_or(|deadline| !runner.ignores_input() && (self.clock)() < deadline)
        };
        runner.run(&Vec::from_iter(suite), self.time_limit, &mut take)?;
        Ok(replies)
    }

    /// Tries the grid again from a fresh start. If it fails there too, `found` gets that reply.
    fn fails_alone<E>(
        &self,
        runner: &dyn Runner<Error = E>,
        suite: &[Rooms],
        found: &mut Counterexample,
    ) -> Result<bool, E> {
        let alone = runner.run_alone(&found.grid, self.time_limit)?;
        if !alone.is_right_for(&found.grid) {
            found.reply = alone;
            return Ok(true);
        }
        // Near the time limit a grid passes or fails by chance, so the largest grid is tried too.
        if found.reply.is_too_slow()
            && let Some(largest) = suite.last()
            && runner.run_alone(largest, self.time_limit)?.is_too_slow()
        {
            found.grid = largest.clone();
            return Ok(true);
        }
        Ok(false)
    }

    /// Whether running the grids before `index` first brings the same failure back. If so, the
    /// solution keeps state between grids.
    fn fails_again_after_others<E>(
        &self,
        runner: &dyn Runner<Error = E>,
        suite: &[Rooms],
        index: usize,
        first: &Reply,
    ) -> Result<bool, E> {
        if index == 0 || !runner.takes_many_grids() || first.is_too_slow() {
            return Ok(false);
        }
        let mut is_repeated = false;
        runner.run(&Vec::from_iter(suite), self.time_limit, &mut |at, reply| {
            let is_right = reply.is_right_for(&suite[at]);
            is_repeated = at == index && !is_right;
            at < index && is_right
        })?;
        Ok(is_repeated)
    }

    fn explain<E>(
        &self,
        runner: &dyn Runner<Error = E>,
        suite: &[Rooms],
        replies: &[Reply],
        found: &mut Counterexample,
    ) -> Result<(), E> {
        let probe = Probe {
            runner,
            judge: self.judge,
            limit: self.time_limit,
        };
        let is_large = rooms::count(&found.grid) > MAX_SLOW_SHRUNK;
        if found.reply.is_too_slow() && is_large && replies[0].is_right_for(&suite[0]) {
            let slowness = Slowness::find(&probe, &found.grid)?;
            found.remarks.extend(slowness.map(Remark::Slow));
            return Ok(());
        }
        self.reduce(runner, found)?;

        if !found.reply.has_failed() {
            let shrunk = (&found.grid, &found.reply);
            let replies = Vec::from_iter(suite.iter().zip(replies).chain([shrunk]));
            let diagnosis = diagnose(&replies, &probe)?;
            found.clues = Clues::gather(&probe, shrunk, &replies, &diagnosis)?;
            found.mistakes = diagnosis.mistakes;
        }
        let is_unexplained = found.mistakes.is_empty() && !found.reply.is_too_slow();
        if is_unexplained && !is_square(&found.grid) && self.fails_only_oblongs(runner, suite)? {
            found.remarks.push(Remark::OnlyNonSquare);
        }
        Ok(())
    }

    fn reduce<E>(
        &self,
        runner: &dyn Runner<Error = E>,
        found: &mut Counterexample,
    ) -> Result<(), E> {
        let deadline = (self.clock)() + SHRINK_LIMIT;
        let is_late = || (self.clock)() > deadline;
        let may_be_slow = found.reply.is_too_slow();
        let fails = |grid: &Rooms, reply: &Reply| {
            !reply.is_right_for(grid) && (may_be_slow || !reply.is_too_slow())
        };
        // Each candidate is tried as the judge could give it.
        let fit = |grid: &Rooms| self.judge.fit(grid.clone());
        let first_failure = |grids: &[Rooms]| {
            let fit_one = |(index, grid)| Some((index, fit(grid)?));
            let (indices, grids): (Vec<usize>, Vec<Rooms>) =
                grids.iter().enumerate().filter_map(fit_one).unzip();
            let mut failure = None;
            let mut take = |at: usize, reply: Reply| {
                failure = fails(&grids[at], &reply).then_some(indices[at]);
                failure.is_none() && !is_late()
            };
            if !grids.is_empty() {
                runner.run(&Vec::from_iter(&grids), self.time_limit, &mut take)?;
            }
            Ok(failure)
        };
        // Running many grids in one process is quick, but gives a false result if the solution also
        // keeps state between grids.
        for max_batch in [usize::MAX, 1] {
            let mut shrunk = shrink(found.grid.clone(), max_batch, is_late, first_failure)?;
            shrunk.grid = fit(&shrunk.grid).unwrap_or(shrunk.grid);
            let reply = if shrunk.grid == found.grid {
                found.reply.clone()
            } else {
                runner.run_alone(&shrunk.grid, self.time_limit)?
            };
            if fails(&shrunk.grid, &reply) {
                found.grid = shrunk.grid;
                found.reply = reply;
                if !shrunk.is_complete {
                    found.remarks.push(Remark::NotFullyShrunk(SHRINK_LIMIT));
                }
                break;
            }
        }
        Ok(())
    }

    /// Single rows and columns are left out, since solutions often have separate bugs for them.
    fn fails_only_oblongs<E>(
        &self,
        runner: &dyn Runner<Error = E>,
        suite: &[Rooms],
    ) -> Result<bool, E> {
        let (squares, mut oblongs): (Vec<_>, Vec<_>) =
            suite.iter().partition(|grid| is_square(grid));
        oblongs.retain(|grid| grid.len().min(grid[0].len()) > 1);
        Ok(runner.is_right_on(&squares, self.time_limit)?
            && !runner.is_right_on(&oblongs, self.time_limit)?)
    }
}

fn is_square(grid: &Rooms) -> bool {
    grid.len() == grid[0].len()
}
