//! The page that `scripts/web` built, with the user's grid as its lesson.

use minhp::words::Language;
use serde_json::json;

const PAGE: &str = include_str!(env!("MINHP_PAGE_FILE"));
const LESSON_TAG: &str = r#"<script type="application/json" id="lesson">"#;

/// Without a `language`, the page starts in that of the browser.
pub fn write(rooms: &[Vec<i32>], language: Option<Language>) -> String {
    let code = language.map(|language| match language {
        Language::Chinese => "zh",
        _ => "en",
    });
    let lesson = json!({"rooms": rooms, "language": code});
    let (before, rest) = PAGE.split_once(LESSON_TAG).expect("the page has a lesson");
    let (_, after) = rest.split_once('<').expect("the lesson's element ends");
    format!("{before}{LESSON_TAG}{lesson}<{after}")
}
