//! The text of every message: one folder for each language, and in it one file for each topic.
//!
//! A file has lines of `name = template`, blank lines, and comments that start with `#`. Code
//! names a line by its key, `topic.name`, written out as one string literal, so that the tests can
//! match keys with lines. A name is a kind, or `kind.variant` where a kind has several wordings.
//!
//! Every language must have every topic, or the build fails. The tests check that it has every
//! line.

use super::language::Language;

/// Each topic's name and file.
type Topics = &'static [(&'static str, &'static str)];

macro_rules! topics_in {
    ($folder:literal) => {
        topics_in!($folder:
            "advice", "check", "class", "clues", "command", "common", "draft", "errors",
            "flags", "lesson", "mistakes", "page", "pictures", "reading", "reasons", "settings",
            "system", "terms"
        )
    };
    ($folder:literal: $($topic:literal),*) => {
        &[$(($topic, include_str!(concat!($folder, "/", $topic, ".txt")))),*]
    };
}

pub fn topics(language: Language) -> Topics {
    match language {
        Language::English => topics_in!("en"),
        Language::Chinese => topics_in!("zh"),
    }
}

/// The file of `topic`, which is empty if there is no such topic.
pub fn file(language: Language, topic: &str) -> &'static str {
    topics(language)
        .iter()
        .find(|(name, _)| *name == topic)
        .map_or("", |(_, file)| file)
}

/// Each name in a file, with its template.
pub fn lines(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    file.lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(" = "))
}

pub fn template(file: &'static str, name: &str) -> Option<&'static str> {
    lines(file).find_map(|(other, template)| (other == name).then_some(template))
}
