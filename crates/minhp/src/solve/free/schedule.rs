//! Chooses the healths to try, and how much work each may take.
//!
//! A health that survives is usually settled far sooner than one that just fails, and only one
//! failure has to be proven: that of the health just below the answer. So the main try is always the
//! highest open health. Between two such tries a *probe* goes lower, to save many small steps, and
//! gives up soon if it finds nothing.
//!
//! Once a main try has been too hard, what is left goes to easier healths on each side of it. The
//! work of a proof multiplies with every few points of health, so the tries below keep well away.

use std::ops::{Range, RangeInclusive};

use super::budget::Share;

/// A probe may take this many times the work of the main try before it.
const PROBE_FACTOR: u64 = 4;

#[derive(Clone, Copy)]
pub struct Attempt {
    pub health: i64,
    pub share: Share,
}

#[derive(Default)]
pub struct Schedule {
    /// The work of the last try, if that was a main try.
    main_work: Option<u64>,
    /// A probe has given up at this health, which is thus likely to fail.
    likely_to_fail: i64,
    /// The span of the healths that used up their share of the budget.
    too_hard: Option<RangeInclusive<i64>>,
}

impl Schedule {
    pub fn next(&mut self, open: Range<i64>) -> Option<Attempt> {
        if open.is_empty() {
            return None;
        }
        let lowest = open.start;
        let highest = open.end - 1;
        self.too_hard
            .take_if(|hard| *hard.end() < lowest || highest < *hard.start());
        if self.likely_to_fail > highest {
            self.likely_to_fail = 0;
        }
        let probe = lowest.max(self.likely_to_fail + 1).midpoint(highest);
        let (health, share) = match (&self.too_hard, self.main_work.take()) {
            (None, Some(work)) if probe < highest => {
                (probe, Share::UpTo(work.saturating_mul(PROBE_FACTOR)))
            }
            (None, _) if lowest == highest => (highest, Share::All),
            (None, _) => (highest, Share::ThreeQuarters),
            (Some(hard), _) if *hard.end() < highest => {
                ((hard.end() + 1).midpoint(highest), Share::Quarter)
            }
            (Some(hard), _) if lowest < *hard.start() => {
                (lowest + (hard.start() - lowest) / 4, Share::Half)
            }
            (Some(_), _) => return None,
        };
        Some(Attempt { health, share })
    }

    pub fn settled(&mut self, attempt: Attempt, work: u64) {
        if !attempt.is_probe() {
            self.main_work = Some(work);
        }
    }

    pub fn gave_up(&mut self, attempt: Attempt) {
        let health = attempt.health;
        if attempt.is_probe() {
            self.likely_to_fail = health;
        } else {
            let hard = self.too_hard.take().unwrap_or(health..=health);
            self.too_hard = Some(health.min(*hard.start())..=health.max(*hard.end()));
        }
    }
}

impl Attempt {
    fn is_probe(self) -> bool {
        matches!(self.share, Share::UpTo(_))
    }
}
