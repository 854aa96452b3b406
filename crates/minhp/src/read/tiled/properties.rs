//! Custom properties, as any version of Tiled writes them.

use std::cell::OnceCell;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value;

use super::project::Project;
use crate::read::editor::Property;

/// A member of a class is called `PROPERTY.MEMBER`, and each item of a list is a property.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Properties {
    /// Each with the name of its enum, if it has one.
    written: Vec<(Property, String)>,
    shared: OnceCell<Rc<[Property]>>,
}

impl Properties {
    pub fn has_minhp(&self) -> bool {
        self.written
            .iter()
            .any(|(it, _)| it.is_for_minhp() && it.is_set())
    }

    /// The properties as one list, which is built once and shared by all that inherit it.
    pub fn shared(&self, project: &Project) -> Rc<[Property]> {
        let with_flags = |(property, enumeration): &(Property, String)| Property {
            flags: match enumeration.is_empty() {
                true => Vec::new(),
                false => project.flags(enumeration, &property.value),
            },
            ..property.clone()
        };
        self.shared
            .get_or_init(|| self.written.iter().map(with_flags).collect())
            .clone()
    }

    /// `kind` is Tiled's name for the type of the value, and `custom` is the project's.
    pub fn add(&mut self, name: &str, [kind, custom]: [&str; 2], text: &str) {
        // As JSON and XML write one number differently, `-10.0` becomes `-10`.
        let number = text.parse::<f64>().ok().filter(|_| kind == "float");
        let property = Property {
            name: name.to_owned(),
            value: number.map_or_else(|| text.to_owned(), |number| number.to_string()),
            is_reference: kind == "object",
            flags: Vec::new(),
        };
        self.written.push((property, custom.to_owned()));
    }

    fn add_json(&mut self, name: &str, types: [&str; 2], value: &Value) {
        match value {
            Value::Object(members) => {
                for (member, value) in members {
                    self.add_json(&format!("{name}.{member}"), UNTYPED, value);
                }
            }
            Value::Array(items) => items.iter().for_each(|item| self.add_typed(name, item)),
            Value::String(text) => self.add(name, types, text),
            Value::Number(number) if number.is_f64() => {
                self.add(name, ["float", ""], &number.to_string());
            }
            other => self.add(name, types, &other.to_string()),
        }
    }

    fn add_typed(&mut self, name: &str, typed: &Value) {
        // A project spells this key in another way than a map does.
        let custom = typed["propertytype"]
            .as_str()
            .or(typed["propertyType"].as_str());
        let types = [typed["type"].as_str(), custom].map(Option::unwrap_or_default);
        self.add_json(name, types, &typed["value"]);
    }
}

const UNTYPED: [&str; 2] = ["", ""];

impl TryFrom<Value> for Properties {
    type Error = serde_json::Error;

    fn try_from(json: Value) -> Result<Self, Self::Error> {
        let mut properties = Self::default();
        if let Value::Object(by_name) = &json {
            // Before Tiled 1.2, properties were an object.
            for (name, value) in by_name {
                properties.add_json(name, UNTYPED, value);
            }
        } else {
            for typed in Vec::<Value>::deserialize(json)? {
                properties.add_typed(<&str>::deserialize(&typed["name"])?, &typed);
            }
        }
        Ok(properties)
    }
}
