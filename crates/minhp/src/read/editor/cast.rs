//! The tiles and objects of a map as pieces of a level: what each means, and what it is known by.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dictionary::{Dictionary, Sense, selector_owners};
use super::findings::Findings;
use super::hints::is_named_for_walls;
use super::model::{Layer, Map, Object, Subject};
use crate::level::Piece;
use crate::read::fault::Fault;
use crate::rules::Target;
use crate::{Clauses, Error, Meaning, memory};

pub struct Cast<'a> {
    map: &'a Map,
    /// By the indices of a layer and of a subject in it.
    senses: FxHashMap<(usize, usize), Sense>,
    /// The objects are numbered in order, through all the layers.
    numbers: FxHashMap<&'a str, u32>,
    /// What jumps ask for.
    wanted_symbols: FxHashSet<String>,
    wanted_objects: FxHashSet<u32>,
}

impl<'a> Cast<'a> {
    pub fn new(
        map: &'a Map,
        dictionary: &mut Dictionary<'_>,
        findings: &mut Findings,
    ) -> Result<Self, Fault> {
        let objects = map.layers.iter().flat_map(|layer| &layer.objects);
        let ids = objects.map(|object| object.id.as_str());
        let mut cast = Self {
            map,
            senses: FxHashMap::default(),
            numbers: ids.zip(0..).filter(|(id, _)| !id.is_empty()).collect(),
            wanted_symbols: FxHashSet::default(),
            wanted_objects: FxHashSet::default(),
        };
        let has_cells = |layer: &&Layer| !layer.is_art && layer.tiles.cell_size.x > 0.0;
        let tile_layers = map.layers.iter().filter(has_cells).count();
        for (index, layer) in map.layers.iter().enumerate() {
            let may_hold_walls = tile_layers == 0 || is_named_for_walls(layer);
            let mut tiles = memory::collect(layer.tiles.kinds.values().map(|kind| kind.subject))?;
            tiles.sort_unstable();
            for subject in tiles {
                let sense = match dictionary.sense(&map.subjects[subject], layer)? {
                    Sense::Plain if tile_layers == 1 => {
                        findings.taken_for_floor = Some(layer.name.clone());
                        Sense::known(&layer.name, Meaning::Floor)
                    }
                    Sense::Plain => dictionary.other(&layer.name),
                    Sense::Ignored if may_hold_walls && !layer.tiles.patches.is_empty() => {
                        findings.ignored_art = Some(layer.name.clone());
                        Sense::Ignored
                    }
                    sense => sense,
                };
                cast.admit(index, subject, sense)?;
            }
            for &Object { subject, .. } in &layer.objects {
                let sense = match dictionary.sense(&map.subjects[subject], layer)? {
                    Sense::Plain if is_named_for_walls(layer) => Sense::Unknown(layer.name.clone()),
                    sense => sense,
                };
                cast.admit(index, subject, sense)?;
            }
        }
        if let Some(Target::Symbol(symbol)) =
            dictionary.rules.blank.as_ref().and_then(Clauses::jump)
        {
            cast.wanted_symbols.insert(symbol.clone());
        }
        Ok(cast)
    }

    fn admit(&mut self, layer: usize, subject: usize, sense: Sense) -> Result<(), Error> {
        if let Some(meaning) = sense.meaning() {
            if let Some(Target::Symbol(symbol)) = meaning.jump() {
                self.wanted_symbols.insert(symbol.clone());
            }
            let referred = self.referred(&self.map.subjects[subject], meaning);
            self.wanted_objects.extend(referred);
        }
        self.senses.try_reserve(1)?;
        self.senses.insert((layer, subject), sense);
        Ok(())
    }

    pub fn sense(&self, layer: usize, subject: usize) -> &Sense {
        &self.senses[&(layer, subject)]
    }

    /// Whether a jump can land on it.
    pub fn is_landing(&self, piece: &Piece) -> bool {
        let is_wanted = |number| self.wanted_objects.contains(&number);
        piece.object.is_some_and(is_wanted) || !piece.aliases.is_empty()
    }

    /// What a tile or an object puts in its rooms. That is one piece if it has a meaning, and one
    /// more for each further object that its jump refers to.
    pub fn pieces(&self, layer: usize, subject: usize, object: Option<u32>) -> Vec<Piece> {
        let sense = self.sense(layer, subject);
        let subject = &self.map.subjects[subject];
        let mut piece = match sense {
            Sense::Known {
                symbol, meaning, ..
            } => Piece::new(symbol, meaning.clone()),
            // An object needs no name to be referred to.
            Sense::Plain => Piece::new("", Meaning::Floor),
            Sense::Unknown(_) | Sense::Ignored => return Vec::new(),
        };
        piece.object = object;
        piece.aliases = self.aliases(subject, &self.map.layers[layer], sense);
        if sense.meaning().is_none() && !self.is_landing(&piece) {
            return Vec::new();
        }
        let mut referred = self.referred(subject, &piece.meaning).into_iter();
        piece.refers_to = referred.next();
        let further = referred.map(|number| Piece {
            object,
            refers_to: Some(number),
            ..Piece::new(&piece.symbol, piece.meaning.only_jump())
        });
        let mut pieces: Vec<_> = further.collect();
        pieces.insert(0, piece);
        pieces
    }

    /// Those of its names and selectors that a jump asks for.
    fn aliases(&self, subject: &Subject, layer: &Layer, sense: &Sense) -> Vec<String> {
        if self.wanted_symbols.is_empty() {
            return Vec::new();
        }
        let mut names: Vec<String> = subject.names().map(str::to_owned).collect();
        if let Sense::Known {
            symbol, by_layer, ..
        } = sense
        {
            names.push(symbol.clone());
            names.extend(by_layer.clone());
            // `Start` means `start`, so a jump may call it that.
            names.extend(Meaning::named(symbol).map(|meaning| meaning.to_string()));
        }
        for owner in selector_owners(subject, layer) {
            names.extend(subject.properties.iter().map(|it| it.selector(owner)));
        }
        names.retain(|name| self.wanted_symbols.contains(name));
        names.sort();
        names.dedup();
        names
    }

    /// The objects that the field of a `to [FIELD]` refers to.
    fn referred(&self, subject: &Subject, meaning: &Clauses) -> Vec<u32> {
        let Some(Target::Field(field)) = meaning.jump() else {
            return Vec::new();
        };
        let fields = subject.properties.iter().filter(|it| it.name == *field);
        let numbers = fields.filter_map(|it| self.numbers.get(it.value.as_str()));
        numbers.copied().collect()
    }
}
