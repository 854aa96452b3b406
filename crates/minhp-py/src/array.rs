//! NumPy's arrays, borrowed. Nothing here runs unless one is given, so NumPy need not be installed.

use minhp::{Grid, Solver, Stack};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyMemoryView, PyString, PyTuple};

use crate::floats::Floats;
use crate::memory;
use crate::value_error;
use crate::words::level_error;

/// What `_arrays.flatten` gives: one run of values that holds a stack of grids.
#[derive(FromPyObject)]
pub struct Array<'py> {
    values: Bound<'py, PyAny>,
    shape: [usize; 3],
    /// The distances between grids, and between rows.
    strides: [usize; 2],
    /// Whether those rows are the columns of the one grid that was given.
    is_transposed: bool,
}

/// Evaluates `$body` with `$values` bound to an array's values, as a slice of their own type. If
/// that is not among the types listed, evaluates `$otherwise`.
macro_rules! with_values {
    ($array:expr, [$($type:ty),*], |$values:ident| $body:expr, $otherwise:expr) => {
        $(if let Ok(values) = $array.values.cast::<PyArray1<$type>>() {
            let values = values.try_readonly()?;
            let $values = values.as_slice()?;
            $body
        } else)* {
            $otherwise
        }
    };
}

/// The same, for an array of integers.
macro_rules! with_rooms {
    ($array:expr, |$rooms:ident| $body:expr) => {
        with_values!(
            $array,
            [i64, i32, i16, i8, u64, u32, u16, u8],
            |$rooms| $body,
            Err(value_error(
                "the array's type is not supported; convert it with astype('int64')"
            ))
        )
    };
}

impl<'py> Array<'py> {
    /// `None` for what must be read an item at a time: lists, and arrays that hold anything but rooms.
    pub fn new(value: &Bound<'py, PyAny>, dimensions: usize) -> PyResult<Option<Self>> {
        Self::flatten(value, dimensions)?.map_or(Ok(None), Self::into_integers)
    }

    /// The same, but the values may be floats, and those are yet to be checked.
    fn flatten(value: &Bound<'py, PyAny>, dimensions: usize) -> PyResult<Option<Self>> {
        let Some(value) = as_array(value)? else {
            return Ok(None);
        };
        let flat = value
            .py()
            .import("minhp._arrays")?
            .call_method1("flatten", (&value, dimensions))?;
        flat.extract()
    }

    /// `None` if a float is not a room.
    fn into_integers(self) -> PyResult<Option<Self>> {
        let py = self.values.py();
        let rooms = with_values!(
            self,
            [f64, f32],
            |values| {
                let floats = Floats::new(values, self.shape, self.strides);
                py.detach(|| floats.to_rooms()).map_err(level_error)?
            },
            return Ok(Some(self))
        );
        let [_, rows, cols] = self.shape;
        Ok(rooms.map(|rooms| Self {
            values: PyArray1::from_vec(py, rooms).into_any(),
            strides: [rows * cols, cols],
            ..self
        }))
    }

    /// The answer for the first grid; `None` if a float is not a room.
    fn min_health(&self, solver: &Solver) -> PyResult<Option<i64>> {
        let py = self.values.py();
        with_values!(
            self,
            [f64, f32],
            |values| {
                // The answer is the same with rows and columns swapped.
                let floats = Floats::new(values, self.shape, self.strides);
                py.detach(|| floats.min_health(solver)).map_err(level_error)
            },
            self.with_first_grid(|grid| min_health_of_grid(py, &grid, solver).map(Some))
        )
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
            let stored = Grid::strided(rows, cols, row_stride, rooms).map_err(value_error)?;
            visit(if self.is_transposed {
                stored.transposed()
            } else {
                stored
            })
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

/// The answer for nested lists or a 2-D array. Unlike [`with_grid`], this never converts floats whole.
pub fn min_health(value: &Bound<'_, PyAny>, solver: &Solver) -> PyResult<i64> {
    if let Some(array) = Array::flatten(value, 2)?
        && let Some(answer) = array.min_health(solver)?
    {
        return Ok(answer);
    }
    let grid = crate::numbers::grid(&as_lists(value)?)?;
    min_health_of_grid(value.py(), &grid, solver)
}

pub fn min_health_of_grid(py: Python<'_>, grid: &Grid<'_>, solver: &Solver) -> PyResult<i64> {
    py.detach(|| solver.min_health(grid)).map_err(level_error)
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
    let found: Option<(usize, PyReadonlyArray1<'_, u8>)> = found.extract()?;
    let Some((cols, bytes)) = found else {
        return Ok(None);
    };
    let bytes = bytes.as_slice()?;
    let mut walls = memory::with_capacity(bytes.len()).map_err(level_error)?;
    walls.extend(bytes.iter().map(|&byte| byte != 0));
    Ok(Some((cols, walls)))
}
