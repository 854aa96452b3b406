//! `Level`, and what else Python may give as one.

use std::borrow::Cow;
use std::sync::Arc;

use minhp::{Place, Thing};
use postcard::ser_flavors::Size;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::array::{self, as_array};
use crate::numbers::{rectangle, type_error, with_grid};
use crate::rules::{self, Keywords};
use crate::words::level_error;
use crate::{Reduced, footprint, frame, map, pair, value_error};

/// The keywords of `solve` that say what a level is, and not what is asked of it.
const RULES: [&str; 12] = [
    "rules",
    "moves",
    "start",
    "exits",
    "walls",
    "cap",
    "step_cost",
    "rooms",
    "legend",
    "others",
    "blank",
    "strict",
];

/// A grid or a map with its rules. Give it to `solve` or `advise`.
///
/// `read` makes one of a file. `Level(level, ...)` makes one of whatever `solve` takes, with its
/// keywords for rules.
///
/// It never changes. It pickles, so that it can go to another process with the same minhp.
#[pyclass(frozen, module = "minhp")]
pub struct Level {
    pub level: minhp::Level<'static>,
    pub notes: Arc<[String]>,
}

impl From<minhp::Level<'static>> for Level {
    fn from(level: minhp::Level<'static>) -> Self {
        Self {
            level,
            notes: Arc::default(),
        }
    }
}

impl Level {
    fn each_room<T>(&self, look: impl Fn(Place) -> T) -> PyResult<Vec<Vec<T>>> {
        footprint::ensure_rooms(self.rows() * self.cols())?;
        let row = |row| {
            (0..self.cols())
                .map(|col| look(Place::new(row, col)))
                .collect()
        };
        Ok((0..self.rows()).map(row).collect())
    }
}

#[pymethods]
impl Level {
    #[new]
    #[pyo3(signature = (level, **rules))]
    fn new<'py>(level: &Bound<'py, PyAny>, rules: Option<Bound<'py, PyDict>>) -> PyResult<Self> {
        let keywords = Keywords::among(level.py(), &RULES, rules)?;
        with_level(level, &keywords, |level| {
            level.check_numbers().map_err(level_error)?;
            Ok(level.into_owned().into())
        })
    }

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

    /// What the reader skipped in the file, and the legend's entries that match nothing; for people.
    #[getter]
    fn notes(&self) -> &[String] {
        &self.notes
    }

    /// For each row, what each room is written as: its symbol, or else its number or its meaning.
    #[getter]
    fn symbols(&self) -> PyResult<Vec<Vec<Cow<'_, str>>>> {
        self.each_room(|place| self.level.symbol(place).unwrap_or_default())
    }

    /// For each row, whether each room is a wall.
    #[getter]
    fn walls(&self) -> PyResult<Vec<Vec<bool>>> {
        self.each_room(|place| self.level.is_wall(place))
    }

    /// Where the walk starts, as (row, col).
    #[getter]
    fn start(&self) -> PyResult<(usize, usize)> {
        Ok(pair(&self.level.start().map_err(level_error)?))
    }

    /// Where the walk may end, one row after another.
    #[getter]
    fn exits(&self) -> PyResult<Vec<(usize, usize)>> {
        let exits = self.level.exits().map_err(level_error)?;
        Ok(exits.iter().map(pair).collect())
    }

    /// The monsters, potions, items and locks, one row after another.
    #[getter]
    fn things<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let class = py.import("minhp")?.getattr("Thing")?;
        let things = self.level.things().map_err(level_error)?;
        footprint::ensure_things(things.len())?;
        let make = |thing: &Thing| {
            let places: Vec<_> = thing.places().iter().map(pair).collect();
            class.call1((places[0], thing.symbol(), places))
        };
        things.iter().map(make).collect()
    }

    /// A copy in which the room at `place` holds `content`, in place of all that it held.
    ///
    /// `content` is a symbol of the legend or of a map, or else a meaning such as "floor" or -10.
    fn with_room(&self, place: &Bound<'_, PyAny>, content: &Bound<'_, PyAny>) -> PyResult<Self> {
        let place = rules::place("place", place)?;
        let content: String = rules::word("content", content)?;
        let level = self.level.with_symbol(place, &content);
        Ok(Self {
            level: level.map_err(level_error)?,
            notes: self.notes.clone(),
        })
    }

    fn __repr__(&self) -> String {
        format!("<minhp.Level {} x {}>", self.rows(), self.cols())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (&str, Bound<'py, PyBytes>)> {
        let state = (&self.level, &self.notes);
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
    let (level, notes) = postcard::from_bytes(bytes).map_err(value_error)?;
    Ok(Level { level, notes })
}

/// Calls `work` with a `Level`, a map or a grid, under the keywords' rules. The level may borrow the caller's array.
pub fn with_level<T>(
    value: &Bound<'_, PyAny>,
    keywords: &Keywords<'_>,
    work: impl FnOnce(minhp::Level<'_>) -> PyResult<T>,
) -> PyResult<T> {
    let rules = keywords.rules()?;
    let finish = |mut level: minhp::Level<'_>| {
        if rules.is_strict() {
            level.legend_use().check().map_err(level_error)?;
        }
        if let Some(mask) = keywords.get("walls") {
            let walls = walls(&frame::aligned(mask, value)?, level.rows(), level.cols())?;
            level = level.with_walls(&walls).map_err(level_error)?;
        }
        work(level)
    };
    if let Ok(read) = value.cast::<Level>() {
        return finish(read.get().level.with_rules(&rules).map_err(level_error)?);
    }
    frame::check(value)?;
    let rooms = &as_array(value)?.unwrap_or_else(|| value.clone());
    if let Some(reading) = map::read(rooms, &rules)? {
        return finish(reading.into_levels().swap_remove(0));
    }
    with_grid(rooms, |grid| {
        finish(minhp::Level::new(grid, &rules).map_err(level_error)?)
    })
}

fn walls(mask: &Bound<'_, PyAny>, rows: usize, cols: usize) -> PyResult<Vec<bool>> {
    let is_wall = |wall: &Bound<'_, PyAny>, place| {
        let mistyped = |_| type_error(format_args!("{place} of walls"), "True or False", wall);
        wall.extract().map_err(mistyped)
    };
    let (width, walls) = match array::mask(mask)? {
        Some(of_array) => of_array,
        None => rectangle("walls", &array::as_lists(mask)?, is_wall)?,
    };
    if (width, walls.len()) != (cols, rows * cols) {
        let height = walls.len().checked_div(width).unwrap_or(0);
        return Err(value_error(format!(
            "walls is {height} x {width}, but the level is {rows} x {cols}; give one value a room"
        )));
    }
    Ok(walls)
}
