//! Where an object lies, in pixels.

use super::files::TileRef;
use super::model::{Object, Point};

/// A box that is turned about the object's own position.
pub struct Shape {
    pivot: Point,
    sin: f64,
    cos: f64,
    /// Before turning, from the pivot.
    low: Point,
    high: Point,
}

impl Shape {
    pub fn new(object: &Object, tile: Option<&TileRef>, offset: Point) -> Self {
        let width = object.width.unwrap_or(0.0);
        let height = object.height.unwrap_or(0.0);
        let (low, high) = match (tile, &object.polygon) {
            (Some(TileRef { tileset, .. }), _) => {
                let size = |given: f64, of_tile: f64| if given > 0.0 { given } else { of_tile };
                let width = size(width, tileset.tilewidth);
                let height = size(height, tileset.tileheight);
                let (across, down) = anchor(&tileset.objectalignment);
                let scaled = |offset: f64, size: f64, of_tile: f64| {
                    if of_tile > 0.0 {
                        offset * size / of_tile
                    } else {
                        offset
                    }
                };
                let x = scaled(tileset.tileoffset.x, width, tileset.tilewidth) - across * width;
                let y = scaled(tileset.tileoffset.y, height, tileset.tileheight) - down * height;
                (
                    Point { x, y },
                    Point {
                        x: x + width,
                        y: y + height,
                    },
                )
            }
            (None, Some(points)) if !points.is_empty() => bounds(points),
            _ => (
                Point::default(),
                Point {
                    x: width,
                    y: height,
                },
            ),
        };
        // Rounded, so that a quarter turn is exact and a centre on a border falls one way everywhere.
        let (sin, cos) = object.rotation.unwrap_or(0.0).to_radians().sin_cos();
        let [sin, cos] = [sin, cos].map(|ratio| (ratio * 1e9).round() / 1e9);
        Self {
            pivot: Point {
                x: object.x + offset.x,
                y: object.y + offset.y,
            },
            sin,
            cos,
            low,
            high,
        }
    }

    fn placed(&self, x: f64, y: f64) -> Point {
        Point {
            x: self.pivot.x + x * self.cos - y * self.sin,
            y: self.pivot.y + x * self.sin + y * self.cos,
        }
    }

    pub fn centre(&self) -> Point {
        self.placed(
            self.low.x.midpoint(self.high.x),
            self.low.y.midpoint(self.high.y),
        )
    }

    /// The top-left and bottom-right of an upright box around it.
    pub fn extent(&self) -> (Point, Point) {
        let Self { low, high, .. } = *self;
        bounds(&[
            self.placed(low.x, low.y),
            self.placed(low.x, high.y),
            self.placed(high.x, low.y),
            self.placed(high.x, high.y),
        ])
    }

    pub fn contains(&self, point: Point) -> bool {
        let x = point.x - self.pivot.x;
        let y = point.y - self.pivot.y;
        (self.low.x..self.high.x).contains(&(x * self.cos + y * self.sin))
            && (self.low.y..self.high.y).contains(&(y * self.cos - x * self.sin))
    }
}

/// How far across and down a tile object its position is.
fn anchor(alignment: &str) -> (f64, f64) {
    match alignment {
        "topleft" => (0.0, 0.0),
        "top" => (0.5, 0.0),
        "topright" => (1.0, 0.0),
        "left" => (0.0, 0.5),
        "center" => (0.5, 0.5),
        "right" => (1.0, 0.5),
        "bottom" => (0.5, 1.0),
        "bottomright" => (1.0, 1.0),
        _ => (0.0, 1.0),
    }
}

fn bounds(points: &[Point]) -> (Point, Point) {
    points
        .iter()
        .fold((points[0], points[0]), |(low, high), point| {
            (
                Point {
                    x: low.x.min(point.x),
                    y: low.y.min(point.y),
                },
                Point {
                    x: high.x.max(point.x),
                    y: high.y.max(point.y),
                },
            )
        })
}
