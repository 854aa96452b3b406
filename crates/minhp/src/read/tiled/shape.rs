//! Where Tiled draws a tile or an object, in pixels.

use super::model::{TileRef, TiledObject, TiledTile};
use crate::read::editor::{Geometry, Point, Rect, Shape};

/// The bits of a tile's number that flip it horizontally, vertically and diagonally.
const MIRRORED: u32 = 1 << 31;
const UPSIDE_DOWN: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;

/// Where a tile is drawn, from the top left of its cell. It is anchored at the cell's bottom left
/// corner.
pub fn of_tile(tile: &TileRef, cell_size: Point) -> Rect {
    let mut size = match tile.tileset.tilerendersize.as_str() {
        "grid" => cell_size,
        _ => tile.size(cell_size),
    };
    let offset = offset(tile, size, cell_size);
    if tile.gid & TRANSPOSED != 0 {
        size = Point::new(size.y, size.x);
    }
    let top_left = Point::new(offset.x, offset.y + cell_size.y - size.y);
    Rect { top_left, size }
}

/// A tile's collision shapes, in fractions of its picture after any flips. Points are left out.
pub fn collision(tile: &TileRef, room_size: Point) -> Vec<Geometry> {
    let image = tile.size(room_size);
    let flipped = |share: f64, bit| {
        if tile.gid & bit == 0 {
            share
        } else {
            1.0 - share
        }
    };
    let in_shares = |Point { x, y }| {
        let (x, y) = (x / image.x, y / image.y);
        let (x, y) = if tile.gid & TRANSPOSED == 0 {
            (x, y)
        } else {
            (y, x)
        };
        Point::new(flipped(x, MIRRORED), flipped(y, UPSIDE_DOWN))
    };
    let objects = tile
        .details()
        .into_iter()
        .flat_map(TiledTile::collision_shapes);
    let shapes = objects.map(|it| of_object(it.clone(), None, Point::default(), room_size));
    let solid = shapes.filter(|shape| shape.geometry.bounds().size != Point::default());
    solid
        .map(|shape| {
            shape
                .geometry
                .moved(|corner| in_shares(shape.placement()(corner)))
        })
        .collect()
}

pub fn of_object(
    object: TiledObject,
    tile: Option<&TileRef>,
    shift: Point,
    room_size: Point,
) -> Shape {
    let size = Point::new(object.width, object.height);
    let top_left = Point::default();
    let rect = Rect { top_left, size };
    let geometry = match (tile, object.polygon, object.polyline) {
        (Some(tile), ..) => Geometry::Rectangle(of_tile_object(tile, size, room_size)),
        (_, Some(points), _) => Geometry::Polygon(points),
        (_, _, Some(points)) => Geometry::Polyline(points),
        _ if object.point => Geometry::Rectangle(Rect::default()),
        _ if object.ellipse => Geometry::Ellipse(rect),
        _ if object.capsule => Geometry::Capsule(rect),
        _ => Geometry::Rectangle(rect),
    };
    Shape {
        pivot: Point::new(object.x + shift.x, object.y + shift.y),
        degrees: object.rotation.unwrap_or(0.0),
        geometry,
    }
}

/// Where a tile object is drawn, relative to its position. A flip does not change this rectangle.
fn of_tile_object(tile: &TileRef, given: Point, room_size: Point) -> Rect {
    let image = tile.size(room_size);
    let side = |given: f64, of_image: f64| if given > 0.0 { given } else { of_image };
    let size = Point::new(side(given.x, image.x), side(given.y, image.y));
    let offset = offset(tile, size, room_size);
    let (across, down) = anchor(&tile.tileset.objectalignment);
    let top_left = Point::new(offset.x - across * size.x, offset.y - down * size.y);
    let frame = Rect { top_left, size };
    if tile.tileset.fillmode != "preserve-aspect-fit" {
        return frame;
    }
    let scale = (size.x / image.x).min(size.y / image.y);
    let size = Point::new(image.x * scale, image.y * scale);
    let centre = frame.at(0.5, 0.5);
    let top_left = Point::new(centre.x - size.x / 2.0, centre.y - size.y / 2.0);
    Rect { top_left, size }
}

/// A tileset's offset grows with the size at which a tile is drawn.
fn offset(tile: &TileRef, size: Point, room_size: Point) -> Point {
    let image = tile.size(room_size);
    let Point { x, y } = tile.tileset.tileoffset;
    Point::new(x * size.x / image.x, y * size.y / image.y)
}

/// The anchor of a tile object, in fractions of its width and height.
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
