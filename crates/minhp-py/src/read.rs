//! Levels from files.

use std::path::PathBuf;
use std::sync::Arc;

use minhp::read::{Input, Reader};
use pyo3::prelude::*;

use crate::footprint;
use crate::level::Level;
use crate::rules::Keywords;
use crate::words::{read_error, say};

#[pyfunction]
pub fn read_all(py: Python<'_>, path: PathBuf, keywords: Keywords<'_>) -> PyResult<Vec<Level>> {
    // `solve` may yet be given the start and the exits.
    let mut reader = Reader::new().rules(keywords.rules()?).check_places(false);
    reader = reader
        .format(keywords.word("format")?)
        .encoding(keywords.word("encoding")?);
    reader = reader
        .header(keywords.flag("header")?)
        .labels(keywords.flag("labels")?);
    if let Some(sheet) = keywords.name("sheet", "a sheet's name")? {
        reader = reader.sheet(sheet);
    }
    if let Some(level) = keywords.name("level", "a level's name")? {
        reader = reader.level(level);
    }
    reader = reader.world(keywords.flag("world")?.unwrap_or(false));
    let reading = py
        .detach(|| reader.read(&Input::open(&path)?))
        .map_err(read_error)?;
    let unused = reading.legend_use().unused().iter();
    let unused = unused.map(|symbol| format!("the legend's {symbol:?} matches nothing"));
    let notes: Arc<[String]> = reading.notes().iter().map(say).chain(unused).collect();
    let levels = reading.into_each_level();
    footprint::ensure_levels(levels.len())?;
    let with_notes = |level| Level {
        level,
        notes: notes.clone(),
    };
    Ok(levels.map(with_notes).collect())
}
