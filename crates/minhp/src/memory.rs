//! Fallible allocation, for memory whose size depends on the input.
//!
//! A plain `Vec` aborts the process when allocation fails, which would also end a Python
//! interpreter.

use std::collections::TryReserveError;

use crate::Error;

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// An empty list with room for `len` items.
pub fn with_capacity<T>(len: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(len)?;
    Ok(items)
}

/// As `vec![value; len]`.
pub fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, Error> {
    let mut items = with_capacity(len)?;
    items.resize(len, value);
    Ok(items)
}

/// As `items.collect()`.
pub fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, Error> {
    let items = items.into_iter();
    let mut list = with_capacity(items.size_hint().0)?;
    for item in items {
        push(&mut list, item)?;
    }
    Ok(list)
}

/// Makes room for `more` items, growing as `push` would.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    Ok(items.try_reserve(more)?)
}

/// As `items.push(item)`.
#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), Error> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

/// As `items.resize(len, value)`.
#[inline]
pub fn resize<T: Clone>(items: &mut Vec<T>, len: usize, value: T) -> Result<(), Error> {
    reserve(items, len.saturating_sub(items.len()))?;
    items.resize(len, value);
    Ok(())
}

/// Checks that `bytes` more can be allocated, before work that allocates them in many small pieces.
pub fn ensure(bytes: usize) -> Result<(), Error> {
    // The optimiser would remove an allocation that is never used, and assume that it succeeds.
    with_capacity::<u8>(bytes).map(|trial| drop(std::hint::black_box(trial)))
}
