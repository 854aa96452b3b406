//! The native part of the Python package. `python/minhp/__init__.py` is what users see.

mod advise;
mod array;
mod classic;
mod footprint;
mod frame;
mod interrupt;
mod level;
mod map;
mod numbers;
mod picture;
mod question;
mod read;
mod rules;
mod solve;
mod words;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// What pickle wants: a function that makes the object again, and its arguments.
type Reduced<'py, Arguments> = PyResult<(Bound<'py, PyAny>, Arguments)>;

fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn pair(place: &minhp::Place) -> (usize, usize) {
    (place.row, place.col)
}

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::advise::advise;
    #[pymodule_export]
    use crate::classic::{min_health, min_health_many};
    #[pymodule_export]
    use crate::level::{Level, load_level};
    #[pymodule_export]
    use crate::picture::{draw_advice, draw_solution};
    #[pymodule_export]
    use crate::read::read_all;
    #[pymodule_export]
    use crate::solve::solve;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let code = py.detach(|| minhp_cli::run(arguments));
        // Only a Rust `main` does this by itself.
        let _ = std::io::stdout().flush();
        code
    }
}
