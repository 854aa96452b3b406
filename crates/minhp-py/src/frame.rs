//! Data frames, whose labels `minhp._frames` looks at.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::array::is_ndarray;

fn is_frame(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    // Asking for an attribute that is missing takes longer than solving a small grid.
    let is_usual =
        value.is_instance_of::<PyList>() || value.is_instance_of::<PyString>() || is_ndarray(value);
    Ok(!is_usual && value.hasattr(pyo3::intern!(value.py(), "columns"))?)
}

/// Fails for a data frame that could be meant another way.
pub fn check(value: &Bound<'_, PyAny>) -> PyResult<()> {
    if is_frame(value)? {
        let frames = value.py().import("minhp._frames")?;
        frames.call_method1("check", (value,))?;
    }
    Ok(())
}

/// `mask`, in the order of the rooms of `level`.
pub fn aligned<'py>(
    mask: Bound<'py, PyAny>,
    level: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    if !is_frame(&mask)? {
        return Ok(mask);
    }
    let labelled = is_frame(level)?.then_some(level);
    let frames = mask.py().import("minhp._frames")?;
    frames.call_method1("aligned", (mask, labelled))
}
