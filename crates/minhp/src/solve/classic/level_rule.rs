//! The rule of a level with tiles, a cap or a step cost.

use std::hint::select_unpredictable;

use super::OUTSIDE;
use super::rule::{MAX_CHANGE, Rule, Terms, WALL_CHANGE, step};
use super::simd::{LANES, Lanes, Narrow, PREFETCH_BYTES, Quads};
use crate::level::{Arrival, Level, PLAIN, Setup, StepRule};
use crate::room::Stored;
use crate::rows::Order;
use crate::{Error, Place, memory};

/// No path loses more, by [`MAX_LEVEL_ROOMS`](crate::limits::MAX_LEVEL_ROOMS).
const MAX_LEVEL_LOSS: i64 = 1 << 61;
/// A wall is a hit that nothing survives.
const WALL: i64 = -MAX_LEVEL_LOSS - 1;
/// Up to so many kinds of tile, a vector comparison for each is faster than looking up each room's.
const FEW_TILES: usize = 8;
/// How far ahead tiles are asked for, where only a few are read from each row.
const PREFETCH_ROWS: usize = 32;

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
    pub fn new(level: &'a Level<'_>, setup: &Setup) -> Result<Self, Error> {
        let step_rule = setup.step_rule();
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

    /// The same for a vector of tiles, if there are few kinds.
    #[inline(always)]
    fn lay_vector<S: Narrow>(&self, simd: S, tiles: S::Vector, changes: &mut Lanes) {
        let mut laid = simd.load(*changes);
        // Each kind covers its own rooms and those of all later kinds, which then cover theirs.
        for (kind, &change) in (1..).zip(&self.lane_change_of_tile[1..]) {
            laid = simd.select(simd.less(tiles, simd.splat(kind)), laid, simd.splat(change));
        }
        *changes = simd.store(laid);
    }

    /// How many of `width` columns are laid a vector at a time.
    fn vector_cols(&self, width: usize) -> usize {
        let are_few = self.lane_change_of_tile.len() <= FEW_TILES;
        if are_few { width - width % LANES } else { 0 }
    }

    /// Lays the rows that start `tiles` over the rows of `changes`.
    #[inline(always)]
    fn lay_rows(&self, simd: impl Narrow, tiles: &[u32], width: usize, changes: &mut [i32]) {
        for (changes, tiles) in changes.chunks_mut(width).zip(tiles.chunks(self.cols)) {
            let (vectors, rest) = changes.split_at_mut(self.vector_cols(width));
            self.lay_each(&tiles[vectors.len()..], rest.iter_mut());
            for (changes, tiles) in vectors
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(tiles.as_chunks().0)
            {
                simd.prefetch(tiles.as_ptr().wrapping_byte_add(PREFETCH_BYTES));
                self.lay_vector(simd, simd.load(tiles.map(u32::cast_signed)), changes);
            }
        }
    }

    /// Lays the rows that start `tiles` over the columns of `changes`, whose rows come in fours.
    #[inline(always)]
    fn lay_columns(&self, simd: impl Narrow, tiles: &[u32], width: usize, changes: &mut [i32]) {
        let height = changes.len() / width;
        for col in (0..self.vector_cols(width)).step_by(LANES) {
            for ahead in col + PREFETCH_ROWS..col + PREFETCH_ROWS + LANES {
                // A row's few tiles may lie across two cache lines.
                let row = tiles.as_ptr().wrapping_add(ahead * self.cols);
                simd.prefetch(row);
                simd.prefetch(row.wrapping_add(height - 1));
            }
            for top in (0..height).step_by(4) {
                let quads = Quads::new(&tiles[col * self.cols + top..], self.cols);
                for (row, tiles) in (top..).zip(simd.transpose(quads, &mut [0; 4])) {
                    self.lay_vector(
                        simd,
                        tiles,
                        &mut changes[row * width + col..].as_chunks_mut().0[0],
                    );
                }
            }
        }
        for col in self.vector_cols(width)..width {
            simd.prefetch(
                tiles
                    .as_ptr()
                    .wrapping_add((col + PREFETCH_ROWS) * self.cols),
            );
            self.lay_each(
                &tiles[col * self.cols..],
                changes[col..].iter_mut().step_by(width),
            );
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

    fn terms(self) -> Terms {
        Terms {
            max_loss: self.max_loss,
            // A step cost fits in an `i32`.
            step_cost: Some(-self.step_rule.change(0, Arrival::Move) as i32),
        }
    }

    #[inline(always)]
    fn loss(self, below: i64, right: i64, room: impl Stored, place: Place) -> Option<i64> {
        let change = match self.tile(place) {
            PLAIN if room.fits() => self.step_rule.change(room.narrow(), Arrival::Move),
            PLAIN => return None,
            tile => self.change_of_tile[tile as usize],
        };
        let loss = step(below, right, change);
        // No healing makes up for a way ahead that is blocked.
        let is_blocked = (below.min(right) == OUTSIDE) | (loss > self.max_loss);
        Some(select_unpredictable(is_blocked, OUTSIDE, loss))
    }

    fn has_tiles(self) -> bool {
        !self.tile_of_room.is_empty()
    }

    fn lay_tiles(self, simd: impl Narrow, first: Place, width: usize, changes: &mut [i32]) {
        if !self.has_tiles() {
            return;
        }
        // Tiles are read in their own order, whichever way the changes lie.
        let corner = self.order.orient(first);
        let tiles = &self.tile_of_room[corner.row * self.cols + corner.col..];
        simd.enable(
            #[inline(always)]
            || match self.order {
                Order::RowMajor => self.lay_rows(simd, tiles, width, changes),
                Order::ColumnMajor => self.lay_columns(simd, tiles, width, changes),
            },
        );
    }
}
