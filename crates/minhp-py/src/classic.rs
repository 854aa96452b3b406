//! The answer alone, under the classic rules.

use std::num::NonZeroUsize;
use std::thread;

use minhp::{Error, Solver};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::array::{Array, Stack, as_lists, with_grid};
use crate::level::Level;
use crate::numbers::{items, setting, type_error};
use crate::value_error;

/// Starting a thread takes about as long as solving this many rooms.
const MIN_ROOMS_A_THREAD: usize = 1 << 17;

/// 0 stands for one a core.
fn thread_count(threads: Option<&Bound<'_, PyAny>>) -> PyResult<usize> {
    match threads
        .map(|threads| setting("threads", threads))
        .transpose()?
    {
        Some(0) => Err(value_error(
            "threads cannot be 0; give 1 or more, or None for one a core",
        )),
        threads => Ok(threads.unwrap_or(0)),
    }
}

#[pyfunction]
pub fn min_health(grid: &Bound<'_, PyAny>, threads: Option<&Bound<'_, PyAny>>) -> PyResult<i64> {
    let (py, solver) = (grid.py(), Solver::new().threads(thread_count(threads)?));
    let solve = |grid: &minhp::Grid<'_>| py.detach(|| solver.min_health(grid)).map_err(value_error);
    match grid.cast::<Level>() {
        Ok(level) => {
            solve(level.get().level.classic_grid().ok_or_else(|| {
                value_error("this level is not under the classic rules; use solve")
            })?)
        }
        Err(_) => with_grid(grid, |grid| solve(&grid)),
    }
}

/// The answers, as the bytes of 64-bit integers.
#[pyfunction]
pub fn min_health_many<'py>(
    grids: &Bound<'py, PyAny>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (py, count) = (grids.py(), thread_count(threads)?);
    let answers = match Array::new(grids, 3)? {
        Some(array) => array.with_stack(|stack| {
            py.detach(|| solve_stack(stack, count))
                .map_err(|(index, error)| value_error(format!("grid {index}: {error}")))
        })?,
        None => {
            let grids = items(&as_lists(grids)?)
                .ok_or_else(|| type_error("the grids", "a list or a 3-D array", grids))?;
            let solve = |(index, grid)| {
                py.check_signals()?;
                min_health(&grid, threads).map_err(|error| {
                    PyErr::from_type(
                        error.get_type(py),
                        format!("grid {index}: {}", error.value(py)),
                    )
                })
            };
            grids
                .iter()
                .enumerate()
                .map(solve)
                .collect::<PyResult<_>>()?
        }
    };
    let bytes: Vec<[u8; 8]> = answers.into_iter().map(i64::to_ne_bytes).collect();
    Ok(PyByteArray::new(py, bytes.as_flattened()))
}

/// Each thread takes a run of grids. The error is that of the first bad grid.
fn solve_stack(stack: &Stack<'_>, threads: usize) -> Result<Vec<i64>, (usize, Error)> {
    let most = stack
        .count
        .min(stack.count * stack.rooms_each / MIN_ROOMS_A_THREAD);
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let workers = if most < 2 {
        1
    } else {
        most.min(cores())
            .min(if threads == 0 { usize::MAX } else { threads })
    };
    let solver = Solver::new().threads(if workers > 1 { 1 } else { threads });
    let solve_share = |worker: usize| -> Result<Vec<i64>, _> {
        let share = stack.count * worker / workers..stack.count * (worker + 1) / workers;
        let solve = |index| {
            stack
                .grid(index)
                .and_then(|grid| solver.min_health(&grid))
                .map_err(|error| (index, error))
        };
        // Each grid is read from its end. Taken from the last, they make one run that memory can foresee.
        match share
            .clone()
            .rev()
            .map(solve)
            .collect::<Result<Vec<i64>, _>>()
        {
            Ok(answers) => Ok(answers.into_iter().rev().collect()),
            Err(_) => share.map(solve).collect(),
        }
    };
    thread::scope(|scope| {
        let start = |worker| {
            thread::Builder::new()
                .spawn_scoped(scope, move || solve_share(worker))
                .ok()
        };
        let helpers: Vec<_> = (1..workers).map(start).collect();
        let mut answers = solve_share(0)?;
        for (worker, helper) in (1..).zip(helpers) {
            // If the system gave no thread, its share is done here.
            answers.extend(
                helper
                    .and_then(|helper| helper.join().ok())
                    .unwrap_or_else(|| solve_share(worker))?,
            );
        }
        Ok(answers)
    })
}
