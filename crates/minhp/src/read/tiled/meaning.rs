//! What a tile or an object means.

use std::collections::BTreeSet;

use serde_json::Value;

use super::files::TileRef;
use super::model::{Object, Property};
use crate::Meaning;
use crate::level::Legend;
use crate::read::error::{Fault, quoted};

#[derive(Clone)]
pub enum Sense {
    Known(Meaning),
    /// It has a name or a class, but that has no meaning.
    Stranger(String),
    /// It has nothing to go by.
    Plain,
}

pub struct Dictionary<'a> {
    pub legend: Legend<'a>,
    /// The legend's entries that have matched.
    pub used: BTreeSet<&'a str>,
    /// Things that a name such as `floor` explained, though they have a property too.
    pub overruled: usize,
}

impl Dictionary<'_> {
    fn look_up(&mut self, name: &str) -> Option<Meaning> {
        let Some(entry) = self.legend.entry(name) else {
            return Meaning::named(name);
        };
        self.used.insert(entry.symbol);
        Some(entry.meaning)
    }

    /// The meaning of a name that must have one.
    pub fn other(&self, name: &str) -> Sense {
        self.legend
            .others()
            .map_or_else(|| Sense::Stranger(name.to_owned()), Sense::Known)
    }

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
            .find_map(|key| self.look_up(key));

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
        if let Some(meaning) = listed {
            let is_chosen = [name, class, &id].iter().any(|&key| self.legend.names(key));
            self.overruled += usize::from(!is_chosen && property("minhp").is_some());
            return Ok(Sense::Known(meaning));
        }
        if let Some(value) = property("minhp")
            .map(|value| typed::<i32>(value, owner, "a whole 32-bit number"))
            .transpose()?
        {
            return Ok(Sense::Known(
                match property("minhp-repeat")
                    .map(|flag| typed(flag, owner, "true or false"))
                    .transpose()?
                {
                    Some(true) => Meaning::Repeat(value),
                    Some(false) => Meaning::Once(value),
                    None => Meaning::Value(value),
                },
            ));
        }
        if details
            .and_then(|tile| tile.objectgroup.as_ref())
            .is_some_and(|shapes| !shapes.objects.is_empty())
        {
            return Ok(Sense::Known(Meaning::Wall));
        }
        Ok(
            match (
                self.look_up(layer),
                [class, name].into_iter().find(|key| !key.is_empty()),
            ) {
                (Some(meaning), _) => Sense::Known(meaning),
                (None, Some(symbol)) => self.other(symbol),
                (None, None) => Sense::Plain,
            },
        )
    }
}

fn typed<T: std::str::FromStr>(property: &Property, owner: &str, wanted: &str) -> Result<T, Fault> {
    let text = match &property.value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let (name, owner, found) = (&property.name, quoted(owner), quoted(&text));
    text.parse().map_err(|_| {
        Fault::general(format!(
            "the property {name} of {owner} is {found}; make it {wanted}"
        ))
    })
}
