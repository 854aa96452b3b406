//! NumPy's arrays, borrowed. Nothing here runs unless one is given, so NumPy need not be installed.

use minhp::{Grid, Stack, memory};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyMemoryView, PyString, PyTuple};

use crate::value_error;
use crate::words::level_error;

/// What `_arrays.flatten` gives: one run of values that holds a stack of grids.
#[derive(FromPyObject)]
pub struct Array<'py> {
    values: Bound<'py, PyAny>,
    shape: [usize; 3],
    /// The distances between grids, and between rows.
    strides: [usize; 2],
}

/// Evaluates `$body` with `$rooms` bound to an array's values, as a slice of their own type.
macro_rules! with_rooms {
    ($array:expr, |$rooms:ident| $body:expr) => {
        with_rooms!($array, $rooms, $body, [i64, i32, i16, i8, u64, u32, u16, u8])
    };
    ($array:expr, $rooms:ident, $body:expr, [$($int:ty),*]) => {
        $(if let Ok(values) = $array.values.cast::<PyArray1<$int>>() {
            let values = values.try_readonly()?;
            let $rooms = values.as_slice()?;
            $body
        } else)* {
            Err(value_error("the array's type is not supported; convert it with astype('int64')"))
        }
    };
}

impl<'py> Array<'py> {
    /// `None` for what must be read an item at a time: lists, and arrays that hold anything but rooms.
    pub fn new(value: &Bound<'py, PyAny>, dimensions: usize) -> PyResult<Option<Self>> {
        let Some(value) = as_array(value)? else {
            return Ok(None);
        };
        let flat = value
            .py()
            .import("minhp._arrays")?
            .call_method1("flatten", (&value, dimensions))?;
        flat.extract()
    }

    pub fn with_stack<R>(&self, visit: impl FnOnce(Stack<'_>) -> PyResult<R>) -> PyResult<R> {
        with_rooms!(self, |rooms| {
            visit(Stack::strided(self.shape, self.strides, rooms).map_err(value_error)?)
        })
    }

    fn with_first_grid<R>(&self, visit: impl FnOnce(Grid<'_>) -> PyResult<R>) -> PyResult<R> {
        let [_, rows, cols] = self.shape;
        let [_, row_stride] = self.strides;
        with_rooms!(self, |rooms| {
            visit(Grid::strided(rows, cols, row_stride, rooms).map_err(value_error)?)
        })
    }
}

/// Lends `visit` the grid in nested lists or a 2-D array.
pub fn with_grid<R>(
    value: &Bound<'_, PyAny>,
    visit: impl FnOnce(Grid<'_>) -> PyResult<R>,
) -> PyResult<R> {
    match Array::new(value, 2)? {
        Some(array) => array.with_first_grid(visit),
        None => visit(crate::numbers::grid(&as_lists(value)?)?),
    }
}

/// The array that NumPy makes of a value. `None` for lists and text, which need no NumPy, and for
/// what it would only wrap.
pub fn as_array<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = value.py();
    let is_built_in = value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>();
    if is_built_in {
        return Ok(None);
    }
    let speaks_to_numpy = value.hasattr("__array__")?
        || value.hasattr("__array_interface__")?
        || value.hasattr("__array_struct__")?;
    let is_array =
        speaks_to_numpy || (PyMemoryView::from(value).is_ok() && py.import("numpy").is_ok());
    is_array
        .then(|| py.import("numpy")?.call_method1("asanyarray", (value,)))
        .transpose()
}

/// An array as nested lists, and anything else as it is. A data frame has no `tolist` of its own.
pub fn as_lists<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    match as_array(value)? {
        Some(array) => array.call_method0("tolist"),
        None if value.is_instance_of::<PyMemoryView>() => value.call_method0("tolist"),
        None => Ok(value.clone()),
    }
}

/// The columns and the values of a 2-D array of booleans; `None` for anything else.
pub fn mask(value: &Bound<'_, PyAny>) -> PyResult<Option<(usize, Vec<bool>)>> {
    let Some(value) = as_array(value)? else {
        return Ok(None);
    };
    let found = value
        .py()
        .import("minhp._arrays")?
        .call_method1("mask", (&value,))?;
    let found: Option<(usize, Bound<'_, PyBytes>)> = found.extract()?;
    let Some((cols, bytes)) = found else {
        return Ok(None);
    };
    let walls = memory::collect(bytes.as_bytes().iter().map(|&byte| byte != 0));
    Ok(Some((cols, walls.map_err(level_error)?)))
}
