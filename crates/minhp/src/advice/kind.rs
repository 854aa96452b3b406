//! Where the health goes, by symbol.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::level::{Piece, Setup};
use crate::{Error, EventKind, Level, Place, Route, memory};

/// The rough size in bytes of an entry in the map of kinds, with its symbol.
const BYTES_PER_KIND: usize = 256;

/// All the rooms and objects of one symbol that changes health. See [`Advice::kinds`].
///
/// [`Advice::kinds`]: crate::Advice::kinds
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    symbol: String,
    count: usize,
    /// Their common value, if all have the same single value and none has a fight.
    pub(crate) number: Option<i32>,
    pub(crate) on_route: Option<i64>,
    pub(crate) enough: Option<i32>,
}

impl Kind {
    /// The symbol of the rooms, or the name of the editor's objects.
    pub fn symbol(&self) -> &str {
        &self.symbol
    }

    /// How many the level holds. An object is one, however many rooms it lies in.
    pub fn count(&self) -> usize {
        self.count
    }

    /// What they add to health along the route that needs least, before the cap. `None` without
    /// such a route.
    pub fn on_route(&self) -> Option<i64> {
        self.on_route
    }

    /// If the [health](crate::Solver::health) asked about dies, and the symbol has one number and
    /// no fight: the nearest number at which that health survives. Harm goes no further than 0.
    /// `None` if there is no such number, or if that is undecided.
    pub fn enough(&self) -> Option<i32> {
        self.enough
    }

    /// The level's kinds, in the order of their symbols, before any route is counted.
    pub(crate) fn all_in(level: &Level<'_>) -> Result<Vec<Self>, Error> {
        let mut kinds: BTreeMap<String, Self> = BTreeMap::new();
        let mut seen_objects = FxHashSet::default();
        let places = (0..level.rows() * level.cols()).map(|room| level.place_of(room));
        // The values of a tile's pieces may cancel.
        let may_change_health = |&place: &Place| match level.tile(place) {
            Some(tile) => !tile.contents.wall,
            None => level.contents(place).changes_health(),
        };
        for place in places.filter(may_change_health) {
            for piece in level
                .pieces(place)
                .iter()
                .filter(|piece| piece.contents().changes_health())
            {
                seen_objects.try_reserve(1)?;
                if piece
                    .object
                    .is_some_and(|object| !seen_objects.insert(object))
                {
                    continue;
                }
                let number = only_number(piece);
                if let Some(kind) = kinds.get_mut(&*piece.name()) {
                    kind.count += 1;
                    kind.number = kind.number.filter(|_| kind.number == number);
                    continue;
                }
                if kinds.len().is_power_of_two() {
                    memory::ensure(kinds.len() * BYTES_PER_KIND)?;
                }
                let symbol = piece.name().into_owned();
                let kind = Self {
                    symbol: symbol.clone(),
                    count: 1,
                    number,
                    on_route: None,
                    enough: None,
                };
                kinds.insert(symbol, kind);
            }
        }
        memory::collect(kinds.into_values())
    }
}

fn only_number(piece: &Piece) -> Option<i32> {
    let mut numbers = piece.meaning.numbers().filter(|&number| number != 0);
    numbers
        .next()
        .filter(|_| numbers.next().is_none() && !piece.contents().fight)
}

/// What one cause adds to health along a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub total: i64,
    pub times: usize,
}

/// Every change of health along a route. The parts add up to the whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Account {
    /// One for each of the level's kinds.
    pub of_kind: Vec<Tally>,
    pub steps: Tally,
    pub lost_to_cap: i64,
}

impl Account {
    pub fn of(
        route: &Route,
        level: &Level<'_>,
        setup: &Setup,
        kinds: &[Kind],
    ) -> Result<Self, Error> {
        let mut of_kind = memory::filled(kinds.len(), Tally::default())?;
        let mut add = |symbol: &str, change: i64| {
            if let Ok(index) = kinds.binary_search_by_key(&symbol, Kind::symbol)
                && change != 0
            {
                of_kind[index].total += change;
                of_kind[index].times += 1;
            }
        };
        let mut entered: FxHashSet<Place> = FxHashSet::default();
        let mut used_objects = FxHashSet::default();
        for &place in route.places() {
            entered.try_reserve(1)?;
            let is_new_room = entered.insert(place);
            for piece in level
                .pieces(place)
                .iter()
                .filter(|piece| piece.contents().changes_health())
            {
                used_objects.try_reserve(1)?;
                let is_first = piece
                    .object
                    .map_or(is_new_room, |object| used_objects.insert(object));
                let impact = piece.contents().impact(level.effect());
                add(
                    &piece.name(),
                    i64::from(if is_first { impact.first } else { impact.again }),
                );
            }
        }
        let count_of = |kind| {
            route
                .events()
                .iter()
                .filter(move |event| event.kind() == kind)
        };
        for fight in count_of(EventKind::Fights) {
            add(fight.symbol(), -fight.count().unwrap_or(0));
        }

        // Landing after a jump has no step cost.
        let times = route.places().len() - 1 - count_of(EventKind::Jumps).count();
        let steps = Tally {
            total: -setup.step_cost * times as i64,
            times,
        };
        let uncapped = route.start_health()
            + steps.total
            + of_kind.iter().map(|tally| tally.total).sum::<i64>();
        Ok(Self {
            of_kind,
            steps,
            lost_to_cap: uncapped - route.health_after().last().unwrap_or(&uncapped),
        })
    }
}
