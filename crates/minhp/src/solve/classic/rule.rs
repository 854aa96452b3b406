//! What a sweep makes of a room: the classic rule, or a level's walls, cap and step cost.

use std::hint::select_unpredictable;

use super::vector::{LANES, MAX_CHANGE, PREFETCH_BYTES, Simd, WALL_CHANGE};
use super::{OUTSIDE, scalar};
use crate::level::{Arrival, Level, PLAIN, Setup as Course, StepRule};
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

    /// Turns plain rooms into the changes that the vector kernel takes.
    fn pay_for_steps(self, _rooms: &mut [i32]) {}

    /// Overwrites the change of each room that has a tile, in rows of `width` from `first` on.
    fn lay_tiles(self, _simd: impl Simd, _first: Place, _width: usize, _changes: &mut [i32]) {}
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
}

/// No path loses more, by [`MAX_LEVEL_ROOMS`](crate::limits::MAX_LEVEL_ROOMS).
const MAX_LEVEL_LOSS: i64 = 1 << 61;
/// A wall is a hit that nothing survives.
const WALL: i64 = -MAX_LEVEL_LOSS - 1;
/// Up to so many kinds of tile, a vector comparison for each is faster than looking up each room's.
const FEW_TILES: usize = 8;
/// How far ahead tiles are asked for, where only a few are read from each row.
const PREFETCH_ROWS: usize = 16;

/// A level's tiles, cap and step cost. Every room is entered by a move.
pub struct LevelRule<'a> {
    step_rule: StepRule,
    max_loss: i64,
    order: Order,
    cols: usize,
    /// One row after another, whatever the grid's order. It is empty if every room is plain.
    tile_of_room: &'a [u32],
    change_of_tile: Vec<i64>,
    lane_change_of_tile: Vec<i32>,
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
            change_of_tile: memory::collect(changes.clone())?,
            lane_change_of_tile: memory::collect(changes.map(lane_change))?,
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

    /// Lays each of `tiles` over one of `changes`.
    #[inline(always)]
    fn lay_each<'c>(&self, tiles: &[u32], changes: impl Iterator<Item = &'c mut i32>) {
        for (change, &tile) in changes.zip(tiles) {
            let of_tile = self.lane_change_of_tile[tile as usize];
            *change = select_unpredictable(tile == PLAIN, *change, of_tile);
        }
    }

    /// The same for changes that lie side by side, a vector at a time.
    #[inline(always)]
    fn lay_in_lanes(&self, simd: impl Simd, tiles: &[u32], changes: &mut [i32]) {
        let (vectors, rest) = changes.as_chunks_mut::<LANES>();
        self.lay_each(&tiles[vectors.len() * LANES..], rest.iter_mut());
        for (lanes, tiles) in vectors.iter_mut().zip(tiles.as_chunks::<LANES>().0) {
            simd.prefetch(tiles.as_ptr().wrapping_byte_add(PREFETCH_BYTES));
            let tiles = simd.load(tiles.map(u32::cast_signed));
            let mut changes = simd.load(*lanes);
            // Each kind covers its own rooms and those of all later kinds, which then cover theirs.
            for (kind, &change) in (1..).zip(&self.lane_change_of_tile[1..]) {
                let is_earlier = simd.less(tiles, simd.load([kind; LANES]));
                changes = simd.select(is_earlier, changes, simd.load([change; LANES]));
            }
            *lanes = simd.store(changes);
        }
    }
}

/// A tile's change as the vector kernel takes it.
fn lane_change(change: i64) -> i32 {
    match change {
        WALL => WALL_CHANGE,
        _ => change.clamp((-MAX_CHANGE).into(), MAX_CHANGE.into()) as i32,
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
    fn pay_for_steps(self, rooms: &mut [i32]) {
        // A step cost fits in an `i32`. Taking it off a clamped room cannot overflow.
        let step_cost = -self.step_rule.change(0, Arrival::Move) as i32;
        let least = step_cost - MAX_CHANGE;
        for room in rooms {
            *room = least.max(*room) - step_cost;
        }
    }

    #[inline(always)]
    fn lay_tiles(self, simd: impl Simd, first: Place, width: usize, changes: &mut [i32]) {
        if self.tile_of_room.is_empty() {
            return;
        }
        // Tiles are read in their own order, whichever way the changes lie.
        let corner = self.order.orient(first);
        let tile_rows = self.tile_of_room[corner.row * self.cols + corner.col..].chunks(self.cols);
        if self.order == Order::ColumnMajor {
            for (col, tiles) in (0..width).zip(tile_rows) {
                simd.prefetch(tiles.as_ptr().wrapping_add(PREFETCH_ROWS * self.cols));
                self.lay_each(tiles, changes[col..].iter_mut().step_by(width));
            }
            return;
        }
        for (changes, tiles) in changes.chunks_mut(width).zip(tile_rows) {
            if self.lane_change_of_tile.len() <= FEW_TILES {
                self.lay_in_lanes(simd, tiles, changes);
            } else {
                self.lay_each(tiles, changes.iter_mut());
            }
        }
    }
}
