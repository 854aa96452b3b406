//! NumPy's arrays, borrowed. Nothing here runs unless one is given, so NumPy need not be installed.

use minhp::{Grid, Stack};
use numpy::{
    PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyReadonlyArray1, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyList, PyMemoryView, PyString, PyTuple, PyType};

use crate::value_error;
use crate::words::level_error;

/// It is set once NumPy has been needed.
static NDARRAY: PyOnceLock<Py<PyType>> = PyOnceLock::new();

/// One run of values that holds a stack of grids, as `_arrays.flatten` gives it.
#[derive(FromPyObject)]
pub struct Array<'py> {
    values: Bound<'py, PyUntypedArray>,
    shape: [usize; 3],
    /// The distances between grids, and between rows.
    strides: [usize; 2],
    /// Whether those rows are the columns of the one grid that was given.
    is_transposed: bool,
}

/// Evaluates `$body` with `$rooms` bound to an array's values, as a slice of their own type.
macro_rules! with_rooms {
    ($array:expr, |$rooms:ident| $body:expr) => {
        with_rooms!(
            $array, |$rooms| $body,
            (b'i', 1) => i8, (b'i', 2) => i16, (b'i', 4) => i32, (b'i', 8) => i64,
            (b'u', 1) => u8, (b'u', 2) => u16, (b'u', 4) => u32, (b'u', 8) => u64,
            (b'f', 4) => f32, (b'f', 8) => f64
        )
    };
    ($array:expr, |$rooms:ident| $body:expr, $($dtype:pat => $type:ty),*) => {{
        let dtype = $array.values.dtype();
        match (dtype.kind(), dtype.itemsize()) {
            $($dtype => {
                let values = $array.values.cast::<PyArrayDyn<$type>>()?.try_readonly()?;
                let $rooms = values.as_slice()?;
                $body
            })*
            _ => Err(value_error("the array's type is not supported; convert it with astype('int64')")),
        }
    }};
}

impl<'py> Array<'py> {
    /// `None` for what must be read an item at a time: lists, and arrays that hold anything but numbers.
    pub fn new(value: &Bound<'py, PyAny>, dimensions: usize) -> PyResult<Option<Self>> {
        let Some(value) = as_array(value)? else {
            return Ok(None);
        };
        if let Some(array) = Self::packed(&value, dimensions) {
            return Ok(Some(array));
        }
        let arrays = value.py().import("minhp._arrays")?;
        arrays
            .call_method1("flatten", (&value, dimensions))?
            .extract()
    }

    /// The usual array, which needs no flattening. A call into Python for it would take many times
    /// as long as solving a small grid.
    fn packed(value: &Bound<'py, PyAny>, dimensions: usize) -> Option<Self> {
        let values = as_numbers(value)?;
        let shape = match (dimensions, values.shape()) {
            (2, &[rows, cols]) => [1, rows, cols],
            (3, &[count, rows, cols]) => [count, rows, cols],
            _ => return None,
        };
        let is_packed = values.is_c_contiguous() && values.is_aligned() && !values.is_empty();
        is_packed.then(|| Self {
            values: values.clone(),
            shape,
            strides: [shape[1] * shape[2], shape[2]],
            is_transposed: false,
        })
    }

    pub fn with_stack<R>(&self, visit: impl FnOnce(Stack<'_>) -> PyResult<R>) -> PyResult<R> {
        with_rooms!(self, |rooms| {
            visit(Stack::strided(self.shape, self.strides, rooms).map_err(value_error)?)
        })
    }

    pub fn with_first_grid<R>(&self, visit: impl FnOnce(Grid<'_>) -> PyResult<R>) -> PyResult<R> {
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

/// Whether this is an array, and not one of a subclass, such as a masked one.
pub fn is_ndarray(value: &Bound<'_, PyAny>) -> bool {
    let ndarray = NDARRAY.get(value.py());
    ndarray.is_some_and(|ndarray| value.get_type().is(ndarray))
}

/// Such an array, if the solver can read its type of number.
pub fn as_numbers<'a, 'py>(value: &'a Bound<'py, PyAny>) -> Option<&'a Bound<'py, PyUntypedArray>> {
    let array = is_ndarray(value).then(|| value.cast::<PyUntypedArray>().ok())??;
    let dtype = array.dtype();
    let is_room = matches!(
        (dtype.kind(), dtype.char()),
        (b'i' | b'u', _) | (_, b'f' | b'd')
    );
    (is_room && dtype.is_native_byteorder() != Some(false)).then_some(array)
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
    if is_ndarray(value) {
        return Ok(Some(value.clone()));
    }
    let speaks_to_numpy = value.hasattr("__array__")?
        || value.hasattr("__array_interface__")?
        || value.hasattr("__array_struct__")?;
    let is_array =
        speaks_to_numpy || (PyMemoryView::from(value).is_ok() && py.import("numpy").is_ok());
    if !is_array {
        return Ok(None);
    }
    NDARRAY.import(py, "numpy", "ndarray")?;
    py.import("numpy")?
        .call_method1("asanyarray", (value,))
        .map(Some)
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
    let mut walls = Vec::new();
    walls
        .try_reserve_exact(bytes.len())
        .map_err(|error| level_error(error.into()))?;
    walls.extend(bytes.iter().map(|&byte| byte != 0));
    Ok(Some((cols, walls)))
}
