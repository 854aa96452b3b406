//! Cuts text into rows, and a row into cells, with quotes as RFC 4180 has them.

use super::cell::Cell;
use crate::level::Legend;
use crate::read::text::Span;

/// The length of the row that `text` starts with. A line break within a quoted cell does not end it.
pub fn row_len(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_boundary = |byte: Option<&u8>| byte.is_none_or(|byte| b",;\t \n".contains(byte));
    let mut from = 0;
    while let Some(found) = memchr::memchr2(b'\n', b'"', &bytes[from..]) {
        let at = from + found;
        if bytes[at] == b'\n' {
            return at;
        }
        // Only quotes around a whole cell count: a stray one must not swallow the rows below.
        let is_comment = bytes[0] == b'#';
        let opens_cell = !is_comment && is_boundary(bytes[..at].last());
        let end = opens_cell.then(|| at + quoted_len(&text[at..]));
        from = end
            .filter(|&end| end > at && is_boundary(bytes.get(end)))
            .unwrap_or(at + 1);
    }
    text.len()
}

/// A `delimiter` that is a space stands for any run of white space.
pub fn cells(row: Span<'_>, delimiter: u8) -> impl Iterator<Item = Cell<'_>> + Clone {
    let is_aligned = delimiter == b' ';
    let ends_cell = move |byte: u8| byte == delimiter || (is_aligned && byte.is_ascii_whitespace());
    let is_padding =
        move |byte: &u8| byte.is_ascii_whitespace() && (is_aligned || *byte != delimiter);
    let mut unread = match delimiter {
        b'|' => Some(without_outer_bars(row.text)),
        _ => Some(row.text),
    }
    .filter(|text| !text.trim_ascii().is_empty() || text.contains(char::from(delimiter)));
    std::iter::from_fn(move || {
        loop {
            let padded = unread?;
            let rest = &padded[padded.bytes().take_while(is_padding).count()..];
            let quoted_len = quoted_len(rest);
            let end = rest.bytes().skip(quoted_len).position(ends_cell);
            let len = end.map_or(rest.len(), |end| quoted_len + end);
            unread = rest.get(len + 1..);

            let whole = rest[..len].trim_ascii_end();
            if is_aligned && matches!(whole, "" | "(K)" | "(P)") {
                continue;
            }
            let is_quoted = quoted_len > 0 && quoted_len == whole.len();
            let Span { text, at } = row.narrowed(if is_quoted {
                whole[1..quoted_len - 1].trim_ascii()
            } else {
                whole
            });
            return Some(Cell {
                text,
                at,
                is_quoted,
            });
        }
    })
}

fn without_outer_bars(row: &str) -> &str {
    let row = row.trim_ascii().trim_start_matches(['>', ' ']);
    let row = row.strip_prefix('|').unwrap_or(row);
    row.strip_suffix('|').unwrap_or(row)
}

/// The length of the quoted string that `text` starts with, or 0. A doubled quote does not end it.
#[inline]
fn quoted_len(text: &str) -> usize {
    let mut end = 0;
    while let Some(len) = text[end..]
        .strip_prefix('"')
        .and_then(|inside| inside.find('"'))
    {
        end += len + 2;
    }
    end
}

/// The delimiter of one row, if it has any.
///
/// A label may hold another delimiter, as `vault; last` and R's `[3,]` do. So the first that is
/// followed by a room is preferred to one that merely occurs.
pub fn delimiter_of(row: &str, legend: &Legend<'_>) -> Option<u8> {
    let row = row.trim_ascii();
    let holds = |delimiter: &str| {
        let mut unquoted = row.split('"').step_by(2);
        unquoted.any(|part| part.contains(delimiter)) && !legend.names(delimiter)
    };
    let is_padding = |delimiter: &str| delimiter == "\t" && (holds(",\t") || holds(";\t"));
    let sets_off_room = |delimiter: &&str| {
        row.split(delimiter).skip(1).any(|piece| {
            let cell = Cell::unplaced(piece.trim_ascii().trim_matches('"'));
            cell.text.is_empty() || cell.is_numeric() || legend.explains(cell.text)
        })
    };
    let held = || {
        ["|", "\t", ";", ",", " "]
            .into_iter()
            .filter(|delimiter| holds(delimiter) && !is_padding(delimiter))
    };
    let found = held().find(sets_off_room).or_else(|| held().next());
    found.map(|delimiter| delimiter.as_bytes()[0])
}
