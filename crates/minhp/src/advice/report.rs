//! Advice in words. It is short, and leads with what to do.

use std::cmp::Reverse;

use super::{Advice, Change, Obstacle, Removal, ShutLock, TrapVerdict, hardness};
use crate::Place;
use crate::solution::Verdict;
use crate::words::{Message, Setting};

/// A longer list ends with a count of the rest.
const MAX_LISTED: usize = 6;

impl Advice {
    /// The lines of the report on the level called `name`. Not part of the stable API.
    #[doc(hidden)]
    pub fn report(&self, name: Message) -> Vec<Message> {
        let mut lines = vec![self.verdict().with("name", name)];
        lines.extend(self.solution.despite_the_budget());
        lines.extend(self.cap_line());
        lines.extend(self.obstacle_lines());
        lines.extend(self.easing_lines());
        lines.extend(self.hardening_lines());
        lines.extend(self.rest_lines());
        lines.extend(self.trap_line());
        lines
    }

    fn verdict(&self) -> Message {
        match (self.solution.verdict, self.solution.health) {
            (Verdict::Solved(least), None) => Message::new("advice.needs").with("least", least),
            (Verdict::Solved(least), Some(health)) if health < least => Message::new("advice.dies")
                .with("least", least)
                .with("health", health),
            (Verdict::Solved(least), Some(health)) => Message::new("advice.survives")
                .with("least", least)
                .with("health", health)
                .with("margin", health - least),
            (Verdict::WalledOff, _) => Message::new("advice.walled-off"),
            (Verdict::CapTooLow, _) => Message::new("advice.cap-too-low"),
            (Verdict::Undecided { low, high }, _) => match high {
                Some(high) => Message::new("advice.undecided")
                    .with("low", low)
                    .with("high", high),
                None => Message::new("advice.undecided.unbounded").with("low", low),
            },
        }
    }

    pub(crate) fn cap_line(&self) -> Option<Message> {
        let line = match self.least_cap {
            Some(cap) => Message::new("advice.least-cap").with("cap", cap),
            None => Message::new("advice.least-cap.undecided"),
        };
        (self.solution.verdict == Verdict::CapTooLow).then_some(line)
    }

    fn obstacle_lines(&self) -> Vec<Message> {
        match &self.obstacle {
            None => Vec::new(),
            Some(Obstacle::Walls(walls)) if walls.is_empty() => {
                vec![Message::new("advice.no-move-leads-out")]
            }
            Some(Obstacle::Walls(walls)) => list(
                Message::new("advice.walls").with("count", walls.len()),
                walls,
                |&place| Message::new("advice.wall").with("place", place),
            ),
            Some(Obstacle::Locks(locks)) => list(
                Message::new("advice.locks").with("count", locks.len()),
                locks,
                shut_lock,
            ),
        }
    }

    fn easing_lines(&self) -> Vec<Message> {
        let mut easing = self.removals_that(Change::Eases);
        easing.sort_by_key(|removal| *hardness(removal.verdict).start());
        let remove = |removal: &&Removal| describe("advice.remove", removal);
        let failing_health =
            (self.solution.health).filter(|_| self.solution.survives() != Some(true));
        let is_enough = |removal: &&Removal| {
            let least = removal.min_health();
            least.is_some_and(|least| failing_health.is_none_or(|health| least <= health))
        };
        let (enough, too_little) = easing.split_at(easing.partition_point(is_enough));

        let goal = match failing_health {
            Some(health) => Message::new("advice.goal.health").with("health", health),
            None if self.solution.verdict.start_health(None).is_some() => {
                return list(Message::new("advice.lowers"), enough, remove);
            }
            None => Message::new("advice.goal.any"),
        };
        // Only if every removal is decided can it be said that none is enough.
        let is_decided = self.removals_that(Change::Unknown).is_empty();
        let mut lines = Vec::new();
        if !enough.is_empty() {
            let heading = Message::new("advice.mends").with("goal", goal);
            lines = list(heading.with("count", enough.len()), enough, remove);
            let rest = Message::new("advice.too-little").with("count", too_little.len());
            lines.extend((!too_little.is_empty()).then_some(rest));
        } else if !too_little.is_empty() {
            let heading = if is_decided {
                Message::new("advice.nearest")
            } else {
                Message::new("advice.nearest.so-far")
            };
            lines = list(heading.with("goal", goal), too_little, remove);
        } else if is_decided && failing_health.is_some() && self.obstacle.is_none() {
            lines.push(Message::new("advice.nothing-mends").with("goal", goal));
        }
        lines
    }

