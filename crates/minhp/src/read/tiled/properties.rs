//! Custom properties, as any version of Tiled writes them.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;

use crate::read::editor::Property;

/// A member of a class is called `PROPERTY.MEMBER`, and each item of a list is a property.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Properties(Vec<Property>);

impl Properties {
    pub fn has_minhp(&self) -> bool {
        let is_minhp = |property: &Property| property.name.eq_ignore_ascii_case("minhp");
        self.0.iter().any(is_minhp)
    }

    /// `kind` is Tiled's name for the type of the value.
    pub fn add(&mut self, name: &str, kind: &str, text: &str) {
        // As JSON and XML write one number differently, `-10.0` becomes `-10`.
        let number = text.parse::<f64>().ok().filter(|_| kind == "float");
        self.0.push(Property {
            name: name.to_owned(),
            value: number.map_or_else(|| text.to_owned(), |number| number.to_string()),
            is_reference: kind == "object",
        });
    }

    fn add_json(&mut self, name: &str, kind: &str, value: &Value) {
        match value {
            Value::Object(members) => {
                for (member, value) in members {
                    self.add_json(&format!("{name}.{member}"), "", value);
                }
            }
            Value::Array(items) => items.iter().for_each(|item| self.add_typed(name, item)),
            Value::String(text) => self.add(name, kind, text),
            Value::Number(number) if number.is_f64() => {
                self.add(name, "float", &number.to_string());
            }
            other => self.add(name, kind, &other.to_string()),
        }
    }

    fn add_typed(&mut self, name: &str, typed: &Value) {
        let kind = typed["type"].as_str().unwrap_or_default();
        self.add_json(name, kind, &typed["value"]);
    }

    /// These, and those of `base` that have other names.
    pub fn or(&self, base: &Self) -> Self {
        Self(merged([self, base]))
    }
}

impl TryFrom<Value> for Properties {
    type Error = serde_json::Error;

    fn try_from(json: Value) -> Result<Self, Self::Error> {
        let mut properties = Self::default();
        if let Value::Object(by_name) = &json {
            // As before Tiled 1.2.
            for (name, value) in by_name {
                properties.add_json(name, "", value);
            }
        } else {
            for typed in Vec::<Value>::deserialize(json)? {
                properties.add_typed(<&str>::deserialize(&typed["name"])?, &typed);
            }
        }
        Ok(properties)
    }
}

/// The properties of all, where each hides those of the same name after it.
pub fn merged<'a>(all: impl IntoIterator<Item = &'a Properties>) -> Vec<Property> {
    let mut merged = Vec::new();
    let mut taken = HashSet::new();
    for Properties(properties) in all {
        let new = properties.iter().filter(|it| !taken.contains(&it.name));
        merged.extend(new.cloned());
        taken.extend(properties.iter().map(|it| &it.name));
    }
    merged
}
