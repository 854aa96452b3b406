//! `map`: one character a room.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

use super::fault::Fault;
use super::format::Format;
use super::found::Found;
use super::reader::Reader;
use super::rooms::Rooms;
use super::text::{Span, lines};
use crate::level::{Course, Legend, Origin};
use crate::words::Message;
use crate::{Error, Meaning, Place};

const DEFAULTS: [(&str, Meaning); 7] = [
    ("#", Meaning::Wall),
    (".", Meaning::Floor),
    (" ", Meaning::Floor),
    ("@", Meaning::Start),
    ("S", Meaning::Start),
    ("E", Meaning::Exit),
    (">", Meaning::Exit),
];

/// The most wall with which short rows are filled out, beyond ten times the rooms that are written.
const MAX_FILL: usize = 1 << 22;

pub fn read(text: &str, reader: &Reader) -> Result<Found, Fault> {
    let legend = Legend::new(&reader.rules, without_style).with_defaults(&DEFAULTS);
    let mut rows: Vec<Span<'_>> = lines(text)
        .skip_while(|line| line.text.is_empty())
        .collect();
    // Spaces after the last line end are what indented source code leaves.
    rows.pop_if(|line| line.text.trim_ascii().is_empty());
    while rows.pop_if(|line| line.text.is_empty()).is_some() {}

    let widths: Vec<usize> = rows.iter().map(|&row| symbols(row).count()).collect();
    let cols = widths
        .iter()
        .copied()
        .max()
        .ok_or_else(|| Fault::no_rooms(None))?;
    if rows.len().saturating_mul(cols) > MAX_FILL + 10 * widths.iter().sum::<usize>() {
        let longest = rows[widths.iter().position(|&width| width == cols).unwrap_or(0)];
        return Err(Fault::at(
            longest.at,
            Message::new("reading.map-too-ragged"),
        ));
    }
    let mut rooms = Rooms::new(&legend, Origin::Characters);
    for (&row, width) in rows.iter().zip(widths) {
        symbols(row).for_each(|symbol| rooms.push_symbol(&without_style(symbol.text), symbol.at));
        (width..cols).for_each(|_| rooms.push_blank(Meaning::Wall));
    }
    let level = rooms.finish(cols)?;

    let position = |Place { row, col }| {
        symbols(rows[row])
            .nth(col)
            .map_or(rows[row].at, |symbol| symbol.at)
    };
    match reader.check_places.then(|| Course::of(&level)) {
        Some(Err(
            error @ (Error::OnWall { place, .. }
            | Error::SeveralStarts { second: place, .. }
            | Error::NoExit { start: place }),
        )) => Err(Fault::at(position(place), error.message())),
        _ => Ok(Found::new(
            Format::Map,
            vec![level],
            note_spaces(&rows, cols),
        )),
    }
}

/// Spaces are floor, which opens ways that are hard to see.
fn note_spaces(rows: &[Span<'_>], cols: usize) -> Option<Message> {
    let is_blank = |row: &Span<'_>| row.text.trim_ascii().is_empty();
    let is_spaced = |&row: &Span<'_>| {
        symbols(row)
            .skip(1)
            .step_by(2)
            .all(|symbol| symbol.text == " ")
    };
    if rows.len() > 1 && cols > 2 && rows.iter().all(is_spaced) {
        Some(Message::new("reading.spaced-columns"))
    } else {
        let has_blank_edge = rows.first().into_iter().chain(rows.last()).any(is_blank);
        has_blank_edge.then(|| Message::new("reading.row-of-spaces"))
    }
}

/// What a person sees as one character: an accented letter or a joined emoji is one room.
fn symbols(row: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    row.text
        .graphemes(true)
        .map(move |symbol| row.narrowed(symbol))
}

/// Keyboards add or omit the selector for an emoji's style, and nobody can see it.
fn without_style(symbol: &str) -> Cow<'_, str> {
    symbol.trim_end_matches(['\u{fe0e}', '\u{fe0f}']).into()
}
