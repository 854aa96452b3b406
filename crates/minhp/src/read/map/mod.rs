//! `map`: one character a room.
//!
//! A [`Drawing`] finds the rows of a text: its lines, or `json` strings, under any `header`. Its
//! `spacing` splits them into `symbols`. `choice` says whether a text is a map at all.

mod choice;
mod doubts;
mod drawing;
mod header;
mod json;
mod spacing;
mod symbols;

pub use choice::{Verdict, verdict};

use super::fault::Fault;
use super::format::Format;
use super::found::Found;
use super::reader::Reader;
use super::remedy;
use super::rooms::Rooms;
use crate::level::{Course, Origin};
use crate::limits::MAX_LEVEL_ROOMS;
use crate::words::Message;
use crate::{Error, Level, Meaning, Place};
use drawing::Drawing;
use spacing::Spacing;

/// Short rows may be filled out to this many rooms, plus [`FILL_PER_SYMBOL`] for each that is
/// written. A small file thus cannot ask for a large level.
const FILL_ALLOWANCE: usize = 1 << 22;
const FILL_PER_SYMBOL: usize = 10;

pub fn read(text: &str, reader: &Reader) -> Result<Found, Fault> {
    let drawing = Drawing::of(text, reader)?;
    let level = level_of(&drawing)?;
    let mut found = Found::new(Format::Map, vec![level], None);
    found.notes.extend(drawing.notes.iter().cloned());
    if let Some(row) = drawing.rows().find(|row| row.text.is_empty()) {
        let note = drawing.placed(Message::new("reading.empty-line"), row.at);
        found.notes.push(note);
    }
    found.notes.extend(doubts::about(&drawing));
    Ok(found)
}

fn level_of(drawing: &Drawing<'_>) -> Result<Level<'static>, Fault> {
    if let Some(size) = &drawing.size {
        size.check(drawing.widths())?;
    }
    if let Some(quote) = doubts::punctuated_edge(drawing)
        && drawing.reader.rules.others.is_none()
    {
        let message = Message::new("reading.punctuated-edge")
            .with("symbol", quote.text)
            .with("remedy", remedy::legend(quote.text));
        return Err(Fault::at(quote.at, message));
    }
    let cols = checked_cols(drawing)?;

    let mut rooms = Rooms::new(&drawing.legend, Origin::Characters);
    rooms.reserve_tiles(drawing.rows.len() * cols)?;
    // What a delimited row lacks is empty cells, as in a table.
    let meaning_of_blanks = drawing.reader.blank_meaning();
    let blank = |at| meaning_of_blanks.ok_or_else(|| Fault::empty_cell(at, "floor"));
    let wall = Meaning::Wall.into();
    let filling = |at| match drawing.spacing {
        Spacing::Delimited { .. } => blank(at),
        _ => Ok(&wall),
    };
    for row in drawing.rows() {
        let mut width = 0;
        for symbol in drawing.symbols(row) {
            match symbol.text {
                "" => rooms.push_blank(blank(symbol.at)?),
                text => rooms.push_symbol(symbols::without_style(text), symbol.at),
            }
            width += 1;
        }
        for _ in width..cols {
            rooms.push_blank(filling(row.at + row.text.len())?);
        }
    }
    let level = rooms.finish(cols)?;

    match drawing.reader.check_places.then(|| Course::of(&level)) {
        Some(Err(
            error @ (Error::OnWall { place, .. }
            | Error::SeveralStarts { second: place, .. }
            | Error::NoExit { start: place }),
        )) => Err(Fault::at(position(drawing, place), error.message())),
        _ => Ok(level),
    }
}

/// The width of the longest row, if a level that wide is within the limits.
fn checked_cols(drawing: &Drawing<'_>) -> Result<usize, Fault> {
    let mut written = 0;
    let mut cols = 0;
    let mut longest_at = 0;
    for (at, width) in drawing.widths() {
        written += width;
        if width > cols {
            cols = width;
            longest_at = at;
        }
    }
    let rooms = drawing.rows.len().saturating_mul(cols);
    let limit = FILL_PER_SYMBOL
        .saturating_mul(written)
        .saturating_add(FILL_ALLOWANCE);
    if rooms == 0 {
        Err(Fault::no_rooms(None))
    } else if rooms > limit {
        let message = Message::new("reading.map-too-ragged")
            .with("rooms", rooms)
            .with("limit", limit);
        Err(Fault::at(longest_at, message))
    } else if rooms > MAX_LEVEL_ROOMS {
        Err(Error::TooLarge.into())
    } else {
        Ok(cols)
    }
}

/// Where a room is written, or else its row.
fn position(drawing: &Drawing<'_>, place: Place) -> usize {
    let row = drawing.rows[place.row].span();
    drawing.symbols(row).nth(place.col).unwrap_or(row).at
}
