//! Python's numbers and nested lists, with nothing rounded or wrapped.

use minhp::{Grid, Place};
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyInt, PyList, PyMapping, PySequence, PyString};

use crate::array::{Array, as_array, as_lists};
use crate::value_error;

pub fn type_error(what: impl std::fmt::Display, wanted: &str, found: &Bound<'_, PyAny>) -> PyErr {
    let found = found
        .get_type()
        .name()
        .map(|name| name.to_string())
        .unwrap_or_default();
    PyTypeError::new_err(format!("{what} must be {wanted}, not {found}"))
}

/// For what should have been a grid, a row or a room.
fn grid_error(error: PyErr, found: &Bound<'_, PyAny>) -> PyErr {
    if !found.is_instance_of::<PyString>() {
        return error;
    }
    PyTypeError::new_err(format!(
        "{}; a character map goes to solve, with a legend",
        error.value(found.py())
    ))
}

/// An `int`, or another number that is whole. `what` is worked out only for an error.
fn whole<'py>(
    value: &Bound<'py, PyAny>,
    what: &dyn std::fmt::Display,
) -> PyResult<Bound<'py, PyAny>> {
    if value.is_exact_instance_of::<PyInt>() {
        return Ok(value.clone());
    }
    let is_number = value.is_instance(&value.py().import("numbers")?.getattr("Number")?)?;
    if !is_number || value.is_instance_of::<PyBool>() {
        return Err(type_error(what, "a whole number", value));
    }
    match value.py().get_type::<PyInt>().call1((value,)) {
        Ok(whole) if whole.eq(value)? => Ok(whole),
        _ => Err(value_error(format!(
            "{what}: {value} is not a whole number; round it first"
        ))),
    }
}

/// Python refuses to print a huge `int`.
fn shown(whole: &Bound<'_, PyAny>) -> String {
    whole
        .extract::<i128>()
        .map_or_else(|_| "this number".to_owned(), |number| number.to_string())
}

pub fn setting<T: TryFrom<i128>>(
    name: impl std::fmt::Display,
    value: &Bound<'_, PyAny>,
) -> PyResult<T> {
    let whole = whole(value, &name)?;
    let number = whole
        .extract::<i128>()
        .ok()
        .and_then(|number| T::try_from(number).ok());
    number.ok_or_else(|| {
        let remedy = if whole.lt(0).unwrap_or(false) {
            "a larger"
        } else {
            "a smaller"
        };
        value_error(format!(
            "{name} cannot be {}; give {remedy} one",
            shown(&whole)
        ))
    })
}

pub fn room(value: &Bound<'_, PyAny>, place: Place) -> PyResult<i32> {
    let whole = whole(value, &place).map_err(|error| grid_error(error, value))?;
    whole.extract().map_err(|_| {
        let (value, low, high) = (shown(&whole), i32::MIN, i32::MAX);
        value_error(format!(
            "{place}: {value} is outside the limit for a room, {low} to {high}; scale the values down"
        ))
    })
}

/// The items of a sequence or an array. Text is not one, nor is anything without an order.
pub fn items<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyList>>> {
    let listed = if let Ok(list) = value.cast::<PyList>() {
        return Ok(Some(list.clone()));
    } else if value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.cast::<PyMapping>().is_ok()
    {
        return Ok(None);
    } else if let Ok(sequence) = value.cast::<PySequence>() {
        sequence.to_list().map(Bound::into_any)
    } else if value.hasattr("tolist")? {
        value.call_method0("tolist")
    } else if let Some(array) = as_array(value)? {
        array.call_method0("tolist")
    } else {
        by_index(value).map(Bound::into_any)
    };
    match listed {
        Ok(list) => Ok(list.cast_into().ok()),
        Err(error) if error.is_instance_of::<PyMemoryError>(value.py()) => Err(error),
        Err(_) => Ok(None),
    }
}

/// The items of what has a length and numbered items, which is a sequence to NumPy.
fn by_index<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(value.py());
    for index in 0..value.len()? {
        list.append(value.get_item(index)?)?;
    }
    Ok(list)
}

/// The columns and the values of nested rows.
pub fn rectangle<T>(
    name: &str,
    nested: &Bound<'_, PyAny>,
    convert: impl Fn(&Bound<'_, PyAny>, Place) -> PyResult<T>,
) -> PyResult<(usize, Vec<T>)> {
    let rows = items(nested)?.ok_or_else(|| {
        grid_error(
            type_error(name, "nested lists or a 2-D array", nested),
            nested,
        )
    })?;
    let (mut values, mut cols) = (Vec::new(), 0);
    for (row, cells) in rows.iter().enumerate() {
        let cells = items(&cells)?.ok_or_else(|| {
            grid_error(
                type_error(format_args!("row {row} of {name}"), "a list", &cells),
                &cells,
            )
        })?;
        if row == 0 {
            cols = cells.len();
            values
                .try_reserve_exact(cols.saturating_mul(rows.len()))
                .map_err(|_| PyMemoryError::new_err(format!("{name} is too large")))?;
        }
        let before = values.len();
        for (col, cell) in cells.iter().enumerate() {
            values.push(convert(&cell, Place::new(row, col))?);
        }
        let found = values.len() - before;
        if found != cols {
            return Err(value_error(format!(
                "row {row} of {name} has length {found}, but row 0 has length {cols}; make every row as long"
            )));
        }
    }
    Ok((cols, values))
}

fn grid(nested: &Bound<'_, PyAny>) -> PyResult<Grid<'static>> {
    let (cols, rooms) = rectangle("the grid", nested, |cell, place| {
        let plain = cell
            .is_exact_instance_of::<PyInt>()
            .then(|| cell.extract::<i32>().ok());
        plain.flatten().map_or_else(|| room(cell, place), Ok)
    })?;
    Grid::new(rooms.len().checked_div(cols).unwrap_or(0), cols, rooms).map_err(value_error)
}

/// Lends `visit` the grid in nested lists or a 2-D array.
pub fn with_grid<R>(
    value: &Bound<'_, PyAny>,
    visit: impl FnOnce(Grid<'_>) -> PyResult<R>,
) -> PyResult<R> {
    match Array::new(value, 2)? {
        Some(array) => array.with_first_grid(visit),
        None => visit(grid(&as_lists(value)?)?),
    }
}
