//! Turns an editor's layers and objects into a level. Tiled and LDtk differ only in their parsers.

// A parser fills in the `model`. The `dictionary` gives each tile and object its meaning, and they
// become `pieces`. The `painter` finds their rooms, by `footprint` for a tile and by `raster` for a
// `shape`, and piles them up on the `canvas`.

mod canvas;
mod companions;
mod dictionary;
mod footprint;
mod model;
mod painter;
mod pieces;
mod raster;
mod shape;
mod survey;

use rustc_hash::FxHashSet;

use super::error::ReadError;
use super::fault::{Fault, UnknownSymbols, level_place, room_place};
use super::input::Input;
use super::reader::Reader;
use super::reading::Reading;
use crate::level::{LevelBuilder, Origin, Tile};
use crate::words::{Message, Setting};
use crate::{Effect, Grid, Level, Meaning, memory};
use dictionary::Dictionary;
use painter::Painter;
use pieces::Pieces;

pub use companions::{Companions, ensure_memory, parse_json};
pub use model::{
    Area, Layer, MAX_CELLS, MAX_ROOMS, Map, Object, Patch, Property, Subject, TileGrid, TileKind,
};
pub use shape::{Geometry, Point, Rect, Shape};
pub use survey::{MissingEntry, missing_entries};
pub use survey::{SymbolCount, SymbolKind, survey};

/// Makes a level of each map.
pub fn read(maps: Vec<Map>, input: &Input, reader: &Reader) -> Result<Reading, ReadError> {
    let place = |room| place_among(&maps, room);
    let mut dictionary = Dictionary::new(&reader.rules);
    let mut unknown = UnknownSymbols::default();
    let mut levels = Vec::new();
    let mut first_room = 0;
    let mut refusal = None;
    for map in &maps {
        match level_of(map, first_room, &mut dictionary, &mut unknown) {
            Ok(level) => {
                first_room += level.rows() * level.cols();
                levels.push(level.named(map.name.as_deref()));
            }
            Err(fault) => {
                let place = fault.at.map(|room| place(first_room + room));
                let place = place.or_else(|| map.name.as_deref().map(level_place));
                refusal = Some(ReadError::new(
                    &input.name,
                    place,
                    fault.message,
                    Vec::new(),
                ));
                break;
            }
        }
    }
    // Report unknown symbols first, since a missing meaning may be the cause of the other error.
    let known = unknown.check(Origin::Editor);
    known.map_err(|fault| fault.placed(&input.name, &place))?;
    refusal.map_or(Ok(()), Err)?;
    let mut reading = Reading::new(levels.into(), None);
    reading.legend_use = dictionary
        .finish()
        .map_err(|error| input.blame(error))?
        .into();
    Ok(reading)
}

fn level_of(
    map: &Map,
    first_room: usize,
    dictionary: &mut Dictionary<'_>,
    unknown: &mut UnknownSymbols,
) -> Result<Level<'static>, Fault> {
    let rules = dictionary.rules;
    let has_tiles = map.layers.iter().any(|layer| !layer.tiles.kinds.is_empty());
    let blank = match &rules.blank {
        Some(meaning) => meaning.clone(),
        None if !map.has_plain_floor => Meaning::Floor.into(),
        None if has_tiles => Meaning::Wall.into(),
        None => return Err(no_tiles()),
    };
    let painter = Painter {
        map,
        pieces: &Pieces::new(map, dictionary)?,
        rooms: rules.rooms.unwrap_or(Effect::Once),
        unknown,
        first_room,
    };
    let tiles = painter.paint(&blank)?;
    let numbers = memory::filled(tiles.of_room.len(), 0_i8)?;
    let grid = Grid::new(map.area.rows as usize, map.area.cols as usize, numbers)?;
    let builder = LevelBuilder::new(grid, Origin::Editor).tiles(Some(tiles));
    let level = builder.build(rules.clone())?;
    check_reach(&level).map(|()| level)
}

/// A button may lie in a wall, but it must reach a room outside it.
fn check_reach(level: &Level<'_>) -> Result<(), Fault> {
    let palette = level.tiles().map_or(&[][..], |tiles| &tiles.palette);
    let objects = |in_wall| {
        let tiles = palette
            .iter()
            .filter(move |tile| tile.contents.wall == in_wall);
        let pieces = tiles.flat_map(Tile::pieces);
        pieces.filter(|piece| piece.object.is_some() && piece.meaning.reach().is_some())
    };
    let in_the_open = FxHashSet::from_iter(objects(false).map(|piece| piece.object));
    let Some(lost) = objects(true).find(|piece| !in_the_open.contains(&piece.object)) else {
        return Ok(());
    };
    let holds_it = |&room: &usize| {
        level
            .tile(level.place_of(room))
            .is_some_and(|it| it.pieces().contains(lost))
    };
    let room = (0..level.rows() * level.cols()).find(holds_it);
    Err(canvas::inside_wall(room.unwrap_or(0), &lost.symbol))
}

fn no_tiles() -> Fault {
    let remedy = Setting::new("settings.blank.to").to("floor");
    Fault::general(Message::new("reading.no-tiles").with("remedy", remedy))
}

/// The place of a room, where rooms are numbered consecutively through all the maps.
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
