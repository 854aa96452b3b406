//! Reads a text whose encoding may have to be guessed, and doubts a guess that matters.

use super::encoding::Encoding;
use super::error::ReadError;
use super::format::Format;
use super::found::Found;
use super::input::Input;
use super::reader::Reader;
use super::tolerant;
use crate::Level;
use crate::words::{Message, Setting};

pub fn read(bytes: &[u8], input: &Input, reader: &Reader) -> Result<Found, ReadError> {
    let guess = reader
        .encoding
        .is_none()
        .then(|| Encoding::fallback_for(bytes));
    let found = tolerant::read(bytes, input, reader);
    let Some(guess) = guess.flatten() else {
        return found;
    };
    let doubt = Message::new("doubts.encoding")
        .with("encoding", guess.to_string())
        .with(
            "settled",
            Setting::new("settings.encoding.to").to(guess.to_string()),
        )
        .with("remedy", Setting::new("settings.encoding.any"));
    match found {
        Ok(mut found) => {
            if may_depend_on_encoding(&found, bytes, input, reader) {
                found.notes.push(doubt);
            }
            Ok(found)
        }
        Err(error) => {
            Err(error.with_detail(Message::new("reading.report.doubt").with("doubt", doubt)))
        }
    }
}

/// Reads the bytes again with a letter for each that is not ASCII. If the rooms are the same, no
/// such byte was part of a room, set rooms apart, or swallowed the byte after it.
fn may_depend_on_encoding(found: &Found, bytes: &[u8], input: &Input, reader: &Reader) -> bool {
    // Its rooms do not keep the names that gave them their meanings.
    if matches!(found.format, Format::Tiled | Format::Ldtk) {
        return true;
    }
    let lettered: String = bytes.iter().map(|&byte| letter_for(byte)).collect();
    let Ok(again) = tolerant::read(lettered.as_bytes(), input, reader) else {
        return true;
    };
    let mut pairs = found.levels.iter().zip(again.levels.iter());
    found.levels.len() != again.levels.len() || !pairs.all(|(one, other)| same_rooms(&one, &other))
}

/// U+0180 to U+01FF are all letters, and no fallback gives them for the byte that they stand for.
fn letter_for(byte: u8) -> char {
    match char::from_u32(0x100 + u32::from(byte)) {
        Some(letter) if !byte.is_ascii() => letter,
        _ => byte.into(),
    }
}

fn same_rooms(one: &Level<'_>, other: &Level<'_>) -> bool {
    one.cols() == other.cols()
        && one.grid().as_i32() == other.grid().as_i32()
        && one.tiles() == other.tiles()
}
