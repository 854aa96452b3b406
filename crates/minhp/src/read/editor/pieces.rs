//! Turns the tiles and objects of a map into pieces of a level, with their meanings, names and
//! references.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::dictionary::{Dictionary, Lookup, selector_owners, sounds_solid};
use super::model::{Layer, Map, Subject};
use crate::level::Piece;
use crate::plain_text::shortened;
use crate::read::fault::Fault;
use crate::read::remedy;
use crate::words::{Message, Setting};
use crate::{Clauses, Error, Expected, Meaning, Target, memory};

pub struct Pieces<'a> {
    map: &'a Map,
    /// The meaning of each subject. A subject belongs to one layer, so it has one meaning.
    lookups: Vec<Lookup>,
    /// The number of each object, by its id. Objects are numbered in order through all the layers.
    numbers: FxHashMap<&'a str, u32>,
    /// The id of each object, by its number.
    ids: Vec<&'a str>,
    /// The symbols that jumps lead to, and then the objects that anything refers to.
    wanted_symbols: FxHashSet<String>,
    wanted_objects: FxHashSet<u32>,
    /// The subjects of the objects that something opens.
    wired: FxHashSet<usize>,
}

/// The indices of a layer's subjects, in order.
fn subjects_of(layer: &Layer) -> Vec<usize> {
    let tiles = layer.tiles.kinds.values().map(|kind| kind.subject);
    let mut subjects = Vec::from_iter(tiles.chain(layer.objects.iter().map(|it| it.subject)));
    subjects.sort_unstable();
    subjects
}

impl<'a> Pieces<'a> {
    pub fn new(map: &'a Map, dictionary: &mut Dictionary<'_>) -> Result<Self, Fault> {
        let objects = map.layers.iter().flat_map(|layer| &layer.objects);
        let ids = objects.map(|object| object.id.as_str());
        let mut pieces = Self {
            map,
            lookups: memory::filled(map.subjects.len(), Lookup::Plain)?,
            ids: memory::collect(ids.clone())?,
            numbers: ids.zip(0..).filter(|(id, _)| !id.is_empty()).collect(),
            wanted_symbols: FxHashSet::default(),
            wanted_objects: FxHashSet::default(),
            wired: FxHashSet::default(),
        };
        let mut opened = FxHashSet::default();
        for layer in &map.layers {
            for subject in subjects_of(layer) {
                let lookup = dictionary.lookup(&map.subjects[subject], layer)?;
                if let Some(meaning) = lookup.meaning() {
                    let landings = pieces.landings(&map.subjects[subject], meaning)?;
                    let doors = pieces.doors(&map.subjects[subject], meaning)?;
                    pieces.wanted_objects.extend(landings.iter().chain(&doors));
                    opened.extend(doors);
                }
                pieces.lookups[subject] = lookup;
            }
        }
        pieces.explain_plain(dictionary)?;
        let objects = map.layers.iter().flat_map(|layer| &layer.objects).zip(0..);
        let doors = objects.filter(|(_, number)| opened.contains(number));
        pieces.wired = doors.map(|(object, _)| object.subject).collect();
        pieces.check_wires()?;
        let meanings = pieces.lookups.iter().filter_map(Lookup::meaning);
        for jump in meanings
            .chain(&dictionary.rules.blank)
            .filter_map(Clauses::jump)
        {
            if let Target::Symbol(symbol) = jump {
                pieces.wanted_symbols.insert(symbol.clone());
            }
        }
        Ok(pieces)
    }

    /// Gives a meaning to the subjects that have no name or class. If the map has only one such
    /// kind of tile it is floor, as is a nameless object that another refers to. The rest need a
    /// legend entry.
    fn explain_plain(&mut self, dictionary: &mut Dictionary<'_>) -> Result<(), Fault> {
        let Map {
            layers, subjects, ..
        } = self.map;
        let tiles = layers.iter().flat_map(|layer| layer.tiles.kinds.values());
        let is_plain_kind = |&at: &usize| {
            let is_bare = subjects[at].class.is_empty() && subjects[at].collision.is_empty();
            matches!(self.lookups[at], Lookup::Plain) || is_bare && self.lookups[at].is_floor()
        };
        let plain_kinds = tiles.map(|kind| kind.subject).filter(is_plain_kind);
        let plain_kinds = FxHashSet::from_iter(plain_kinds.map(|at| &subjects[at].id));
        let tile_layers = layers
            .iter()
            .filter(|it| !it.tiles.kinds.is_empty())
            .count();

        for layer in layers {
            for object in &layer.objects {
                let number = self.numbers.get(object.id.as_str());
                let lookup = &mut self.lookups[object.subject];
                if matches!(lookup, Lookup::Plain)
                    && number.is_some_and(|it| self.wanted_objects.contains(it))
                {
                    *lookup = Lookup::known("", Meaning::Floor);
                }
            }
            let has_tiles = !layer.tiles.kinds.is_empty();
            let has_default = self.map.has_plain_floor
                && has_tiles
                && plain_kinds.len() == 1
                && !layer.names().any(sounds_solid);
            for at in subjects_of(layer) {
                let subject = &subjects[at];
                let has_properties = !subject.properties().is_empty();
                // Where there are several tile layers, ask for an entry for each layer and not for
                // each tile.
                let is_by_id =
                    has_properties || has_tiles && (tile_layers == 1 || !self.map.has_plain_floor);
                self.lookups[at] = match self.lookups[at] {
                    Lookup::Plain if has_default && !has_properties => {
                        Lookup::known(&layer.name, Meaning::Floor)
                    }
                    Lookup::Plain if is_by_id && !subject.id.is_empty() => {
                        dictionary.other(&subject.id)
                    }
                    Lookup::Plain => dictionary.other(&layer.name),
                    _ => continue,
                };
                dictionary.fill(&mut self.lookups[at], subject)?;
            }
        }
        Ok(())
    }

