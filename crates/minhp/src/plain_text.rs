//! Keeps users' text from acting on a terminal or a page.

/// The most characters of a user's text that a message repeats.
const MAX_REPEATED: usize = 40;

/// `text`, without anything that would move the cursor, reorder a line or break an XML file.
pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

/// The first `most` characters of `text`, printable, and an ellipsis if there were more.
#[cfg(any(feature = "read", feature = "draw"))]
pub fn printable_up_to(text: &str, most: usize) -> String {
    printable(&cut(text, most))
}

/// The first 40 characters of `text`, [`printable`], for quoting in a message. A tab is shown as
/// `\t`, since it may be the mistake.
pub fn shortened(text: &str) -> String {
    printable(&cut(text, MAX_REPEATED).replace('\t', r"\t"))
}

fn cut(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn visible(character: char) -> char {
    match character {
        '\t' => ' ',
        _ if is_unprintable(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// Whether a character would control a terminal, reorder a line or break an XML file.
pub fn is_unprintable(character: char) -> bool {
    // These are all that have Unicode's property `Bidi_Control`.
    let sets_direction = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    let ends_line = matches!(character, '\u{2028}' | '\u{2029}');
    let is_no_character = matches!(character, '\u{fffe}' | '\u{ffff}');
    character.is_control() || sets_direction || ends_line || is_no_character
}
