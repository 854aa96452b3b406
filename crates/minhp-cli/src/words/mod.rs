//! What `explain` and `check` say. Each language is one file, which the lesson's page gets too.

use std::fmt::Display;

use minhp::draw::Language;
use serde_json::Value;

pub const ENGLISH: &str = include_str!("en.json");
pub const CHINESE: &str = include_str!("zh.json");

#[derive(clap::Args)]
pub struct LanguageArg {
    /// en or zh [default: from the locale]
    #[arg(long = "lang", value_name = "LANG")]
    language: Option<Language>,
}

impl LanguageArg {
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

pub struct Words(Value);

impl Words {
    pub fn new(language: Language) -> Self {
        let text = if language == Language::Chinese {
            CHINESE
        } else {
            ENGLISH
        };
        Self(serde_json::from_str(text).expect("the files of words are JSON, as their tests show"))
    }

    /// A whole section, such as the page's.
    pub fn section(&self, name: &str) -> &Value {
        &self.0[name]
    }

    /// The line at `section.key`, with each `{name}` filled in.
    pub fn line(&self, path: &str, values: &[(&str, &dyn Display)]) -> String {
        let template = path
            .split('.')
            .fold(&self.0, |words, key| &words[key])
            .as_str()
            .unwrap_or(path);
        let fill = |(index, part): (usize, &str)| match values
            .iter()
            .find(|(name, _)| index % 2 == 1 && *name == part)
        {
            Some((_, value)) => value.to_string(),
            None => part.to_owned(),
        };
        template.split(['{', '}']).enumerate().map(fill).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::path::Path;

    use super::*;

    /// Each line's path, with the names that it fills in.
    fn lines(language: Language) -> BTreeMap<String, BTreeSet<String>> {
        let mut lines = BTreeMap::new();
        for (section, keys) in Words::new(language).0.as_object().unwrap() {
            for (key, line) in keys.as_object().unwrap() {
                let names = line.as_str().unwrap().split(['{', '}']).skip(1).step_by(2);
                lines.insert(
                    format!("{section}.{key}"),
                    names.map(str::to_owned).collect(),
                );
            }
        }
        lines
    }

    fn sources(folder: &Path) -> String {
        let read = |path: std::path::PathBuf| {
            if path.is_dir() {
                sources(&path)
            } else {
                std::fs::read_to_string(path).unwrap()
            }
        };
        folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|path| !path.ends_with("words"))
            .map(read)
            .collect()
    }

    #[test]
    fn both_languages_have_every_line() {
        assert_eq!(lines(Language::English), lines(Language::Chinese));
    }

    #[test]
    fn every_line_that_the_code_names_exists() {
        let (lines, code) = (
            lines(Language::English),
            sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")),
        );
        for (start, section) in [
            ("\"explain.", "explain"),
            ("\"check.", "check"),
            ("say(\"", "page"),
            ("data-say=\"", "page"),
        ] {
            let keys = code
                .split(start)
                .skip(1)
                .filter_map(|rest| rest.split('"').next());
            let keys: Vec<&str> = keys
                .filter(|key| {
                    !key.is_empty()
                        && key
                            .chars()
                            .all(|letter| letter.is_alphanumeric() || letter == '_')
                })
                .collect();
            assert!(keys.len() > 3, "{start}");
            keys.iter().for_each(|key| {
                assert!(
                    lines.contains_key(&format!("{section}.{key}")),
                    "{section}.{key}"
                )
            });
        }
    }
}