    /// Fails at a door that could never open, or an `opens` field that no opener has, which must be
    /// a typo.
    fn check_wires(&self) -> Result<(), Fault> {
        let mut is_found = BTreeMap::new();
        for (at, (lookup, subject)) in self.lookups.iter().zip(&self.map.subjects).enumerate() {
            let Lookup::Known { symbol, meaning } = lookup else {
                continue;
            };
            if self.is_wired(at) && meaning.is(Meaning::Wall) {
                let message = Message::new("reading.wired-wall").with("name", shortened(symbol));
                return Err(Fault::general(
                    message.with("remedy", remedy::legend_as(symbol, Meaning::Floor)),
                ));
            } else if self.is_wired(at) && meaning.reach().is_some() {
                return Err(Error::word(&meaning.to_string(), Expected::OneReach).into());
            }
            for field in meaning.wires() {
                let names = subject.properties().into_iter().map(|it| &it.name);
                let has_it = names.chain(&subject.empty_fields).any(|name| name == field);
                is_found.entry(field).or_insert((symbol, false)).1 |= has_it;
            }
        }
        match is_found.into_iter().find(|(_, (_, is_found))| !is_found) {
            Some((field, (symbol, _))) => Err(Error::NoField {
                symbol: symbol.clone(),
                field: field.to_owned(),
            }
            .into()),
            None => Ok(()),
        }
    }

    /// Whether something opens it, so that it is a lock.
    pub fn is_wired(&self, subject: usize) -> bool {
        self.wired.contains(&subject)
    }

    pub fn lookup(&self, subject: usize) -> &Lookup {
        &self.lookups[subject]
    }

    /// Whether a jump leads to it, or something opens it.
    pub fn is_target(&self, piece: &Piece) -> bool {
        let is_wanted = |number| self.wanted_objects.contains(&number);
        piece.object.is_some_and(is_wanted) || !piece.aliases.is_empty()
    }

    /// The pieces that a tile or an object puts in its rooms: one if it has a meaning, plus one for
    /// each further object that its jump refers to.
    pub fn of(
        &self,
        layer: &Layer,
        subject: usize,
        object: Option<u32>,
    ) -> Result<Vec<Piece>, Fault> {
        let Lookup::Known { symbol, meaning } = self.lookup(subject) else {
            return Ok(Vec::new());
        };
        let is_wired = self.is_wired(subject);
        let subject = &self.map.subjects[subject];
        let mut referred = self.landings(subject, meaning)?.into_iter();
        let id = object.and_then(|number| self.ids.get(number as usize));
        let piece = Piece {
            object,
            id: id.filter(|id| !id.is_empty()).map(|&id| id.into()),
            aliases: self.aliases(subject, layer, symbol),
            refers_to: referred.next(),
            opens: self.doors(subject, meaning)?,
            is_wired,
            ..Piece::new(symbol, meaning.clone())
        };
        let further = referred.map(|number| Piece {
            object,
            refers_to: Some(number),
            ..Piece::new(symbol, meaning.only_jump())
        });
        Ok(std::iter::once(piece).chain(further).collect())
    }

    /// Those of its names and selectors that are the target of some jump.
    fn aliases(&self, subject: &Subject, layer: &Layer, symbol: &str) -> Vec<String> {
        if self.wanted_symbols.is_empty() {
            return Vec::new();
        }
        let names = subject.names().chain(layer.names()).chain([symbol]);
        // The name `Start` means `start`, so a jump may use either spelling.
        let spellings = names
            .clone()
            .filter_map(Meaning::named)
            .map(|it| it.to_string());
        let mut names = Vec::from_iter(names.map(str::to_owned).chain(spellings));
        let properties = subject.properties();
        for owner in selector_owners(subject, layer) {
            names.extend(properties.iter().flat_map(|it| it.selectors(owner)));
        }
        names.retain(|name| self.wanted_symbols.contains(name));
        names.sort();
        names.dedup();
        names
    }

    /// The objects that its `to [FIELD]` leads to.
    fn landings(&self, subject: &Subject, meaning: &Clauses) -> Result<Vec<u32>, Fault> {
        match meaning.jump() {
            Some(Target::Field(field)) => self.referred(subject, field),
            _ => Ok(Vec::new()),
        }
    }

    /// The objects that it opens.
    fn doors(&self, subject: &Subject, meaning: &Clauses) -> Result<Vec<u32>, Fault> {
        let doors = meaning.wires().map(|field| self.referred(subject, field));
        Ok(doors.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The objects that a field refers to, which must all be in this map.
    fn referred(&self, subject: &Subject, field: &str) -> Result<Vec<u32>, Fault> {
        let number = |id: &str| {
            self.numbers.get(id).copied().ok_or_else(|| {
                let message = Message::new("reading.reference-outside")
                    .with("field", shortened(field))
                    .with(
                        "owner",
                        shortened(subject.names().next().unwrap_or_default()),
                    );
                Fault::general(message.with("remedy", Setting::new("settings.world")))
            })
        };
        let fields = subject
            .properties()
            .into_iter()
            .filter(|it| it.name == field && it.is_set());
        fields.map(|it| number(&it.value)).collect()
    }
}
