//! What a tile or an object means.

use std::collections::BTreeSet;

use super::hints::doubts_about;
use super::model::{Layer, Property, Subject};
use crate::plain_text::shortened;
use crate::read::fault::Fault;

use crate::words::{Message, Setting};
use crate::{Clauses, Effect, Meaning, Rules};

#[derive(Clone)]
pub enum Sense {
    Known {
        /// What the user calls it.
        symbol: String,
        meaning: Clauses,
        /// The name of its layer, if that gave the meaning.
        by_layer: Option<String>,
    },
    /// It needs a meaning for this symbol.
    Unknown(String),
    /// It has nothing to go by.
    Plain,
    /// It is art.
    Ignored,
}

impl Sense {
    pub fn known(symbol: &str, meaning: impl Into<Clauses>) -> Self {
        Self::Known {
            symbol: symbol.to_owned(),
            meaning: meaning.into(),
            by_layer: None,
        }
    }

    pub fn meaning(&self) -> Option<&Clauses> {
        match self {
            Self::Known { meaning, .. } => Some(meaning),
            _ => None,
        }
    }
}

pub struct Dictionary<'a> {
    pub rules: &'a Rules,
    has_selectors: bool,
    /// The legend's entries that have matched.
    used: BTreeSet<&'a str>,
    /// The first of each kind.
    doubts: Vec<Message>,
}

