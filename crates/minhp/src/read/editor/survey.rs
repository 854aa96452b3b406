//! Lists the symbols that a legend could name in a map, and those that it lacks.

use std::collections::BTreeMap;

use super::dictionary::{Dictionary, Lookup};
use super::model::{Layer, Map, Subject};
use super::pieces::Pieces;
use crate::read::fault::Fault;
use crate::{Meaning, Rules};

/// A property with more values than this identifies single things, so it is no use as a selector.
const MAX_VALUES: usize = 8;
/// A longer value is free text, and no use as a selector.
const MAX_VALUE_BYTES: usize = 32;

/// Parts of property names that suggest an amount of damage; then those that suggest healing.
const HARMING: [&str; 4] = ["damage", "dmg", "harm", "hurt"];
const HEALING: [&str; 3] = ["heals", "healing", "restore"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SymbolKind {
    Layer,
    Class,
    Name,
    /// `TILESET:ID` or `LAYER:VALUE`.
    Id,
    /// `Door[color=red]` or `[collides=true]`.
    Selector,
}

/// A symbol that a legend could have.
#[derive(Clone, Debug)]
pub struct SymbolCount {
    pub kind: SymbolKind,
    pub symbol: String,
    /// How many tiles and objects it names.
    pub count: usize,
    /// Whether they all have a meaning with no legend.
    pub has_meaning: bool,
}

/// The symbols of all the maps, by kind and then in alphabetical order.
pub fn survey<'a>(maps: impl IntoIterator<Item = &'a Map>) -> Vec<SymbolCount> {
    // Selectors are grouped by their text before the `=`, to count each property's values.
    let mut families: BTreeMap<_, BTreeMap<String, SymbolCount>> = BTreeMap::new();
    for map in maps {
        for layer in &map.layers {
            for (subject, count) in counts(layer) {
                let subject = &map.subjects[subject];
                let has_meaning = means_something(subject, layer);
                for (kind, symbol) in symbols(subject, layer) {
                    let stem = symbol.split('=').next().unwrap_or_default().to_owned();
                    let family = families.entry((kind, stem)).or_default();
                    let found = family.entry(symbol.clone()).or_insert(SymbolCount {
                        kind,
                        symbol,
                        count: 0,
                        has_meaning,
                    });
                    found.count += count;
                    found.has_meaning &= has_meaning;
                }
            }
        }
    }
    families
        .into_iter()
        .filter(|((kind, _), family)| *kind != SymbolKind::Selector || family.len() <= MAX_VALUES)
        .flat_map(|(_, family)| family.into_values())
        .collect()
}

/// How often each subject occurs in the layer.
fn counts(layer: &Layer) -> BTreeMap<usize, usize> {
    let tiles = layer.tiles.patches.iter().flat_map(|patch| patch.tiles());
    let kinds = tiles.filter_map(|(_, _, number)| layer.tiles.kinds.get(&number));
    let objects = layer.objects.iter().map(|object| object.subject);
    let mut counts = BTreeMap::new();
    for subject in kinds.map(|kind| kind.subject).chain(objects) {
        *counts.entry(subject).or_default() += 1;
    }
    counts
}

fn means_something(subject: &Subject, layer: &Layer) -> bool {
    let mut names = subject
        .names()
        .chain(layer.names().filter(|_| subject.class.is_empty()));
    let is_plain = subject.class.is_empty();
    is_plain && !subject.collision.is_empty()
        || names.any(|name| Meaning::named(name).is_some())
        || subject
            .properties()
            .iter()
            .any(|it| it.name.eq_ignore_ascii_case("minhp"))
}

