//! What counts as one symbol of a map, and what the symbols mean when no legend says.

use unicode_segmentation::UnicodeSegmentation;

pub(super) use crate::level::without_style;
use crate::level::{Legend, MAP_SYMBOLS, Origin};
use crate::read::text::Span;
use crate::{Clauses, Meaning, Rules};

/// Ground, trees, and two kinds of void.
pub const MOVING_AI: [(&str, Meaning); 4] = [
    ("G", Meaning::Floor),
    ("T", Meaning::Wall),
    ("@", Meaning::Wall),
    ("O", Meaning::Wall),
];

/// The user's entries win over those of the map's `form`, and those over the usual defaults.
pub fn legend<'a>(rules: &'a Rules, form: &[(&'a str, Clauses)]) -> Legend<'a> {
    Legend::new(rules, Origin::Characters.spelling())
        .with_defaults(form)
        .with_defaults(&MAP_SYMBOLS)
}

/// Whether the text holds one of the default symbols that a grid of numbers has no use for.
pub fn has_mark(text: &str) -> bool {
    memchr::memchr3(b'#', b'S', b'@', text.as_bytes()).is_some()
}

/// What a person sees as one character: an accented letter or a joined emoji is one.
pub fn characters(span: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    span.text
        .graphemes(true)
        .map(move |character| span.narrowed(character))
}

pub fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

pub fn digits(text: &str) -> impl Iterator<Item = &str> {
    text.matches(|character: char| character.is_ascii_digit())
}
