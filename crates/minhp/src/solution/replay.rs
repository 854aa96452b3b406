//! Makes a route by walking its places under the level's own rules, apart from any solver's view.

use super::event::{Event, EventKind};
use super::route::Route;
use crate::level::{Arrival, Course, Things};
use crate::{Error, Level, Moves, Place, memory};

impl Route {
    /// Walks `places`, which must survive on `start_health`.
    pub(crate) fn replay(
        level: &Level<'_>,
        course: &Course,
        places: Vec<Place>,
        start_health: i64,
    ) -> Result<Self, Error> {
        Self::replay_paying(level, course, places, start_health, || Ok(()))
    }

    /// The same, with a call of `pay` before each step.
    pub(crate) fn replay_paying<Failure: From<Error>>(
        level: &Level<'_>,
        course: &Course,
        places: Vec<Place>,
        start_health: i64,
        mut pay: impl FnMut() -> Result<(), Failure>,
    ) -> Result<Self, Failure> {
        let rule = course.step_rule();
        let can_return = course.moves != Moves::RightDown;
        let rooms_to_track = if can_return {
            level.rows() * level.cols()
        } else {
            0
        };
        let mut is_entered = memory::filled(rooms_to_track, false)?;
        let mut log = EventLog::new(Things::of(level)?)?;
        let mut health = start_health;
        let mut health_after = memory::with_capacity(places.len())?;
        let mut arrival = Arrival::Start;
        for (step, &place) in places.iter().enumerate() {
            pay()?;
            let contents = level.contents(place);
            let impact = contents.impact(level.effect());
            let spent = log.use_things(step, place)?;
            let room = place.row * level.cols() + place.col;
            let change = if can_return && std::mem::replace(&mut is_entered[room], true) {
                rule.change(impact.again, arrival)
            } else {
                rule.change(impact.first, arrival) - spent
            };
            health = rule.health_after(health, change);
            debug_assert!(!impact.wall, "the route enters a wall at {place}");
            debug_assert!(health > 0, "the route dies at {place}");
            health_after.push(health);

            arrival = if contents.jump && arrival == Arrival::Move {
                log.jump(level, step, place)?;
                Arrival::Landing
            } else {
                Arrival::Move
            };
        }
        debug_assert_eq!(places.first(), Some(&course.start));
        debug_assert!(places.last().is_some_and(|&last| course.is_exit(last)));
        Ok(Self {
            start_health,
            places,
            health_after,
            events: log.events,
        })
    }
}

struct EventLog {
    things: Things,
    is_used: Vec<bool>,
    events: Vec<Event>,
}

impl EventLog {
    fn new(things: Things) -> Result<Self, Error> {
        Ok(Self {
            is_used: memory::filled(things.len(), false)?,
            things,
            events: Vec::new(),
        })
    }

    /// Uses a room's things, and returns the sum of the values of those that were used before.
    fn use_things(&mut self, step: usize, place: Place) -> Result<i64, Error> {
        let first_event = self.events.len();
        let mut spent = 0;
        for thing in self.things.at(place) {
            let kind = self.things.kind(thing);
            if std::mem::replace(&mut self.is_used[thing], true) {
                spent += kind.once;
                continue;
            }
            for (what, amounts) in [
                (EventKind::Needs, &kind.needs),
                (EventKind::Takes, &kind.takes),
                (EventKind::Gives, &kind.gives),
            ] {
                for amount in amounts {
                    let event = Event {
                        step,
                        place,
                        symbol: kind.symbol.clone(),
                        kind: what,
                        amount: Some((self.things.items()[amount.item].clone(), amount.count)),
                    };
                    memory::push(&mut self.events, event)?;
                }
            }
        }
        // All of a room's locks come before its gifts.
        self.events[first_event..].sort_by_key(|event| event.kind == EventKind::Gives);
        Ok(spent)
    }

    fn jump(&mut self, level: &Level<'_>, step: usize, place: Place) -> Result<(), Error> {
        let mut pieces = level.tile(place).into_iter().flat_map(|tile| tile.pieces());
        let jump = pieces.rfind(|piece| piece.meaning.jump().is_some());
        let event = Event {
            step,
            place,
            symbol: jump
                .map(|piece| piece.name().into_owned())
                .unwrap_or_default(),
            kind: EventKind::Jumps,
            amount: None,
        };
        memory::push(&mut self.events, event)
    }
}
