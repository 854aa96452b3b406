//! `solve`: any level, under any rules.

use minhp::{Event, Level, Solution};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList};

use crate::level::with_level;
use crate::question::Question;
use crate::rules::Keywords;
use crate::words::level_error;
use crate::{footprint, interrupt, pair, picture};

/// The fields of a `Solution`, by name.
#[pyfunction]
pub fn solve<'py>(
    level: &Bound<'py, PyAny>,
    keywords: Keywords<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let py = level.py();
    with_level(level, &keywords, |level| {
        let question = Question::of(&keywords)?;
        let solver = question.solver_for(&keywords)?;
        let solution = interrupt::run(py, solver, |solver| solver.solve(&level))?;
        let solution = solution.map_err(level_error)?;
        let fields = fields(py, &level, &solution)?;
        if keywords.flag("route")? == Some(true) {
            let draw = picture::keep_solution(py, level, &solution, question)?;
            fields.set_item(intern!(py, "_draw"), draw)?;
        }
        Ok(fields)
    })
}

pub fn fields<'py>(
    py: Python<'py>,
    level: &Level<'_>,
    solution: &Solution,
) -> PyResult<Bound<'py, PyDict>> {
    footprint::ensure_solution(solution)?;
    let fields = PyDict::new(py);
    fields.set_item(intern!(py, "rows"), level.rows())?;
    fields.set_item(intern!(py, "cols"), level.cols())?;
    fields.set_item(intern!(py, "status"), solution.status().to_string())?;
    fields.set_item(intern!(py, "min_health"), solution.min_health())?;
    fields.set_item(intern!(py, "bounds"), solution.bounds())?;
    fields.set_item(intern!(py, "survives"), solution.survives())?;
    fields.set_item(intern!(py, "margin"), solution.margin())?;
    fields.set_item(intern!(py, "best_finish"), solution.best_finish())?;
    fields.set_item(intern!(py, "finish_bounds"), solution.finish_bounds())?;
    if let Some(route) = solution.route() {
        fields.set_item(
            intern!(py, "route"),
            PyList::new(py, route.places().iter().map(pair))?,
        )?;
        fields.set_item(intern!(py, "start_health"), route.start_health())?;
        fields.set_item(intern!(py, "health_after"), route.health_after())?;
        fields.set_item(intern!(py, "tightest"), pair(&route.tightest()))?;
        if !route.events().is_empty() {
            let events = route.events().iter().map(|event| event_fields(py, event));
            fields.set_item(intern!(py, "events"), events.collect::<PyResult<Vec<_>>>()?)?;
        }
    }
    if let Some(table) = solution.table() {
        fields.set_item(
            intern!(py, "table"),
            table
                .rows()
                .map(|needs| PyList::new(py, needs))
                .collect::<PyResult<Vec<_>>>()?,
        )?;
    }
    Ok(fields)
}

/// The fields of an `Event`, by name.
fn event_fields<'py>(py: Python<'py>, event: &Event) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item(intern!(py, "step"), event.step())?;
    fields.set_item(intern!(py, "place"), pair(&event.place()))?;
    fields.set_item(intern!(py, "symbol"), event.symbol())?;
    fields.set_item(intern!(py, "kind"), event.kind().to_string())?;
    fields.set_item(intern!(py, "item"), event.item())?;
    fields.set_item(intern!(py, "count"), event.count())?;
    if let Some(stats) = event.stats() {
        let named = [
            ("attack", stats.attack),
            ("defense", stats.defense),
            ("shield", stats.shield),
        ];
        fields.set_item(intern!(py, "stats"), named.into_py_dict(py)?)?;
    }
    Ok(fields)
}
