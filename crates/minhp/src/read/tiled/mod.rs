//! `tiled`: an orthogonal map of the Tiled editor, as TMX or JSON.

mod cells;
mod files;
mod layers;
mod model;
mod properties;
mod shape;
mod tmx;

use std::mem::take;

use super::editor::{self, Area, Companions};
use super::fault::Fault;
use super::input::Input;
use super::reader::Reader;
use crate::plain_text::shortened;
use crate::words::Message;
use files::Resources;
use layers::{Inherited, Layers};
use model::TiledMap;

pub fn parse(text: &str, input: &Input, reader: &Reader) -> Result<editor::Map, Fault> {
    let mut map: TiledMap = files::parse(text)?;
    check_grid(&map)?;
    if map.properties.has_minhp() {
        return Err(Fault::general(Message::new(
            "reading.misplaced-property.map",
        )));
    }
    let files = Resources::new(Companions::new(input, reader), take(&mut map.tilesets))?;
    let nested = take(&mut map.layers);
    let mut flat = Layers::new(&map, files);
    flat.add(nested, &Inherited::default())?;
    let Layers {
        subjects, layers, ..
    } = flat;

    let room_size = map.room_size();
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
        has_plain_floor: true,
        parts: Vec::new(),
        subjects,
        layers,
    })
}

/// The map's tiles must be rectangles in rows and columns.
fn check_grid(map: &TiledMap) -> Result<(), Fault> {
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
