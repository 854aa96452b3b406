//! `map`: one symbol a room, in lines of text or in cells.

mod drawing;
mod size;

use std::collections::HashSet;

use super::fault::Fault;
use super::reader::Reader;
use super::reading::Reading;
use super::remedy;
use super::table::{self, CellTable, Cells, Dialect};
use super::text::{self, Span};
use crate::level::{Legend, MAP_SYMBOLS, Origin, Tile};
use crate::plain_text::shortened;
use crate::words::Message;
use crate::{Level, Meaning, Place, memory};
use drawing::Drawing;
use size::SizeLine;

/// The characters found at the edges of rows that were pasted from source code.
const PUNCTUATION: [&str; 3] = ["\"", "'", ","];

pub fn read(text: &str, reader: &Reader) -> Result<Reading, Fault> {
    let is_fence = |line: &Span<'_>| line.text.starts_with("```");
    let mut lines = memory::collect(text::lines(text))?;
    let mut filled = lines.iter().filter(|line| !line.text.trim().is_empty());
    if filled.next().is_some_and(is_fence) && filled.next_back().is_some_and(is_fence) {
        lines.retain(|line| !is_fence(line));
    }
    Ok(Reading::new(vec![of_lines(lines, reader)?].into(), None))
}

/// The user's entries override those of the map's `form`, which override the usual defaults.
fn legend<'a>(reader: &'a Reader, form: &[(&'a str, Meaning)]) -> Legend<'a> {
    Legend::new(&reader.rules, Origin::Characters.spelling())
        .with_defaults(form)
        .with_defaults(&MAP_SYMBOLS)
}

pub fn of_lines(lines: Vec<Span<'_>>, reader: &Reader) -> Result<Level<'static>, Fault> {
    let (size, lines) = SizeLine::split(&lines, reader)?;
    let legend = &legend(reader, size.as_ref().map_or(&[], SizeLine::symbols));
    let level = match delimiter_of(lines, reader) {
        Some(delimiter) => {
            let rows = lines.iter().map(|&line| table::cells(line, delimiter));
            of_cells(rows, Dialect::Delimited, reader)?
        }
        None => {
            let drawing = Drawing::new(lines, size.as_ref().and_then(SizeLine::cols), reader)?;
            let level = drawing.level(reader, legend)?;
            check_others(&level, |place| drawing.position(place))?;
            level
        }
    };
    size.map_or(Ok(()), |size| size.check(&level))
        .map(|()| level)
}

pub fn of_cells<'a>(
    rows: impl Iterator<Item: Cells<'a>>,
    style: Dialect,
    reader: &Reader,
) -> Result<Level<'static>, Fault> {
    let legend = &legend(reader, &[]);
    let table = CellTable::new(rows, style, reader, legend)?;
    let frame = table.whole()?;
    let level = table.level(&frame, Origin::Characters)?;
    let position = |Place { row, col }| {
        let row = if row == 0 {
            frame.rows.start
        } else {
            frame.rows.end - 1
        };
        table.position_of(row, frame.cols.start + col)
    };
    check_others(&level, position).map(|()| level)
}

/// The delimiter, if the map is CSV: a comma, semicolon or tab that is in every row, separates two
/// cells in at least one, and is not in the legend.
fn delimiter_of(lines: &[Span<'_>], reader: &Reader) -> Option<u8> {
    let mut filled = lines.iter().filter(|line| !line.text.trim().is_empty());
    let parts = |mark: &&str| {
        let has_two = |line: &Span<'_>| {
            let cells = table::cells(*line, mark.as_bytes()[0]);
            cells.filter(|cell| !cell.text.is_empty()).nth(1).is_some()
        };
        !reader.rules.legend.contains_key(*mark)
            && filled.clone().all(|line| line.text.contains(mark))
            && filled.clone().any(has_two)
    };
    let delimiter = [",", ";", "\t"].into_iter().find(parts)?;
    filled.next().map(|_| delimiter.as_bytes()[0])
}

/// Fails if `others` would turn a title, or the quotes and commas of source code, into rooms.
fn check_others(level: &Level<'_>, position: impl Fn(Place) -> usize) -> Result<(), Fault> {
    if level.rules().others.is_none() || level.rows() == 1 {
        return Ok(());
    }
    let drawn = |row| {
        let tiles = (0..level.cols()).map(move |col| Place::new(row, col));
        let tiles = tiles.filter_map(|place| Some((place, level.tile(place)?)));
        tiles.filter(|(_, tile)| !tile.symbol().trim().is_empty())
    };
    let refuse = |key, (place, tile): (Place, &Tile)| {
        let message = Message::new(key).with("symbol", shortened(tile.symbol()));
        Err(Fault::at(
            position(place),
            message.with("remedy", remedy::legend(tile.symbol())),
        ))
    };

    let rows = 0..level.rows();
    let is_punctuation =
        |(_, it): &(Place, &Tile)| it.is_other() && PUNCTUATION.contains(&it.symbol());
    let starts = rows.clone().filter_map(|row| drawn(row).next());
    let ends = rows.clone().filter_map(|row| drawn(row).next_back());
    for edge in [Vec::from_iter(starts), Vec::from_iter(ends)] {
        // The last row of a list may lack its comma.
        if let [all @ .., _] = &edge[..]
            && !all.is_empty()
            && all.iter().all(is_punctuation)
        {
            return refuse("reading.punctuated-edge", all[0]);
        }
    }
    for edge in [0, level.rows() - 1] {
        let own = HashSet::<&str>::from_iter(drawn(edge).map(|(_, tile)| tile.symbol()));
        let mut rest = rows.clone().filter(|&row| row != edge).flat_map(drawn);
        if let Some(other) = drawn(edge).find(|(_, tile)| tile.is_other())
            && !rest.any(|(_, tile)| own.contains(tile.symbol()))
        {
            return refuse("reading.title-or-rooms", other);
        }
    }
    Ok(())
}
