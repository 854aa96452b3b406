//! `solve`: any level, under any rules.

use minhp::{Event, Place, Solution};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::array::{as_array, with_grid};
use crate::doubts::Doubt;
use crate::level::Level;
use crate::question::Question;
use crate::rules::Keywords;
use crate::words::level_error;
use crate::{footprint, interrupt, map, picture};

/// The fields of a `Solution`, by name.
#[pyfunction]
pub fn solve<'py>(
    level: &Bound<'py, PyAny>,
    keywords: Keywords<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let py = level.py();
    let rules = keywords.rules()?;
    if let Ok(read) = level.cast::<Level>() {
        let read = read.get();
        if let Some(doubt) = read.file_doubts.first().filter(|_| rules.is_strict()) {
            return Err(doubt.refusal());
        }
        let level = read.level.with_rules(&rules).map_err(level_error)?;
        return solve_level(py, level, &keywords, &read.file_doubts, &read.warned);
    }
    let level = &as_array(level)?.unwrap_or_else(|| level.clone());
    if let Some(reading) = map::read(level, &rules)? {
        let text_doubts: Vec<Doubt> = reading.input_doubts().map(Doubt::from).collect();
        let level = reading.into_levels().swap_remove(0);
        return solve_level(py, level, &keywords, &text_doubts, &[]);
    }
    with_grid(level, |grid| {
        let level = minhp::Level::new(grid, &rules).map_err(level_error)?;
        solve_level(py, level, &keywords, &[], &[])
    })
}

/// `input_doubts` are about what the level was read from. Doubts among `warned` are not issued again.
fn solve_level<'py>(
    py: Python<'py>,
    mut level: minhp::Level<'_>,
    keywords: &Keywords<'py>,
    input_doubts: &[Doubt],
    warned: &[Doubt],
) -> PyResult<Bound<'py, PyDict>> {
    if let Some(walls) = keywords.walls(level.rows(), level.cols())? {
        level = level.with_walls(&walls).map_err(level_error)?;
    }
    let question = Question {
        health: keywords.number("health")?,
        budget: keywords.number("budget")?,
    };
    let route = keywords.flag("route")? == Some(true);
    let table = keywords.flag("table")? == Some(true);
    let solver = question.solver().route(route).table(table);
    let solution =
        interrupt::run(py, solver, |solver| solver.solve(&level))?.map_err(level_error)?;

    let mut doubts = input_doubts.to_vec();
    doubts.extend(py.detach(|| level.doubts()).iter().map(Doubt::from));
    for doubt in doubts.iter().filter(|doubt| !warned.contains(doubt)) {
        doubt.warn(py, None)?;
    }

    let fields = fields(py, &solution)?;
    fields.set_item("doubts", (!doubts.is_empty()).then_some(doubts))?;
    fields.set_item("rows", level.rows())?;
    fields.set_item("cols", level.cols())?;
    if route {
        fields.set_item("_draw", picture::keep(py, level, &solution, question)?)?;
    }
    Ok(fields)
}

fn fields<'py>(py: Python<'py>, solution: &Solution) -> PyResult<Bound<'py, PyDict>> {
    footprint::ensure_solution(solution)?;
    let fields = PyDict::new(py);
    let pair = |place: &Place| (place.row, place.col);
    fields.set_item("status", solution.status().to_string())?;
    fields.set_item("min_health", solution.min_health())?;
    fields.set_item("bounds", solution.bounds())?;
    fields.set_item("survives", solution.survives())?;
    fields.set_item("margin", solution.margin())?;
    if let Some(route) = solution.route() {
        fields.set_item("route", PyList::new(py, route.places().iter().map(pair))?)?;
        fields.set_item("start_health", route.start_health())?;
        fields.set_item("health_after", route.health_after())?;
        fields.set_item("tightest", pair(&route.tightest()))?;
        if !route.events().is_empty() {
            let events = route.events().iter().map(|event| event_fields(py, event));
            fields.set_item("events", events.collect::<PyResult<Vec<_>>>()?)?;
        }
    }
    if let Some(table) = solution.table() {
        fields.set_item(
            "table",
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
    fields.set_item("step", event.step())?;
    fields.set_item("place", (event.place().row, event.place().col))?;
    fields.set_item("symbol", event.symbol())?;
    fields.set_item("kind", event.kind().to_string())?;
    fields.set_item("item", event.item())?;
    fields.set_item("count", event.count())?;
    Ok(fields)
}