    fn hardening_lines(&self) -> Vec<Message> {
        let mut hardening = self.removals_that(Change::Hardens);
        hardening.sort_by_key(|removal| Reverse(*hardness(removal.verdict).start()));
        let keep = |removal: &&Removal| describe("advice.keep", removal);
        list(Message::new("advice.depends"), &hardening, keep)
    }

    /// Counts the things that are not listed.
    fn rest_lines(&self) -> impl Iterator<Item = Message> {
        let idle = self.removals_that(Change::Nothing).len();
        let unknown = self.removals_that(Change::Unknown).len();
        let idle_line = if idle + unknown == self.removals.len() {
            Message::new("advice.idle.all")
        } else {
            Message::new("advice.idle")
        };
        let unknown_line =
            Message::new("advice.unknown").with("remedy", Setting::new("settings.budget"));
        [(idle, idle_line), (unknown, unknown_line)]
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, line)| line.with("count", count))
    }

    /// `None` for a level that is walled off, where it would say nothing new.
    pub(crate) fn trap_line(&self) -> Option<Message> {
        let line = match &self.trap {
            TrapVerdict::Found(walk) => self.trap_at_end_of(walk)?,
            TrapVerdict::None => Message::new("advice.no-trap"),
            TrapVerdict::Undecided => Message::new("advice.trap.undecided"),
        };
        (self.solution.verdict != Verdict::WalledOff).then_some(line)
    }

    fn trap_at_end_of(&self, walk: &[Place]) -> Option<Message> {
        let (&last, earlier) = walk.split_last()?;
        let line = match (&self.waste, earlier.last()) {
            (Some(waste), _) => Message::new("advice.trap.lock")
                .with("symbol", &waste.symbol)
                .with("item", &waste.item),
            (None, Some(&from)) if !from.is_beside(last) => {
                Message::new("advice.trap.jump").with("from", from)
            }
            (None, _) => Message::new("advice.trap"),
        };
        Some(line.with("place", last))
    }

    fn removals_that(&self, change: Change) -> Vec<&Removal> {
        let does = |removal: &&Removal| self.change(removal) == change;
        self.removals.iter().filter(does).collect()
    }
}

/// A heading with its items, or nothing if there are none.
fn list<T>(heading: Message, items: &[T], line: impl Fn(&T) -> Message) -> Vec<Message> {
    // A count of one more would take the line that the item does.
    let shown = match items.len() {
        0 => return Vec::new(),
        count if count <= MAX_LISTED => count,
        _ => MAX_LISTED - 1,
    };
    let more = items.len() - shown;
    let rest = (more > 0).then(|| Message::new("advice.more").with("count", more));
    let lines = items[..shown].iter().map(line);
    [heading].into_iter().chain(lines).chain(rest).collect()
}

fn describe(key: &'static str, removal: &Removal) -> Message {
    let outcome = match removal.verdict {
        Verdict::Solved(least) => Message::new("advice.outcome").with("least", least),
        Verdict::CapTooLow => Message::new("advice.outcome.cap-too-low"),
        _ => Message::new("advice.outcome.walled-off"),
    };
    Message::new(key)
        .with("symbol", removal.thing.symbol())
        .with("place", removal.thing.place())
        .with("outcome", outcome)
}

fn shut_lock(lock: &ShutLock) -> Message {
    Message::new("advice.lock")
        .with("symbol", lock.symbol())
        .with("place", lock.place())
        .with("count", lock.lacking())
        .with("item", lock.item())
}
