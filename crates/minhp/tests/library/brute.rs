//! Levels, and a plain search over (place, rooms used) that shares nothing with the solver.

use std::collections::HashMap;

use fastrand::Rng;
use minhp::{Effect, Grid, Level, Meaning, Moves, Place, Route, Rules};

/// A bit for each room that has been used up.
type Used = [u64; 4];

#[derive(Clone, Debug)]
pub struct Game {
    pub rooms: Vec<Vec<Meaning>>,
    /// What each room does on every entry, beside its meaning. Empty if none does anything.
    pub ground: Vec<Vec<i32>>,
    pub moves: Moves,
    pub start: Place,
    pub exits: Vec<Place>,
    pub cap: Option<i64>,
    pub step_cost: i64,
    pub effect: Effect,
}

impl Game {
    pub fn random(rng: &mut Rng) -> Self {
        let (rows, cols) = [(1, 9), (2, 5), (3, 3), (3, 4), (4, 4), (2, 7)][rng.usize(..6)];
        let (walls, floors, repeats) =
            (rng.u8(..30), rng.u8(..50), [0, 0, 15, 100][rng.usize(..4)]);
        let most = rng.i32(0..=6);
        let mut room = || match (rng.u8(..100), rng.i32(-7..=most)) {
            (roll, _) if roll < walls => Meaning::Wall,
            (roll, _) if roll < walls + floors => Meaning::Floor,
            (_, value) if rng.u8(..100) < repeats => Meaning::Repeat(value),
            (_, value) if rng.bool() => Meaning::Once(value),
            (_, value) => Meaning::Value(value),
        };
        let mut rooms: Vec<Vec<Meaning>> = (0..rows)
            .map(|_| (0..cols).map(|_| room()).collect())
            .collect();
        let ends = rng.usize(2..=3);
        let places: Vec<Place> = (0..ends)
            .map(|_| Place::new(rng.usize(..rows), rng.usize(..cols)))
            .collect();
        for place in &places {
            if rooms[place.row][place.col] == Meaning::Wall {
                rooms[place.row][place.col] = Meaning::Floor;
            }
        }
        Self {
            rooms,
            ground: Vec::new(),
            moves: [
                Moves::RightDown,
                Moves::Four,
                Moves::Four,
                Moves::Four,
                Moves::Eight,
            ][rng.usize(..5)],
            start: places[0],
            exits: places[1..].to_vec(),
            cap: (rng.u8(..3) > 0).then(|| rng.i64(2..14)),
            step_cost: [0, 0, 1, 2][rng.usize(..4)],
            effect: if rng.u8(..5) == 0 {
                Effect::Repeat
            } else {
                Effect::Once
            },
        }
    }

    fn rules(&self) -> Rules {
        let rules = Rules::new()
            .moves(self.moves)
            .start(self.start)
            .step_cost(self.step_cost)
            .rooms(self.effect);
        let rules = self.exits.iter().copied().fold(rules, Rules::exit);
        self.cap.into_iter().fold(rules, Rules::cap)
    }

    /// The level as a Tiled map, in which the things that lie in one room add up.
    #[cfg(feature = "read")]
    pub fn layered_level(&self) -> Level<'static> {
        use minhp::read::{Input, Reader};
        use serde_json::json;

