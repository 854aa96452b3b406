//! Asks a person at a terminal for a grid, and detects when it is complete.

#[cfg(unix)]
mod keys;
#[cfg(not(unix))]
mod lines;

use minhp::read::{Input, Reader};
use minhp::words::{Language, Message};

use crate::outcome::{say, say_text};
#[cfg(unix)]
use keys::Keyboard;
#[cfg(not(unix))]
use lines::Keyboard;

pub const OPENING_BRACKETS: [char; 5] = ['[', '{', '(', '【', '［'];
const CLOSING_BRACKETS: [char; 5] = [']', '}', ')', '】', '］'];

pub fn ask(reader: &Reader, language: Language) -> Vec<u8> {
    say(&Message::new("command.paste"), language);
    let mut keyboard = Keyboard::new();
    let mut text = Vec::new();
    while keyboard.read_burst(&mut text) && !is_complete(&String::from_utf8_lossy(&text), reader) {}
    if !text.ends_with(b"\n") {
        say_text("");
    }
    text
}

fn is_complete(text: &str, reader: &Reader) -> bool {
    let text = text.replace('\r', "");
    let is_readable = || reader.read(&Input::from_bytes("", text.as_str())).is_ok();
    let has_two_empty_lines = text.ends_with("\n\n\n");
    // A problem's statement has empty lines before its grid, so one ends the input only after a
    // valid grid.
    let has_one_empty_line = text.ends_with("\n\n");
    has_closed_grid(&text) || has_two_empty_lines || (has_one_empty_line && is_readable())
}

/// Whether all brackets are closed, and some held rows: nested, or parted by semicolons.
fn has_closed_grid(text: &str) -> bool {
    let mut depth = 0_usize;
    let mut has_rows = false;
    for character in text.chars() {
        if OPENING_BRACKETS.contains(&character) {
            has_rows |= depth > 0;
            depth += 1;
        } else if CLOSING_BRACKETS.contains(&character) {
            depth = depth.saturating_sub(1);
        } else if character == ';' {
            has_rows |= depth > 0;
        }
    }
    depth == 0 && has_rows
}
