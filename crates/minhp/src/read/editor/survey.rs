//! Lists the symbols that a legend could name in a map, and those that it lacks.

use std::collections::BTreeMap;

use super::model::{Layer, Map, Subject};
use crate::Meaning;

/// A property with more values than this identifies single things, so it is no use as a selector.
const MAX_VALUES: usize = 8;
/// A longer value is free text, and no use as a selector.
const MAX_VALUE_BYTES: usize = 32;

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
pub struct Sighting {
    pub kind: SymbolKind,
    pub symbol: String,
    /// How many tiles and objects it names.
    pub count: usize,
    /// Whether they all have a meaning with no legend.
    pub has_meaning: bool,
}

/// The symbols of all the maps, by kind and then in alphabetical order.
pub fn survey<'a>(maps: impl IntoIterator<Item = &'a Map>) -> Vec<Sighting> {
    // Selectors are grouped by their text before the `=`, to count each property's values.
    let mut families: BTreeMap<_, BTreeMap<String, Sighting>> = BTreeMap::new();
    for map in maps {
        for layer in &map.layers {
            for (subject, count) in counts(layer) {
                let subject = &map.subjects[subject];
                let has_meaning = means_something(subject, layer);
                for (kind, symbol) in symbols(subject, layer) {
                    let stem = symbol.split('=').next().unwrap_or_default().to_owned();
                    let family = families.entry((kind, stem)).or_default();
                    let sighting = family.entry(symbol.clone()).or_insert(Sighting {
                        kind,
                        symbol,
                        count: 0,
                        has_meaning,
                    });
                    sighting.count += count;
                    sighting.has_meaning &= has_meaning;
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
pub(super) fn counts(layer: &Layer) -> BTreeMap<usize, usize> {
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
