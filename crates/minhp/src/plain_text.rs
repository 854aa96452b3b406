//! Keeps users' text from acting on a terminal or a page.

/// A stand-in for a character that would move the cursor, reorder a line or break an XML file.
pub(crate) fn visible(character: char) -> char {
    match character {
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if character.is_control() => '\u{fffd}',
        _ => character,
    }
}
