//! A character map, in each form that a program may hold one.

use std::path::Path;

use minhp::read::{Format, Input, Reader, Reading};
use minhp::{Meaning, Place, Rules};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::array::{as_array, as_numbers};
use crate::numbers::{items, rectangle, type_error};
use crate::value_error;
use crate::words::read_error;

/// Those of the files that minhp reads.
const EXTENSIONS: [&str; 13] = [
    "txt", "map", "csv", "tsv", "json", "md", "npy", "xlsx", "xls", "ods", "tmx", "tmj", "ldtk",
];

/// Reads a string, a list of strings or an array of characters; `None` for anything else.
pub fn read(value: &Bound<'_, PyAny>, rules: &Rules) -> PyResult<Option<Reading>> {
    if let Ok(text) = value.cast::<PyString>() {
        let text = text.to_cow()?.into_owned();
        if is_path(&text) {
            return Err(value_error(format!(
                "{text:?} looks like the path of a file, but a string is a map; give minhp.read(path)"
            )));
        }
        return read_text(text, rules.clone()).map(Some);
    }
    let Some(rows) = rows_of(value)? else {
        return Ok(None);
    };
    let Some(first_row) = rows.iter().next() else {
        return Ok(None);
    };
    let is_text = |item: Bound<'_, PyAny>| item.is_instance_of::<PyString>();
    let first_room = items(&first_row)?.and_then(|row| row.iter().next());
    if is_text(first_row) {
        read_text(join_lines(&rows)?, rules.clone()).map(Some)
    } else if first_room.is_some_and(is_text) {
        read_characters(&rows, rules).map(Some)
    } else {
        Ok(None)
    }
}

fn is_path(text: &str) -> bool {
    let extension = Path::new(text).extension().unwrap_or_default();
    let is_known = EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known));
    !text.contains('\n') && (is_known || Path::new(text).is_file())
}

/// `None` for what has no rows, and for an array of numbers, which is not to be copied.
fn rows_of<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyList>>> {
    let Some(array) = as_array(value)? else {
        return items(value);
    };
    if as_numbers(&array).is_some() {
        return Ok(None);
    }
    let arrays = value.py().import("minhp._arrays")?;
    Ok(arrays.call_method1("strings", (array,))?.cast_into().ok())
}

/// A row may keep its line end, as `readlines` leaves it.
fn join_lines(rows: &Bound<'_, PyList>) -> PyResult<String> {
    let mut text = String::new();
    for (index, row) in rows.iter().enumerate() {
        let line = row
            .cast::<PyString>()
            .map_err(|_| type_error(format_args!("row {index} of the map"), "a string", &row))?;
        text += line.to_cow()?.trim_end_matches(['\r', '\n']);
        text.push('\n');
    }
    Ok(text)
}

fn read_characters(rows: &Bound<'_, PyList>, rules: &Rules) -> PyResult<Reading> {
    let (cols, characters) = rectangle("the map", rows, character)?;
    let lines = characters.chunks(cols).map(|row| row.concat() + "\n");
    // Each item is a room, so a space is not there to set rooms apart.
    let mut spaces = Rules::new();
    if characters.iter().any(|it| it == " ") {
        spaces = spaces.legend(" ", Meaning::Floor);
    }
    let reading = read_text(lines.collect(), rules.clone().or(&spaces))?;
    let level = &reading.levels()[0];
    if (level.rows(), level.cols()) != (rows.len(), cols) {
        return Err(value_error(format!(
            "the map is {} x {cols}, but its characters read as {} x {} rooms; give each room one character",
            rows.len(),
            level.rows(),
            level.cols()
        )));
    }
    Ok(reading)
}

/// An emoji may take several code points. How many rooms those make is checked once they are read.
fn character(item: &Bound<'_, PyAny>, place: Place) -> PyResult<String> {
    let text: String = item
        .extract()
        .map_err(|_| type_error(format_args!("{place} of the map"), "a character", item))?;
    if text.is_ascii() && text.len() != 1 {
        return Err(PyTypeError::new_err(format!(
            "{place}: {text:?} is not one character; give a map one for each room, and a grid numbers, not text"
        )));
    }
    Ok(text)
}

fn read_text(text: String, rules: Rules) -> PyResult<Reading> {
    let reader = Reader::new().rules(rules).format(Format::Map);
    reader
        .read(&Input::from_bytes("the map", text))
        .map_err(read_error)
}
