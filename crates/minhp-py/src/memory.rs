//! Allocation that fails with an error, where a plain `Vec` would abort the interpreter.

use minhp::Error;

pub fn with_capacity<T>(len: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(len)?;
    Ok(items)
}

/// Checks that `bytes` more can be allocated.
pub fn ensure(bytes: usize) -> Result<(), Error> {
    // The optimiser would remove an allocation that is never used.
    with_capacity::<u8>(bytes).map(|trial| drop(std::hint::black_box(trial)))
}
