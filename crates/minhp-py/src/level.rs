//! Levels read from files.

use std::path::PathBuf;
use std::sync::Arc;

use minhp::plain_text::printable;
use minhp::read::{Input, Reader};
use postcard::ser_flavors::Size;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::doubts::Doubt;
use crate::rules::Keywords;
use crate::words::{read_error, say};
use crate::{Reduced, footprint, value_error};

/// A grid or a map with its rules, from `read` or `read_all`. Give it to `solve`.
///
/// It never changes. It pickles, so that it can go to another process with the same minhp.
#[pyclass(frozen, module = "minhp")]
pub struct Level {
    pub level: minhp::Level<'static>,
    notes: Arc<[String]>,
    /// Those about its file, which no later rule settles.
    pub file_doubts: Arc<[Doubt]>,
    /// Those that were issued when it was read.
    pub warned: Arc<[Doubt]>,
}

impl From<minhp::Level<'static>> for Level {
    fn from(level: minhp::Level<'static>) -> Self {
        Self {
            level,
            notes: Arc::default(),
            file_doubts: Arc::default(),
            warned: Arc::default(),
        }
    }
}

#[pymethods]
impl Level {
    /// How many rows there are.
    #[getter]
    fn rows(&self) -> usize {
        self.level.rows()
    }

    /// How many columns there are.
    #[getter]
    fn cols(&self) -> usize {
        self.level.cols()
    }

    /// What its file calls it, or None. Only the grids of an LDtk project have names.
    #[getter]
    fn name(&self) -> Option<&str> {
        self.level.name()
    }

    /// What the reader skipped in the file, defaults that may surprise, and doubts; for people.
    #[getter]
    fn notes(&self) -> &[String] {
        &self.notes
    }

    fn __repr__(&self) -> String {
        format!("<minhp.Level {} x {}>", self.rows(), self.cols())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (&str, Bound<'py, PyBytes>)> {
        let state = (&self.level, &self.notes, &self.file_doubts, &self.warned);
        let size = postcard::serialize_with_flavor(&state, Size::default()).map_err(value_error)?;
        let bytes = PyBytes::new_with(py, size, |bytes| {
            postcard::to_slice(&state, bytes)
                .map(drop)
                .map_err(value_error)
        })?;
        Ok((
            py.import("minhp._native")?.getattr("load_level")?,
            (env!("CARGO_PKG_VERSION"), bytes),
        ))
    }
}

#[pyfunction]
pub fn load_level(version: &str, bytes: &[u8]) -> PyResult<Level> {
    if version != env!("CARGO_PKG_VERSION") {
        return Err(value_error(format!(
            "this level was pickled by minhp {version}; read its file again"
        )));
    }
    // A room may take one byte there, and four here.
    footprint::ensure(bytes.len() * size_of::<i32>())?;
    let (level, notes, file_doubts, warned) = postcard::from_bytes(bytes).map_err(value_error)?;
    Ok(Level {
        level,
        notes,
        file_doubts,
        warned,
    })
}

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
    let file_doubts: Arc<[Doubt]> = reading.input_doubts().map(Doubt::from).collect();
    let warned: Arc<[Doubt]> = reading.doubts().map(Doubt::from).collect();
    let name = printable(&path.display().to_string());
    for doubt in warned.iter() {
        doubt.warn(py, Some(&name))?;
    }
    let unused = reading
        .unused_symbols()
        .iter()
        .map(|symbol| format!("the legend's {symbol:?} matches nothing"));
    let notes: Arc<[String]> = reading
        .note_messages()
        .iter()
        .map(say)
        .chain(unused)
        .collect();
    footprint::ensure_levels(reading.level_count())?;
    Ok(reading
        .into_each_level()
        .map(|level| Level {
            level,
            notes: notes.clone(),
            file_doubts: file_doubts.clone(),
            warned: warned.clone(),
        })
        .collect())
}
