//! The one path from an editor's layers and objects to a level. Each format only parses.
#![allow(dead_code, unused_imports)]

mod model;
mod shape;
mod survey;

pub use model::{
    Area, Layer, MAX_CELLS, MAX_ROOMS, Map, Object, Patch, Property, Subject, TileKind, Tiles,
};
pub use shape::{Figure, Point, Rect, Shape};
pub use survey::{Sighting, SymbolKind, survey};

use super::error::ReadError;
use super::fault::Fault;
use super::format::Format;
use super::found::Found;
use super::input::Input;
use super::reader::Reader;

/// Makes a level of each map. Tiled gives its map by `tiled::parse(text, input, reader)`.
pub fn read(
    _format: Format,
    _maps: Vec<Map>,
    input: &Input,
    _reader: &Reader,
) -> Result<Found, ReadError> {
    Err(Fault::no_rooms(None).unplaced(&input.name))
}
