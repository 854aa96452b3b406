//! The answer alone, under the classic rules.

use minhp::{Grid, Solver};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::array::{Array, as_lists};
use crate::level::Level;
use crate::numbers::{items, setting, type_error, with_grid};
use crate::words::level_error;
use crate::{frame, value_error};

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
    let solver = Solver::new().threads(thread_count(threads)?);
    let py = grid.py();
    let solve = |rooms: &Grid<'_>| py.detach(|| solver.min_health(rooms)).map_err(level_error);
    let Ok(level) = grid.cast::<Level>() else {
        frame::check(grid)?;
        return with_grid(grid, |rooms| solve(&rooms));
    };
    let rooms = level
        .get()
        .level
        .classic_grid()
        .ok_or_else(|| value_error("this level is not under the classic rules; use solve"))?;
    solve(rooms)
}

/// The answers, as a buffer of 64-bit integers.
#[pyfunction]
pub fn min_health_many<'py>(
    grids: &Bound<'py, PyAny>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = grids.py();
    let solver = Solver::new().threads(thread_count(threads)?);
    if let Some(array) = Array::new(grids, 3)? {
        let answers = array.with_stack(|stack| {
            py.detach(|| solver.min_health_many(&stack))
                .map_err(level_error)
        })?;
        // NumPy takes them over. For tiny grids, a copy would take as long as the solving.
        return Ok(PyArray1::from_vec(py, answers).into_any());
    }
    let grids = items(&as_lists(grids)?)?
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
    let answers: Vec<i64> = grids
        .iter()
        .enumerate()
        .map(solve)
        .collect::<PyResult<_>>()?;
    PyByteArray::new_with(py, size_of_val(&answers[..]), |bytes| {
        for (slot, answer) in bytes.as_chunks_mut().0.iter_mut().zip(answers) {
            *slot = i64::to_ne_bytes(answer);
        }
        Ok(())
    })
    .map(Bound::into_any)
}
