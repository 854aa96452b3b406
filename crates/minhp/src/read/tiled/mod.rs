//! `tiled`: an orthogonal map of the Tiled editor, as TMX or JSON.

mod canvas;
mod files;
mod layers;
mod meaning;
mod model;
mod painter;
mod shape;
mod tmx;
mod xml_limits;

use std::mem::take;

use super::error::ReadError;
use super::fault::{Fault, room_place};
use super::found::Found;
use super::input::Input;
use super::reader::Reader;
use super::text::TextPositions;
use crate::plain_text::shortened;
use crate::words::Message;
use canvas::Canvas;
use files::Files;
use layers::Layers;
use model::{Map, Point};
use painter::Painter;

pub fn read(text: &str, input: &Input, reader: &Reader) -> Result<Found, ReadError> {
    let in_text = |fault: Fault| fault.placed(&input.name, &TextPositions::of(text), reader);
    let mut map: Map = files::parse(text).map_err(in_text)?;
    check_grid(&map).map_err(in_text)?;
    let files =
        Files::new(&input.folder, reader.encoding, take(&mut map.tilesets)).map_err(in_text)?;
    let nested = take(&mut map.layers);
    let mut layers = Layers::default();
    layers
        .add(&map, nested, Point::default())
        .map_err(in_text)?;
    let canvas = Canvas::new(&map, &layers).map_err(in_text)?;

    let cols = canvas.cols;
    let place = |room: usize| room_place(room / cols, room % cols);
    Painter::new(canvas, files, &reader.rules)
        .paint(layers)
        .map_err(|fault| fault.placed(&input.name, &place, reader))
}

/// The map's tiles must be rectangles in rows and columns.
fn check_grid(map: &Map) -> Result<(), Fault> {
    if map.orientation != "orthogonal" {
        return Err(Fault::general(
            Message::new("reading.not-orthogonal").with("found", shortened(&map.orientation)),
        ));
    }
    let has_tile_size = map.tilewidth > 0.0 && map.tileheight > 0.0;
    if !has_tile_size {
        return Err(Fault::general(Message::new("reading.no-tile-size")));
    }
    Ok(())
}
