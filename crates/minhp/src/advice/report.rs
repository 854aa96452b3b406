//! Advice in words. It is short, and begins with where the health goes and which numbers would be
//! enough.

use std::cmp::Reverse;

use super::kind::Tally;
use super::{Advice, Change, Kind, Obstacle, Removal, ShutLock, TrapVerdict, hardness};
use crate::solution::Verdict;
use crate::words::{Message, Setting, Value};
use crate::{Place, Thing};

/// A longer list ends with a count of the rest.
const MAX_LISTED: usize = 6;
/// At most this many changed numbers come before the removals, so that a short list shows both.
const LEADING_NUMBERS: usize = 3;

impl Advice {
    /// The lines that `minhp advise` prints. The first is the verdict, with `name` as its subject:
    /// a file's name, say.
    pub fn report(&self, name: impl Into<Value>) -> Vec<Message> {
        let mut lines = vec![self.verdict().with("name", name)];
        lines.extend(self.solution.despite_the_budget());
        lines.extend(self.route_line());
        lines.extend(self.obstacle_lines());
        lines.extend(self.easing_lines());
        lines.extend(self.cap_line());
        lines.extend(self.hardening_lines());
        lines.extend(self.undecided_lines());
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

    /// Where the health goes: harm before healing, and the largest first.
    fn route_line(&self) -> Option<Message> {
        let account = self.account.as_ref()?;
        let of_kinds = self.kinds.iter().map(Some).zip(&account.of_kind);
        let mut parts = Vec::from_iter(
            of_kinds
                .chain([(None, &account.steps)])
                .filter(|(_, tally)| tally.total != 0),
        );
        parts.sort_by_key(|(_, tally)| (tally.total > 0, Reverse(tally.total.abs())));
        // The rest are summed, so that the line still adds up.
        let rest = parts.split_off(shown_of(parts.len()));
        let mut parts = Vec::from_iter(
            parts
                .into_iter()
                .map(|(kind, &tally)| part_of_route(kind, tally)),
        );
        if !rest.is_empty() {
            let total = rest.iter().map(|(_, tally)| tally.total).sum();
            parts.push(
                Message::new("advice.part.rest")
                    .with("count", rest.len())
                    .with("total", signed(total)),
            );
        }
        if account.lost_to_cap > 0 {
            parts.push(Message::new("advice.part.cap").with("lost", account.lost_to_cap));
        }
        let line = match self.least_cap {
            Some(cap) => Message::new("advice.route.under-cap").with("cap", cap),
            None => Message::new("advice.route"),
        };
        (!parts.is_empty()).then(|| line.with("parts", parts))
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

    /// The changes that make the level easier. A lock is usually the point of its level, so locks
    /// come last.
    fn easing_lines(&self) -> Vec<Message> {
        let mut easing = self.removals_that(Change::Eases);
        easing.sort_by_key(|removal| (is_lock(removal), *hardness(removal.verdict).start()));
        let failing_health =
            (self.solution.health).filter(|_| self.solution.survives() != Some(true));
        let goal = match failing_health {
            Some(health) => Message::new("advice.goal.health").with("health", health),
            None if self.solution.verdict.start_health(None).is_some() => {
                return list(Message::new("advice.lowers"), &easing, remove);
            }
            None => Message::new("advice.goal.any"),
        };
        let is_enough = |removal: &&Removal| {
            let least = removal.min_health();
            least.is_some_and(|least| failing_health.is_none_or(|health| least <= health))
        };
        let (enough, too_little): (Vec<_>, Vec<_>) = easing.into_iter().partition(is_enough);
        let (removals, locks) =
            enough.split_at(enough.partition_point(|removal| !is_lock(removal)));

        let mut lines = self.single_changes(removals, &goal);
        if lines.is_empty() {
            lines = self.fewest_lines(&goal);
        }
        let heading = match lines.is_empty() {
            true => Message::new("advice.mends").with("goal", goal.clone()),
            false => Message::new("advice.mends.locks"),
        };
        lines.extend(list(heading.with("count", locks.len()), locks, remove));
        if lines.is_empty() {
            return self.nearest_lines(&too_little, goal, failing_health.is_some());
        }
        let rest = Message::new("advice.too-little").with("count", too_little.len());
        lines.extend((!removals.is_empty() && !too_little.is_empty()).then_some(rest));
        lines
    }

    /// The new numbers and the `removals` that are each enough.
    fn single_changes(&self, removals: &[&Removal], goal: &Message) -> Vec<Message> {
        enum Edit<'a> {
            Set(&'a Kind),
            Remove(&'a Removal),
        }
        let mut kinds = Vec::from_iter(self.kinds.iter().filter(|kind| kind.enough.is_some()));
        kinds.sort_by_key(|kind| (kind.number > Some(0), Reverse(kind.on_route.map(i64::abs))));
        let mut numbers = kinds.into_iter().map(Edit::Set);
        let mut edits = Vec::from_iter(numbers.by_ref().take(LEADING_NUMBERS));
        edits.extend(
            removals
                .iter()
                .map(|removal| Edit::Remove(removal))
                .chain(numbers),
        );
        let heading = Message::new("advice.mends").with("goal", goal.clone());
        list(
            heading.with("count", edits.len()),
            &edits,
            |edit| match edit {
                Edit::Set(kind) => set(kind),
                Edit::Remove(removal) => remove(removal),
            },
        )
    }

    /// The whole set is listed, since a part of it is of no use.
    fn fewest_lines(&self, goal: &Message) -> Vec<Message> {
        let Some(fewest) = &self.fewest else {
            return Vec::new();
        };
        let heading = Message::new(if fewest.is_proven {
            "advice.fewest"
        } else {
            "advice.fewest.unproven"
        });
        let heading = heading
            .with("goal", goal.clone())
            .with("count", fewest.things.len());
        let line = |thing| about("advice.fewest.thing", thing);
        [heading]
            .into_iter()
            .chain(fewest.things.iter().map(line))
            .collect()
    }

    /// The changes that help most, for when none is known to be enough.
    fn nearest_lines(
        &self,
        too_little: &[&Removal],
        goal: Message,
        has_health: bool,
    ) -> Vec<Message> {
        // Only if every removal is decided can it be said that none is enough.
        let is_decided = self.removals_that(Change::Unknown).is_empty();
        if too_little.is_empty() {
            let is_news = is_decided && has_health && self.obstacle.is_none();
            return Vec::from_iter(
                is_news.then(|| Message::new("advice.nothing-mends").with("goal", goal)),
            );
        }
        let heading = Message::new(if is_decided {
            "advice.nearest"
        } else {
            "advice.nearest.so-far"
        });
        list(heading.with("goal", goal), too_little, remove)
    }

    fn hardening_lines(&self) -> Vec<Message> {
        let mut hardening = self.removals_that(Change::Hardens);
        hardening.sort_by_key(|removal| Reverse(*hardness(removal.verdict).start()));
        let keep = |removal: &&Removal| describe("advice.keep", removal);
        list(Message::new("advice.depends"), &hardening, keep)
    }

    /// What is undecided because the budget ran out.
    fn undecided_lines(&self) -> impl Iterator<Item = Message> {
        let unknown = self.removals_that(Change::Unknown).len();
        let removals = (unknown > 0).then(|| Message::new("advice.unknown").with("count", unknown));
        let numbers = (!self.are_numbers_decided).then(|| Message::new("advice.unknown.numbers"));
        let lines = removals.into_iter().chain(numbers);
        lines.map(|line| line.with("remedy", Setting::new("settings.budget")))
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
        self.all_removals().filter(does).collect()
    }
}

/// A heading with its items, or nothing if there are none.
fn list<T>(heading: Message, items: &[T], line: impl Fn(&T) -> Message) -> Vec<Message> {
    if items.is_empty() {
        return Vec::new();
    }
    let shown = shown_of(items.len());
    let more = items.len() - shown;
    let rest = (more > 0).then(|| Message::new("advice.more").with("count", more));
    let lines = items[..shown].iter().map(line);
    [heading].into_iter().chain(lines).chain(rest).collect()
}

/// How many of `count` items to show. "1 more" would take as much room as the item itself.
fn shown_of(count: usize) -> usize {
    if count <= MAX_LISTED {
        count
    } else {
        MAX_LISTED - 1
    }
}

fn is_lock(removal: &Removal) -> bool {
    removal.thing.contents().lock
}

fn signed(number: i64) -> String {
    format!("{number:+}")
}

/// In a grid of numbers, a room's symbol is its value.
fn is_plain_number(kind: &Kind) -> bool {
    kind.number
        .is_some_and(|number| number.to_string() == kind.symbol())
}

/// One term of the route's account: for a kind of room or, with `None`, for the step cost.
fn part_of_route(kind: Option<&Kind>, tally: Tally) -> Message {
    let part = match kind {
        None => Message::new("advice.part.steps"),
        Some(kind) if is_plain_number(kind) => {
            Message::new("advice.part.numbers").with("symbol", kind.symbol())
        }
        Some(kind) if tally.times == 1 => Message::new("advice.part").with("symbol", kind.symbol()),
        Some(kind) => Message::new("advice.part.times").with("symbol", kind.symbol()),
    };
    part.with("total", signed(tally.total))
        .with("times", tally.times)
}

fn set(kind: &Kind) -> Message {
    Message::new(if is_plain_number(kind) {
        "advice.set.number"
    } else {
        "advice.set"
    })
    .with("symbol", kind.symbol())
    .with("value", kind.enough.unwrap_or_default())
    .with("now", kind.number.unwrap_or_default())
}

fn remove(removal: &&Removal) -> Message {
    describe("advice.remove", removal)
}

/// The line at `key`, about `thing`. Tiled shows an object's id, but LDtk's are too long to be of
/// use.
fn about(key: &'static str, thing: &Thing) -> Message {
    let id = thing.id().filter(|id| id.parse::<u64>().is_ok());
    Message::new(key)
        .with("symbol", thing.symbol())
        .with("id", id.map(|id| format!(" #{id}")).unwrap_or_default())
        .with("place", thing.place())
}

fn describe(key: &'static str, removal: &Removal) -> Message {
    let outcome = match removal.verdict {
        Verdict::Solved(least) => Message::new("advice.outcome").with("least", least),
        Verdict::CapTooLow => Message::new("advice.outcome.cap-too-low"),
        _ => Message::new("advice.outcome.walled-off"),
    };
    about(key, &removal.thing).with("outcome", outcome)
}

fn shut_lock(lock: &ShutLock) -> Message {
    Message::new("advice.lock")
        .with("symbol", lock.symbol())
        .with("place", lock.place())
        .with("count", lock.lacking())
        .with("item", lock.item())
}
