//! The one path from an editor's layers and objects to a level. Each format only parses.

// A parser fills in the `model`. The `dictionary` gives each tile and object its meaning, and the
// `cast` makes pieces of them. The `painter` finds their rooms, by `footprint` for a tile and by
// `raster` for a `shape`, and piles them up on the `canvas`. Its `findings` become notes and doubts.

mod canvas;
mod cast;
mod dictionary;
mod files;
mod findings;
mod footprint;
mod hints;
mod model;
mod painter;
mod raster;
mod shape;
mod survey;

pub use files::{Companions, ensure_memory, parse_json};
pub use model::{
    Area, Layer, MAX_CELLS, MAX_ROOMS, Map, Object, Patch, Property, Subject, TileKind, Tiles,
};
pub use shape::{Figure, Point, Rect, Shape};
pub use survey::{Sighting, SymbolKind, survey};

use super::error::ReadError;
use super::fault::{Fault, level_place, room_place};
use super::format::Format;
use super::found::Found;
use super::input::Input;
use super::reader::Reader;
use crate::level::{Builder, Origin};
use crate::words::{Message, Setting};
use crate::{Effect, Grid, Level, Meaning, memory};
use cast::Cast;
use dictionary::Dictionary;
use findings::Findings;
use painter::Painter;

/// Makes a level of each map.
pub fn read(
    format: Format,
    maps: Vec<Map>,
    input: &Input,
    reader: &Reader,
) -> Result<Found, ReadError> {
    let place = |room| place_among(&maps, room);
    let mut dictionary = Dictionary::new(&reader.rules);
    let mut findings = Findings::default();
    let mut levels = Vec::new();
    let mut first_room = 0;
    for map in &maps {
        let in_map = |fault: Fault| match fault.at {
            Some(room) => fault.placed(&input.name, &|_| place(first_room + room), reader),
            None => {
                let place = map.name.as_deref().map(level_place);
                ReadError::new(&input.name, place, fault.message, Vec::new())
            }
        };
        let level = level_of(map, first_room, reader, &mut dictionary, &mut findings);
        let level = level.map_err(in_map)?;
        first_room += level.rows() * level.cols();
        levels.push(level.named(map.name.as_deref()));
    }
    let known = findings.unknown.check(Origin::Tiled);
    known.map_err(|fault| fault.placed(&input.name, &place, reader))?;

    let mut notes: Vec<_> = maps.iter().flat_map(|map| map.notes.clone()).collect();
    notes.extend(findings.notes(&place).chain(dictionary.doubts()));
    Ok(Found {
        format,
        levels: levels.into(),
        notes,
        unused_symbols: Some(dictionary.unused_symbols()),
    })
}

fn level_of(
    map: &Map,
    first_room: usize,
    reader: &Reader,
    dictionary: &mut Dictionary<'_>,
    findings: &mut Findings,
) -> Result<Level<'static>, Fault> {
    let has_tiles = map.layers.iter().any(|layer| !layer.tiles.kinds.is_empty());
    let blank = match reader.blank_meaning() {
        Some(meaning) => meaning.clone(),
        None if map.blank == Meaning::Wall && !has_tiles => return Err(no_tiles()),
        None => map.blank.clone().into(),
    };
    let cast = Cast::new(map, dictionary, findings)?;
    let painter = Painter {
        map,
        cast: &cast,
        rooms: reader.rules.rooms.unwrap_or(Effect::Once),
        findings,
        first_room,
    };
    let tiles = painter.paint(&blank)?;
    let numbers = memory::filled(tiles.of_room.len(), 0_i8)?;
    let grid = Grid::new(map.area.rows as usize, map.area.cols as usize, numbers)?;
    let builder = Builder::new(grid, Origin::Tiled).tiles(Some(tiles));
    Ok(builder.build(reader.rules.clone())?)
}

pub fn no_tiles() -> Fault {
    let remedy = Setting::new("settings.blank.to").to("floor");
    Fault::general(Message::new("reading.no-tiles").with("remedy", remedy))
}

/// Where a room is, if rooms are numbered on through all the maps.
fn place_among(maps: &[Map], mut room: usize) -> Message {
    for map in maps {
        let cols = map.area.cols as usize;
        let rooms = map.area.rows as usize * cols;
        if room < rooms {
            let place = room_place(room / cols, room % cols);
            return match map.name.as_deref().map(level_place) {
                Some(map) => Message::new("reading.room-of-map")
                    .with("map", map)
                    .with("room", place),
                None => place,
            };
        }
        room -= rooms;
    }
    unreachable!("only painted rooms are numbered")
}
