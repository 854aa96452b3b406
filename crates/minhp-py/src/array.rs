//! NumPy's arrays, borrowed. Nothing here runs unless one is given, so NumPy need not be installed.

use minhp::{Error, Grid};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyTuple};

use crate::value_error;

/// Grids of one shape, at even distances in one run of values.
pub struct Stack<'a> {
    pub count: usize,
    pub rooms_each: usize,
    grid: &'a (dyn Fn(usize) -> Result<Grid<'a>, Error> + Sync),
}

impl<'a> Stack<'a> {
    pub fn grid(&self, index: usize) -> Result<Grid<'a>, Error> {
        (self.grid)(index)
    }
}

/// What `_arrays.flatten` gives: the values, the shape, and the distances between grids and rows.
type Flat<'py> = (Bound<'py, PyAny>, [usize; 3], [usize; 2]);

pub struct Array<'py>(Flat<'py>);

impl<'py> Array<'py> {
    /// `None` for what must be read an item at a time: lists, and arrays that hold anything but rooms.
    pub fn new(value: &Bound<'py, PyAny>, dimensions: usize) -> PyResult<Option<Self>> {
        if value.is_instance_of::<PyList>()
            || value.is_instance_of::<PyTuple>()
            || !value.hasattr("__array__")?
        {
            return Ok(None);
        }
        let flat = value
            .py()
            .import("minhp._arrays")?
            .call_method1("flatten", (value, dimensions))?;
        Ok(flat.extract::<Option<Flat<'py>>>()?.map(Self))
    }

    pub fn with_stack<R>(&self, visit: impl FnOnce(&Stack<'_>) -> PyResult<R>) -> PyResult<R> {
        let (values, [count, rows, cols], [grid_step, row_step]) = (&self.0.0, self.0.1, self.0.2);
        macro_rules! try_each {
            ($($int:ty),*) => {$(
                if let Ok(values) = values.cast::<PyArray1<$int>>() {
                    let values = values.try_readonly()?;
                    let values = values.as_slice()?;
                    let grid = |index: usize| Grid::strided(rows, cols, row_step, &values[index * grid_step..]);
                    return visit(&Stack { count, rooms_each: rows * cols, grid: &grid });
                }
            )*};
        }
        try_each!(i64, i32, i16, i8, u64, u32, u16, u8);
        Err(value_error(
            "the array's type is not supported; convert it with astype('int64')",
        ))
    }
}

/// Lends `visit` the grid in nested lists or a 2-D array.
pub fn with_grid<R>(
    value: &Bound<'_, PyAny>,
    visit: impl FnOnce(Grid<'_>) -> PyResult<R>,
) -> PyResult<R> {
    match Array::new(value, 2)? {
        Some(array) => array.with_stack(|stack| visit(stack.grid(0).map_err(value_error)?)),
        None => visit(crate::numbers::grid(&as_lists(value)?)?),
    }
}

/// A data frame has no `tolist` of its own.
pub fn as_lists<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if value.is_instance_of::<PyList>() || !value.hasattr("__array__")? {
        return Ok(value.clone());
    }
    value
        .py()
        .import("numpy")?
        .call_method1("asanyarray", (value,))?
        .call_method0("tolist")
}

/// The columns and the values of a 2-D array of booleans; `None` for anything else.
pub fn mask(value: &Bound<'_, PyAny>) -> PyResult<Option<(usize, Vec<bool>)>> {
    if !value.hasattr("__array__")? {
        return Ok(None);
    }
    let found = value
        .py()
        .import("minhp._arrays")?
        .call_method1("mask", (value,))?;
    let found: Option<(usize, Bound<'_, PyBytes>)> = found.extract()?;
    Ok(found.map(|(cols, bytes)| {
        (
            cols,
            bytes.as_bytes().iter().map(|&byte| byte != 0).collect(),
        )
    }))
}
