//! Custom properties, as any version of Tiled writes them, and the project's classes and enums.

use std::cell::OnceCell;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value;

use crate::read::editor::Property;

const UNTYPED: [&str; 2] = ["", ""];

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
    pub fn shared(&self, project: &TiledProject) -> Rc<[Property]> {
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

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TiledProject {
    property_types: Vec<PropertyType>,
}

/// A class has members, and an enum has values.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PropertyType {
    name: String,
    members: Properties,
    values: Vec<String>,
    values_as_flags: bool,
}

impl TiledProject {
    pub fn sorted(mut self) -> Self {
        self.property_types.sort_by(|a, b| a.name.cmp(&b.name));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.property_types.is_empty()
    }

    fn find(&self, name: &str) -> Option<&PropertyType> {
        let found = self
            .property_types
            .binary_search_by(|it| it.name.as_str().cmp(name));
        found.ok().map(|at| &self.property_types[at])
    }

    /// The default values of a class.
    pub fn defaults(&self, class: &str) -> Option<&Properties> {
        self.find(class).map(|class| &class.members)
    }

    /// The names of an enum's values that are set, if it is stored as a number or has several.
    pub fn flags(&self, enumeration: &str, value: &str) -> Vec<String> {
        let Some((enumeration, number)) = self.find(enumeration).zip(value.parse::<u32>().ok())
        else {
            let flags = value.split(',').filter(|_| value.contains(','));
            return flags.map(str::to_owned).collect();
        };
        let is_set = |&(_, at): &(_, u32)| match enumeration.values_as_flags {
            true => number.unbounded_shr(at) & 1 == 1,
            false => number == at,
        };
        let names = enumeration.values.iter().zip(0..).filter(is_set);
        names.map(|(name, _)| name.clone()).collect()
    }
}
