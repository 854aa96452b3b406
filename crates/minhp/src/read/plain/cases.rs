//! Very many of a judge's cases, laid out as a program writes them. The tolerant readers would
//! first list every line, which takes several times the memory of the text.

use crate::Level;
use crate::level::{Legend, Origin};
use crate::read::format::Format;
use crate::read::levels::Levels;
use crate::read::number;
use crate::read::reader::Reader;
use crate::read::rooms::Rooms;
use crate::read::sized::size;

/// Fewer are not worth it.
const MIN_CASES: usize = 1000;

/// `None` unless the count, each size and each row has a line of its own, and nothing else is there.
/// Such a text fits no other format, as its first line holds one number and its second holds two.
pub fn read(text: &str, reader: &Reader, legend: &Legend<'_>) -> Option<Levels> {
    let may_be_table =
        reader.header.is_some() || reader.labels.is_some() || reader.blank_meaning().is_some();
    if !reader
        .format
        .map_or(!may_be_table, |format| format == Format::Cases)
    {
        return None;
    }
    let mut lines = text
        .lines()
        .map(str::trim_ascii)
        .filter(|line| !line.is_empty());
    let count = size(lines.next()?).filter(|&count| count >= MIN_CASES)?;
    let mut levels = Levels::default();
    for _ in 0..count {
        levels.push(read_case(&mut lines, legend)?).ok()?;
    }
    lines.next().is_none().then_some(levels)
}

fn read_case<'a>(
    lines: &mut impl Iterator<Item = &'a str>,
    legend: &Legend<'_>,
) -> Option<Level<'static>> {
    let (rows, cols) = lines.next()?.split_once([' ', '\t'])?;
    let rows = size(rows)?;
    let cols = size(cols.trim_ascii_start())?;
    let mut rooms = Rooms::new(legend, Origin::Numbers);
    for _ in 0..rows {
        let mut found = 0;
        for word in lines.next()?.split_ascii_whitespace() {
            let value = number::parse(word, false).ok()?;
            if legend.names(word) {
                // The position is for a symbol with no meaning, which this is not.
                rooms.push_symbol(word, 0);
            } else {
                rooms.push_number(value);
            }
            found += 1;
        }
        if found != cols {
            return None;
        }
    }
    rooms.finish(cols).ok()
}
