//! Rooms merged into a bounded number of spots, and the colours of those.

use crate::Place;
use crate::level::Impact;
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

/// The strength of the palest tint that is not floor.
pub const WEAKEST: f64 = 0.2;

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

    fn absorb(&mut self, other: Self) {
        self.sum += other.sum;
        self.open = self.open.saturating_add(other.open);
        self.walls = self.walls.saturating_add(other.walls);
        self.health = self.health.max(other.health);
        self.has_death |= other.has_death;
        self.has_unreached |= other.has_unreached;
    }

    /// The mean of the rooms that are not walls.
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

/// How many rows and columns make one spot.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub rows: usize,
    pub cols: usize,
}

#[derive(Clone, Debug)]
pub struct Heat {
    pub rows: usize,
    pub cols: usize,
    pub scale: Scale,
    spots: Vec<Spot>,
}

impl Heat {
    pub fn new(rows: usize, cols: usize, scale: Scale) -> Self {
        let rows = rows.div_ceil(scale.rows);
        let cols = cols.div_ceil(scale.cols);
        Self {
            rows,
            cols,
            scale,
            spots: vec![Spot::EMPTY; rows * cols],
        }
    }

    /// What [`new`](Self::new) takes for these.
    pub fn bytes(rows: usize, cols: usize, scale: Scale) -> usize {
        rows.div_ceil(scale.rows) * cols.div_ceil(scale.cols) * size_of::<Spot>()
    }

    fn row_mut(&mut self, room_row: usize) -> &mut [Spot] {
        &mut self.spots[room_row / self.scale.rows * self.cols..][..self.cols]
    }

    pub fn add_rooms(&mut self, row: usize, impacts: &[Impact]) {
        let parts = impacts.chunks(self.scale.cols);
        for (spot, impacts) in self.row_mut(row).iter_mut().zip(parts) {
            let open = || impacts.iter().filter(|cell| !cell.wall);
            let count = open().count() as u32;
            spot.sum += open().map(|cell| i64::from(cell.first)).sum::<i64>() as f64;
            spot.open += count;
            spot.walls += impacts.len() as u32 - count;
        }
    }

    pub fn add_healths(&mut self, row: usize, healths: &[i64]) {
        let parts = healths.chunks(self.scale.cols);
        for (spot, healths) in self.row_mut(row).iter_mut().zip(parts) {
            for &health in healths {
                spot.health = spot.health.max(health);
                spot.has_unreached |= health == UNREACHED;
                spot.has_death |= health != UNREACHED && health <= 0;
            }
        }
    }

    /// The same picture, with this many rows and columns of spots merged into one.
    pub fn merged(&self, by: Scale) -> Self {
        let mut merged = Self::new(self.rows, self.cols, by);
        for (place, spot) in self.spots() {
            merged.row_mut(place.row)[place.col / by.cols].absorb(spot);
        }
        merged.scale = Scale {
            rows: self.scale.rows * by.rows,
            cols: self.scale.cols * by.cols,
        };
        merged
    }

    /// Whether a spot stands for more than one room.
    pub fn is_reduced(&self) -> bool {
        self.scale.rows > 1 || self.scale.cols > 1
    }

    pub fn any(&self, is_wanted: impl Fn(Spot) -> bool) -> bool {
        self.spots.iter().copied().any(is_wanted)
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
        Place::new(room.row / self.scale.rows, room.col / self.scale.cols)
    }

    pub fn shades(&self) -> Shades {
        let values = || {
            self.spots
                .iter()
                .filter(|spot| !spot.is_wall())
                .map(|spot| spot.value())
        };
        let harm = -values().fold(0.0, f64::min);
        let healing = values().fold(0.0, f64::max);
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
            WEAKEST + (1.0 - WEAKEST) * (spot.value().abs() / self.strongest).powf(0.7)
        }
    }

    pub fn colour(self, spot: Spot) -> Colour {
        if spot.is_wall() {
            return WALL;
        }
        let strongest = if spot.value() < 0.0 { HARM } else { HEALING };
        mix(FLOOR, strongest, self.strength(spot))
    }
}
