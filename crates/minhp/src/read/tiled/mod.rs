//! `tiled`: an orthogonal map of the Tiled editor, as TMX or JSON.

mod canvas;
mod files;
mod layers;
mod meaning;
mod model;
mod shape;
mod tmx;
mod xml_limits;

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::error::{Fault, ReadError, counted, quoted};
use super::format::Format;
use super::found::Found;
use super::input::Input;
use super::reader::Reader;
use super::rooms::Strangers;
use super::text::TextPositions;
use crate::level::{Legend, Origin};
use crate::{Effect, Meaning};
use canvas::Canvas;
use files::Files;
use layers::{Layers, ObjectLayer, TileLayer};
use meaning::{Dictionary, Sense};
use model::{Map, Point};
use shape::Shape;

pub fn read(text: &str, input: &Input, reader: &Reader) -> Result<Found, ReadError> {
    let in_text = |fault: Fault| {
        fault.placed(
            &input.name,
            &TextPositions {
                read: text,
                shown: text,
            },
            reader,
        )
    };
    let mut map: Map = files::parse(text).map_err(in_text)?;
    if map.orientation != "orthogonal" {
        let message = format!(
            "the map's orientation is {}; only orthogonal maps can be read",
            quoted(&map.orientation)
        );
        return Err(in_text(Fault::general(message)));
    } else if !(map.tilewidth > 0.0 && map.tileheight > 0.0) {
        return Err(in_text(Fault::general(
            "the map's tiles have no size; save it again from Tiled",
        )));
    }
    let files = Files::new(&input.folder, std::mem::take(&mut map.tilesets)).map_err(in_text)?;
    let (mut layers, nested) = (Layers::default(), std::mem::take(&mut map.layers));
    layers
        .add(&map, nested, Point::default())
        .map_err(in_text)?;
    let canvas = Canvas::new(&map, &layers).map_err(in_text)?;

    let cols = canvas.cols;
    let dictionary = Dictionary {
        legend: Legend::verbatim(&reader.rules),
        used: BTreeSet::new(),
        overruled: 0,
    };
    let painter = Painter {
        canvas,
        files,
        dictionary,
        strangers: Strangers::default(),
        has_wall: false,
        plain: 0,
        outside: 0,
        outlines: 0,
    };
    let describe = |room: usize| format!("row {}, column {}", room / cols, room % cols);
    painter
        .paint(layers)
        .map_err(|fault| fault.placed(&input.name, &describe, reader))
}

struct Painter<'a> {
    canvas: Canvas,
    files: Files,
    dictionary: Dictionary<'a>,
    strangers: Strangers,
    has_wall: bool,
    /// Objects with nothing to go by.
    plain: usize,
    /// Things that lie off the map.
    outside: usize,
    /// Walls and hazards that are larger than the one room that they take.
    outlines: usize,
}

impl Painter<'_> {
    fn paint(mut self, layers: Layers) -> Result<Found, Fault> {
        layers
            .tiles
            .iter()
            .try_for_each(|layer| self.paint_tiles(layer, layers.tiles.len() == 1))?;
        layers
            .objects
            .into_iter()
            .try_for_each(|layer| self.paint_objects(layer))?;
        self.strangers.check(Origin::Tiled)?;

        let rules = self.dictionary.legend.rules;
        let notes = [
            (!self.has_wall).then(|| "no tile is a wall; give the wall tiles the class wall, a collision shape or a legend entry".to_owned()),
            (self.plain > 0).then(|| format!("ignored {} with no name, class or minhp property", counted(self.plain, "object"))),
            (self.outside > 0).then(|| format!("ignored {} outside the map", counted(self.outside, "thing"))),
            (self.dictionary.overruled > 0).then(|| format!("ignored the minhp property of {} named wall, floor, start or exit", counted(self.dictionary.overruled, "thing"))),
            (self.outlines > 0).then(|| format!("put {} in the room under its centre; only a rectangle covers more, and only the rooms whose centres it contains", counted(self.outlines, "shape"))),
        ];
        let unused = rules
            .legend
            .keys()
            .filter(|symbol| !self.dictionary.used.contains(symbol.as_str()))
            .cloned();
        let (notes, unused_symbols) = (
            notes.into_iter().flatten().collect(),
            Some(unused.collect()),
        );
        Ok(Found {
            format: Format::Tiled,
            levels: vec![self.canvas.finish(rules)?],
            notes,
            unused_symbols,
        })
    }

    fn paint_tiles(&mut self, layer: &TileLayer, is_only: bool) -> Result<(), Fault> {
        let mut senses = FxHashMap::default();
        for (row, col, gid) in layer.tiles() {
            let sense = match senses.entry(gid) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(
                    match self
                        .dictionary
                        .sense(None, Some(&self.files.tile(gid)?), &layer.name)?
                    {
                        Sense::Plain if is_only => Sense::Known(Meaning::Floor),
                        Sense::Plain => self.dictionary.other(&layer.name),
                        sense => sense,
                    },
                ),
            };
            self.put(self.canvas.room(row, col), sense)?;
        }
        Ok(())
    }

    fn paint_objects(&mut self, layer: ObjectLayer) -> Result<(), Fault> {
        for object in layer.objects {
            let (object, tile) = self.files.complete(object)?;
            let sense = self
                .dictionary
                .sense(Some(&object), tile.as_ref(), &layer.name)?;
            let shape = Shape::new(&object, tile.as_ref(), layer.offset);
            let spreads = match sense {
                Sense::Known(Meaning::Wall | Meaning::Repeat(_)) => true,
                Sense::Known(Meaning::Value(_)) => {
                    self.dictionary.legend.rules.rooms == Some(Effect::Repeat)
                }
                _ => false,
            };
            let covered = if spreads && tile.is_none() && object.is_rectangle() {
                self.canvas.rooms_within(&shape)?
            } else {
                Vec::new()
            };
            if !covered.is_empty() {
                covered
                    .into_iter()
                    .try_for_each(|room| self.put(Some(room), &sense))?;
            } else {
                self.outlines += usize::from(spreads && self.canvas.is_larger_than_a_room(&shape));
                self.put(self.canvas.room_under(shape.centre()), &sense)?;
            }
        }
        Ok(())
    }

    fn put(&mut self, room: Option<usize>, sense: &Sense) -> Result<(), Fault> {
        match (room, sense) {
            (_, Sense::Plain) => self.plain += 1,
            (None, Sense::Known(mark @ (Meaning::Start | Meaning::Exit))) => {
                return Err(Fault::general(format!(
                    "the {mark} lies outside the map; move it onto a tile"
                )));
            }
            (None, _) => self.outside += 1,
            (Some(room), Sense::Stranger(symbol)) => self.strangers.add(symbol, room),
            (Some(room), &Sense::Known(meaning)) => {
                self.has_wall |= meaning == Meaning::Wall;
                self.canvas.add(room, meaning)?;
            }
        }
        Ok(())
    }
}
