//! Work is counted, never timed, so that a verdict is the same on every machine.
//!
//! A unit is roughly one visit to a room or a link. Each search defines the cost of its larger
//! steps beside the code for them. Memory counts as work too, so the budget bounds both.
//!
//! A search calls [`spend`](Budget::spend), which fails when the budget runs out. The few passes
//! that every answer needs, such as building the graph, call [`charge`](Budget::charge), which
//! counts the work but carries on. Both poll the [`Interrupt`], so every loop whose length grows
//! with the level must call one of them.

use std::fmt;
use std::sync::Arc;

use crate::{Error, memory};

/// The work between two polls of the [`Interrupt`]: a few milliseconds.
const WORK_PER_POLL: u64 = 1 << 17;
const WORK_PER_BYTE_KEPT: usize = 2;
const BYTES_FILLED_PER_UNIT: usize = 16;
/// How many items a simple pass over a list handles between two charges.
const BATCH: usize = 1 << 14;

/// The caller's callback, polled to see whether to stop.
#[derive(Clone)]
pub struct Interrupt(pub Arc<dyn Fn() -> bool + Send + Sync>);

impl fmt::Debug for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Interrupt")
    }
}

/// The budget, or the share of it that was allowed, ran out.
pub struct Exhausted;

/// Why charged work, which ignores the budget, ended early.
pub enum Halt {
    /// The [`Interrupt`] asked to stop.
    Stopped,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The result of some work; `None` if it was stopped.
pub fn unless_stopped<T>(result: Result<T, Halt>) -> Result<Option<T>, Error> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Stopped) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

/// A fraction of the remaining budget.
#[derive(Clone, Copy)]
pub enum Share {
    #[cfg(feature = "draw")]
    Eighth,
    Quarter,
    Half,
    ThreeQuarters,
    All,
}

impl Share {
    fn of(self, units: u64) -> u64 {
        let quarter = units / 4;
        match self {
            #[cfg(feature = "draw")]
            Self::Eighth => units / 8,
            Self::Quarter => quarter,
            Self::Half => units / 2,
            Self::ThreeQuarters => units - quarter,
            Self::All => units,
        }
    }
}

pub struct Budget {
    left: u64,
    /// The part of `left` that the current piece of work may not use.
    reserve: u64,
    /// All the work so far, which may be more than was allowed.
    done: u64,
    next_poll: u64,
    interrupt: Option<Interrupt>,
    /// The memory held by the current piece of work.
    bytes_kept: usize,
    failure: Option<Error>,
    /// Whether an interrupt or a failed allocation has ended all work.
    is_stopped: bool,
}

impl Budget {
    pub fn new(units: u64, interrupt: Option<Interrupt>) -> Self {
        Self {
            left: units,
            reserve: 0,
            done: 0,
            next_poll: WORK_PER_POLL,
            interrupt,
            bytes_kept: 0,
            failure: None,
            is_stopped: false,
        }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    pub fn done(&self) -> u64 {
        self.done
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Lets the next piece of work use only a share of what is left.
    pub fn allow(&mut self, share: Share) {
        self.reserve = self.left - share.of(self.left);
        self.bytes_kept = 0;
    }

    /// Gives `work` a share of what is left, as if that were the whole budget. What it is charged
    /// beyond its share comes out of the rest.
    pub fn lend<T>(&mut self, share: Share, work: impl FnOnce(&mut Self) -> T) -> T {
        let left_before = self.left;
        let done_before = self.done;
        self.allow(share);
        self.left -= std::mem::take(&mut self.reserve);
        let result = work(self);
        if !self.is_stopped {
            self.left = left_before.saturating_sub(self.done - done_before);
        }
        result
    }

    /// Counts work that must be done even if the budget has run out.
    ///
    /// It can fail only when it polls, so after a stop a little work is still possible, to return
    /// what has been found.
    #[inline]
    pub fn charge(&mut self, units: usize) -> Result<(), Halt> {
        self.left = self.left.saturating_sub(units as u64);
        self.done += units as u64;
        if self.done >= self.next_poll {
            self.poll()?;
        }
        Ok(())
    }

    /// As [`memory::filled`], and charged.
    pub fn filled<T: Clone>(&mut self, len: usize, value: T) -> Result<Vec<T>, Halt> {
        let mut items = memory::with_capacity(len)?;
        while items.len() < len {
            let batch = BATCH.min(len - items.len());
            self.charge(batch * size_of::<T>() / BYTES_FILLED_PER_UNIT)?;
            items.resize(items.len() + batch, value.clone());
        }
        Ok(items)
    }

    /// As [`memory::collect`], and charged a unit for each item.
    pub fn collect<T>(&mut self, items: impl IntoIterator<Item = T>) -> Result<Vec<T>, Halt> {
        let mut items = items.into_iter();
        let mut list = memory::with_capacity(items.size_hint().0)?;
        while let Some(item) = items.next() {
            let count_before = list.len();
            memory::push(&mut list, item)?;
            let batch = BATCH.min(list.capacity() - list.len());
            list.extend(items.by_ref().take(batch));
            self.charge(list.len() - count_before)?;
        }
        Ok(list)
    }

    /// Runs charged work as one step of a search, unless the budget has run out.
    pub fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Exhausted> {
        self.spend(0)?;
        self.conclude(work)
    }

    /// Runs charged work as the last step of a search, even if the budget has run out.
    pub fn conclude<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Exhausted> {
        let result = unless_stopped(work(self));
        self.check(result)?.ok_or(Exhausted)
    }

    /// Counts the work of a search, and fails if its share has run out.
    #[inline]
    pub fn spend(&mut self, units: usize) -> Result<(), Exhausted> {
        self.charge(units).map_err(|_| Exhausted)?;
        if self.left > self.reserve {
            Ok(())
        } else {
            Err(Exhausted)
        }
    }

    /// Pays for memory that stays in use.
    #[inline]
    pub fn keep(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.bytes_kept += bytes;
        self.spend(WORK_PER_BYTE_KEPT * bytes)
    }

    /// Passes `result` through, and ends all work if it is a failed allocation.
    pub fn check<T>(&mut self, result: Result<T, Error>) -> Result<T, Exhausted> {
        result.map_err(|error| {
            self.failure = Some(error);
            self.stop();
            Exhausted
        })
    }

    /// Fails if the work was ended by a failed allocation.
    pub fn finish(&self) -> Result<(), Error> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        self.next_poll = self.done + WORK_PER_POLL;
        // Before the next poll, any list may be reallocated at twice its size.
        let growth = WORK_PER_POLL as usize / WORK_PER_BYTE_KEPT;
        let _ = self.check(memory::ensure(2 * (self.bytes_kept + growth)));
        if let Some(Interrupt(should_stop)) = &self.interrupt
            && should_stop()
        {
            self.stop();
        }
        if self.is_stopped {
            Err(Halt::Stopped)
        } else {
            Ok(())
        }
    }

    fn stop(&mut self) {
        self.left = 0;
        self.is_stopped = true;
    }
}
