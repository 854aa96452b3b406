//! The lesson as one page that needs no other file.

use minhp::words::{Language, Wording};
use serde_json::{Value, json};

use super::MAX_SIDE;

/// Each after the modules that it imports from.
const MODULES: [&str; 8] = [
    include_str!("page/dungeon.js"),
    include_str!("page/parse.js"),
    include_str!("page/view.js"),
    include_str!("page/fill.js"),
    include_str!("page/walk.js"),
    include_str!("page/forward.js"),
    include_str!("page/edit.js"),
    include_str!("page/main.js"),
];

pub fn write(rooms: &[Vec<i32>], language: Language) -> String {
    let lesson = json!({
        "rooms": rooms,
        "language": if language == Language::Chinese { "zh" } else { "en" },
        "maxSide": MAX_SIDE,
        "words": { "en": templates(Language::English), "zh": templates(Language::Chinese) },
    });
    // A page opened from disk cannot import, so the modules become one.
    let lines = MODULES
        .iter()
        .flat_map(|module| module.lines())
        .filter(|line| !line.starts_with("import "));
    let script: Vec<&str> = lines
        .map(|line| line.strip_prefix("export ").unwrap_or(line))
        .collect();
    include_str!("page/index.html")
        .replacen("/* style */", include_str!("page/style.css"), 1)
        .replacen("/* script */", &script.join("\n"), 1)
        .replacen(
            "\"lesson goes here\"",
            &lesson.to_string().replace('<', "\\u003c"),
            1,
        )
}

/// The page's lines, as an object. Its script fills their gaps, since the reader can edit the grid.
fn templates(language: Language) -> Value {
    Wording::new(language)
        .templates("page")
        .into_iter()
        .collect()
}
