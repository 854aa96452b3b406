//! Work is counted, never timed, so that a verdict is the same on every machine.

use std::fmt;
use std::sync::Arc;

/// The work between two looks at the [`Interrupt`]: some milliseconds.
const WORK_PER_POLL: u64 = 1 << 22;

/// Asked now and then whether to stop.
#[derive(Clone)]
pub struct Interrupt(pub Arc<dyn Fn() -> bool + Send + Sync>);

impl fmt::Debug for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Interrupt")
    }
}

/// The budget, or the part of it that was set aside, ran out.
pub struct Exhausted;

/// A unit is one look at a room or at a link. A byte that is kept counts as two.
pub struct Budget {
    left: u64,
    /// What must be left for later.
    reserve: u64,
    since_poll: u64,
    interrupt: Option<Interrupt>,
}

impl Budget {
    pub fn new(units: u64, interrupt: Option<Interrupt>) -> Self {
        Self {
            left: units,
            reserve: 0,
            since_poll: 0,
            interrupt,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }

    /// Lets the next piece of work use only this many eighths of what is left.
    pub fn allow_eighths(&mut self, eighths: u64) {
        self.reserve = self.left / 8 * (8 - eighths);
    }

    #[inline]
    pub fn spend(&mut self, units: usize) -> Result<(), Exhausted> {
        self.left = self.left.saturating_sub(units as u64);
        self.since_poll += units as u64;
        if self.since_poll >= WORK_PER_POLL {
            self.since_poll = 0;
            if self
                .interrupt
                .as_ref()
                .is_some_and(|interrupt| interrupt.0())
            {
                self.left = 0;
            }
        }
        if self.left > self.reserve {
            Ok(())
        } else {
            Err(Exhausted)
        }
    }

    #[inline]
    pub fn keep(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.spend(2 * bytes)
    }
}
