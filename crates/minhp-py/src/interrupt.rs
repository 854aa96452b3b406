//! Lets Ctrl-C end a search that runs without the GIL.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use minhp::Solver;
use pyo3::prelude::*;

/// Looking takes the GIL, which a busy thread may be slow to give up.
const PAUSE: Duration = Duration::from_millis(25);

/// Runs `work` without the GIL, on a solver that stops when a signal's handler raises.
pub fn run<R: Send>(
    py: Python<'_>,
    solver: Solver,
    work: impl FnOnce(&Solver) -> R + Send,
) -> PyResult<R> {
    let raised = Arc::new(OnceLock::new());
    let (seen, next_look) = (raised.clone(), Mutex::new(Instant::now() + PAUSE));
    let solver = solver.stop_when(move || {
        if let Ok(mut next_look) = next_look.lock()
            && Instant::now() > *next_look
        {
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                seen.get_or_init(|| error);
            }
            *next_look = Instant::now() + PAUSE;
        }
        seen.get().is_some()
    });
    let result = py.detach(|| work(&solver));
    raised
        .get()
        .map_or(Ok(result), |error: &PyErr| Err(error.clone_ref(py)))
}
