//! What a Tiled project says of its classes and enums.

use serde::Deserialize;

use super::properties::Properties;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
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

impl Project {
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
