//! A level as Python gives it: a `Level`, a map or a grid, with keywords for its rules.

use pyo3::prelude::*;

use crate::array::{self, as_array, with_grid};
use crate::level::Level;
use crate::numbers::{rectangle, type_error};
use crate::rules::Keywords;
use crate::words::level_error;
use crate::{frame, map, value_error};

/// Calls `work` with the level, which may borrow the caller's array.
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
