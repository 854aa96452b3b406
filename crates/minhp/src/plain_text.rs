//! Keeps users' text from acting on a terminal or a page.

/// The most characters of a user's text that a message repeats.
const MAX_REPEATED: usize = 40;

/// `text`, without anything that would move the cursor, reorder a line or break an XML file.
pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

/// The first `most` characters of `text`, printable, and an ellipsis if there were more.
pub fn printable_up_to(text: &str, most: usize) -> String {
    printable(&cut(text, most))
}

/// As much of `text` as a message repeats. A tab is spelled out, since it may be the mistake.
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
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if character.is_control() => '\u{fffd}',
        _ => character,
    }
}
