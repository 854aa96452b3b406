//! `advise`: what a level's designer could change.

use minhp::words::Message;
use minhp::{Kind, Place, Removal, ShutLock};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::level::with_level;
use crate::question::Question;
use crate::rules::Keywords;
use crate::words::{level_error, say};
use crate::{footprint, interrupt, pair, picture, solve};

/// The fields of an `Advice`, by name.
#[pyfunction]
pub fn advise<'py>(
    level: &Bound<'py, PyAny>,
    keywords: Keywords<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let py = level.py();
    with_level(level, &keywords, |level| {
        let question = Question::of(&keywords)?;
        let solver = question.solver_for(&keywords)?;
        let advice = interrupt::run(py, solver, |solver| solver.advise(&level))?;
        let advice = advice.map_err(level_error)?;

        let fields = solve::fields(py, &level, advice.solution())?;
        fields.set_item(
            "things",
            list(py, advice.things().iter().map(removal_fields))?,
        )?;
        fields.set_item(
            "hazards",
            list(py, advice.hazards().iter().map(removal_fields))?,
        )?;
        fields.set_item("kinds", list(py, advice.kinds().iter().map(kind_fields))?)?;
        let fewest = advice
            .fewest_removals()
            .map(|things| list(py, things.iter().map(|thing| pair(&thing.place()))));
        fields.set_item("fewest_removals", fewest.transpose()?)?;
        fields.set_item("least_cap", advice.least_cap())?;
        fields.set_item("trap", advice.trap().to_string())?;
        fields.set_item("trap_route", advice.trap_route().map(pairs))?;
        fields.set_item("walls_in_the_way", pairs(advice.walls_in_the_way()))?;
        let locks: Vec<_> = advice.locks_in_the_way().iter().map(lock_fields).collect();
        fields.set_item("locks_in_the_way", locks)?;
        let report = advice.report(Message::new("advice.name.none"));
        let report: Vec<String> = report.iter().map(say).collect();
        fields.set_item("report", report.join("\n"))?;
        let draw = picture::keep_advice(py, level, &advice, question)?;
        fields.set_item("_draw", draw)?;
        Ok(fields)
    })
}

/// PyO3 panics if Python has no memory for an item, so that is asked for first.
fn list<'py>(
    py: Python<'py>,
    items: impl ExactSizeIterator<Item: IntoPyObject<'py>>,
) -> PyResult<Bound<'py, PyList>> {
    const BYTES_PER_ITEM: usize = 512;
    footprint::ensure(items.len() * BYTES_PER_ITEM)?;
    PyList::new(py, items)
}

/// Those of a `Kind`, in order.
fn kind_fields(kind: &Kind) -> (&str, usize, Option<i64>, Option<i32>) {
    (kind.symbol(), kind.count(), kind.on_route(), kind.enough())
}

fn pairs(places: &[Place]) -> Vec<(usize, usize)> {
    places.iter().map(pair).collect()
}

/// Those of a `Removal`, in order.
fn removal_fields(removal: &Removal) -> ((usize, usize), &str, String, Option<i64>, Option<&str>) {
    (
        pair(&removal.thing().place()),
        removal.thing().symbol(),
        removal.status().to_string(),
        removal.min_health(),
        removal.thing().id(),
    )
}

/// Those of a `ShutLock`, in order.
fn lock_fields(lock: &ShutLock) -> ((usize, usize), &str, &str, i64) {
    (
        pair(&lock.place()),
        lock.symbol(),
        lock.item(),
        lock.lacking(),
    )
}
