//! Breaks a paragraph into lines.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Chinese punctuation that may not start a line.
const CLOSING_MARKS: &str = "，。：；）";

/// Breaks `text` into lines no wider than `width`, at spaces or between wide characters.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut last_break = 0;
    for character in text.chars() {
        if can_break_before(character) {
            last_break = line.len();
        }
        let overflows = line.width() + character.width().unwrap_or(0) > width;
        if overflows && !line.is_empty() {
            let end = if last_break > 0 {
                last_break
            } else {
                line.len()
            };
            let rest = line.split_off(end);
            lines.push(line);
            line = rest.trim_start().to_owned();
            last_break = 0;
        }
        let is_leading_space = character == ' ' && line.is_empty();
        if !is_leading_space {
            line.push(character);
        }
    }
    lines.push(line);
    lines
}

fn can_break_before(character: char) -> bool {
    let is_wide = character.width() == Some(2);
    character == ' ' || (is_wide && !CLOSING_MARKS.contains(character))
}
