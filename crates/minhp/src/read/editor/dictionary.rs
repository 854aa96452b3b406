//! Looks up what a tile or an object means, from the legend, its properties and its layer.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{Layer, Property, Subject};
use crate::plain_text::shortened;
use crate::read::fault::Fault;
use crate::read::remedy;
use crate::words::Message;
use crate::{Clauses, Effect, Error, LegendUse, Meaning, Rules};

/// Parts of property names that suggest that something blocks or hurts; then those that suggest the
/// opposite.
const BLOCKING: [&str; 13] = [
    "block",
    "collid",
    "collision",
    "damage",
    "deadly",
    "dmg",
    "harm",
    "hurt",
    "impassable",
    "lethal",
    "obstacle",
    "solid",
    "wall",
];
const PASSING: [&str; 3] = ["passable", "travers", "walk"];

#[derive(Clone)]
pub enum Lookup {
    Known {
        /// What the user calls it.
        symbol: String,
        meaning: Clauses,
    },
    /// The legend must give this symbol a meaning.
    Unknown(String),
    /// It has no name and no class, and its layer has no meaning.
    Plain,
}

impl Lookup {
    pub fn known(symbol: &str, meaning: impl Into<Clauses>) -> Self {
        Self::Known {
            symbol: symbol.to_owned(),
            meaning: meaning.into(),
        }
    }

    pub fn meaning(&self) -> Option<&Clauses> {
        match self {
            Self::Known { meaning, .. } => Some(meaning),
            _ => None,
        }
    }

    pub fn is_floor(&self) -> bool {
        self.meaning()
            .is_some_and(|meaning| meaning.is(Meaning::Floor))
    }
}

pub struct Dictionary<'a> {
    pub rules: &'a Rules,
    /// The legend's symbols, keyed by their lower-case spellings.
    in_lower_case: BTreeMap<String, &'a str>,
    has_selectors: bool,
    used: BTreeSet<&'a str>,
    other: Option<String>,
    /// For a legend entry, a name in the map that differs from it only in letter case and has no
    /// entry.
    near_misses: BTreeMap<&'a str, String>,
}

