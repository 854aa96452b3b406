//! The fewest entries that a legend lacks to explain some maps.

use std::collections::BTreeMap;

use super::dictionary::{Dictionary, Sense};
use super::model::{Layer, Map, Subject};
use super::pieces::Pieces;
use super::survey::{SymbolKind, counts};
use crate::read::fault::Fault;
use crate::{Meaning, Rules};

/// Parts of property names that suggest an amount of damage; then those that suggest healing.
const HARMING: [&str; 4] = ["damage", "dmg", "harm", "hurt"];
const HEALING: [&str; 3] = ["heals", "healing", "restore"];

/// An entry that the legend lacks.
pub struct Need {
    pub kind: SymbolKind,
    /// How many tiles and objects it would explain.
    pub count: usize,
    /// A suggested meaning such as `-[damage]`, if they all have that property.
    pub offer: Option<String>,
}

/// The fewest entries that `rules` lack to explain the maps, by symbol. A class or a name gets its
/// own entry, since its layer's meaning would hide what it is. The search repeats, because adding
/// an entry can remove a default, such as that of the map's only plain tile.
pub fn needs(maps: &[Map], rules: &Rules) -> Result<BTreeMap<String, Need>, Fault> {
    let mut needs = BTreeMap::new();
    let mut rules = rules.clone();
    loop {
        let unexplained = unexplained(maps, &rules)?;
        let count_before = needs.len();
        for (symbol, need) in unexplained {
            rules = rules.legend(symbol.as_str(), Meaning::Floor);
            needs.entry(symbol).or_insert(need);
        }
        if needs.len() == count_before {
            return Ok(needs);
        }
    }
}

fn unexplained(maps: &[Map], rules: &Rules) -> Result<BTreeMap<String, Need>, Fault> {
    let mut needs = BTreeMap::new();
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
                let Sense::Unknown(symbol) = pieces.sense(index) else {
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
                let need = needs.entry(symbol.clone()).or_insert_with(|| Need {
                    kind,
                    count: 0,
                    offer: offer.clone(),
                });
                need.count += count;
                need.offer.take_if(|known| Some(&*known) != offer.as_ref());
            }
        }
    }
    Ok(needs)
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
