//! Small random levels with items, locks, jumps and large objects, and two ways to write one down.

use fastrand::Rng;
use minhp::read::{Input, Reader};
use minhp::{Clauses, Effect, Level, Moves, Place, Rules};
use serde_json::json;

pub const ITEMS: [&str; 2] = ["key", "宝石"];
pub const STATS: [&str; 3] = ["attack", "defense", "shield"];

/// What a symbol means.
#[derive(Clone, Debug, Default)]
pub struct Sort {
    pub once: i32,
    pub repeat: i32,
    pub gives: [i64; 2],
    pub takes: [i64; 2],
    pub needs: [i64; 2],
    pub needs_all: [bool; 2],
    pub jumps_to: Option<usize>,
    /// What it gives of each of the [`STATS`].
    pub trains: [i64; 3],
    pub monster: Option<Monster>,
    pub within: usize,
    /// The rooms that each object of this sort reaches, by its index.
    pub reached: Vec<(usize, Place)>,
    /// The index of the object that all of this sort open.
    pub opens: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Monster {
    pub health: i64,
    pub attack: i64,
    pub defense: i64,
    pub is_first: bool,
    pub is_magic: bool,
    pub strikes: i64,
}

impl Sort {
    fn random(rng: &mut Rng, flavour: &Flavour, sorts: usize) -> Self {
        let mut sort = Self::default();
        let item = rng.usize(..flavour.items.max(1));
        let count = [1, 1, 1, 2][rng.usize(..4)];
        for _ in 0..rng.usize(1..=2) {
            match rng.u8(..12) {
                0..3 => sort.once = rng.i32(-7..=flavour.most_healing),
                3 if flavour.has_repeats => sort.repeat = rng.i32(-3..=flavour.most_healing.min(3)),
                4..7 if flavour.items > 0 => sort.gives[rng.usize(..flavour.items)] = count,
                7 | 8 if flavour.items > 0 => sort.takes[item] = count,
                9 if flavour.items > 0 && rng.bool() => sort.needs[item] = count,
                9 if flavour.items > 0 => sort.needs_all[item] = true,
                _ if flavour.has_jumps => sort.jumps_to = Some(rng.usize(..sorts)),
                _ => sort.once = rng.i32(-7..=flavour.most_healing),
            }
        }
        sort
    }

    pub fn is_lock(&self) -> bool {
        self.takes != [0; 2] || self.needs != [0; 2] || self.needs_all != [false; 2]
    }

    pub fn is_used_up(&self) -> bool {
        self.once != 0
            || self.gives != [0; 2]
            || self.is_lock()
            || self.trains != [0; 3]
            || self.monster.is_some()
            || self.opens.is_some()
    }

