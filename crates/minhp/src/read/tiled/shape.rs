//! Where Tiled draws a tile or an object, in pixels.

use super::model::Object;
use super::tileset::TileRef;
use crate::read::editor::{Figure, Point, Rect, Shape};

/// The bit of a tile's number that swaps its rows and columns.
const TRANSPOSED: u32 = 1 << 29;

/// From the top left of its cell. It stands on the cell's bottom left corner.
pub fn of_tile(tile: &TileRef, gid: u32, cell_size: Point) -> Rect {
    let mut size = match tile.tileset.tilerendersize.as_str() {
        "grid" => cell_size,
        _ => tile.size(cell_size),
    };
    let offset = offset(tile, size, cell_size);
    if gid & TRANSPOSED != 0 {
        size = Point::new(size.y, size.x);
    }
    let top_left = Point::new(offset.x, offset.y + cell_size.y - size.y);
    Rect { top_left, size }
}

pub fn of_object(object: Object, tile: Option<&TileRef>, shift: Point, room_size: Point) -> Shape {
    let size = Point::new(object.width, object.height);
    let top_left = Point::default();
    let rect = Rect { top_left, size };
    let figure = match (tile, object.polygon, object.polyline) {
        (Some(tile), ..) => Figure::Rectangle(of_tile_object(tile, size, room_size)),
        (_, Some(points), _) => Figure::Polygon(points),
        (_, _, Some(points)) => Figure::Polyline(points),
        _ if object.point => Figure::Rectangle(Rect::default()),
        _ if object.ellipse => Figure::Ellipse(rect),
        _ if object.capsule => Figure::Capsule(rect),
        _ => Figure::Rectangle(rect),
    };
    Shape {
        pivot: Point::new(object.x + shift.x, object.y + shift.y),
        degrees: object.rotation.unwrap_or(0.0),
        figure,
    }
}

/// From the object's position. A flip changes only the picture within.
fn of_tile_object(tile: &TileRef, given: Point, room_size: Point) -> Rect {
    let image = tile.size(room_size);
    let side = |given: f64, of_image: f64| if given > 0.0 { given } else { of_image };
    let size = Point::new(side(given.x, image.x), side(given.y, image.y));
    let offset = offset(tile, size, room_size);
    let (across, down) = anchor(&tile.tileset.objectalignment);
    let top_left = Point::new(offset.x - across * size.x, offset.y - down * size.y);
    Rect { top_left, size }
}

/// A tileset's offset grows with the size at which a tile is drawn.
fn offset(tile: &TileRef, size: Point, room_size: Point) -> Point {
    let image = tile.size(room_size);
    let Point { x, y } = tile.tileset.tileoffset;
    Point::new(x * size.x / image.x, y * size.y / image.y)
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
