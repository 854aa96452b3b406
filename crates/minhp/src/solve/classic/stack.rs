//! Many grids of one shape. Each thread takes a run of them.

use std::ops::Range;
use std::thread;

use super::{Engine, threads};
use crate::grid::with_rows;
use crate::{Error, Stack, memory};

/// Starting a thread takes about as long as solving this many rooms.
const MIN_ROOMS_A_THREAD: usize = 1 << 17;

impl Engine {
    /// The error is that of the first bad grid.
    pub fn min_health_many(self, stack: &Stack<'_>) -> Result<Vec<i64>, Error> {
        let workers = self.workers_for(stack);
        if workers == 1 {
            return self.solve_run(stack, 0..stack.count());
        }
        let solve_share = |worker: usize| {
            let first_of = |worker: usize| stack.count() * worker / workers;
            Self { threads: 1 }.solve_run(stack, first_of(worker)..first_of(worker + 1))
        };
        thread::scope(|scope| {
            let spawn =
                |worker| thread::Builder::new().spawn_scoped(scope, move || solve_share(worker));
            let helpers: Vec<_> = (1..workers).map(spawn).collect();
            let mut answers = memory::with_capacity(stack.count())?;
            answers.extend(solve_share(0)?);
            for (worker, helper) in (1..).zip(helpers) {
                let share = helper.ok().and_then(|helper| helper.join().ok());
                // If the system gave no thread, its share is done here.
                answers.extend(share.unwrap_or_else(|| solve_share(worker))?);
            }
            Ok(answers)
        })
    }

    fn workers_for(self, stack: &Stack<'_>) -> usize {
        let rooms = stack.count().saturating_mul(stack.rooms_in_each());
        threads::count(stack.count().min(rooms / MIN_ROOMS_A_THREAD), self.threads)
    }

    fn solve_run(self, stack: &Stack<'_>, run: Range<usize>) -> Result<Vec<i64>, Error> {
        let solve = |grid: usize| {
            with_rows!(&stack.grid(grid), |rows| self.min_health(rows)).map_err(|cause| {
                let cause = Box::new(cause);
                Error::InStack { grid, cause }
            })
        };
        // Each grid is read from its end. Taken from the last, they make one run that memory can
        // foresee.
        let mut answers = memory::filled(run.len(), 0)?;
        for (answer, grid) in answers.iter_mut().zip(run.clone()).rev() {
            let earlier_error = || (run.start..grid).find_map(|grid| solve(grid).err());
            *answer = solve(grid).map_err(|error| earlier_error().unwrap_or(error))?;
        }
        Ok(answers)
    }
}