        let cols = self.rooms[0].len();
        let ground = self
            .ground
            .iter()
            .flatten()
            .map(|&value| Meaning::Repeat(value));
        let things = self.rooms.iter().flatten().cloned();
        let mut rules = self.rules();
        let mut objects = Vec::new();
        for (room, meaning) in things.enumerate().chain(ground.enumerate()) {
            if meaning != Meaning::Wall && !self.is_open(room / cols, room % cols) {
                continue;
            }
            let x = room % cols * 2 + 1;
            let y = room / cols * 2 + 1;
            objects.push(json!({"name": meaning.to_string(), "point": true, "x": x, "y": y}));
            rules = rules.legend(meaning.to_string(), meaning);
        }
        let map = json!({
            "orientation": "orthogonal",
            "width": cols,
            "height": self.rooms.len(),
            "tilewidth": 2,
            "tileheight": 2,
            "tilesets": [{"firstgid": 1, "name": "plain", "tilecount": 1}],
            "layers": [
                {
                    "type": "tilelayer",
                    "name": "floor",
                    "width": cols,
                    "height": self.rooms.len(),
                    "data": vec![1; cols * self.rooms.len()],
                },
                {"type": "objectgroup", "name": "things", "objects": objects},
            ],
        });
        let input = Input::from_bytes("map", map.to_string());
        let reading = Reader::new().rules(rules).read(&input).unwrap();
        reading.into_levels().remove(0)
    }

    /// Each room is a number of its own, which the legend explains.
    pub fn level(&self) -> Level<'static> {
        assert!(self.ground.is_empty());
        let mut rules = self.rules();
        let mut numbers = Vec::new();
        for (id, meaning) in (100_000..).zip(self.rooms.iter().flatten().cloned()) {
            numbers.push(if let Meaning::Value(value) = meaning {
                value
            } else {
                id
            });
            rules = rules.legend(numbers[numbers.len() - 1].to_string(), meaning);
        }
        Level::new(
            Grid::new(self.rooms.len(), self.rooms[0].len(), numbers).unwrap(),
            &rules,
        )
        .unwrap()
    }

    pub fn is_open(&self, row: usize, col: usize) -> bool {
        self.rooms
            .get(row)
            .and_then(|rooms| rooms.get(col))
            .is_some_and(|room| *room != Meaning::Wall)
    }

    fn next_to(&self, Place { row, col }: Place) -> Vec<Place> {
        let steps = [
            (0, 1),
            (1, 0),
            (0, -1),
            (-1, 0),
            (1, 1),
            (1, -1),
            (-1, 1),
            (-1, -1),
        ];
        let count = match self.moves {
            Moves::RightDown => 2,
            Moves::Four => 4,
            _ => 8,
        };
        let to = |&(down, right): &(isize, isize)| {
            Place::new(
                row.wrapping_add_signed(down),
                col.wrapping_add_signed(right),
            )
        };
        let open = |to: &Place| {
            self.is_open(to.row, to.col) && self.is_open(row, to.col) && self.is_open(to.row, col)
        };
        steps[..count].iter().map(to).filter(open).collect()
    }

    fn enter(&self, place: Place, mut used: Used, health: i64, cost: i64) -> (Used, i64) {
        let room = place.row * self.rooms[0].len() + place.col;
        let bit = 1 << (room % 64);
        let value = match (self.rooms[place.row][place.col].clone(), self.effect) {
            (Meaning::Repeat(value), _) | (Meaning::Value(value), Effect::Repeat) => value,
            (Meaning::Once(value) | Meaning::Value(value), _)
                if used[room / 64] & bit == 0 && value != 0 =>
            {
                used[room / 64] |= bit;
                value
            }
            _ => 0,
        };
        let ground = self.ground.get(place.row).map_or(0, |row| row[place.col]);
        let health = health + i64::from(value + ground) - cost;
        // With no cap, 1000 is as good as any more, and keeps healing loops finite.
        (used, health.min(self.cap.unwrap_or(1000)))
    }

    /// The rooms that can be entered alive.
    pub fn reach(&self, start: Place, health: i64, stop_at_exit: bool) -> Vec<Place> {
        let mut best = HashMap::new();
        let mut stack = vec![(start, self.enter(start, Used::default(), health, 0))];
        while let Some((place, (used, health))) = stack.pop() {
            if health > best.get(&(place, used)).copied().unwrap_or(0) {
                best.insert((place, used), health);
                if !self.exits.contains(&place) {
                    let step = |next| (next, self.enter(next, used, health, self.step_cost));
                    stack.extend(self.next_to(place).into_iter().map(step));
                } else if stop_at_exit {
                    break;
                }
            }
        }
        best.into_keys().map(|(place, _)| place).collect()
    }

    pub fn survives(&self, start: Place, health: i64) -> bool {
        self.reach(start, health, true)
            .iter()
            .any(|place| self.exits.contains(place))
    }

    /// Checks a claim about the least health from `start`: `None` says that none is enough.
    pub fn confirms(&self, start: Place, least: Option<i64>) -> bool {
        match least {
            Some(least) => {
                least <= self.cap.unwrap_or(least)
                    && self.survives(start, least)
                    && (least == 1 || !self.survives(start, least - 1))
            }
            None => !self.survives(start, self.cap.unwrap_or(1000)),
        }
    }

    pub fn has_way_out(&self) -> bool {
        let harmless = |room: &Meaning| {
            let room = room.clone();
            if room == Meaning::Wall {
                room
            } else {
                Meaning::Floor
            }
        };
        let rooms = self
            .rooms
            .iter()
            .map(|row| row.iter().map(harmless).collect())
            .collect();
        Self {
            rooms,
            ground: Vec::new(),
            step_cost: 0,
            ..self.clone()
        }
        .survives(self.start, 1)
    }

    /// The health after each room, if the places are a legal walk that survives.
    pub fn replay(&self, places: &[Place], health: i64) -> Option<Vec<i64>> {
        let (last, before) = places.split_last()?;
        let legal = places[0] == self.start
            && self.exits.contains(last)
            && !before.iter().any(|place| self.exits.contains(place))
            && places
                .windows(2)
                .all(|step| self.next_to(step[0]).contains(&step[1]));
        let (mut state, mut healths) = ((Used::default(), health), Vec::new());
        for (index, &place) in places.iter().enumerate() {
            state = self.enter(
                place,
                state.0,
                state.1,
                if index == 0 { 0 } else { self.step_cost },
            );
            healths.push(state.1);
        }
        (legal && healths.iter().all(|&health| health > 0)).then_some(healths)
    }

    pub fn check_route(&self, route: &Route) {
        let (places, health) = (route.places(), route.start_health());
        assert_eq!(
            self.replay(places, health).as_deref(),
            Some(route.health_after()),
            "{self:?}\n{route:?}"
        );
        for to in 0..places.len() {
            for from in (0..to).filter(|&from| places[from] == places[to]) {
                let shorter = [&places[..from], &places[to..]].concat();
                assert_eq!(
                    self.replay(&shorter, health),
                    None,
                    "a needless loop in {self:?}\n{route:?}"
                );
            }
        }
    }
}
