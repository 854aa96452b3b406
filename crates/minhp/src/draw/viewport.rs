//! The part of a level that is drawn, and the numbers along its sides.

use std::ops::Range;

use super::highlight::Highlights;
use crate::level::{Origin, Setup};
use crate::{Level, Place, Route, Solution, Status};

/// A rectangle of rooms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Viewport {
    pub fn whole(level: &Level<'_>) -> Self {
        Self {
            rows: 0..level.rows(),
            cols: 0..level.cols(),
        }
    }

    /// The bounding box of `rooms` with a border of one room, within this viewport.
    fn around(self, rooms: impl Iterator<Item = Place>) -> Self {
        let alone = |room: Place| Self {
            rows: room.row.saturating_sub(1)..room.row + 2,
            cols: room.col.saturating_sub(1)..room.col + 2,
        };
        let hull = rooms.map(alone).reduce(|one, other| Self {
            rows: one.rows.start.min(other.rows.start)..one.rows.end.max(other.rows.end),
            cols: one.cols.start.min(other.cols.start)..one.cols.end.max(other.cols.end),
        });
        let Some(hull) = hull else { return self };
        Self {
            rows: self.rows.start.max(hull.rows.start)..self.rows.end.min(hull.rows.end),
            cols: self.cols.start.max(hull.cols.start)..self.cols.end.min(hull.cols.end),
        }
    }

    /// One row after another.
    pub fn rooms(&self) -> impl Iterator<Item = Place> + use<> {
        let cols = self.cols.clone();
        let row_of_rooms = move |row| cols.clone().map(move |col| Place::new(row, col));
        self.rows.clone().flat_map(row_of_rooms)
    }

    pub fn longer_side(&self) -> usize {
        self.rows.len().max(self.cols.len())
    }
}

/// The ticks of an axis: round numbers in `side` that are at least `spacing` spots apart, as pairs
/// of a spot and its number. A spot is `scale` rooms long.
pub fn ticks(
    side: &Range<usize>,
    scale: usize,
    spacing: usize,
) -> impl Iterator<Item = (usize, usize)> + use<> {
    let powers = std::iter::successors(Some(1_usize), |power| power.checked_mul(10));
    let step = powers
        .flat_map(|power| [1, 2, 5].map(|digit| power.saturating_mul(digit)))
        .find(|&step| step >= spacing * scale)
        .unwrap_or(usize::MAX);
    let first = side.start;
    (first.next_multiple_of(step)..side.end)
        .step_by(step)
        .map(move |number| ((number - first) / scale, number))
}

/// The level without its margins of wall, or of a map's bare floor.
pub fn viewport_of(
    level: &Level<'_>,
    setup: &Setup,
    highlights: &Highlights<'_>,
    solution: &Solution,
    marked: &[Place],
) -> Viewport {
    let whole = Viewport::whole(level);
    if level.tiles().is_none() {
        return whole;
    }
    let is_wall = |room| level.contents(room).wall;
    let open_rooms = whole.rooms().filter(|&room| !is_wall(room));
    let inside_walls = whole
        .clone()
        .around(open_rooms.chain(marked.iter().copied()));
    // Keep bare floor if the picture shows a reach, which may end on it.
    let shows_a_health = solution.health.is_some() || solution.status() == Status::CapTooLow;
    if level.origin() == Origin::Numbers || shows_a_health {
        return inside_walls;
    }
    let is_bare = |room| {
        level.tile(room).is_some()
            && !is_wall(room)
            && highlights.at(room).piece.is_none()
            && !level.is_in_reach(room)
    };
    let things = inside_walls.rooms().filter(|&room| !is_bare(room));
    let walked = solution.route().into_iter().flat_map(Route::places);
    let visited = walked
        .chain(marked)
        .chain(&setup.exits)
        .chain([&setup.start]);
    inside_walls.around(things.chain(visited.copied()))
}