impl<'a> Dictionary<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            has_selectors: rules.legend.keys().any(|symbol| symbol.ends_with(']')),
            used: BTreeSet::new(),
            doubts: Vec::new(),
        }
    }

    pub fn doubts(&self) -> impl Iterator<Item = Message> {
        self.doubts.iter().cloned()
    }

    fn doubt(&mut self, doubt: Message) {
        if self.doubts.iter().all(|known| known.kind() != doubt.kind()) {
            self.doubts.push(doubt);
        }
    }

    pub fn unused_symbols(&self) -> Vec<String> {
        let symbols = self.rules.legend.keys();
        let unused = symbols.filter(|symbol| !self.used.contains(symbol.as_str()));
        unused.cloned().collect()
    }

    /// The first of these that says anything decides: a selector; the name, the class or the id;
    /// the property `minhp`; a collision shape; the layer's name or class.
    pub fn sense(&mut self, subject: &Subject, layer: &Layer) -> Result<Sense, Fault> {
        if let Some(sense) = self.selected(subject, layer)? {
            return Ok(sense);
        }
        let is_listed = |name: &str| self.rules.legend.contains_key(name);
        let is_chosen = subject.names().any(is_listed);
        if layer.is_art && !is_chosen && !layer.names().any(is_listed) {
            return Ok(Sense::Ignored);
        }
        let owner = subject.names().chain(layer.names()).next();
        let owner = owner.unwrap_or_default();
        let sense = match self.look_up(subject.names()) {
            Some((name, meaning)) if is_chosen => return Ok(Sense::known(name, meaning)),
            Some((name, meaning)) => Sense::known(name, self.refined(name, meaning, subject)),
            None => match self.stated(subject, owner)? {
                Some(meaning) => return Ok(Sense::known(owner, meaning)),
                None if subject.is_solid => Sense::known(owner, Meaning::Wall),
                None => self.inherited(subject, layer),
            },
        };
        for doubt in doubts_about(subject, owner, sense.meaning()) {
            self.doubt(doubt);
        }
        Ok(sense)
    }

    /// The meaning of a name that must have one.
    pub fn other(&self, name: &str) -> Sense {
        match &self.rules.others {
            Some(meaning) => Sense::known(name, meaning.clone()),
            None => Sense::Unknown(name.to_owned()),
        }
    }

    /// The first of the names that has an entry, or that means itself.
    fn look_up<'n>(
        &mut self,
        mut names: impl Iterator<Item = &'n str>,
    ) -> Option<(&'n str, Clauses)> {
        names.find_map(|name| match self.rules.legend.get_key_value(name) {
            Some((symbol, meaning)) => {
                self.used.insert(symbol);
                Some((name, meaning.clone()))
            }
            None => Some((name, Meaning::named(name)?.into())),
        })
    }

    /// By the selectors of its most particular name that has any in the legend.
    fn selected(&mut self, subject: &Subject, layer: &Layer) -> Result<Option<Sense>, Fault> {
        if !self.has_selectors {
            return Ok(None);
        }
        let legend = &self.rules.legend;
        for owner in selector_owners(subject, layer) {
            let selectors = subject.properties.iter().map(|it| it.selector(owner));
            let entries = selectors.filter_map(|selector| legend.get_key_value(&selector));
            let entries: Vec<_> = entries.collect();
            let Some(&(symbol, meaning)) = entries.first() else {
                continue;
            };
            if let Some((other, _)) = entries.iter().find(|entry| entry.1 != meaning) {
                let message = Message::new("reading.several-selectors")
                    .with("one", shortened(symbol))
                    .with("other", shortened(other));
                return Err(Fault::general(message));
            }
            self.used.extend(entries.iter().map(|it| it.0.as_str()));
            // The bare name has matched too, though it has lost.
            self.look_up(subject.names());
            return Ok(Some(Sense::known(symbol, meaning.clone())));
        }
        Ok(None)
    }

    /// A name that means itself wins over the property `minhp`, unless that says the same and more.
    fn refined(&mut self, name: &str, meaning: Clauses, subject: &Subject) -> Clauses {
        let agrees = |stated: &Clauses| {
            let mut clauses = stated.iter();
            clauses.any(|it| meaning.only() == Some(it))
        };
        match self.stated(subject, name) {
            Ok(None) => {}
            Ok(Some(stated)) if agrees(&stated) => return stated,
            _ => self.doubt(
                Message::new("doubts.ignored-properties")
                    .with("owner", shortened(name))
                    .with("remedy", legend_entry(name, &meaning)),
            ),
        }
        meaning
    }

    /// What the properties `minhp` and `minhp-repeat` say.
    fn stated(&self, subject: &Subject, owner: &str) -> Result<Option<Clauses>, Fault> {
        let Some(property) = subject.property("minhp") else {
            return Ok(None);
        };
        let refused = |property: &Property, message: Message| {
            let message = message
                .with("name", &property.name)
                .with("owner", shortened(owner))
                .with("found", shortened(&property.value));
            Fault::general(message)
        };
        let rooms = self.rules.rooms.unwrap_or(Effect::Once);
        let meaning = property.value.parse::<Clauses>();
        let meaning = meaning
            .and_then(|meaning| meaning.check(rooms).map(|()| meaning))
            .map_err(|error| {
                let message = Message::new("reading.bad-property.meaning");
                refused(property, message.with("cause", error.message()))
            })?;
        let Some(repeats) = subject.property("minhp-repeat") else {
            return Ok(Some(meaning));
        };
        match (meaning.only(), repeats.value.parse()) {
            (_, Err(_)) => Err(refused(
                repeats,
                Message::new("reading.bad-property.boolean"),
            )),
            (Some(&Meaning::Value(value)), Ok(true)) => Ok(Some(Meaning::Repeat(value).into())),
            (Some(&Meaning::Value(value)), Ok(false)) => Ok(Some(Meaning::Once(value).into())),
            (_, Ok(true)) => Err(refused(
                property,
                Message::new("reading.bad-property.number"),
            )),
            (_, Ok(false)) => Ok(Some(meaning)),
        }
    }

    /// By its layer, or else as one of the others.
    fn inherited(&mut self, subject: &Subject, layer: &Layer) -> Sense {
        let first_of = |names: [&String; 2]| names.into_iter().find(|it| !it.is_empty()).cloned();
        if let Some((name, meaning)) = self.look_up(layer.names()) {
            return Sense::Known {
                symbol: first_of([&subject.name, &subject.class]).unwrap_or(name.to_owned()),
                meaning,
                by_layer: Some(name.to_owned()),
            };
        }
        first_of([&subject.class, &subject.name]).map_or(Sense::Plain, |name| self.other(&name))
    }
}

/// What may stand before the bracket of a selector, from the most particular on.
pub fn selector_owners<'a>(
    subject: &'a Subject,
    layer: &'a Layer,
) -> impl Iterator<Item = &'a str> {
    subject.names().chain(layer.names()).chain([""])
}

pub fn legend_entry(symbol: &str, meaning: impl ToString) -> Setting {
    Setting::new("settings.legend.to")
        .with("symbol", shortened(symbol))
        .to(meaning.to_string())
}
