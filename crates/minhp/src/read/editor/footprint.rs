//! Which rooms a tile of a layer lies in.

use std::ops::Range;

use super::model::{Area, Layer, TileGrid, TileKind};
use super::raster::{Run, clipped, first_centre};
use super::shape::{Point, Rect};

/// The rows and columns that a tile covers, in the editor's coordinates.
pub struct Footprint {
    rows: Range<f64>,
    cols: Range<f64>,
}

impl TileGrid {
    /// Where a tile of this kind is drawn, from the top left of its cell.
    pub fn picture(&self, kind: TileKind) -> Rect {
        kind.drawn.unwrap_or(Rect {
            top_left: Point::default(),
            size: self.cell_size,
        })
    }

    /// Where a tile in this row and column is drawn on the map.
    #[inline]
    pub fn drawn(&self, row: i64, col: i64, picture: Rect) -> Rect {
        let x = self.origin.x + col as f64 * self.cell_size.x + picture.top_left.x;
        let y = self.origin.y + row as f64 * self.cell_size.y + picture.top_left.y;
        Rect {
            top_left: Point { x, y },
            ..picture
        }
    }

    #[inline]
    pub fn footprint(&self, row: i64, col: i64, picture: Rect, room_size: Point) -> Footprint {
        let Rect { top_left, size } = self.drawn(row, col, picture);
        Footprint {
            rows: rooms_along(top_left.y / room_size.y, size.y / room_size.y),
            cols: rooms_along(top_left.x / room_size.x, size.x / room_size.x),
        }
    }

    /// The footprint of every tile.
    pub fn footprints(&self, room_size: Point) -> impl Iterator<Item = Footprint> {
        let tiles = self.patches.iter().flat_map(|patch| patch.tiles());
        tiles.filter_map(move |(row, col, number)| {
            let picture = self.picture(*self.kinds.get(&number)?);
            Some(self.footprint(row, col, picture, room_size))
        })
    }
}

/// Along one axis, the rooms whose centres an extent contains or, if it is short, the room under
/// its middle.
#[inline]
fn rooms_along(start: f64, length: f64) -> Range<f64> {
    if length <= 1.0 {
        let room = (start + length / 2.0).floor();
        room..room + 1.0
    } else {
        first_centre(start)..first_centre(start + length)
    }
}

impl Footprint {
    /// Its rooms that are in `area`.
    #[inline]
    pub fn runs(&self, area: Area) -> impl ExactSizeIterator<Item = Run> + Clone + use<> {
        let from = |range: &Range<f64>, first: f64| range.start - first..range.end - first;
        let width = area.cols as usize;
        let cols = clipped(from(&self.cols, area.left as f64), width);
        let height = if cols.is_empty() { 0 } else { area.rows };
        let rows = clipped(from(&self.rows, area.top as f64), height as usize);
        rows.map(move |row| row * width + cols.start..row * width + cols.end)
    }
}

impl From<Area> for Footprint {
    fn from(area: Area) -> Self {
        Self {
            rows: area.top as f64..area.top as f64 + area.rows as f64,
            cols: area.left as f64..area.left as f64 + area.cols as f64,
        }
    }
}

impl Area {
    /// The bounding box of all the layers' tiles; `None` if they have none.
    pub fn around(layers: &[Layer], room_size: Point) -> Option<Self> {
        let both = |a: Range<f64>, b: Range<f64>| a.start.min(b.start)..a.end.max(b.end);
        let Footprint { rows, cols } = layers
            .iter()
            .flat_map(|layer| layer.tiles.footprints(room_size))
            .reduce(|a, b| Footprint {
                rows: both(a.rows, b.rows),
                cols: both(a.cols, b.cols),
            })?;
        Some(Self {
            top: rows.start as i64,
            left: cols.start as i64,
            rows: (rows.end - rows.start) as u64,
            cols: (cols.end - cols.start) as u64,
        })
    }
}
