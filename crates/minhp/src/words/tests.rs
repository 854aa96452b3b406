//! The catalogues agree with each other and with the code, and placeholders are filled as
//! documented.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Language, Message, Setting, Wording, catalogue, template};

const LANGUAGES: [(Language, &str); 2] = [(Language::English, "en"), (Language::Chinese, "zh")];

fn this_crate() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries
            .flat_map(|entry| files_under(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The source of the library and of its front ends.
fn code() -> String {
    let is_code = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        ["rs", "ts", "tsx"].iter().any(|known| extension == *known)
    };
    [
        "minhp",
        "minhp-check",
        "minhp-cli",
        "minhp-py",
        "minhp-wasm",
        "../web",
    ]
    .iter()
    .flat_map(|name| files_under(&this_crate().with_file_name(name).join("src")))
    .filter(|path| is_code(path) && !path.ends_with("words/tests.rs"))
    .map(|path| std::fs::read_to_string(path).unwrap())
    .collect()
}

/// Each line's name, with the names of its placeholders.
fn placeholders(file: &'static str) -> BTreeMap<&'static str, BTreeSet<String>> {
    let gaps_of = |line| {
        let mut names = BTreeSet::new();
        template::fill(line, |placeholder| {
            names.insert(placeholder.name.to_owned());
            String::new()
        });
        names
    };
    catalogue::lines(file)
        .map(|(name, line)| (name, gaps_of(line)))
        .collect()
}

#[test]
fn every_file_is_a_topic_of_well_formed_lines() {
    for (language, folder) in LANGUAGES {
        let topics = catalogue::topics(language);
        let files = files_under(&this_crate().join("src/words").join(folder));
        assert_eq!(
            files.len(),
            topics.len(),
            "a file in {folder} is not listed"
        );
        for (topic, file) in topics {
            let written = file
                .lines()
                .filter(|line| !line.is_empty() && !line.starts_with('#'));
            assert_eq!(
                written.count(),
                placeholders(file).len(),
                "{folder}/{topic} repeats a name, or has a line without ` = `"
            );
        }
    }
}

#[test]
fn every_language_has_the_same_lines_and_gaps() {
    for (language, _) in LANGUAGES {
        for (topic, file) in catalogue::topics(language) {
            let english = catalogue::file(Language::English, topic);
            assert_eq!(placeholders(file), placeholders(english), "{topic}");
        }
    }
}

#[test]
fn every_key_in_the_code_has_a_line() {
    let code = code();
    let is_name = |name: &&str| {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        // `settings.en.txt` is a file, and no key.
        !name.is_empty() && name.chars().all(is_allowed) && !name.contains(".txt")
    };
    let mut missing = Vec::new();
    for (topic, file) in catalogue::topics(Language::English) {
        let mut openings = vec![format!("\"{topic}.")];
        if *topic == "page" {
            // The page's script leaves out the topic.
            openings.push("say(\"".to_owned());
        }
        let literals = openings
            .iter()
            .flat_map(|opening| code.split(opening).skip(1));
        let names = literals.filter_map(|rest| rest.split('"').next());
        let is_of_topic = |name: &&str| *topic != "page" || !name.contains('.');
        for name in names.filter(is_name).filter(is_of_topic) {
            if catalogue::template(file, name).is_none() {
                missing.push(format!("{topic}.{name}"));
            }
        }
    }
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_line_is_used() {
    let code = code();
    let mut unused = Vec::new();
    for (topic, file) in catalogue::topics(Language::English) {
        for (name, _) in catalogue::lines(file) {
            let literal = match *topic {
                "mistakes" | "page" | "reasons" => format!("\"{name}\""),
                _ => format!("\"{topic}.{name}\""),
            };
            if !code.contains(&literal) && !code.contains(&format!("\"{topic}.{name}\"")) {
                unused.push(format!("{topic}.{name}"));
            }
        }
    }
    assert!(unused.is_empty(), "{unused:?}");
}

/// Says `setting` by way of the one line `spelling`, to try a template.
fn spelled(spelling: &'static str, setting: Setting) -> String {
    let message = Message::new("common.place")
        .with("row", setting)
        .with("col", 0);
    let text = Wording::default().spellings(spelling).say(&message);
    text["row ".len()..text.len() - ", column 0".len()].to_owned()
}

#[test]
fn gaps_are_filled_in_their_styles() {
    let x = || Setting::new("settings.x");
    let rooms = "x = {value} {value|room|rooms}";
    assert_eq!(spelled(rooms, x().to(1)), "1 room");
    assert_eq!(spelled(rooms, x().to(0)), "0 rooms");
    assert_eq!(spelled("x = {value|on|off}", x().to(false)), "off");
    assert_eq!(spelled("x = {value}", x().to(vec![1, 2])), "1, 2");
    assert_eq!(spelled("x = {value:joined}", x().to(vec![1, 2])), "12");
    assert_eq!(spelled("x = '{value:shell}'", x().to("'")), r"''\'''");
    assert_eq!(
        spelled("x = {{value:escaped}: 1}", x().to("\n")),
        r#"{"\n": 1}"#
    );
    assert_eq!(spelled(r"x = a\nb\s", x()), "a\nb ");
}

#[test]
fn users_text_stays_text() {
    let hostile = Setting::new("settings.x").to("{value}\\n\u{1b}\u{202e}");
    assert_eq!(
        spelled("x = {value}", hostile),
        "{value}\\n\u{fffd}\u{fffd}"
    );
}

#[test]
fn a_setting_that_a_front_end_does_not_spell_is_a_flag() {
    let error = crate::Error::NoTable;
    let wording = Wording::default().spellings("other = other");
    assert_eq!(wording.say(&error.message()), error.to_string());
}
