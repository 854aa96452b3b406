//! `tiled`: an orthogonal map of the Tiled editor, as TMX or JSON.

mod cells;
mod files;
mod layers;
mod model;
mod properties;
mod shape;
mod tileset;
mod tmx;
mod xml_limits;

use std::mem::take;

use super::editor::{self, Area, Point};
use super::error::ReadError;
use super::fault::Fault;
use super::format::Format;
use super::found::Found;
use super::input::Input;
use super::reader::Reader;
use super::text::TextPositions;
use crate::Meaning;
use crate::plain_text::shortened;
use crate::words::Message;
use files::Files;
use layers::{Group, Layers};
use model::Map;

pub fn read(text: &str, input: &Input, reader: &Reader) -> Result<Found, ReadError> {
    let map = parse(text, input, reader)?;
    editor::read(Format::Tiled, vec![map], input, reader)
}

pub fn parse(text: &str, input: &Input, reader: &Reader) -> Result<editor::Map, ReadError> {
    convert(text, input, reader)
        .map_err(|fault| fault.placed(&input.name, &TextPositions::of(text), reader))
}

fn convert(text: &str, input: &Input, reader: &Reader) -> Result<editor::Map, Fault> {
    let mut map: Map = files::parse(text)?;
    check_grid(&map)?;
    let files = Files::new(&input.folder, reader.encoding, take(&mut map.tilesets))?;
    let nested = take(&mut map.layers);
    let mut layers = Layers::new(&map, files);
    layers.add(nested, &Group::default())?;
    let (subjects, layers, notes) = layers.finish();

    let room_size = Point::new(map.tilewidth, map.tileheight);
    let area = if map.infinite {
        let no_tiles = || Fault::general(Message::new("reading.no-tiles.infinite"));
        Area::around(&layers, room_size).ok_or_else(no_tiles)?
    } else {
        Area {
            top: 0,
            left: 0,
            rows: map.height.into(),
            cols: map.width.into(),
        }
    };
    Ok(editor::Map {
        name: None,
        area,
        room_size,
        blank: Meaning::Wall,
        parts: Vec::new(),
        subjects,
        layers,
        notes,
    })
}

/// The map's tiles must be rectangles in rows and columns.
fn check_grid(map: &Map) -> Result<(), Fault> {
    if map.orientation != "orthogonal" {
        return Err(Fault::general(
            Message::new("reading.not-orthogonal").with("found", shortened(&map.orientation)),
        ));
    }
    let is_length = |side: f64| side > 0.0 && side.is_finite();
    if !(is_length(map.tilewidth) && is_length(map.tileheight)) {
        return Err(Fault::general(Message::new("reading.no-tile-size")));
    }
    Ok(())
}
