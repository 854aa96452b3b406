//! Checks that Python can have the memory for a large result. When PyO3 cannot make an object, it
//! panics, where a caller expects a `MemoryError`.

use minhp::Solution;
use pyo3::prelude::*;

use crate::words::level_error;

// What CPython's objects take, in bytes.
const POINTER: usize = size_of::<usize>();
const INT: usize = 32;
const PAIR: usize = 64;
const LIST: usize = 80;
/// A short string, and the copy that it is made from.
const SYMBOL: usize = 112;
/// A `Thing`, with its values.
const THING: usize = 512;
/// An event's dict, with its values.
const EVENT: usize = 640;
/// A `Level` and its object, with a few rooms.
const SMALL_LEVEL: usize = 512;
/// CPython has one object for each number up to this.
const MAX_SHARED_INT: i64 = 256;

pub fn ensure_solution(solution: &Solution) -> PyResult<()> {
    let steps = solution.route().map_or(0, |route| route.places().len());
    // A step is its place, which is a pair of numbers, and its health.
    let mut bytes = steps * (2 * POINTER + PAIR + 3 * INT);
    bytes += solution.route().map_or(0, |route| route.events().len()) * EVENT;
    for row in solution.table().iter().flat_map(|table| table.rows()) {
        bytes += LIST + row.len() * POINTER;
        bytes += row.flatten().filter(|&need| need > MAX_SHARED_INT).count() * INT;
    }
    ensure(bytes)
}

pub fn ensure_rooms(count: usize) -> PyResult<()> {
    ensure(count * (POINTER + SYMBOL))
}

pub fn ensure_things(count: usize) -> PyResult<()> {
    ensure(count * THING)
}

pub fn ensure_levels(count: usize) -> PyResult<()> {
    ensure(count * SMALL_LEVEL)
}

pub fn ensure(bytes: usize) -> PyResult<()> {
    let mut trial = Vec::<u8>::new();
    let reserved = trial.try_reserve_exact(bytes);
    // The optimiser would remove an allocation that is never used.
    std::hint::black_box(trial);
    reserved.map_err(|error| level_error(error.into()))
}
