//! Character maps as a game's generator makes them: chambers joined by corridors.

use std::fmt;
use std::ops::Range;

use fastrand::Rng;
use minhp::Place;

const FLOOR: u8 = b'.';
const WALL: u8 = b'#';

/// 200 x 200, with 60 monsters `M`, 20 potions `P` and pools of lava `~`.
pub fn large(rng: &mut Rng) -> String {
    let mut dungeon = Dungeon::dig(200, 25, 5..19, rng);
    for (symbol, count, side) in [(b'~', 40, 4), (b'M', 60, 1), (b'P', 20, 1)] {
        for _ in 0..count {
            dungeon.cover_floor(symbol, side, rng);
        }
    }
    dungeon.to_string()
}

/// 64 x 64, with 16 doors in two colours and their keys, 40 monsters, 15 potions and 60 rooms of
/// lava. Doors, monsters and lava stand in the corridors. The legend is that of `keys.toml`.
pub fn with_keys(rng: &mut Rng) -> String {
    let mut dungeon = Dungeon::dig(64, 8, 3..6, rng);
    let mut narrow = dungeon
        .floor()
        .filter(|&place| dungeon.is_narrow(place))
        .collect::<Vec<_>>();
    rng.shuffle(&mut narrow);
    let mut put_in_corridors = |count: usize, symbols: &[u8]| {
        for place in narrow.drain(..count) {
            dungeon.set(place, symbols[rng.usize(..symbols.len())]);
        }
    };
    put_in_corridors(16, b"DDR");
    put_in_corridors(40, b"gMMO");
    put_in_corridors(60, b"~");
    dungeon.hide_keys(rng);
    for _ in 0..15 {
        dungeon.cover_floor(if rng.bool() { b'p' } else { b'P' }, 1, rng);
    }
    dungeon.to_string()
}

/// Monsters `g`, `M` and `D` on this share of the floor, and a third as many potions `p` and `P`. The
/// legend is that of `hard.toml`, and the side a multiple of 8.
pub fn crowded(side: usize, percent_of_monsters: usize, rng: &mut Rng) -> String {
    let mut dungeon = Dungeon::dig(side, 8, 4..7, rng);
    let monsters = dungeon.floor().count() * percent_of_monsters / 100;
    for (count, symbols) in [(monsters, &b"gMMD"[..]), (monsters / 3, b"pP")] {
        for _ in 0..count {
            dungeon.cover_floor(symbols[rng.usize(..symbols.len())], 1, rng);
        }
    }
    dungeon.to_string()
}

#[derive(Clone)]
struct Dungeon {
    rooms: Vec<Vec<u8>>,
    /// The map is cut into this many plots each way, with one chamber in each.
    plots: usize,
    start: Place,
}

impl Dungeon {
    /// The start is in the first chamber, and the exit in the last.
    fn dig(side: usize, plot_side: usize, chamber_sides: Range<usize>, rng: &mut Rng) -> Self {
        let plots = side / plot_side;
        let mut dungeon = Self {
            rooms: vec![vec![WALL; side]; side],
            plots,
            start: Place::default(),
        };
        let centres: Vec<Place> = (0..plots * plots)
            .map(|plot| dungeon.dig_chamber(plot, chamber_sides.clone(), rng))
            .collect();
        for (from, to) in corridors(plots, rng) {
            dungeon.dig_corridor(centres[from], centres[to]);
        }
        dungeon.start = centres[0];
        dungeon.set(centres[0], b'S');
        dungeon.set(centres[centres.len() - 1], b'E');
        dungeon
    }

    /// Returns its centre.
    fn dig_chamber(&mut self, plot: usize, sides: Range<usize>, rng: &mut Rng) -> Place {
        let plot_side = self.rooms.len() / self.plots;
        let height = rng.usize(sides.clone());
        let width = rng.usize(sides);
        let top = plot / self.plots * plot_side + rng.usize(1..plot_side - height);
        let left = plot % self.plots * plot_side + rng.usize(1..plot_side - width);
        for row in &mut self.rooms[top..top + height] {
            row[left..left + width].fill(FLOOR);
        }
        Place::new(top + height / 2, left + width / 2)
    }

