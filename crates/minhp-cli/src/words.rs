//! The language in which the command speaks. The lines are in the library's catalogue.

use std::fmt::Display;

use minhp::words::{Language, Message};

#[derive(clap::Args)]
pub struct LanguageArg {
    /// en or zh [default: from the locale]
    #[arg(long = "lang", value_name = "LANG")]
    language: Option<Language>,
}

impl LanguageArg {
    /// The language that the flag names, if it was given.
    pub fn given(&self) -> Option<Language> {
        self.language
    }

    pub fn get(&self) -> Language {
        // The order is POSIX's. Windows and macOS have a setting of their own.
        let set = ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok().filter(|locale| !locale.is_empty()));
        let is_chinese = set
            .or_else(sys_locale::get_locale)
            .is_some_and(|locale| locale.starts_with("zh"));
        self.language.unwrap_or(if is_chinese {
            Language::Chinese
        } else {
            Language::English
        })
    }
}

pub struct Words(Language);

impl Words {
    pub fn new(language: Language) -> Self {
        Self(language)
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
