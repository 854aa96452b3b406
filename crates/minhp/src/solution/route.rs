//! A route, and how one is made by replaying its places under the level's own rules.

use super::event::{Event, EventKind};
use crate::level::{Arrival, Setup, Things, meet};
use crate::{Error, Level, Moves, Place, Stats, memory};

/// A walk from the start to an exit that survives, with the health along it.
///
/// ```
/// use minhp::{Grid, Place, Solver};
///
/// let grid = Grid::from_rows(&[[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?;
/// let solution = Solver::new().route(true).solve(&grid.into())?;
/// let route = solution.route().unwrap();
/// assert_eq!(route.start_health(), 7);
/// assert_eq!(route.places()[1], Place::new(0, 1));
/// assert_eq!(route.health_after(), [5, 2, 5, 6, 1]);
/// assert_eq!(route.tightest(), Place::new(2, 2));
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(super) start_health: i64,
    pub(super) places: Vec<Place>,
    pub(super) health_after: Vec<i64>,
    pub(super) events: Vec<Event>,
}

impl Route {
    /// The health that the walk starts with: the one asked about if it survives, else the least
    /// that is known to.
    pub fn start_health(&self) -> i64 {
        self.start_health
    }

    /// Every room entered, from the start to the exit. A jump lists its room and then the landing.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The health after each of [`places`](Self::places).
    pub fn health_after(&self) -> &[i64] {
        &self.health_after
    }

    /// Where each item is given, each lock opened, each fight fought and each jump made, in order.
    ///
    /// ```
    /// use minhp::{Clauses, EventKind, Grid, Level, Moves, Rules, Solver};
    ///
    /// let rules = Rules::new()
    ///     .moves(Moves::Four)
    ///     .legend("0", 0)
    ///     .legend("1", "+key".parse::<Clauses>()?)
    ///     .legend("2", "-key".parse::<Clauses>()?);
    /// let level = Level::new(Grid::from_rows(&[[0, 1, 2, 0]])?, &rules)?;
    /// let solution = Solver::new().route(true).solve(&level)?;
    /// let [key, door] = solution.route().unwrap().events() else { unreachable!() };
    /// assert_eq!((key.kind(), key.item(), key.count()), (EventKind::Gives, Some("key"), Some(1)));
    /// assert_eq!((door.kind(), door.step(), door.symbol()), (EventKind::Takes, 2, "2"));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The first room after which health is lowest.
    pub fn tightest(&self) -> Place {
        let steps = self.health_after.iter().zip(&self.places);
        steps
            .min_by_key(|&(health, _)| health)
            .map_or_else(Place::default, |(_, &place)| place)
    }

    /// Makes a route by walking `places` under the level's own rules, independently of any solver.
    /// They must survive on `start_health`.
    pub(crate) fn replay(
        level: &Level<'_>,
        setup: &Setup,
        places: Vec<Place>,
        start_health: i64,
    ) -> Result<Self, Error> {
        Self::replay_paying(level, setup, places, start_health, || Ok(()))
    }

    /// As [`replay`](Self::replay), calling `pay` before each step.
    pub(crate) fn replay_paying<Failure: From<Error>>(
        level: &Level<'_>,
        setup: &Setup,
        places: Vec<Place>,
        start_health: i64,
        mut pay: impl FnMut() -> Result<(), Failure>,
    ) -> Result<Self, Failure> {
        let rule = setup.step_rule();
        let can_return = setup.moves != Moves::RightDown;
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
            let shortfall = log.use_things(step, place)?;
            let room = place.row * level.cols() + place.col;
            let change = if can_return && std::mem::replace(&mut is_entered[room], true) {
                rule.change(impact.again, arrival)
            } else {
                rule.change(impact.first, arrival) - shortfall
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
        debug_assert_eq!(places.first(), Some(&setup.start));
        debug_assert!(places.last().is_some_and(|&last| setup.is_exit(last)));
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
    held: Vec<i64>,
    events: Vec<Event>,
}

impl EventLog {
    fn new(things: Things) -> Result<Self, Error> {
        Ok(Self {
            is_used: memory::filled(things.len(), false)?,
            held: vec![0; things.items().len()],
            things,
            events: Vec::new(),
        })
    }

    /// Uses a room's things, and returns by how much the room falls short of its first value: the
    /// values of the things that were used elsewhere, and the damage of its fights.
    fn use_things(&mut self, step: usize, place: Place) -> Result<i64, Error> {
        let things = &self.things;
        let first_event = self.events.len();
        let mut spent = 0;
        let mut met = Vec::new();
        for thing in things.at(place) {
            let kind = things.kind(thing);
            if std::mem::replace(&mut self.is_used[thing], true) {
                spent += kind.once;
                continue;
            }
            met.push(kind);
            if kind.fight.is_some() {
                let event = Event {
                    count: Some(kind.damage(&self.held)),
                    stats: Some(Stats::of(&self.held)),
                    ..event(step, place, &kind.symbol, EventKind::Fights)
                };
                memory::push(&mut self.events, event)?;
            }
            for (what, amounts) in [
                (EventKind::Needs, &kind.needs),
                (EventKind::Takes, &kind.takes),
                (EventKind::Gives, &kind.gives),
            ] {
                for amount in amounts.iter().filter(|amount| !things.is_wire(amount.item)) {
                    let event = Event {
                        item: Some(things.items()[amount.item].clone()),
                        count: Some(amount.count),
                        ..event(step, place, &kind.symbol, what)
                    };
                    memory::push(&mut self.events, event)?;
                }
            }
        }
        // All of a room's locks come first, then its fights, then its gifts.
        self.events[first_event..].sort_by_key(|event| {
            (
                event.kind == EventKind::Gives,
                event.kind == EventKind::Fights,
            )
        });
        let damage = meet(met.into_iter(), &mut self.held);
        debug_assert!(damage.is_some(), "the route is shut out at {place}");
        Ok(spent + damage.unwrap_or(0))
    }

    fn jump(&mut self, level: &Level<'_>, step: usize, place: Place) -> Result<(), Error> {
        let mut pieces = level.tile(place).into_iter().flat_map(|tile| tile.pieces());
        let jump = pieces.rfind(|piece| piece.meaning.jump().is_some());
        let symbol = jump.map(|piece| piece.name()).unwrap_or_default();
        memory::push(
            &mut self.events,
            event(step, place, &symbol, EventKind::Jumps),
        )
    }
}

fn event(step: usize, place: Place, symbol: &str, kind: EventKind) -> Event {
    Event {
        step,
        place,
        symbol: symbol.to_owned(),
        kind,
        item: None,
        count: None,
        stats: None,
    }
}