fn symbols(subject: &Subject, layer: &Layer) -> Vec<(SymbolKind, String)> {
    let mut symbols = vec![
        (SymbolKind::Layer, layer.name.clone()),
        (SymbolKind::Layer, layer.class.clone()),
        (SymbolKind::Class, subject.class.clone()),
        (SymbolKind::Class, subject.group.clone()),
        (SymbolKind::Name, subject.name.clone()),
        (SymbolKind::Id, subject.id.clone()),
    ];
    let owner = if subject.class.is_empty() {
        &subject.name
    } else {
        &subject.class
    };
    for property in subject.properties() {
        let is_useful = !property.is_reference
            && !property.is_for_minhp()
            && (1..=MAX_VALUE_BYTES).contains(&property.value.len());
        if is_useful {
            symbols.push((SymbolKind::Selector, property.selector(owner)));
        }
    }
    symbols.retain(|(_, symbol)| !symbol.is_empty());
    symbols.sort();
    symbols.dedup();
    symbols
}

/// An entry that the legend lacks.
pub struct MissingEntry {
    pub kind: SymbolKind,
    /// How many tiles and objects it would explain.
    pub count: usize,
    /// A suggested meaning such as `-[damage]`, if they all have that property.
    pub offer: Option<String>,
}

/// The fewest entries that `rules` lack to explain the maps, by symbol. A class or a name gets its
/// own entry, since its layer's meaning would hide what it is. The search repeats, because adding
/// an entry can remove a default, such as that of the map's only plain tile.
pub fn missing_entries(
    maps: &[Map],
    rules: &Rules,
) -> Result<BTreeMap<String, MissingEntry>, Fault> {
    let mut missing = BTreeMap::new();
    let mut rules = rules.clone();
    loop {
        let unexplained = unexplained(maps, &rules)?;
        let count_before = missing.len();
        for (symbol, entry) in unexplained {
            rules = rules.legend(symbol.as_str(), Meaning::Floor);
            missing.entry(symbol).or_insert(entry);
        }
        if missing.len() == count_before {
            return Ok(missing);
        }
    }
}

fn unexplained(maps: &[Map], rules: &Rules) -> Result<BTreeMap<String, MissingEntry>, Fault> {
    let mut missing = BTreeMap::new();
    let dictionary = &mut Dictionary::new(rules);
    for map in maps {
        let pieces = Pieces::new(map, dictionary)?;
        let tile_layers = map
            .layers
            .iter()
            .filter(|layer| !layer.tiles.kinds.is_empty());
        let do_layers_tell = map.has_plain_floor && tile_layers.count() > 1;
        for layer in &map.layers {
            for (index, count) in counts(layer) {
                let Lookup::Unknown(symbol) = pieces.lookup(index) else {
                    continue;
                };
                let subject = &map.subjects[index];
                let offer = offer(subject);
                let (kind, symbol) = match kind_of(symbol, subject, layer) {
                    SymbolKind::Id
                        if do_layers_tell && offer.is_none() && !layer.name.is_empty() =>
                    {
                        (SymbolKind::Layer, &layer.name)
                    }
                    kind => (kind, symbol),
                };
                let entry = missing
                    .entry(symbol.clone())
                    .or_insert_with(|| MissingEntry {
                        kind,
                        count: 0,
                        offer: offer.clone(),
                    });
                entry.count += count;
                entry.offer.take_if(|known| Some(&*known) != offer.as_ref());
            }
        }
    }
    Ok(missing)
}

fn kind_of(symbol: &str, subject: &Subject, layer: &Layer) -> SymbolKind {
    let names = [
        (&subject.class, SymbolKind::Class),
        (&subject.name, SymbolKind::Name),
        (&subject.id, SymbolKind::Id),
        (&layer.name, SymbolKind::Layer),
    ];
    let named = names.into_iter().find(|(name, _)| *name == symbol);
    named.map_or(SymbolKind::Selector, |(_, kind)| kind)
}

fn offer(subject: &Subject) -> Option<String> {
    subject.properties().into_iter().find_map(|property| {
        let number: i32 = property.value.parse().ok()?;
        let name = property.name.to_ascii_lowercase();
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        let sign = match number {
            0.. if has(&HARMING) => "-",
            _ if has(&HARMING) || has(&HEALING) || name == "heal" => "",
            _ => return None,
        };
        Some(format!("{sign}[{}]", property.name))
    })
}
