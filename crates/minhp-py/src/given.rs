//! A level as Python gives it: a `Level`, a map or a grid, with keywords for its rules.

use pyo3::prelude::*;

use crate::array::{as_array, with_grid};
use crate::doubts::Doubt;
use crate::level::Level;
use crate::map;
use crate::rules::Keywords;
use crate::words::level_error;

pub struct Given<'a> {
    pub level: minhp::Level<'a>,
    /// Those about what the level was read from.
    pub input_doubts: &'a [Doubt],
    /// Those that have been issued already.
    pub warned: &'a [Doubt],
}

impl Given<'_> {
    /// Issues each new doubt, and returns them all.
    pub fn warn(&self, py: Python<'_>) -> PyResult<Vec<Doubt>> {
        let mut doubts = self.input_doubts.to_vec();
        doubts.extend(py.detach(|| self.level.doubts()).iter().map(Doubt::from));
        for doubt in doubts.iter().filter(|doubt| !self.warned.contains(doubt)) {
            doubt.warn(py, None)?;
        }
        Ok(doubts)
    }
}

/// Calls `work` with the level, which may borrow the caller's array.
pub fn with_level<T>(
    value: &Bound<'_, PyAny>,
    keywords: &Keywords<'_>,
    work: impl FnOnce(Given<'_>) -> PyResult<T>,
) -> PyResult<T> {
    let rules = keywords.rules()?;
    let with_walls = |mut given: Given<'_>| {
        if let Some(walls) = keywords.walls(given.level.rows(), given.level.cols())? {
            given.level = given.level.with_walls(&walls).map_err(level_error)?;
        }
        work(given)
    };
    if let Ok(read) = value.cast::<Level>() {
        let read = read.get();
        if let Some(doubt) = read.file_doubts.first().filter(|_| rules.is_strict()) {
            return Err(doubt.refusal());
        }
        return with_walls(Given {
            level: read.level.with_rules(&rules).map_err(level_error)?,
            input_doubts: &read.file_doubts,
            warned: &read.warned,
        });
    }
    let value = &as_array(value)?.unwrap_or_else(|| value.clone());
    if let Some(reading) = map::read(value, &rules)? {
        let text_doubts: Vec<Doubt> = reading.input_doubts().map(Doubt::from).collect();
        return with_walls(Given {
            level: reading.into_levels().swap_remove(0),
            input_doubts: &text_doubts,
            warned: &[],
        });
    }
    with_grid(value, |grid| {
        with_walls(Given {
            level: minhp::Level::new(grid, &rules).map_err(level_error)?,
            input_doubts: &[],
            warned: &[],
        })
    })
}
