//! What a sweep makes of a room: the classic rule, or a level's walls, cap and step cost.

use std::hint::select_unpredictable;

use super::vector::{MAX_CHANGE, WALL_CHANGE};
use super::{OUTSIDE, scalar};
use crate::level::{Arrival, Course, Level, PLAIN, StepRule};
use crate::room::Stored;
use crate::rows::Order;
use crate::{Error, Place, memory};

/// The rule for entering a room. Places are those among the stored rows.
pub trait Rule: Copy {
    /// Whether a room can be blocked, so that its loss is [`OUTSIDE`].
    const CAN_BLOCK: bool;

    /// A greater loss blocks its room.
    fn max_loss(self) -> i64;

    /// A room's loss, from those of its neighbours. `None` if its value counts and does not fit.
    fn loss(self, below: i64, right: i64, room: impl Stored, place: Place) -> Option<i64>;

    /// Turns the rooms of a row, from `first` on, into the changes that the vector kernel takes.
    fn to_lane_changes(self, first: Place, rooms: &mut [i32]);
}

/// Each room changes health by its value.
#[derive(Clone, Copy)]
pub struct Classic;

impl Rule for Classic {
    const CAN_BLOCK: bool = false;

    fn max_loss(self) -> i64 {
        i64::MAX
    }

    #[inline(always)]
    fn loss(self, below: i64, right: i64, room: impl Stored, _: Place) -> Option<i64> {
        room.fits()
            .then(|| scalar::step(below, right, room.narrow()))
    }

    #[inline(always)]
    fn to_lane_changes(self, _: Place, _: &mut [i32]) {}
}

/// No path loses more, by [`MAX_LEVEL_ROOMS`](crate::limits::MAX_LEVEL_ROOMS).
const MAX_LEVEL_LOSS: i64 = 1 << 61;
/// A wall is a hit that nothing survives.
const WALL: i64 = -MAX_LEVEL_LOSS - 1;
/// Up to so many kinds of tile, a vector pass for each is faster than looking up each room's.
const FEW_TILES: usize = 8;

/// A level's tiles, cap and step cost. Every room is entered by a move.
pub struct LevelRule<'a> {
    step_rule: StepRule,
    max_loss: i64,
    order: Order,
    cols: usize,
    /// One row after another, whatever the grid's order. It is empty if every room is plain.
    tile_of_room: &'a [u32],
    change_of_tile: Vec<i64>,
}

impl<'a> LevelRule<'a> {
    pub fn new(level: &'a Level<'_>, course: &Course) -> Result<Self, Error> {
        let step_rule = course.step_rule();
        let palette = level.tiles().map_or(&[][..], |tiles| &tiles.palette);
        let changes = palette.iter().map(|tile| {
            let impact = tile.contents.impact(level.effect());
            if impact.wall {
                WALL
            } else {
                step_rule.change(impact.first, Arrival::Move)
            }
        });
        Ok(Self {
            step_rule,
            max_loss: MAX_LEVEL_LOSS.min(step_rule.cap() - 1),
            order: level.grid().order(),
            cols: level.cols(),
            tile_of_room: level.tiles().map_or(&[], |tiles| &tiles.of_room),
            change_of_tile: memory::collect(changes)?,
        })
    }

    #[inline(always)]
    fn tile(&self, place: Place) -> u32 {
        let Place { row, col } = self.order.orient(place);
        *self
            .tile_of_room
            .get(row * self.cols + col)
            .unwrap_or(&PLAIN)
    }

    #[inline(always)]
    fn lane_change_of(&self, tile: u32) -> i32 {
        let change = self.change_of_tile[tile as usize];
        let clamped = change.clamp((-MAX_CHANGE).into(), MAX_CHANGE.into()) as i32;
        select_unpredictable(change == WALL, WALL_CHANGE, clamped)
    }

    /// Overwrites the change of each room that has a tile.
    #[inline(always)]
    fn lay_tiles(&self, first: Place, changes: &mut [i32]) {
        if self.order == Order::RowMajor && self.change_of_tile.len() <= FEW_TILES {
            let tiles = &self.tile_of_room[first.row * self.cols + first.col..];
            for kind in PLAIN + 1..self.change_of_tile.len() as u32 {
                let laid = self.lane_change_of(kind);
                for (change, &tile) in changes.iter_mut().zip(tiles) {
                    *change = select_unpredictable(tile == kind, laid, *change);
                }
            }
        } else {
            for (col, change) in (first.col..).zip(changes) {
                let tile = self.tile(Place::new(first.row, col));
                *change = select_unpredictable(tile == PLAIN, *change, self.lane_change_of(tile));
            }
        }
    }
}

impl Rule for &LevelRule<'_> {
    const CAN_BLOCK: bool = true;

    fn max_loss(self) -> i64 {
        self.max_loss
    }

    #[inline(always)]
    fn loss(self, below: i64, right: i64, room: impl Stored, place: Place) -> Option<i64> {
        let change = match self.tile(place) {
            PLAIN if room.fits() => self.step_rule.change(room.narrow(), Arrival::Move),
            PLAIN => return None,
            tile => self.change_of_tile[tile as usize],
        };
        let loss = scalar::step(below, right, change);
        // No healing makes up for a way ahead that is blocked.
        let is_blocked = (below.min(right) == OUTSIDE) | (loss > self.max_loss);
        Some(select_unpredictable(is_blocked, OUTSIDE, loss))
    }

    #[inline(always)]
    fn to_lane_changes(self, first: Place, rooms: &mut [i32]) {
        // A step cost fits in an `i32`. Taking it off a clamped room cannot overflow.
        let step_cost = -self.step_rule.change(0, Arrival::Move) as i32;
        let least = step_cost - MAX_CHANGE;
        for room in &mut *rooms {
            *room = least.max(*room) - step_cost;
        }
        if !self.tile_of_room.is_empty() {
            self.lay_tiles(first, rooms);
        }
    }
}
