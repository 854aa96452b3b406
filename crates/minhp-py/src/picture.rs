//! What a solution keeps so that it can draw itself later, when the caller's array may have changed.

use minhp::Solution;
use minhp::draw::Scene;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::level::Level;
use crate::question::Question;
use crate::words::level_error;
use crate::{Reduced, interrupt};

/// Up to this size, a copy of the level is the cheaper thing to keep: most solutions are never
/// drawn, and a picture of a small level shows a table that the solution may lack.
const MAX_KEPT_ROOMS: usize = 1 << 16;

/// A function of no arguments that returns the SVG, and that pickles.
pub fn keep<'py>(
    py: Python<'py>,
    level: minhp::Level<'_>,
    solution: &Solution,
    question: Question,
) -> PyResult<Bound<'py, PyAny>> {
    if level.rows() * level.cols() > MAX_KEPT_ROOMS {
        let solver = question.solver().route(true);
        let scene = interrupt::run(py, solver, |solver| {
            Scene::from_solution(&level, solution, solver)
        })?;
        return Ok(Bound::new(py, Picture(scene.map_err(level_error)?))?.into_any());
    }
    let draw = py.import("minhp._native")?.getattr("draw")?;
    let level = Level::from(level.into_owned());
    py.import("functools")?
        .call_method1("partial", (draw, level, question.health, question.budget))
}

#[pyfunction]
pub fn draw(
    py: Python<'_>,
    level: &Level,
    health: Option<i64>,
    budget: Option<u64>,
) -> PyResult<String> {
    let solver = Question { health, budget }.solver();
    let scene = interrupt::run(py, solver, |solver| Scene::new(&level.level, solver))?;
    Ok(scene.map_err(level_error)?.svg())
}

/// A scene is of bounded size, however large its level.
#[pyclass(frozen, module = "minhp._native")]
struct Picture(Scene);

#[pymethods]
impl Picture {
    fn __call__(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.svg())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Bound<'py, PyType>, String)> {
        let identity = py.get_type::<PyString>();
        Ok((
            py.import("functools")?.getattr("partial")?,
            (identity, self.__call__(py)),
        ))
    }
}
