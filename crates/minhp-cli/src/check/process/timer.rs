//! A time limit that other programs' load does not use up.

use std::time::{Duration, Instant};

use super::usage::Usage;

/// A process that sleeps takes no processor time, so wall-clock time is limited too, to this many
/// times as much.
const CLOCK_FACTOR: u32 = 3;

pub struct Timer {
    started: Instant,
    /// What the process had used by then.
    before: Usage,
    limit: Duration,
    /// Added to each limit, for a runtime to start.
    grace: Duration,
}

impl Timer {
    pub fn start(limit: Duration, grace: Duration, before: Option<Usage>) -> Self {
        Self {
            started: Instant::now(),
            before: before.unwrap_or_default(),
            limit,
            grace,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Where there is no `usage`, the clock alone decides.
    pub fn has_run_out(&self, usage: Option<Usage>) -> bool {
        // The limit must also have passed on the clock, so that a JIT or a garbage collector on
        // other cores does not shorten it.
        let is_late = self.elapsed() > self.limit + self.grace;
        is_late
            && usage.is_none_or(|usage| {
                let processor = usage.processor.saturating_sub(self.before.processor);
                let queued = usage.queued.saturating_sub(self.before.queued);
                let clock = self.elapsed().saturating_sub(queued);
                processor > self.limit + self.grace
                    || clock > self.limit * CLOCK_FACTOR + self.grace
            })
    }
}
