//! Puts a message into words.

use std::fmt;

use super::catalogue;
use super::language::Language;
use super::message::{Message, Setting, Value};
use super::template::{self, Formatting};
use crate::plain_text::printable;

/// Words messages in one language, with a front end's own spelling of the settings in them.
///
/// [`Message::text`] is enough where settings should read as the command's flags.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wording {
    language: Language,
    spellings: &'static str,
}

impl Wording {
    /// Spells settings as the command's flags.
    pub const fn new(language: Language) -> Self {
        Self {
            language,
            spellings: "",
        }
    }

    /// Overrides the catalogue's topic `settings` with these lines of `name = template`.
    #[must_use]
    pub const fn spellings(self, spellings: &'static str) -> Self {
        Self { spellings, ..self }
    }

    /// The words of `message`.
    pub fn say(&self, message: &Message) -> String {
        self.say_from(catalogue::file(self.language, message.topic), message)
    }

    fn say_from(&self, file: &'static str, message: &Message) -> String {
        let line = catalogue::template(file, message.name);
        debug_assert!(line.is_some(), "no line for {message:?}");
        template::fill(line.unwrap_or(message.name), |placeholder| {
            let value = message.value(placeholder.name);
            debug_assert!(value.is_some(), "no {} in {message:?}", placeholder.name);
            value.map_or_else(String::new, |value| self.styled(value, placeholder.style))
        })
    }

    fn styled(&self, value: &Value, style: Formatting<'_>) -> String {
        match (style, value) {
            (Formatting::Choice { one, .. }, _) if is_one(value) => one.to_owned(),
            (Formatting::Choice { other, .. }, _) => other.to_owned(),
            (Formatting::Joined, Value::List(items)) => self.each(items).concat(),
            (Formatting::Escaped, Value::Text(text)) => format!("{text:?}"),
            (Formatting::Escaped, Value::Message(message)) => format!("{:?}", self.say(message)),
            (Formatting::Shell, _) => self.plain(value).replace('\'', r"'\''"),
            _ => self.plain(value),
        }
    }

    fn plain(&self, value: &Value) -> String {
        match value {
            Value::Number(number) => number.to_string(),
            Value::Bool(yes) => yes.to_string(),
            Value::Text(text) => printable(text),
            Value::Place(place) => self.say(
                &Message::new("common.place")
                    .with("row", place.row)
                    .with("col", place.col),
            ),
            Value::List(items) => {
                let separator = self.say(&Message::new("common.separator"));
                self.each(items).join(&separator)
            }
            Value::Message(message) => self.say(message),
            Value::Setting(setting) => match catalogue::template(self.spellings, setting.0.name) {
                Some(_) => self.say_from(self.spellings, &setting.0),
                None => self.say(&setting.0),
            },
        }
    }

    fn each(&self, items: &[Value]) -> Vec<String> {
        items.iter().map(|item| self.plain(item)).collect()
    }
}

fn is_one(value: &Value) -> bool {
    match value {
        Value::Number(number) => *number == 1,
        Value::Bool(yes) => *yes,
        Value::List(items) => items.len() == 1,
        _ => false,
    }
}

impl Message {
    /// Its words, with settings spelled as the command's flags.
    pub fn text(&self, language: Language) -> String {
        Wording::new(language).say(self)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Language::English))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