impl<'a> Dictionary<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let symbols = rules.legend.keys().map(String::as_str);
        Self {
            rules,
            in_lower_case: symbols.clone().map(|it| (it.to_lowercase(), it)).collect(),
            has_selectors: symbols.clone().any(|symbol| symbol.ends_with(']')),
            used: BTreeSet::new(),
            other: None,
            near_misses: BTreeMap::new(),
        }
    }

    /// Returns which entries were used. Fails if an unused one would have matched but for letter
    /// case.
    pub fn finish(self) -> Result<LegendUse, Error> {
        let symbols = self.rules.legend.keys();
        let unused = BTreeSet::from_iter(
            symbols
                .filter(|it| !self.used.contains(it.as_str()))
                .cloned(),
        );
        match self
            .near_misses
            .into_iter()
            .find(|(entry, _)| unused.contains(*entry))
        {
            Some((entry, symbol)) => Err(Error::LetterCase {
                entry: entry.to_owned(),
                symbol,
            }),
            None => Ok(LegendUse {
                unused,
                other: self.other,
            }),
        }
    }

    /// The meaning of a tile or an object. The first of these that applies decides: a selector; an
    /// entry for one of its names; the property `minhp`; its layer. The names `start` and `exit`
    /// add to that.
    pub fn lookup(&mut self, subject: &Subject, layer: &Layer) -> Result<Lookup, Fault> {
        let properties = &subject.properties();
        let selected = self.selected(subject, layer, properties)?;
        let named = self.first_entry(subject.names());
        let by_layer = self.first_entry(layer.names());
        let owner = subject
            .names()
            .chain(layer.names())
            .next()
            .unwrap_or_default();

        let is_free = |name: &&str| {
            let is_selected = |(symbol, _): &(&str, _)| symbol.split('[').next() == Some(name);
            !self.rules.legend.contains_key(*name) && !selected.as_ref().is_some_and(is_selected)
        };
        let marks = Vec::from_iter(subject.names().filter(is_free).filter_map(Meaning::named));
        let own = match selected.or(named) {
            Some((symbol, meaning)) => Some(Lookup::known(symbol, meaning.clone())),
            None => self
                .stated(subject, properties, owner)?
                .map(|it| Lookup::known(owner, it)),
        };
        let has_own = own.is_some();
        let mut lookup = match own {
            Some(own) => own,
            None if marks.contains(&Meaning::Wall) => Lookup::known(owner, Meaning::Wall),
            None => self.inherited(subject, layer, by_layer, properties, &marks),
        };
        if let Lookup::Known { meaning, .. } = &mut lookup {
            for mark in marks
                .into_iter()
                .filter(|it| matches!(it, Meaning::Start | Meaning::Exit))
            {
                let is_idle = meaning.is(Meaning::Floor) || meaning.is(Meaning::Wall) && !has_own;
                *meaning = if is_idle {
                    mark.into()
                } else if meaning.is(Meaning::Wall) {
                    continue;
                } else {
                    meaning.clone().and(mark)
                };
            }
        }

        self.fill(&mut lookup, subject)?;

        let names = subject.names().chain(layer.names()).filter(|_| !has_own);
        let has_selectors = self.has_selectors && selected.is_none();
        let owners = selector_owners(subject, layer).filter(|_| has_selectors);
        let selectors =
            owners.flat_map(|owner| properties.iter().flat_map(move |it| it.selectors(owner)));
        for name in names.map(str::to_owned).chain(selectors) {
            if let Some(&entry) = self.in_lower_case.get(&name.to_lowercase())
                && !self.rules.legend.contains_key(&name)
                && self.rules.legend.get(entry) != lookup.meaning()
            {
                self.near_misses.entry(entry).or_insert(name);
            }
        }
        Ok(lookup)
    }

    /// Fills in a meaning's `[FIELD]`s from the thing's own properties.
    pub fn fill(&self, lookup: &mut Lookup, subject: &Subject) -> Result<(), Fault> {
        if let Lookup::Known { symbol, meaning } = lookup {
            let rooms = self.rules.rooms.unwrap_or(Effect::Once);
            *meaning = with_fields_filled(meaning, symbol, &subject.properties(), rooms)?;
        }
        Ok(())
    }

    /// The meaning of a name that has no entry: that of `others`, if the rules set it.
    pub fn other(&mut self, name: &str) -> Lookup {
        let Some(meaning) = &self.rules.others else {
            return Lookup::Unknown(name.to_owned());
        };
        self.other.get_or_insert_with(|| name.to_owned());
        Lookup::known(name, meaning.clone())
    }

    /// The entry for the first of `names` that has one. The entries for all of them count as used.
    fn first_entry(
        &mut self,
        names: impl Iterator<Item: AsRef<str>>,
    ) -> Option<(&'a str, &'a Clauses)> {
        self.entries(names).first().copied()
    }

    fn entries(&mut self, names: impl Iterator<Item: AsRef<str>>) -> Vec<(&'a str, &'a Clauses)> {
        let legend = &self.rules.legend;
        let entries = names.filter_map(|name| legend.get_key_value(name.as_ref()));
        let entries = Vec::from_iter(entries.map(|(symbol, meaning)| (symbol.as_str(), meaning)));
        self.used.extend(entries.iter().map(|&(symbol, _)| symbol));
        entries
    }

    /// The selector entry for the most specific of the subject's names that has one.
    fn selected(
        &mut self,
        subject: &Subject,
        layer: &Layer,
        properties: &[&Property],
    ) -> Result<Option<(&'a str, &'a Clauses)>, Fault> {
        if !self.has_selectors {
            return Ok(None);
        }
        for owner in selector_owners(subject, layer) {
            let mut entries = Vec::new();
            for property in properties {
                // An entry for the whole value wins over entries for its single flags.
                let whole = self.entries(property.selectors(owner).take(1));
                let flags = self.entries(property.selectors(owner).skip(1));
                entries.extend(if whole.is_empty() { flags } else { whole });
            }
            let Some(&(symbol, meaning)) = entries.first() else {
                continue;
            };
            let Some((other, _)) = entries.iter().find(|entry| entry.1 != meaning) else {
                return Ok(Some((symbol, meaning)));
            };
            let message = Message::new("reading.several-selectors").with("one", shortened(symbol));
            return Err(Fault::general(message.with("other", shortened(other))));
        }
        Ok(None)
    }

    /// The meaning given by the properties `minhp` and `minhp-repeat`. Fails if one is malformed or
    /// misplaced.
    fn stated(
        &self,
        subject: &Subject,
        properties: &[&Property],
        owner: &str,
    ) -> Result<Option<Clauses>, Fault> {
        if let Some(flaw) = &subject.flaw {
            return Err(Fault::general(Message::clone(flaw)));
        }
        let refused = |key, property: &Property| {
            let message = Message::new(key).with("name", shortened(&property.name));
            message
                .with("owner", shortened(owner))
                .with("found", shortened(&property.value))
        };
        let called = |name: &'static str| {
            let is_called =
                move |it: &&Property| it.name.replace('_', "-").eq_ignore_ascii_case(name);
            properties
                .iter()
                .copied()
                .filter(is_called)
                .filter(|it| !it.value.is_empty())
        };
        let Some(property) = called("minhp").next() else {
            return match properties
                .iter()
                .find(|it| it.is_for_minhp() && it.is_set())
            {
                Some(unread) => {
                    let remedy = remedy::legend(&unread.selector(""));
                    Err(Fault::general(
                        refused("reading.bad-property.unread", unread).with("remedy", remedy),
                    ))
                }
                None => Ok(None),
            };
        };
        let is_wall = subject
            .names()
            .any(|name| Meaning::named(name) == Some(Meaning::Wall));
        let rooms = self.rules.rooms.unwrap_or(Effect::Once);
        let meaning = property
            .value
            .parse::<Clauses>()
            .and_then(|it| it.check(rooms).map(|()| it));
        let repeats = called("minhp-repeat").next();
        let refusal = match (meaning, repeats.map(|it| (it, it.value.parse::<bool>()))) {
            (Err(error), _) => {
                refused("reading.bad-property.meaning", property).with("cause", error.message())
            }
            _ if called("minhp").nth(1).is_some() => refused("reading.bad-property.list", property),
            (Ok(meaning), _) if is_wall && !meaning.is(Meaning::Wall) => {
                refused("reading.bad-property.wall", property)
            }
            (_, Some((repeats, Err(_)))) => refused("reading.bad-property.boolean", repeats),
            (Ok(meaning), repeats) => match (meaning.only(), repeats) {
                (Some(&Meaning::Value(value)), Some((_, Ok(true)))) => {
                    return Ok(Some(Meaning::Repeat(value).into()));
                }
                (Some(&Meaning::Value(value)), Some(_)) => {
                    return Ok(Some(Meaning::Once(value).into()));
                }
                (_, Some((_, Ok(true)))) => refused("reading.bad-property.number", property),
                _ => return Ok(Some(meaning)),
            },
        };
        Err(Fault::general(refusal))
    }

    /// The meaning from its layer, or else from `others`. A floor layer is not enough to explain a
    /// thing that has a class, or a property such as `collides`.
    fn inherited(
        &mut self,
        subject: &Subject,
        layer: &Layer,
        entry: Option<(&str, &Clauses)>,
        properties: &[&Property],
        marks: &[Meaning],
    ) -> Lookup {
        let is_place = marks.iter().any(|mark| *mark != Meaning::Floor);
        let class =
            Some(&subject.class).filter(|it| !it.is_empty() && Meaning::named(it).is_none());
        let blocking = properties.iter().find(|it| !is_place && blocks(it));
        let unexplained = class
            .cloned()
            .or_else(|| blocking.map(|it| it.selector("")));
        let by_name = || {
            layer
                .names()
                .find_map(|name| Some((name, Meaning::named(name)?.into())))
        };
        let by_layer = entry
            .map(|(name, meaning)| (name, meaning.clone()))
            .or_else(by_name);
        let own_name = [&subject.name, &subject.class]
            .into_iter()
            .find(|it| !it.is_empty());
        match (by_layer, unexplained) {
            (_, None) if !marks.is_empty() => {
                Lookup::known(subject.names().next().unwrap_or_default(), Meaning::Floor)
            }
            (Some((name, meaning)), unexplained)
                if unexplained.is_none() || !meaning.is(Meaning::Floor) =>
            {
                Lookup::known(own_name.map_or(name, String::as_str), meaning)
            }
            (_, Some(symbol)) => self.other(&symbol),
            _ if !subject.name.is_empty() => self.other(&subject.name),
            _ if !subject.collision.is_empty() => Lookup::known(&subject.id, Meaning::Floor),
            _ => Lookup::Plain,
        }
    }
}

