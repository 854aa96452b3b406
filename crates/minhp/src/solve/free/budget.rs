//! Work is counted, never timed, so that a verdict is the same on every machine.
//!
//! A unit is about one look at a room or at a link. Each search names the weights of its larger
//! steps beside the code that takes them. Memory counts as work too, so the budget bounds both.

use std::fmt;
use std::sync::Arc;

use crate::{Error, memory};

/// The work between two looks at the [`Interrupt`]: some milliseconds.
const WORK_PER_POLL: u64 = 1 << 22;
const WORK_PER_BYTE_KEPT: usize = 2;

/// Asked now and then whether to stop.
#[derive(Clone)]
pub struct Interrupt(pub Arc<dyn Fn() -> bool + Send + Sync>);

impl fmt::Debug for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Interrupt")
    }
}

/// The budget, or the share of it that was allowed, ran out.
pub struct Exhausted;

/// A part of what is left of a budget.
#[derive(Clone, Copy)]
pub enum Share {
    #[cfg(feature = "draw")]
    Eighth,
    Quarter,
    ThreeQuarters,
    All,
    /// This much work, or a quarter if that is less.
    UpTo(u64),
}

pub struct Budget {
    left: u64,
    /// What must be left for later.
    reserve: u64,
    since_poll: u64,
    interrupt: Option<Interrupt>,
    /// The memory that the present piece of work holds.
    bytes_kept: usize,
    failure: Option<Error>,
    /// Whether all work must end, whatever has been set aside.
    is_stopped: bool,
}

impl Budget {
    pub fn new(units: u64, interrupt: Option<Interrupt>) -> Self {
        Self {
            left: units,
            reserve: 0,
            since_poll: 0,
            interrupt,
            bytes_kept: 0,
            failure: None,
            is_stopped: false,
        }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }

    /// Lets the next piece of work use only a share of what is left.
    pub fn allow(&mut self, share: Share) {
        let quarter = self.left / 4;
        self.reserve = match share {
            #[cfg(feature = "draw")]
            Share::Eighth => self.left / 8 * 7,
            Share::Quarter => 3 * quarter,
            Share::ThreeQuarters => quarter,
            Share::All => 0,
            Share::UpTo(work) => self.left - work.min(quarter),
        };
        self.bytes_kept = 0;
    }

    /// Gives `work` a share of what is left, as if that were the whole budget.
    pub fn lend<T>(&mut self, share: Share, work: impl FnOnce(&mut Self) -> T) -> T {
        self.allow(share);
        let set_aside = std::mem::take(&mut self.reserve);
        self.left -= set_aside;
        let result = work(self);
        if !self.is_stopped {
            self.left += set_aside;
        }
        result
    }

    #[inline]
    pub fn spend(&mut self, units: usize) -> Result<(), Exhausted> {
        self.left = self.left.saturating_sub(units as u64);
        self.since_poll += units as u64;
        if self.since_poll >= WORK_PER_POLL {
            self.poll();
        }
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

    /// Ends all work if there was no memory for `result`.
    pub fn check<T>(&mut self, result: Result<T, Error>) -> Result<T, Exhausted> {
        result.map_err(|error| {
            self.failure = Some(error);
            self.stop();
            Exhausted
        })
    }

    /// Fails if the work was ended for want of memory.
    pub fn finish(&self) -> Result<(), Error> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    #[cold]
    fn poll(&mut self) {
        self.since_poll = 0;
        // Before the next poll, any list may move to a place of twice its size.
        let growth = WORK_PER_POLL as usize / WORK_PER_BYTE_KEPT;
        let _ = self.check(memory::ensure(2 * (self.bytes_kept + growth)));
        if let Some(Interrupt(should_stop)) = &self.interrupt
            && should_stop()
        {
            self.stop();
        }
    }

    fn stop(&mut self) {
        self.left = 0;
        self.is_stopped = true;
    }
}
