//! The rooms of a map, as its tiles and objects are added up in them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::layers::{Layers, MAX_ROOMS};
use super::model::{Map, Point};
use super::shape::Shape;
use crate::level::{Builder, Origin, Piece, Tile, Tiles};
use crate::read::fault::Fault;
use crate::words::Message;
use crate::{Grid, Level, Meaning, Rules, memory};

/// The palette index of a room with no tile.
const VOID: u32 = 1;
const FLOOR: u32 = 2;

pub struct Canvas {
    top: i64,
    left: i64,
    rows: usize,
    pub cols: usize,
    tile_size: Point,
    rooms: Vec<u32>,
    palette: Vec<Tile>,
    sums: FxHashMap<(u32, Piece), u32>,
    /// How many more rooms may be tested against rectangles.
    tests_left: u64,
}

impl Canvas {
    /// Floor wherever there is a tile, and wall elsewhere.
    pub fn new(map: &Map, layers: &Layers) -> Result<Self, Fault> {
        let tiles = || layers.tiles.iter().flat_map(|layer| layer.tiles());
        let (row, col, _) = tiles()
            .next()
            .ok_or_else(|| Fault::general(Message::new("reading.no-tiles")))?;
        let (top, left, bottom, right) = match map.infinite {
            true => tiles().fold(
                (row, col, row, col),
                |(top, left, bottom, right), (row, col, _)| {
                    (top.min(row), left.min(col), bottom.max(row), right.max(col))
                },
            ),
            false => (0, 0, i64::from(map.height) - 1, i64::from(map.width) - 1),
        };
        let rows = (bottom - top + 1) as u64;
        let cols = (right - left + 1) as u64;
        if rows.saturating_mul(cols) > MAX_ROOMS {
            return Err(Fault::general(
                Message::new("reading.map-too-large")
                    .with("rows", rows)
                    .with("cols", cols)
                    .with("limit", MAX_ROOMS),
            ));
        }
        let palette = vec![
            Tile::default(),
            Tile::unnamed(Meaning::Wall),
            Tile::unnamed(Meaning::Floor),
        ];
        let mut canvas = Self {
            top,
            left,
            rows: rows as usize,
            cols: cols as usize,
            tile_size: Point {
                x: map.tilewidth,
                y: map.tileheight,
            },
            rooms: memory::filled((rows * cols) as usize, VOID)?,
            palette,
            sums: FxHashMap::default(),
            tests_left: 16 * MAX_ROOMS,
        };
        for (row, col, _) in tiles() {
            canvas
                .room(row, col)
                .into_iter()
                .for_each(|room| canvas.rooms[room] = FLOOR);
        }
        Ok(canvas)
    }

    /// The room at a row and column of the editor.
    pub fn room(&self, row: i64, col: i64) -> Option<usize> {
        let row = usize::try_from(row.checked_sub(self.top)?).ok()?;
        let col = usize::try_from(col.checked_sub(self.left)?).ok()?;
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    fn row_and_col(&self, point: Point) -> (i64, i64) {
        (
            (point.y / self.tile_size.y).floor() as i64,
            (point.x / self.tile_size.x).floor() as i64,
        )
    }

    pub fn room_under(&self, point: Point) -> Option<usize> {
        let (row, col) = self.row_and_col(point);
        self.room(row, col)
            .filter(|_| point.x.is_finite() && point.y.is_finite())
    }

    pub fn is_larger_than_a_room(&self, shape: &Shape) -> bool {
        let (low, high) = shape.extent();
        ((high.x - low.x) / self.tile_size.x).max((high.y - low.y) / self.tile_size.y) > 1.5
    }

    /// The rows and the columns of the map that an upright box around `shape` touches.
    fn span_of(&self, shape: &Shape) -> (RangeInclusive<i64>, RangeInclusive<i64>) {
        let (low, high) = shape.extent();
        let (top, left) = self.row_and_col(low);
        let (bottom, right) = self.row_and_col(high);
        let rows = top.max(self.top)..=bottom.min(self.top + self.rows as i64 - 1);
        let cols = left.max(self.left)..=right.min(self.left + self.cols as i64 - 1);
        (rows, cols)
    }

    /// Counts the work of [`rooms_within`](Self::rooms_within), so that too much can be refused
    /// before any is done.
    pub fn allow_for(&mut self, shape: &Shape) -> Result<(), Fault> {
        let (rows, cols) = self.span_of(shape);
        let tests = rows.count() as u64 * (1 + cols.count() as u64);
        self.tests_left = self
            .tests_left
            .checked_sub(tests)
            .ok_or_else(|| Fault::general(Message::new("reading.too-much-overlap")))?;
        Ok(())
    }

    /// The rooms whose centres `shape` contains.
    pub fn rooms_within(&self, shape: &Shape) -> Result<Vec<usize>, Fault> {
        let (rows, cols) = self.span_of(shape);
        let centre = |row: i64, col: i64| Point {
            x: (col as f64 + 0.5) * self.tile_size.x,
            y: (row as f64 + 0.5) * self.tile_size.y,
        };
        let places = rows.flat_map(|row| cols.clone().map(move |col| (row, col)));
        let mut rooms = Vec::new();
        places
            .filter(|&(row, col)| shape.contains(centre(row, col)))
            .filter_map(|(row, col)| self.room(row, col))
            .try_for_each(|room| memory::push(&mut rooms, room))?;
        Ok(rooms)
    }

    pub fn add(&mut self, room: usize, piece: Piece) -> Result<(), Fault> {
        let key = (self.rooms[room], piece);
        if !self.sums.contains_key(&key) {
            let mut pieces = self.palette[key.0 as usize].pieces().to_vec();
            pieces.push(key.1.clone());
            let tile = Tile::stacked(pieces)
                .ok_or_else(|| Fault::at(room, Message::new("reading.room-overflow")))?;
            self.sums
                .insert(key.clone(), Tiles::add(&mut self.palette, tile));
        }
        self.rooms[room] = self.sums[&key];
        Ok(())
    }

    pub fn finish(self, rules: &Rules) -> Result<Level<'static>, Fault> {
        let grid = Grid::new(
            self.rows,
            self.cols,
            memory::filled(self.rooms.len(), 0_i8)?,
        )?;
        let tiles = Tiles {
            of_room: Arc::new(self.rooms),
            palette: self.palette,
        };
        let builder = Builder::new(grid, Origin::Tiled).tiles(Some(tiles));
        Ok(builder.build(rules.clone())?)
    }
}
