//! A clause whose numbers are the properties of the thing that has it, as in `-[damage]:repeat`.

use std::fmt;

use super::meaning::Meaning;

/// The text of a clause with a `[FIELD]` for some of its numbers. An editor's reader fills those in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub struct Template(String);

impl Template {
    /// `None` unless `text` has fields, and each stands for one whole number.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let template = Self(text.to_owned());
        let brackets = String::from_iter(text.matches(['[', ']']));
        if brackets.is_empty() || brackets != "[]".repeat(brackets.len() / 2) {
            return None;
        }
        let is_apart = |rest: &str| !rest.starts_with(|it: char| it == '[' || it.is_ascii_digit());
        let are_numbers = text
            .match_indices('[')
            .all(|(at, _)| !text[..at].ends_with(|it: char| it.is_ascii_digit()))
            && text.split(']').skip(1).all(is_apart);
        let with = |number| Meaning::parse_plain(&template.text_with(|_| number));
        // A field inside the name of an item is not a number.
        let is_sound = are_numbers && with("1")?.item() == with("2")?.item();
        (is_sound && template.fields().all(|field| !field.is_empty())).then_some(template)
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &str> {
        self.0.split(['[', ']']).skip(1).step_by(2)
    }

    /// The clause with 1 for every field, to show what kind it is.
    pub(super) fn sample(&self) -> Option<Meaning> {
        Meaning::parse_plain(&self.text_with(|_| "1"))
    }

    pub(crate) fn text_with<'v>(&self, value_of: impl Fn(&str) -> &'v str) -> String {
        let mut text = String::new();
        for (index, part) in self.0.split(['[', ']']).enumerate() {
            text += if index % 2 == 0 { part } else { value_of(part) };
        }
        text
    }

    /// The meaning with its fields filled in; `None` if a value is not allowed, such as a negative
    /// count.
    #[cfg(feature = "read")]
    pub(crate) fn filled<'v>(&self, value_of: impl Fn(&str) -> &'v str) -> Option<Meaning> {
        let whole = |field: &str| {
            let value = value_of(field);
            let value = value.strip_suffix(".0").unwrap_or(value);
            if value.parse::<i64>().is_ok() {
                value
            } else {
                "?"
            }
        };
        let text = self.text_with(whole);
        match self.sample()? {
            Meaning::Value(_) | Meaning::Once(_) | Meaning::Repeat(_) => {
                Meaning::parse_plain(&text.replace("--", "").replace("+-", "-"))
            }
            // A chest with no coins gives nothing, and a door that takes no keys is open.
            sample if sample.item().is_some() && self.fields().all(|field| whole(field) == "0") => {
                Some(Meaning::Floor)
            }
            _ => Meaning::parse_plain(&text),
        }
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
