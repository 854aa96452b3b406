//! Puts each tile and object of a map into the rooms where it lies.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::files::Files;
use super::layers::{Layers, ObjectLayer, TileLayer};
use super::meaning::{Dictionary, Sense};
use super::shape::Shape;
use crate::level::{Contents, Legend, Origin, Piece};
use crate::plain_text::shortened;
use crate::read::fault::Fault;
use crate::read::format::Format;
use crate::read::found::Found;
use crate::read::unknown::UnknownSymbols;
use crate::words::{Message, Setting};
use crate::{Meaning, Rules, memory};

pub struct Painter<'a> {
    canvas: Canvas,
    files: Files,
    dictionary: Dictionary<'a>,
    unknown: UnknownSymbols,
    has_wall: bool,
    /// The layer whose tiles with nothing to go by were taken for floor.
    taken_for_floor: Option<String>,
    /// Objects with nothing to go by.
    plain: usize,
    /// The layer of the first of them.
    plain_layer: String,
    /// Things that lie off the map.
    outside: usize,
    /// Walls and hazards that are larger than the one room that they take.
    outlines: usize,
}

/// An object whose meaning and place are known.
struct Thing {
    number: u32,
    name: String,
    sense: Sense,
    shape: Shape,
    /// Whether it is a wall or a hazard, which acts wherever it lies.
    spreads: bool,
    /// Whether it is put in every room that it covers.
    fills: bool,
}

impl<'a> Painter<'a> {
    pub fn new(canvas: Canvas, files: Files, rules: &'a Rules) -> Self {
        let dictionary = Dictionary {
            legend: Legend::verbatim(rules),
            used: BTreeSet::new(),
            overruled: 0,
            overruling: None,
        };
        Self {
            canvas,
            files,
            dictionary,
            unknown: UnknownSymbols::default(),
            has_wall: false,
            taken_for_floor: None,
            plain: 0,
            plain_layer: String::new(),
            outside: 0,
            outlines: 0,
        }
    }

    pub fn paint(mut self, layers: Layers) -> Result<Found, Fault> {
        layers
            .tiles
            .iter()
            .try_for_each(|layer| self.paint_tiles(layer, layers.tiles.len() == 1))?;
        // All are measured before any is painted, so that too much overlap is refused at once.
        let mut things = Vec::new();
        for layer in layers.objects {
            self.measure_objects(layer, &mut things)?;
        }
        things
            .iter()
            .try_for_each(|thing| self.paint_thing(thing))?;
        self.unknown.check(Origin::Tiled)?;

        let rules = self.dictionary.legend.rules;
        let notes = self.notes();
        let unused = rules
            .legend
            .keys()
            .filter(|symbol| !self.dictionary.used.contains(symbol.as_str()))
            .cloned();
        let unused_symbols = Some(unused.collect());
        Ok(Found {
            format: Format::Tiled,
            levels: vec![self.canvas.finish(rules)?].into(),
            notes,
            unused_symbols,
        })
    }

    fn notes(&self) -> Vec<Message> {
        let mut notes = Vec::from_iter(self.files.doubt.clone());
        if let Some(layer) = self.taken_for_floor.as_ref().filter(|_| !self.has_wall) {
            let as_floor = legend_entry(layer, Meaning::Floor);
            notes.push(Message::new("doubts.no-walls").with("remedy", as_floor));
        }
        let mut note_if_any = |count: usize, note: Message| {
            if count > 0 {
                notes.push(note.with("count", count));
            }
        };
        let ignored_objects = Message::new("doubts.ignored-objects")
            .with("layer", shortened(&self.plain_layer))
            .with("as_wall", legend_entry(&self.plain_layer, Meaning::Wall))
            .with("as_floor", legend_entry(&self.plain_layer, Meaning::Floor));
        note_if_any(self.plain, ignored_objects);
        note_if_any(self.outside, Message::new("reading.ignored-outside"));
        if let Some((name, meaning)) = &self.dictionary.overruling {
            let doubt = Message::new("doubts.ignored-properties")
                .with("remedy", legend_entry(name, meaning));
            note_if_any(self.dictionary.overruled, doubt);
        }
        note_if_any(self.outlines, Message::new("doubts.shapes-centred"));
        notes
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
                        Sense::Plain if is_only => {
                            self.taken_for_floor = Some(layer.name.clone());
                            Sense::Known(Meaning::Floor.into())
                        }
                        Sense::Plain => self.dictionary.other(&layer.name),
                        sense => sense,
                    },
                ),
            };
            self.put(self.canvas.room(row, col), sense, None)?;
        }
        Ok(())
    }

    fn measure_objects(
        &mut self,
        layer: ObjectLayer,
        things: &mut Vec<Thing>,
    ) -> Result<(), Fault> {
        for object in layer.objects {
            let (object, tile) = self.files.complete(object)?;
            let sense = self
                .dictionary
                .sense(Some(&object), tile.as_ref(), &layer.name)?;
            if matches!(sense, Sense::Plain) && self.plain == 0 {
                self.plain_layer.clone_from(&layer.name);
            }
            let shape = Shape::new(&object, tile.as_ref(), layer.offset);
            let spreads = matches!(&sense, Sense::Known(meaning) if !Contents::of(meaning).start);
            let fills = spreads && tile.is_none() && object.is_rectangle();
            if fills {
                self.canvas.allow_for(&shape)?;
            }
            memory::push(
                things,
                Thing {
                    number: things.len() as u32,
                    name: object.name.clone().unwrap_or_default(),
                    sense,
                    shape,
                    spreads,
                    fills,
                },
            )?;
        }
        Ok(())
    }

    fn paint_thing(&mut self, thing: &Thing) -> Result<(), Fault> {
        let Thing { sense, shape, .. } = thing;
        let covered = if thing.fills {
            self.canvas.rooms_within(shape)?
        } else {
            Vec::new()
        };
        if covered.is_empty() {
            self.outlines += usize::from(thing.spreads && self.canvas.is_larger_than_a_room(shape));
            return self.put(self.canvas.room_under(shape.centre()), sense, Some(thing));
        }
        covered
            .into_iter()
            .try_for_each(|room| self.put(Some(room), sense, Some(thing)))
    }

    fn put(
        &mut self,
        room: Option<usize>,
        sense: &Sense,
        thing: Option<&Thing>,
    ) -> Result<(), Fault> {
        match (room, sense) {
            (_, Sense::Plain) => self.plain += 1,
            (None, Sense::Known(meaning)) if Contents::of(meaning).start => {
                return Err(Fault::general(Message::new("reading.outside-map.start")));
            }
            (None, Sense::Known(meaning)) if Contents::of(meaning).exit => {
                return Err(Fault::general(Message::new("reading.outside-map.exit")));
            }
            (None, _) => self.outside += 1,
            (Some(room), Sense::Unknown(symbol)) => self.unknown.add(symbol, room),
            (Some(room), Sense::Known(meaning)) => {
                self.has_wall |= Contents::of(meaning).wall;
                let name = thing.map_or("", |thing| &thing.name);
                let piece = Piece {
                    object: thing.map(|thing| thing.number),
                    ..Piece::new(name, meaning.clone())
                };
                self.canvas.add(room, piece)?;
            }
        }
        Ok(())
    }
}

fn legend_entry(symbol: &str, meaning: impl ToString) -> Setting {
    Setting::new("settings.legend.to")
        .with("symbol", shortened(symbol))
        .to(meaning.to_string())
}
