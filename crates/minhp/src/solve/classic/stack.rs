//! Many grids of one shape. Each thread takes a run of them.

use std::ops::Range;
use std::thread;

use super::simd::{Backend, LANES};
use super::vector::Abreast;
use super::{Engine, threads};
use crate::grid::with_stored_rows;
use crate::{Error, Stack, memory};

/// Starting a thread takes about as long as solving this many rooms.
const MIN_ROOMS_A_THREAD: usize = 1 << 17;

impl Engine {
    /// The error is that of the first bad grid.
    pub fn min_health_many(self, stack: &Stack<'_>) -> Result<Vec<i64>, Error> {
        let backend = Backend::fastest();
        let workers = self.workers_for(stack);
        if workers == 1 {
            return self.solve_run(backend, stack, 0..stack.count());
        }
        let solve_share = |worker: usize| {
            let first_of = |worker: usize| stack.count() * worker / workers;
            Self { threads: 1 }.solve_run(backend, stack, first_of(worker)..first_of(worker + 1))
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
        let (rows, cols) = stack.shape_of_each();
        let rooms = stack.count().saturating_mul(rows * cols);
        threads::count(stack.count().min(rooms / MIN_ROOMS_A_THREAD), self.threads)
    }

    pub(super) fn solve_run(
        self,
        backend: Backend,
        stack: &Stack<'_>,
        run: Range<usize>,
    ) -> Result<Vec<i64>, Error> {
        let mut answers = memory::filled(run.len(), 0)?;
        let (rows, cols) = stack.shape_of_each();
        let Some(mut abreast) = Abreast::new(backend, rows, cols) else {
            self.solve_each(stack, run.start, &mut answers)?;
            return Ok(answers);
        };
        let (batches, rest) = answers.as_chunks_mut::<LANES>();
        let mut done = 0;
        while done < batches.len() {
            let (first, gap) = (stack.grid(run.start + done * LANES), stack.grid_stride());
            done += with_stored_rows!(&first, |rooms| abreast.solve(
                rooms,
                gap,
                &mut batches[done..]
            ));
            if let Some(unfit) = batches.get_mut(done) {
                self.solve_each(stack, run.start + done * LANES, unfit)?;
                done += 1;
            }
        }
        self.solve_each(stack, run.end - rest.len(), rest)?;
        Ok(answers)
    }

    /// Fills in the answers of the grids from `first` on, one by one.
    fn solve_each(self, stack: &Stack<'_>, first: usize, answers: &mut [i64]) -> Result<(), Error> {
        let solve = |grid: usize| {
            with_stored_rows!(&stack.grid(grid), |rows| self.min_health(rows)).map_err(|cause| {
                let cause = Box::new(cause);
                Error::InStack { grid, cause }
            })
        };
        // Each grid is read from its end. Taken from the last, they make one run that memory can
        // foresee.
        for (grid, answer) in (first..first + answers.len()).zip(answers).rev() {
            let earlier_error = || (first..grid).find_map(|grid| solve(grid).err());
            *answer = solve(grid).map_err(|error| earlier_error().unwrap_or(error))?;
        }
        Ok(())
    }
}
