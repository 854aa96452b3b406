//! The one place that tells which formats a text may be in. The fast reader and the tolerant ones
//! both ask here.

use super::fault::Fault;
use super::format::Format;
use super::found::Found;
use super::literal;
use super::number;
use super::reader::Reader;
use super::remedy::Choice;
use super::sized::SizedText;
use super::table::{Lines, Sheet};
use super::text::Span;
use crate::level::Legend;
use crate::words::Message;

/// Whether the text is to be read as a map of the Tiled editor.
pub fn is_tiled(text: &str, reader: &Reader) -> bool {
    if let Some(format) = reader.format {
        return format == Format::Tiled;
    }
    let text = text.trim_start();
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| text.starts_with(start));
    let is_xml = starts_with_any(&["<?xml", "<map ", "<map\n"])
        || (starts_with_any(&["<!DOCTYPE", "<!--"]) && text.contains("<map"));
    let is_json =
        text.starts_with('{') && text.contains("\"tilewidth\"") && text.contains("\"layers\"");
    is_xml || is_json
}

/// Whether the text is to be read as a project of the LDtk editor, or is a level's file of one.
pub fn is_ldtk(text: &str, reader: &Reader) -> bool {
    if let Some(format) = reader.format {
        return format == Format::Ldtk;
    }
    // The header is optional, and a file that was cut short may have lost its levels.
    let has_header = || text.contains("\"LDtk Project JSON\"");
    let has_level = || text.contains("\"layerInstances\"") && text.contains("\"pxWid\"");
    text.trim_start().starts_with('{') && (has_header() || has_level())
}

/// Whether a folded text lacks all that a grid of numbers needs: digits, brackets and delimiters.
pub fn can_only_be_map(text: &str, reader: &Reader) -> bool {
    let is_part_of_grid =
        |byte| matches!(byte, b'0'..=b'9' | b'[' | b'{' | b'(' | b',' | b';' | b'\t');
    reader.format.is_none() && !text.bytes().any(is_part_of_grid)
}

/// The grids of a folded text, if it is a literal. Only a scan of its brackets can tell.
pub fn literals(text: &str, reader: &Reader, legend: &Legend<'_>) -> Result<Option<Found>, Fault> {
    let is_forced = match reader.format {
        None => false,
        Some(Format::Literal) => true,
        Some(_) => return Ok(None),
    };
    let found = literal::read(text, legend, is_forced)?;
    let has_grids = !found.levels.is_empty();
    match found.table_at.filter(|_| !is_forced) {
        Some(at) if has_grids => {
            let message = Message::new("reading.table-or-literal");
            Err(Fault::ambiguous(
                at,
                message,
                [Format::Table, Format::Literal].map(Choice::Format),
            ))
        }
        Some(_) => Ok(None),
        None if has_grids => {
            let doubt = found.doubt.filter(|_| !is_forced);
            Ok(Some(Found::new(Format::Literal, found.levels, doubt)))
        }
        None => match found.soft_fault {
            // R prints the numbers of a matrix's rows and columns in brackets.
            Some(fault) if is_forced || !text.contains("[,1]") => Err(fault),
            None if is_forced => Err(Fault::general(Message::new("reading.no-literal"))),
            _ => Ok(None),
        },
    }
}

/// The formats that lines of numbers may be in, the likeliest first. There are none for a map.
///
/// `sized` is the same lines, seen as a judge's input.
pub fn candidates(
    lines: &Lines<'_>,
    sized: &SizedText<'_>,
    reader: &Reader,
) -> Result<Vec<Format>, Fault> {
    if let Some(format) = reader.format {
        let is_sized = matches!(format, Format::Sized | Format::Cases);
        return Ok(vec![if is_sized { format } else { Format::Table }]);
    }
    if is_bare_block(lines)? || !has_delimited_numbers(lines, reader) {
        return Ok(Vec::new());
    }

    // Asking about a header or labels says that it is a table.
    let is_said_to_be_table = reader.header.is_some() || reader.labels.is_some();
    let may_be_sized = matches!(lines.delimiter, b' ' | b'\t') && !is_said_to_be_table;
    let mut formats = vec![Format::Cases, Format::Sized];
    formats.retain(|&format| may_be_sized && sized.opens_with_size(format == Format::Cases));

    // A size line is as wide as the line under it only by chance.
    let width = |index: usize| sized.lines().get(index).map(|line| line.words().count());
    let opens_with_row = width(0) == width(1) || width(1).is_none();
    formats.insert(
        if opens_with_row { 0 } else { formats.len() },
        Format::Table,
    );
    Ok(formats)
}

/// Whether the lines are equally long, have no delimiter, and are not all numbers.
fn is_bare_block(lines: &Lines<'_>) -> Result<bool, Fault> {
    const MIN_WIDTH: usize = 3;
    let opening: Vec<Span<'_>> = lines.filled().take(2).collect();
    let [first, _] = opening[..] else {
        return Ok(false);
    };
    let width = first.text.trim_ascii().chars().count();
    let texts = || lines.filled().map(|line| line.text.trim_ascii());
    let is_bare = |text: &str| {
        !text.contains([',', ';', '|', ' ', '\t', '-', '"']) && text.chars().count() == width
    };
    if width < MIN_WIDTH || !texts().all(is_bare) {
        return Ok(false);
    }
    if texts().all(|text| text.bytes().all(|byte| byte.is_ascii_digit())) {
        let message = Message::new("reading.map-or-column");
        return Err(Fault::ambiguous(
            first.at,
            message,
            [Format::Map, Format::Table].map(Choice::Format),
        ));
    }
    Ok(!texts().all(number::is_numeric))
}

/// Whether some row is mostly numbers, or all rows are delimited alike.
fn has_delimited_numbers(lines: &Lines<'_>, reader: &Reader) -> bool {
    let mut first_width = None;
    let mut are_alike = true;
    for row in 0..lines.rows() {
        let cells = || lines.cells(row);
        let filled = cells().filter(|cell| !cell.text.is_empty()).count();
        let enough = if lines.delimiter == b' ' {
            filled.div_ceil(2).max(1)
        } else {
            1
        };
        if cells()
            .filter(|cell| cell.is_numeric())
            .take(enough)
            .count()
            == enough
        {
            return true;
        }
        if filled > 0 {
            let width = cells().count();
            let is_as_wide = width == *first_width.get_or_insert(width);
            are_alike &= is_as_wide && (filled > 1 || reader.blank_meaning().is_some());
        }
    }
    b",;\t".contains(&lines.delimiter) && first_width.is_some() && are_alike
}
