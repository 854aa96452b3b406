//! The heat map: rooms merged into a bounded number of *spots*.

use super::highlight::{Highlights, PieceRole};
use super::viewport::Viewport;
use crate::level::Impact;
use crate::solve::UNREACHED;
use crate::{Error, Level, Place, memory};

/// A longer side is reduced to at most this many spots.
const MAX_SPOTS: usize = 1000;
/// A side is never reduced to fewer spots than this.
const MIN_SPOTS: usize = 50;

/// One cell of a heat map: a room, or a rectangle of them.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    sum: f64,
    open: u32,
    walls: u32,
    /// The most health after entering any of its rooms, if the scene shows a reach.
    pub health: i64,
    pub role: Option<PieceRole>,
    has_death: bool,
    has_unreached: bool,
}

impl Spot {
    const EMPTY: Self = Self {
        sum: 0.0,
        open: 0,
        walls: 0,
        health: UNREACHED,
        role: None,
        has_death: false,
        has_unreached: false,
    };

    fn absorb(&mut self, other: Self) {
        self.sum += other.sum;
        self.open = self.open.saturating_add(other.open);
        self.walls = self.walls.saturating_add(other.walls);
        self.health = self.health.max(other.health);
        self.role = self.role.max(other.role);
        self.has_death |= other.has_death;
        self.has_unreached |= other.has_unreached;
    }

    /// The mean of the rooms that are not walls.
    pub fn value(self) -> f64 {
        self.sum / f64::from(self.open.max(1))
    }

    /// Whether to draw it as wall. That takes three rooms in four, so that thin corridors still
    /// show.
    pub fn is_wall(self) -> bool {
        self.walls / 3 >= self.open && self.walls > 0 && self.role.is_none()
    }

    /// Whether the knight dies here. For a spot of several rooms, whether his reach ends among
    /// them.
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
pub struct HeatMap {
    /// The rooms that it covers. Spots are counted from its corner, and rooms from the level's.
    pub viewport: Viewport,
    pub rows: usize,
    pub cols: usize,
    pub scale: Scale,
    spots: Vec<Spot>,
}

impl HeatMap {
    fn new(viewport: Viewport, scale: Scale) -> Self {
        let rows = viewport.rows.len().div_ceil(scale.rows);
        let cols = viewport.cols.len().div_ceil(scale.cols);
        Self {
            viewport,
            rows,
            cols,
            scale,
            spots: vec![Spot::EMPTY; rows * cols],
        }
    }

    /// The memory that [`new`](Self::new) would take.
    fn bytes(viewport: &Viewport, scale: Scale) -> usize {
        let rows = viewport.rows.len().div_ceil(scale.rows);
        rows * viewport.cols.len().div_ceil(scale.cols) * size_of::<Spot>()
    }

    /// The spots that a row of the level lies in: none, if it is outside the viewport.
    fn row_mut(&mut self, room_row: usize) -> &mut [Spot] {
        if !self.viewport.rows.contains(&room_row) {
            return &mut [];
        }
        let row = (room_row - self.viewport.rows.start) / self.scale.rows;
        &mut self.spots[row * self.cols..][..self.cols]
    }

    fn at_mut(&mut self, spot: Place) -> &mut Spot {
        &mut self.spots[spot.row * self.cols + spot.col]
    }

    fn add_role(&mut self, room: Place, role: Option<PieceRole>) {
        let spot = self.at_mut(self.spot_of(room));
        spot.role = spot.role.max(role);
    }

    fn add_rooms(&mut self, row: usize, impacts: &[Impact]) {
        let parts = impacts[self.viewport.cols.clone()].chunks(self.scale.cols);
        for (spot, impacts) in self.row_mut(row).iter_mut().zip(parts) {
            let open = || impacts.iter().filter(|cell| !cell.wall);
            let count = open().count() as u32;
            spot.sum += open().map(|cell| i64::from(cell.first)).sum::<i64>() as f64;
            spot.open += count;
            spot.walls += impacts.len() as u32 - count;
        }
    }

    pub fn add_healths(&mut self, row: usize, healths: &[i64]) {
        let parts = healths[self.viewport.cols.clone()].chunks(self.scale.cols);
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
        let scale = Scale {
            rows: self.scale.rows * by.rows,
            cols: self.scale.cols * by.cols,
        };
        let mut merged = Self::new(self.viewport.clone(), scale);
        for (place, spot) in self.spots() {
            let within = Place::new(place.row / by.rows, place.col / by.cols);
            merged.at_mut(within).absorb(spot);
        }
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
        Place::new(
            (room.row - self.viewport.rows.start) / self.scale.rows,
            (room.col - self.viewport.cols.start) / self.scale.cols,
        )
    }

    /// The first room of a spot.
    pub fn room_of(&self, spot: Place) -> Place {
        Place::new(
            self.viewport.rows.start + spot.row * self.scale.rows,
            self.viewport.cols.start + spot.col * self.scale.cols,
        )
    }

    pub fn roles(&self) -> impl Iterator<Item = (Place, PieceRole)> {
        self.spots()
            .filter_map(|(place, spot)| Some((place, spot.role?)))
    }

    /// The roles that some spot has.
    pub fn distinct_roles(&self) -> impl Iterator<Item = PieceRole> {
        PieceRole::ALL
            .into_iter()
            .filter(|&role| self.any(|spot| spot.role == Some(role)))
    }
}

pub fn heat_of(
    level: &Level<'_>,
    highlights: &Highlights<'_>,
    viewport: &Viewport,
) -> Result<HeatMap, Error> {
    // Spots are square, unless that would leave little of a short side.
    let square = viewport.longer_side().div_ceil(MAX_SPOTS);
    let rooms_a_spot = |side: usize| square.min((side / MIN_SPOTS).max(1));
    let scale = Scale {
        rows: rooms_a_spot(viewport.rows.len()),
        cols: rooms_a_spot(viewport.cols.len()),
    };
    let mut rooms = Vec::new();
    memory::ensure(HeatMap::bytes(viewport, scale))?;
    let mut heat = HeatMap::new(viewport.clone(), scale);
    for row in viewport.rows.clone() {
        level.read_row(row, &mut rooms)?;
        heat.add_rooms(row, &rooms);
    }
    if highlights.has_roles() {
        for room in viewport.rooms() {
            heat.add_role(room, highlights.at(room).role);
        }
    }
    Ok(heat)
}