    /// Across, and then up or down.
    fn dig_corridor(&mut self, from: Place, to: Place) {
        self.rooms[from.row][from.col.min(to.col)..=from.col.max(to.col)].fill(FLOOR);
        for row in &mut self.rooms[from.row.min(to.row)..=from.row.max(to.row)] {
            row[to.col] = FLOOR;
        }
    }

    /// Covers the floor within a square whose top left is a random room of floor.
    fn cover_floor(&mut self, symbol: u8, side: usize, rng: &mut Rng) {
        let limit = self.rooms.len() - side;
        let corner = loop {
            let place = Place::new(rng.usize(..limit), rng.usize(..limit));
            if self.at(place) == FLOOR {
                break place;
            }
        };
        for row in &mut self.rooms[corner.row..corner.row + side] {
            for room in &mut row[corner.col..corner.col + side] {
                if *room == FLOOR {
                    *room = symbol;
                }
            }
        }
    }

    /// Opens the doors in some order, and puts each one's key where it can be had by then.
    fn hide_keys(&mut self, rng: &mut Rng) {
        let mut opened = self.clone();
        loop {
            let reach = opened.reach();
            let among = |wanted: &dyn Fn(Place) -> bool| {
                reach
                    .iter()
                    .copied()
                    .filter(|&place| wanted(place))
                    .collect::<Vec<_>>()
            };
            let Some(door) = rng.choice(among(&|place| opened.is_door(place))) else {
                return;
            };
            let key = if self.at(door) == b'D' { b'k' } else { b'r' };
            let in_chambers = among(&|place| self.at(place) == FLOOR && !self.is_narrow(place));
            if let Some(place) = rng.choice(in_chambers) {
                self.set(place, key);
            }
            opened.set(door, FLOOR);
        }
    }

    /// The rooms that can be reached without a key, and the doors at their edge.
    fn reach(&self) -> Vec<Place> {
        let mut unseen = self.clone();
        unseen.set(self.start, WALL);
        let mut reach = vec![self.start];
        let mut done = 0;
        while let Some(&place) = reach.get(done) {
            done += 1;
            for next in around(place).into_iter().filter(|_| !self.is_door(place)) {
                if unseen.at(next) != WALL {
                    unseen.set(next, WALL);
                    reach.push(next);
                }
            }
        }
        reach
    }

    fn floor(&self) -> impl Iterator<Item = Place> {
        let side = self.rooms.len();
        let places = (0..side * side).map(move |room| Place::new(room / side, room % side));
        places.filter(|&place| self.at(place) == FLOOR)
    }

    fn is_narrow(&self, place: Place) -> bool {
        let [up, down, left, right] = around(place).map(|next| self.at(next) == WALL);
        up && down || left && right
    }

    fn is_door(&self, place: Place) -> bool {
        matches!(self.at(place), b'D' | b'R')
    }

    fn at(&self, place: Place) -> u8 {
        self.rooms[place.row][place.col]
    }

    fn set(&mut self, place: Place, symbol: u8) {
        self.rooms[place.row][place.col] = symbol;
    }
}

impl fmt::Display for Dungeon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.rooms.join(&b'\n')))
    }
}

/// The border is wall, so any other room has four neighbours.
fn around(Place { row, col }: Place) -> [Place; 4] {
    [
        (row - 1, col),
        (row + 1, col),
        (row, col - 1),
        (row, col + 1),
    ]
    .map(Place::from)
}

/// Pairs of plots: a random spanning tree, and a quarter of the other neighbours for loops.
fn corridors(plots: usize, rng: &mut Rng) -> Vec<(usize, usize)> {
    let across = (0..plots * plots)
        .filter(|plot| plot % plots + 1 < plots)
        .map(|plot| (plot, plot + 1));
    let down = (0..plots * (plots - 1)).map(|plot| (plot, plot + plots));
    let mut corridors: Vec<_> = across.chain(down).collect();
    rng.shuffle(&mut corridors);

    let mut component_of: Vec<usize> = (0..plots * plots).collect();
    corridors.retain(|&(from, to)| {
        let kept = component_of[from];
        let merged = component_of[to];
        for component in component_of.iter_mut().filter(|found| **found == merged) {
            *component = kept;
        }
        let is_in_tree = kept != merged;
        is_in_tree || rng.u8(..4) == 0
    });
    corridors
}