    /// A bare number stands for the value that acts as `rooms` says.
    fn spelled(&self, rooms: Effect) -> Clauses {
        let mut clauses = match rooms {
            Effect::Once => vec![format!("{}", self.once), format!("{}:repeat", self.repeat)],
            _ => vec![format!("{}:once", self.once), format!("{}", self.repeat)],
        };
        for (index, item) in ITEMS.iter().enumerate() {
            for (verb, counts) in [("+", self.gives), ("-", self.takes), ("needs ", self.needs)] {
                clauses
                    .extend((counts[index] > 0).then(|| format!("{verb}{} {item}", counts[index])));
            }
            clauses.extend(self.needs_all[index].then(|| format!("needs all {item}")));
        }
        let trained = STATS
            .iter()
            .zip(self.trains)
            .filter(|&(_, count)| count > 0);
        clauses.extend(trained.map(|(stat, count)| format!("+{count} {stat}")));
        clauses.extend(self.monster.map(|monster| {
            let first = if monster.is_first { " first" } else { "" };
            let magic = if monster.is_magic { " magic" } else { "" };
            let Monster {
                health,
                attack,
                defense,
                strikes,
                ..
            } = monster;
            format!("fight {health}/{attack}/{defense}{first}{magic} x{strikes}")
        }));
        clauses.extend((self.within > 0).then(|| format!("within {}", self.within)));
        clauses.extend(self.opens.map(|_| "opens [door]".to_owned()));
        clauses.extend(self.jumps_to.map(|sort| format!("to {}", symbol(sort))));
        clauses.join(", ").parse().unwrap()
    }
}

pub fn symbol(sort: usize) -> char {
    char::from(b'a' + sort as u8)
}

/// Which rules a level uses, so that each mix of them is tried.
struct Flavour {
    items: usize,
    has_jumps: bool,
    has_repeats: bool,
    has_objects: bool,
    most_healing: i32,
}

/// A rectangle of one sort.
#[derive(Clone, Debug)]
pub struct Object {
    pub sort: usize,
    pub corner: Place,
    pub rows: usize,
    pub cols: usize,
    /// It is floor now, but a jump can still land on it.
    pub is_removed: bool,
}

impl Object {
    pub fn covers(&self, place: Place) -> bool {
        (self.corner.row..self.corner.row + self.rows).contains(&place.row)
            && (self.corner.col..self.corner.col + self.cols).contains(&place.col)
    }
}

#[derive(Clone, Debug)]
pub struct Quest {
    pub rows: usize,
    pub cols: usize,
    pub walls: Vec<Place>,
    pub sorts: Vec<Sort>,
    pub objects: Vec<Object>,
    /// Whether objects may be large and overlap, which takes an editor's map.
    pub is_layered: bool,
    pub moves: Moves,
    pub start: Place,
    pub exits: Vec<Place>,
    pub cap: Option<i64>,
    pub step_cost: i64,
    pub rooms: Effect,
}

impl Quest {
    /// It may break a rule, such as with a lock on the start.
    pub fn random(rng: &mut Rng) -> Self {
        let (rows, cols) = [
            (1, 8),
            (1, 12),
            (2, 5),
            (2, 7),
            (3, 3),
            (3, 4),
            (3, 5),
            (4, 4),
        ][rng.usize(..8)];
        let flavour = Flavour {
            items: [0, 1, 1, 2][rng.usize(..4)],
            has_jumps: rng.bool(),
            has_repeats: rng.bool(),
            has_objects: rng.u8(..3) == 0,
            most_healing: [0, 2, 6][rng.usize(..3)],
        };
        let sort_count = rng.usize(2..=6);
        let place = |rng: &mut Rng| Place::new(rng.usize(..rows), rng.usize(..cols));
        let is_right_down = flavour.items == 0 && !flavour.has_jumps && rng.bool();
        let mut quest = Self {
            rows,
            cols,
            walls: Vec::new(),
            sorts: (0..sort_count)
                .map(|_| Sort::random(rng, &flavour, sort_count))
                .collect(),
            objects: Vec::new(),
            is_layered: flavour.has_objects,
            moves: match is_right_down {
                true => Moves::RightDown,
                false => [Moves::Four, Moves::Four, Moves::Eight][rng.usize(..3)],
            },
            start: if rng.bool() {
                place(rng)
            } else {
                Place::new(0, 0)
            },
            exits: vec![Place::new(rows - 1, cols - 1)],
            cap: rng.bool().then(|| rng.i64(2..16)),
            step_cost: [0, 0, 1, 2][rng.usize(..4)],
            rooms: [Effect::Once, Effect::Repeat][rng.usize(..2)],
        };
        quest.exits.extend((rng.u8(..4) == 0).then(|| place(rng)));

        let walls = if rows == 1 && !flavour.has_jumps {
            0
        } else {
            rng.u8(..30)
        };
        let floors = rng.u8(10..60);
        for corner in quest.places() {
            let is_an_end = corner == quest.start || quest.exits.contains(&corner);
            let roll = rng.u8(..100);
            if roll < walls && !is_an_end {
                quest.walls.push(corner);
            } else if roll >= walls + floors && !(is_an_end && rng.bool()) {
                let sort = rng.usize(..sort_count);
                quest.objects.push(Object {
                    sort,
                    corner,
                    rows: 1,
                    cols: 1,
                    is_removed: false,
                });
            }
        }
        for _ in 0..usize::from(flavour.has_objects) * rng.usize(1..=3) {
            let corner = place(rng);
            // An object that lies wholly in walls is refused.
            quest.walls.retain(|&wall| wall != corner);
            quest.objects.push(Object {
                sort: rng.usize(..sort_count),
                corner,
                rows: rng.usize(1..=2).min(rows - corner.row),
                cols: rng.usize(1..=3).min(cols - corner.col),
                is_removed: false,
            });
        }
        quest
    }

