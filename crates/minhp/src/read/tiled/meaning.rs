//! What a tile or an object means.

use std::collections::BTreeSet;

use super::files::TileRef;
use super::model::{Object, Property};
use crate::level::Legend;
use crate::plain_text::shortened;
use crate::read::fault::Fault;
use crate::words::Message;
use crate::{Clauses, Meaning};

#[derive(Clone)]
pub enum Sense {
    Known(Clauses),
    /// It has a name or a class, but that has no meaning.
    Unknown(String),
    /// It has nothing to go by.
    Plain,
}

pub struct Dictionary<'a> {
    pub legend: Legend<'a>,
    /// The legend's entries that have matched.
    pub used: BTreeSet<&'a str>,
    /// Things that a name such as `floor` explained, though they have a property too.
    pub overruled: usize,
    /// The first such name, with its meaning.
    pub overruling: Option<(String, Clauses)>,
}

impl Dictionary<'_> {
    fn look_up(&mut self, name: &str) -> Option<Clauses> {
        let Some(entry) = self.legend.entry(name) else {
            return Meaning::named(name).map(Clauses::from);
        };
        self.used.insert(entry.symbol);
        Some(entry.meaning.clone().into_owned())
    }

    /// The meaning of a name that must have one.
    pub fn other(&self, name: &str) -> Sense {
        self.legend
            .others()
            .cloned()
            .map_or_else(|| Sense::Unknown(name.to_owned()), Sense::Known)
    }

    /// The first of these that says anything decides: the name, the class or the tile's id; the
    /// property `minhp`; a collision shape; the layer's name.
    pub fn sense(
        &mut self,
        object: Option<&Object>,
        tile: Option<&TileRef>,
        layer: &str,
    ) -> Result<Sense, Fault> {
        let details = tile.and_then(TileRef::details);
        let name = object
            .and_then(|object| object.name.as_deref())
            .unwrap_or_default();
        let own_class = object
            .and_then(|object| object.r#type.as_deref())
            .filter(|class| !class.is_empty());
        let class = own_class
            .or(details.map(|tile| tile.r#type.as_str()))
            .unwrap_or_default();
        let id = tile
            .map(|tile| format!("{}:{}", tile.tileset.name, tile.id))
            .unwrap_or_default();
        let listed = [name, class, &id]
            .into_iter()
            .filter(|key| !key.is_empty())
            .find_map(|key| Some((key, self.look_up(key)?)));

        let properties = || {
            object
                .into_iter()
                .flat_map(|object| &object.properties)
                .chain(details.into_iter().flat_map(|tile| &tile.properties))
        };
        let owner = [name, class, &id, layer]
            .into_iter()
            .find(|key| !key.is_empty())
            .unwrap_or_default();
        let property =
            |wanted: &str| properties().find(|property| property.name.eq_ignore_ascii_case(wanted));
        if let Some((key, meaning)) = listed {
            let is_chosen = [name, class, &id].iter().any(|&key| self.legend.names(key));
            if !is_chosen && property("minhp").is_some() {
                self.overruled += 1;
                self.overruling
                    .get_or_insert_with(|| (key.to_owned(), meaning.clone()));
            }
            return Ok(Sense::Known(meaning));
        }
        if let Some(value) = property("minhp") {
            return meaning_of(value, property("minhp-repeat"), owner)
                .map(|meaning| Sense::Known(meaning.into()));
        }
        let collision_shapes = details.and_then(|tile| tile.objectgroup.as_ref());
        if collision_shapes.is_some_and(|shapes| !shapes.objects.is_empty()) {
            return Ok(Sense::Known(Meaning::Wall.into()));
        }
        if let Some(meaning) = self.look_up(layer) {
            return Ok(Sense::Known(meaning));
        }
        let symbol = [class, name].into_iter().find(|key| !key.is_empty());
        Ok(symbol.map_or(Sense::Plain, |symbol| self.other(symbol)))
    }
}

/// What the properties `minhp` and `minhp-repeat` of `owner` say.
fn meaning_of(value: &Property, repeats: Option<&Property>, owner: &str) -> Result<Meaning, Fault> {
    let not_number = Message::new("reading.bad-property.number");
    let value = parse(value, owner, not_number)?;
    let Some(repeats) = repeats else {
        return Ok(Meaning::Value(value));
    };
    let not_boolean = Message::new("reading.bad-property.boolean");
    Ok(if parse(repeats, owner, not_boolean)? {
        Meaning::Repeat(value)
    } else {
        Meaning::Once(value)
    })
}

fn parse<T: std::str::FromStr>(
    property: &Property,
    owner: &str,
    error: Message,
) -> Result<T, Fault> {
    let text = match &property.value {
        serde_json::Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    text.parse().map_err(|_| {
        Fault::general(
            error
                .with("name", &property.name)
                .with("owner", shortened(owner))
                .with("found", shortened(&text)),
        )
    })
}
