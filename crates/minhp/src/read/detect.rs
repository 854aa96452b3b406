//! Chooses the format of a text, and calls that format's reader.

use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1252};

use super::encoding::{self, UNDECODED, undecoded};
use super::error::ReadError;
use super::fault::Fault;
use super::format::Format;
use super::input::Input;
use super::literal::{self, Holds};
use super::reader::Reader;
use super::reading::Reading;
use super::table::{self, Cell, Lines};
use super::text::{self, TextPositions, start_of_line};
use super::{editor, ldtk, map, number, remedy, sized, tiled};
use crate::level::{Legend, fold};
use crate::words::Message;

/// Formats that minhp recognises but does not read: the strings that identify each, and its
/// message.
const FOREIGN: [(&[&str], &str); 8] = [
    (&["onTileMapLoaded"], "reading.tiled-export"),
    (&["return {", "tiledversion"], "reading.tiled-export"),
    (&["{", "\"maps\"", "\"fileName\""], "reading.tiled-world"),
    (&["{", "\"patterns\"", "\"regexp\""], "reading.tiled-world"),
    (
        &["{", "\"folders\"", "\"propertyTypes\""],
        "reading.tiled-project",
    ),
    (&["<table", "<td"], "reading.markup"),
    (&["<TABLE", "<TD"], "reading.markup"),
    (&["\\begin{"], "reading.markup"),
];
/// How many bytes of a text are searched for those strings.
const FOREIGN_REACH: usize = 1 << 16;

/// Reads a whole text.
pub fn read(bytes: &[u8], input: &Input, reader: &Reader) -> Result<Reading, ReadError> {
    let shown = &*text::decode(bytes, reader.encoding).map_err(|error| input.blame(error))?;
    if let Some(maps) = editor_maps(shown, input, reader)? {
        return editor::read(maps, input, reader);
    }
    let folded = &*fold(shown);
    let legend = &Legend::new(&reader.rules, fold);
    let format = format_of(folded, reader, legend);
    // A map's symbols are read as written, not folded.
    let has_strings = || literal::first_list(shown) == Some(Holds::Strings);
    let (read, format) = match format {
        Ok(Format::Map | Format::Literal) if has_strings() => (shown, Ok(Format::Literal)),
        Ok(Format::Map) => (shown, format),
        _ => (folded, format),
    };
    let reading = format.and_then(|format| match format {
        Format::Map => map::read(read, reader),
        Format::Literal => literal::read(read, reader).map_err(|fault| or_table(fault, read)),
        _ => {
            let lines = &Lines::new(read, legend);
            check_skipped(bytes, read, lines, reader)?;
            match format {
                Format::Table => table::read(lines, reader, legend),
                _ => sized::read(lines, format, reader, legend),
            }
        }
    });
    reading.map_err(|fault| {
        encoding::blame(fault, read).placed(&input.name, &TextPositions { read, shown })
    })
}

/// Parses a text from a map editor; `None` for any other text.
pub fn editor_maps(
    text: &str,
    input: &Input,
    reader: &Reader,
) -> Result<Option<Vec<editor::Map>>, ReadError> {
    let Some(format) = editor_of(text, reader) else {
        return Ok(None);
    };
    let placed = |fault: Fault| fault.placed(&input.name, &TextPositions::of(text));
    encoding::check_all(text).map_err(placed)?;
    match format {
        Format::Ldtk => ldtk::parse(text, input, reader).map(Some),
        _ => Ok(Some(vec![
            tiled::parse(text, input, reader).map_err(placed)?,
        ])),
    }
}

pub fn editor_of(text: &str, reader: &Reader) -> Option<Format> {
    let text = text.trim_start();
    let is_json_with =
        |keys: &[&str]| text.starts_with('{') && keys.iter().all(|key| text.contains(key));
    let is_xml = text.starts_with("<?xml")
        || text.starts_with('<') && text.contains("<map") && text.contains("tilewidth=");
    if reader.format.is_some() {
        reader
            .format
            .filter(|format| matches!(format, Format::Tiled | Format::Ldtk))
    // The header is optional, and a file that was cut short may have lost its levels.
    } else if is_json_with(&["\"LDtk Project JSON\""])
        || is_json_with(&["\"layerInstances\"", "\"pxWid\""])
    {
        Some(Format::Ldtk)
    } else {
        (is_xml || is_json_with(&["\"tilewidth\"", "\"layers\""])).then_some(Format::Tiled)
    }
}