    /// The same, with fights, and with gifts of the stats that they read. Half of them have stairs in
    /// place of their jumps, and no step cost, as towers do.
    pub fn with_fights(rng: &mut Rng) -> Self {
        let mut quest = Self::random(rng);
        quest.moves = [Moves::Four, Moves::Four, Moves::Eight][rng.usize(..3)];
        let is_tower = rng.bool();
        for (index, sort) in quest.sorts.iter_mut().enumerate() {
            if is_tower {
                quest.step_cost = 0;
                sort.repeat = 0;
                if sort.jumps_to.is_some() {
                    *sort = Sort {
                        jumps_to: Some(index),
                        ..Sort::default()
                    };
                    continue;
                }
            }
            if rng.u8(..5) < 2 {
                sort.trains[[0, 0, 1, 2][rng.usize(..4)]] = rng.i64(1..=2);
            }
            sort.monster = (rng.u8(..5) < 2).then(|| Monster {
                health: rng.i64(1..=6),
                attack: rng.i64(0..=3),
                defense: rng.i64(0..=2),
                is_first: rng.u8(..4) == 0,
                is_magic: rng.u8(..4) == 0,
                strikes: [1, 1, 1, 2][rng.usize(..4)],
            });
        }
        // The start gives some attack.
        quest.objects.retain(|object| !object.covers(quest.start));
        quest.objects.push(Object {
            sort: quest.sorts.len(),
            corner: quest.start,
            rows: 1,
            cols: 1,
            is_removed: false,
        });
        quest.sorts.push(Sort {
            trains: [rng.i64(1..=3), 0, 0],
            ..Sort::default()
        });
        quest
    }

    /// The same, with things that have a reach, and in half of them with wired doors.
    pub fn with_reach_and_wires(rng: &mut Rng) -> Self {
        let mut quest = Self::with_fights(rng);
        let has_wires = rng.bool();
        quest.is_layered |= has_wires;
        for index in 0..quest.sorts.len() {
            let door = rng.usize(..quest.objects.len());
            let has_objects = quest.objects.iter().any(|object| object.sort == index);
            if has_wires && has_objects && quest.objects[door].sort != index && rng.bool() {
                quest.sorts[index].opens = Some(door);
            }
        }
        for index in 0..quest.sorts.len() {
            let is_door = |door: usize| quest.objects[door].sort == index;
            let is_wired = quest
                .sorts
                .iter()
                .any(|sort| sort.opens.is_some_and(is_door));
            let sort = &mut quest.sorts[index];
            if !is_wired && !sort.is_lock() && sort.jumps_to.is_none() && rng.u8(..4) == 0 {
                sort.within = rng.usize(1..=2);
            }
        }
        quest.spread();
        quest
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let cols = self.cols;
        (0..self.rows * cols).map(move |room| Place::new(room / cols, room % cols))
    }

    pub fn level(&self) -> Level<'static> {
        let mut rules = Rules::new()
            .moves(self.moves)
            .start(self.start)
            .step_cost(self.step_cost)
            .rooms(self.rooms);
        rules = self.exits.iter().copied().fold(rules, Rules::exit);
        rules = self.cap.into_iter().fold(rules, Rules::cap);
        for (index, sort) in self.sorts.iter().enumerate() {
            rules = rules.legend(symbol(index), sort.spelled(self.rooms));
        }
        // No room has these, but a lock needs some entry that gives its item.
        for item in ITEMS {
            rules = rules.legend(item, format!("+{item}").parse::<Clauses>().unwrap());
        }
        let text = if self.is_layered {
            self.tiled_map()
        } else {
            self.character_map()
        };
        let reader = Reader::new().rules(rules).check_places(false);
        let reading = reader.read(&Input::from_bytes("quest", text));
        reading.unwrap().into_levels().remove(0)
    }

    fn character_map(&self) -> String {
        let mut map = vec![vec!['.'; self.cols]; self.rows];
        for wall in &self.walls {
            map[wall.row][wall.col] = '#';
        }
        for object in &self.objects {
            map[object.corner.row][object.corner.col] = symbol(object.sort);
        }
        map.iter()
            .map(|row| String::from_iter(row) + "\n")
            .collect()
    }

    fn tiled_map(&self) -> String {
        const SIDE: usize = 16;
        let rectangle = |(index, object): (usize, &Object)| {
            let door = self.sorts[object.sort].opens;
            let door =
                door.map(|door| json!({"name": "door", "type": "object", "value": door + 1}));
            json!({
                "id": index + 1,
                "properties": Vec::from_iter(door),
                "name": symbol(object.sort),
                "x": object.corner.col * SIDE,
                "y": object.corner.row * SIDE,
                "width": object.cols * SIDE,
                "height": object.rows * SIDE,
            })
        };
        let tiles: Vec<u32> = self
            .places()
            .map(|place| u32::from(!self.walls.contains(&place)))
            .collect();
        let objects: Vec<_> = self.objects.iter().enumerate().map(rectangle).collect();
        let map = json!({
            "orientation": "orthogonal",
            "width": self.cols,
            "height": self.rows,
            "tilewidth": SIDE,
            "tileheight": SIDE,
            "tilesets": [{"firstgid": 1, "name": "plain", "tilecount": 1}],
            "layers": [
                {"type": "tilelayer", "name": "floor", "width": self.cols, "height": self.rows, "data": tiles},
                {"type": "objectgroup", "name": "things", "objects": objects},
            ],
        });
        map.to_string()
    }
}
