//! The language in which the command speaks. The lines are in the library's catalogue.

use std::fmt::Display;

use minhp::words::{Language, Message};

/// The language that the user's system is set to.
pub fn of_locale() -> Language {
    // The order is POSIX's. Windows and macOS have a setting of their own.
    let set = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|locale| !locale.is_empty()));
    match set.or_else(sys_locale::get_locale) {
        Some(locale) if locale.starts_with("zh") => Language::Chinese,
        _ => Language::English,
    }
}

pub struct Words(Language);

impl Words {
    pub fn new(language: Language) -> Self {
        Self(language)
    }

    pub fn language(&self) -> Language {
        self.0
    }

    pub fn say(&self, message: Message) -> String {
        message.text(self.0)
    }

    /// The line at `key`, with text in its gaps.
    pub fn line(&self, key: &'static str, values: &[(&'static str, &dyn Display)]) -> String {
        let mut message = Message::new(key);
        for (name, value) in values {
            message = message.with(name, value.to_string());
        }
        self.say(message)
    }
}