/// The names that may come before the bracket of a selector, most specific first.
pub fn selector_owners<'a>(
    subject: &'a Subject,
    layer: &'a Layer,
) -> impl Iterator<Item = &'a str> {
    subject.names().chain(layer.names()).chain([""])
}

/// Whether a name says that something blocks or hurts.
pub fn sounds_solid(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    BLOCKING.iter().any(|part| name.contains(part))
}

fn blocks(property: &Property) -> bool {
    let name = property.name.to_ascii_lowercase();
    let is_passing = PASSING.iter().any(|part| name.contains(part));
    match name.starts_with("no") || name.starts_with("un") || name.starts_with("im") {
        _ if !property.is_set() => is_passing,
        is_negated => {
            sounds_solid(&name) || is_passing && is_negated || sounds_solid(&property.value)
        }
    }
}

/// `meaning`, with each `[FIELD]` replaced by that property of the thing called `symbol`.
fn with_fields_filled(
    meaning: &Clauses,
    symbol: &str,
    properties: &[&Property],
    rooms: Effect,
) -> Result<Clauses, Fault> {
    let values = |field: &str| Vec::from_iter(properties.iter().filter(|it| it.name == field));
    let value_of = |field: &str| match values(field)[..] {
        [only] if !only.is_reference => only.value.as_str(),
        _ => "...",
    };
    let fill = |clause: &Meaning| -> Result<Meaning, Fault> {
        let Meaning::FromFields(template) = clause else {
            return Ok(clause.clone());
        };
        if let Some(field) = template.fields().find(|field| values(field).is_empty()) {
            let (symbol, field) = (symbol.to_owned(), field.to_owned());
            return Err(Error::NoField { symbol, field }.into());
        }
        template.filled(value_of).ok_or_else(|| {
            let message = Message::new("reading.bad-property.field")
                .with("owner", shortened(symbol))
                .with("meaning", template.to_string());
            Fault::general(message.with("found", shortened(&template.text_with(value_of))))
        })
    };
    let meaning = Clauses::of(meaning.iter().map(fill).collect::<Result<_, _>>()?)?;
    meaning.check(rooms)?;
    Ok(meaning)
}
