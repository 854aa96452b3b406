//! The lesson as one page that needs no other file.

use minhp::words::{Language, Wording};
use serde_json::{Value, json};

use super::MAX_SIDE;

/// Each after the modules that it imports from. They share one scope, so their top-level names must differ.
const MODULES: &[&str] = &[
    include_str!("page/dungeon.js"),
    include_str!("page/parse-cells.js"),
    include_str!("page/parse-brackets.js"),
    include_str!("page/parse-lines.js"),
    include_str!("page/parse.js"),
    include_str!("page/lesson.js"),
    include_str!("page/state.js"),
    include_str!("page/address.js"),
    include_str!("page/view.js"),
    include_str!("page/grid.js"),
    include_str!("page/sight.js"),
    include_str!("page/steps.js"),
    include_str!("page/fill.js"),
    include_str!("page/walk.js"),
    include_str!("page/forward.js"),
    include_str!("page/edit.js"),
    include_str!("page/share.js"),
    include_str!("page/main.js"),
];

/// Without a `language`, the page starts in that of the browser.
pub fn write(rooms: &[Vec<i32>], language: Option<Language>) -> String {
    let (code, tag) = match language {
        Some(Language::Chinese) => (Some("zh"), "zh-CN"),
        Some(_) => (Some("en"), "en"),
        None => (None, "en"),
    };
    let lesson = json!({
        "rooms": rooms,
        "language": code,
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
        .replacen("lang=\"en\"", &format!("lang=\"{tag}\""), 1)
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
