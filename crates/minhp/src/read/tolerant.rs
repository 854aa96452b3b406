//! Reads a whole text in each format that it may be in, and insists on exactly one reading.

use super::error::ReadError;
use super::fault::Fault;
use super::format::Format;
use super::found::Found;
use super::input::Input;
use super::map::Verdict;
use super::reader::Reader;
use super::remedy::Choice;
use super::sized::SizedText;
use super::table::{Lines, Table};
use super::text::{self, Span, TextPositions};
use super::{detect, foreign, ldtk, map, plain, tiled};
use crate::level::Legend;
use crate::memory;
use crate::words::Message;

pub fn read(bytes: &[u8], input: &Input, reader: &Reader) -> Result<Found, ReadError> {
    let shown =
        &*text::decode(bytes, reader.encoding).map_err(|fault| fault.unplaced(&input.name))?;
    let place =
        |read, fault: Fault| fault.placed(&input.name, &TextPositions { read, shown }, reader);
    let as_map = || map::read(shown, reader).map_err(|fault| place(shown, fault));
    if shown.trim().is_empty() {
        return Err(Fault::general(Message::new("reading.empty-input")).unplaced(&input.name));
    } else if reader.format == Some(Format::Map) {
        return as_map();
    } else if detect::is_ldtk(shown, reader) {
        return ldtk::read(shown, input, reader);
    } else if detect::is_tiled(shown, reader) {
        return tiled::read(shown, input, reader);
    }

    let folded = &*text::fold(shown);
    let Some(numbers) = read_numbers(folded, reader).transpose() else {
        return as_map();
    };
    let mut doubt = None;
    match map::verdict(shown, numbers.as_ref(), reader) {
        Verdict::Numbers => {}
        Verdict::Doubtful(message) => doubt = Some(message),
        Verdict::Map => return as_map(),
        Verdict::Ambiguous => {
            let message = Message::new("reading.map-or-table");
            let choices = [Format::Map, Format::Table].map(Choice::Format);
            return Err(place(folded, Fault::ambiguous(0, message, choices)));
        }
    }
    let mut found = numbers.map_err(|fault| place(folded, fault))?;
    found.notes.extend(doubt);
    Ok(found)
}

/// `None` if the folded text has no delimited numbers, and so is a map.
fn read_numbers(text: &str, reader: &Reader) -> Result<Option<Found>, Fault> {
    match read_each_way(text, reader) {
        Ok(None) => foreign::markup(text).map_or(Ok(None), Err),
        Err(fault) if fault.choices.is_none() => Err(foreign::table(text).unwrap_or(fault)),
        result => result,
    }
}

fn read_each_way(text: &str, reader: &Reader) -> Result<Option<Found>, Fault> {
    if detect::can_only_be_map(text, reader) {
        return Ok(None);
    }
    let legend = &Legend::new(&reader.rules, text::fold);
    if let Some(found) = detect::literals(text, reader, legend)? {
        return Ok(Some(found));
    }
    if let Some(levels) = plain::cases::read(text, reader, legend) {
        return Ok(Some(Found::new(Format::Cases, levels, None)));
    }

    // Each line is listed twice, and a list that grows may take twice what it holds.
    let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).count();
    memory::ensure(line_ends * 4 * size_of::<Span<'_>>())?;
    let lines = Lines::new(text, legend);
    let sized = SizedText::new(&lines, reader, legend);
    let mut readings = Vec::new();
    let mut first_fault = None;
    for format in detect::candidates(&lines, &sized, reader)? {
        let reading = match format {
            Format::Table => {
                Table::of_text(text, &lines, reader, legend).map(|table| table.into_found(format))
            }
            _ => sized
                .read(format == Format::Cases)
                .map(|levels| Found::new(format, levels, sized.note())),
        };
        match reading {
            Ok(found) => readings.push(found),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    readings.sort_by_key(|found| found.format == Format::Table);
    if let [one, other, ..] = &readings[..] {
        return Err(size_or_rooms(sized.lines()[0].at, one, other));
    }
    match readings.pop() {
        Some(found) => Ok(Some(found)),
        None => first_fault.map_or(Ok(None), Err),
    }
}

fn size_or_rooms(at: usize, one: &Found, other: &Found) -> Fault {
    let describe = |found: &Found| {
        let outcome = match found.levels.as_slice() {
            Some([level]) => Message::new("reading.size-or-rooms.one-grid")
                .with("rows", level.rows())
                .with("cols", level.cols()),
            _ => Message::new("reading.size-or-rooms.grids").with("count", found.levels.len()),
        };
        outcome.with("setting", Choice::Format(found.format).setting())
    };
    let message = Message::new("reading.size-or-rooms")
        .with("first", describe(one))
        .with("second", describe(other));
    let choices = [one.format, other.format].map(Choice::Format);
    Fault::either(at, message, choices)
}
