//! Rooms merged into a bounded number of spots, and the colours of those.

use crate::Place;
use crate::level::Cell;
use crate::solve::UNREACHED;

pub type Colour = [u8; 3];

// Orange and blue stay apart under every common colour blindness, and dark text reads on both.
pub const HARM: Colour = [0xee, 0x8a, 0x2f];
pub const HEALING: Colour = [0x5a, 0xa7, 0xdd];
pub const FLOOR: Colour = [0xf6, 0xf4, 0xef];
pub const WALL: Colour = [0x56, 0x5b, 0x66];
pub const INK: Colour = [0x1b, 0x1f, 0x2a];
pub const PAPER: Colour = [0xff, 0xff, 0xff];
pub const FOG: Colour = [0xc9, 0xcc, 0xd3];
pub const ALARM: Colour = [0xa8, 0x10, 0x50];

pub fn mix(from: Colour, to: Colour, share: f64) -> Colour {
    std::array::from_fn(|part| {
        (f64::from(from[part]) * (1.0 - share) + f64::from(to[part]) * share).round() as u8
    })
}

/// One room, or a rectangle of them.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    sum: f64,
    open: u32,
    walls: u32,
    /// The most health after entering any of its rooms, if the scene shows a reach.
    pub health: i64,
    has_death: bool,
    has_unreached: bool,
}

impl Spot {
    const EMPTY: Self = Self {
        sum: 0.0,
        open: 0,
        walls: 0,
        health: UNREACHED,
        has_death: false,
        has_unreached: false,
    };

    pub fn value(self) -> f64 {
        self.sum / f64::from(self.open.max(1))
    }

    /// Corridors are thin, so it takes a clear majority.
    pub fn is_wall(self) -> bool {
        self.walls / 3 >= self.open && self.walls > 0
    }

    /// Of several rooms, whether the reach ends among them.
    pub fn is_death(self) -> bool {
        self.has_death && (self.health <= 0 || self.has_unreached)
    }
}

#[derive(Clone, Debug)]
pub struct Heat {
    pub rows: usize,
    pub cols: usize,
    /// The rows and the columns of rooms in one spot.
    pub scale: (usize, usize),
    spots: Vec<Spot>,
}

impl Heat {
    pub fn new(rows: usize, cols: usize, scale: (usize, usize)) -> Self {
        let (rows, cols) = (rows.div_ceil(scale.0), cols.div_ceil(scale.1));
        Self {
            rows,
            cols,
            scale,
            spots: vec![Spot::EMPTY; rows * cols],
        }
    }

    fn row_mut(&mut self, room_row: usize) -> &mut [Spot] {
        &mut self.spots[room_row / self.scale.0 * self.cols..][..self.cols]
    }

    pub fn add_rooms(&mut self, row: usize, cells: &[Cell]) {
        let parts = cells.chunks(self.scale.1);
        for (spot, cells) in self.row_mut(row).iter_mut().zip(parts) {
            let open = || cells.iter().filter(|cell| !cell.wall);
            let count = open().count() as u32;
            spot.sum += open().map(|cell| i64::from(cell.first)).sum::<i64>() as f64;
            (spot.open, spot.walls) = (spot.open + count, spot.walls + cells.len() as u32 - count);
        }
    }

    pub fn add_healths(&mut self, row: usize, healths: &[i64]) {
        let parts = healths.chunks(self.scale.1);
        for (spot, healths) in self.row_mut(row).iter_mut().zip(parts) {
            for &health in healths {
                spot.health = spot.health.max(health);
                spot.has_unreached |= health == UNREACHED;
                spot.has_death |= health != UNREACHED && health <= 0;
            }
        }
    }

    /// The same picture, with this many rows and columns of spots merged into one.
    pub fn merged(&self, down: usize, across: usize) -> Self {
        let mut merged = Self::new(self.rows, self.cols, (down, across));
        for (place, spot) in self.spots() {
            let into = &mut merged.row_mut(place.row)[place.col / across];
            let (open, walls) = (
                into.open.saturating_add(spot.open),
                into.walls.saturating_add(spot.walls),
            );
            let (has_death, has_unreached) = (
                into.has_death || spot.has_death,
                into.has_unreached || spot.has_unreached,
            );
            *into = Spot {
                sum: into.sum + spot.sum,
                open,
                walls,
                health: into.health.max(spot.health),
                has_death,
                has_unreached,
            };
        }
        Self {
            scale: (self.scale.0 * down, self.scale.1 * across),
            ..merged
        }
    }

    pub fn spots(&self) -> impl Iterator<Item = (Place, Spot)> {
        self.spots
            .iter()
            .enumerate()
            .map(|(index, &spot)| (Place::new(index / self.cols, index % self.cols), spot))
    }

    pub fn at(&self, spot: Place) -> Spot {
        self.spots[spot.row * self.cols + spot.col]
    }

    pub fn spot_of(&self, room: Place) -> Place {
        Place::new(room.row / self.scale.0, room.col / self.scale.1)
    }

    pub fn shades(&self) -> Shades {
        let values = || {
            self.spots
                .iter()
                .filter(|spot| !spot.is_wall())
                .map(|spot| spot.value())
        };
        let (harm, healing) = (-values().fold(0.0, f64::min), values().fold(0.0, f64::max));
        Shades {
            strongest: harm.max(healing),
            has_harm: harm > 0.0,
            has_healing: healing > 0.0,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Shades {
    strongest: f64,
    pub has_harm: bool,
    pub has_healing: bool,
}

impl Shades {
    /// From 0 for floor to 1 for the strongest spot. Even the weakest stands out from floor.
    pub fn strength(self, spot: Spot) -> f64 {
        if spot.value() == 0.0 {
            0.0
        } else {
            0.2 + 0.8 * (spot.value().abs() / self.strongest).powf(0.7)
        }
    }

    pub fn colour(self, spot: Spot) -> Colour {
        if spot.is_wall() {
            WALL
        } else {
            mix(
                FLOOR,
                if spot.value() < 0.0 { HARM } else { HEALING },
                self.strength(spot),
            )
        }
    }
}
