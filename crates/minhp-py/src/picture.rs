//! What a result keeps so that it can draw itself later, when the caller's array may have changed.
//!
//! That is a function which pickles. Given `"svg"` or `"png"`, it returns the bytes of the file.

use minhp::draw::Scene;
use minhp::{Advice, Solution};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::level::Level;
use crate::question::Question;
use crate::words::level_error;
use crate::{Reduced, interrupt};

/// Up to this size, a copy of the level is the cheaper thing to keep: most results are never
/// drawn, and a picture of a small level shows a table that the solution may lack.
const MAX_KEPT_ROOMS: usize = 1 << 16;

pub fn keep_solution<'py>(
    py: Python<'py>,
    level: minhp::Level<'_>,
    solution: &Solution,
    question: Question,
) -> PyResult<Bound<'py, PyAny>> {
    if is_small(&level) {
        return keep_level(py, "draw_solution", level, question);
    }
    let scene = interrupt::run(py, question.solver().route(true), |solver| {
        Scene::from_solution(&level, solution, solver)
    })?;
    Ok(Bound::new(py, Picture(scene.map_err(level_error)?))?.into_any())
}

pub fn keep_advice<'py>(
    py: Python<'py>,
    level: minhp::Level<'_>,
    advice: &Advice,
    question: Question,
) -> PyResult<Bound<'py, PyAny>> {
    if is_small(&level) {
        return keep_level(py, "draw_advice", level, question);
    }
    let scene = py.detach(|| Scene::from_advice(&level, advice));
    Ok(Bound::new(py, Picture(scene.map_err(level_error)?))?.into_any())
}

fn is_small(level: &minhp::Level<'_>) -> bool {
    level.rows() * level.cols() <= MAX_KEPT_ROOMS
}

/// `draw` names the function of this module that will work the picture out.
fn keep_level<'py>(
    py: Python<'py>,
    draw: &str,
    level: minhp::Level<'_>,
    question: Question,
) -> PyResult<Bound<'py, PyAny>> {
    let draw = py.import("minhp._native")?.getattr(draw)?;
    let level = Level::from(level.into_owned());
    py.import("functools")?
        .call_method1("partial", (draw, level, question))
}

#[pyfunction]
pub fn draw_solution(
    py: Python<'_>,
    level: &Level,
    question: Question,
    format: &str,
) -> PyResult<Vec<u8>> {
    let solver = question.solver();
    let scene = interrupt::run(py, solver, |solver| Scene::new(&level.level, solver))?;
    Ok(Picture(scene.map_err(level_error)?).__call__(py, format))
}

#[pyfunction]
pub fn draw_advice(
    py: Python<'_>,
    level: &Level,
    question: Question,
    format: &str,
) -> PyResult<Vec<u8>> {
    let level = &level.level;
    let scene = interrupt::run(py, question.solver(), |solver| {
        Scene::from_advice(level, &solver.advise(level)?)
    })?;
    Ok(Picture(scene.map_err(level_error)?).__call__(py, format))
}

/// A scene is of bounded size, however large its level.
#[pyclass(frozen, module = "minhp._native")]
struct Picture(Scene);

#[pymethods]
impl Picture {
    fn __call__(&self, py: Python<'_>, format: &str) -> Vec<u8> {
        py.detach(|| match format {
            "png" => self.0.png(),
            _ => self.0.svg().into_bytes(),
        })
    }

    /// It comes back as a look-up in a dict of both files.
    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Bound<'py, PyDict>, &str)> {
        let files = PyDict::new(py);
        for format in ["svg", "png"] {
            files.set_item(format, self.__call__(py, format))?;
        }
        Ok((py.import("builtins")?.getattr("getattr")?, (files, "get")))
    }
}