/// The format of a folded text that is not from a map editor.
pub fn format_of(text: &str, reader: &Reader, legend: &Legend<'_>) -> Result<Format, Fault> {
    let head = &text[..text.floor_char_boundary(FOREIGN_REACH)];
    let is_foreign = |(signs, _): &&(&[&str], _)| signs.iter().all(|sign| head.contains(sign));
    if text.trim().is_empty() {
        return Err(Fault::general(Message::new("reading.empty-input")));
    } else if let Some(format) = reader.format {
        return Ok(format);
    } else if let Some((_, key)) = FOREIGN.iter().find(is_foreign) {
        return Err(Fault::general(Message::new(key)));
    }
    // Skip a table's leading comments, which may hold brackets.
    let is_comment = |line: &&str| line.starts_with("# ");
    let comments = text
        .split_inclusive('\n')
        .take_while(is_comment)
        .map(str::len)
        .sum();
    let searched = if ends_in_row(text) {
        &text[comments..]
    } else {
        text
    };
    if literal::first_list(searched).is_some() {
        return Ok(Format::Literal);
    }

    let lines = &Lines::new(text, legend);
    if !has_numbers(lines, legend)? {
        return Ok(Format::Map);
    }
    // Setting `header` or `labels` implies a table.
    let judged = sized::format_of(lines).filter(|_| reader.header.or(reader.labels).is_none());
    Ok(judged.unwrap_or(Format::Table))
}

/// Whether the last line ends with a number, and has no brackets.
fn ends_in_row(text: &str) -> bool {
    let last = text.trim_end().rsplit('\n').next().unwrap_or_default();
    let last_cell = last
        .rsplit([' ', '\t', ',', ';'])
        .next()
        .unwrap_or_default();
    number::is_numeric(last_cell) && !last.contains([':', '=', ']', '}'])
}

/// Adds a hint to read the text as a table, since brackets in a title or a header can look like a
/// list.
fn or_table(fault: Fault, text: &str) -> Fault {
    match ends_in_row(text) {
        true => fault.with_hint("reading.hint.table", remedy::format_as(Format::Table)),
        false => fault,
    }
}

/// Whether the lines hold separated numbers, as opposed to the characters of a map.
fn has_numbers(lines: &Lines<'_>, legend: &Legend<'_>) -> Result<bool, Fault> {
    const MIN_MAP_WIDTH: usize = 3;
    let texts = || lines.filled().map(|line| line.text.trim_ascii());
    let Some(first) = lines
        .filled()
        .next()
        .filter(|it| !it.text.starts_with("type octile"))
    else {
        return Ok(false);
    };
    let width = first.text.trim_ascii().len();
    let is_bare =
        |text: &str| text.len() == width && !text.contains([',', ';', '|', ' ', '\t', '-', '"']);
    if width >= MIN_MAP_WIDTH && texts().nth(1).is_some() && texts().all(is_bare) {
        if texts().all(|text| text.bytes().all(|byte| byte.is_ascii_digit())) {
            let message = Message::new("reading.map-or-column")
                .with("one", remedy::format_as(Format::Map))
                .with("other", remedy::format_as(Format::Table));
            return Err(Fault::at(first.at, message));
        }
        return Ok(texts().all(number::is_numeric));
    }

    // A map may have a size above it.
    let may_be_size = first.split(b',').take(3).count() < 3
        && first.split(b',').all(|it| sized::size(it.text).is_some());
    let skipped = usize::from(may_be_size && texts().nth(1).is_some());
    let mut rows = lines
        .filled()
        .skip(skipped)
        .map(|line| table::cells(line, lines.delimiter));
    if b",;\t".contains(&lines.delimiter) {
        return Ok(!table::holds_map(rows, legend));
    }
    Ok(rows.any(|cells| {
        let numbers = cells.clone().filter(|cell| cell.is_numeric());
        let is_signed = |cell: Cell<'_>| cell.text.starts_with(['-', '+']);
        numbers.clone().any(is_signed) || 2 * numbers.count() >= cells.count().max(1)
    }))
}

/// In a table, undecoded bytes look like words, and would be skipped as a title, a header or a
/// label. This fails if they could instead be a symbol of the legend, or a number in a legacy
/// encoding.
pub(super) fn check_skipped(
    bytes: &[u8],
    text: &str,
    lines: &Lines<'_>,
    reader: &Reader,
) -> Result<(), Fault> {
    if !text.contains(UNDECODED) {
        return Ok(());
    }
    let has_ascii_legend = reader.rules.legend.keys().all(|symbol| symbol.is_ascii());
    let mut rows = lines.filled();
    let Some(at) = rows.find_map(|row| Some(row.at + row.text.find(UNDECODED)?)) else {
        return Ok(());
    };
    if !has_ascii_legend {
        return Err(undecoded(at));
    }
    let is_number = |cell: &[u8]| {
        let cell = cell.trim_ascii_start();
        let head = &cell[..cell.len().min(8)];
        head.first().is_some_and(|first| !first.is_ascii())
            && [WINDOWS_1252, GBK, BIG5, SHIFT_JIS].iter().any(|legacy| {
                let decoded = legacy.decode_without_bom_handling(head).0;
                let folded = fold(&decoded);
                folded
                    .trim_start_matches(['-', '+', ' '])
                    .starts_with(|it: char| it.is_ascii_digit())
            })
    };
    let has_number = |line: &[u8]| {
        !line.starts_with(b"# ") && line.split(|it| b",;\t|\"".contains(it)).any(is_number)
    };
    match bytes.split(|&byte| byte == b'\n').position(has_number) {
        Some(line) => Err(undecoded(start_of_line(text, line + 1))),
        None => Ok(()),
    }
}
