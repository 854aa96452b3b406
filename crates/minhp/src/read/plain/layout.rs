//! Where the rows of a plain input lie, and what stands around them.
//!
//! Nothing is decided here. The first rows and the two ends make a sample, which is read as the
//! tolerant readers would read it. This only checks that the sample holds nothing but those rows,
//! and says what the rows not yet seen could still change.

use super::body::Body;
use super::ends::{Ends, FIRST_ROWS};
use super::row_text::RowText;
use super::rows::{Ending, RowParser};
use crate::Level;
use crate::level::Legend;
use crate::read::format::Format;
use crate::read::reader::Reader;
use crate::read::sized::SizedText;
use crate::read::table::{self, Doubts, Lines, Table};
use crate::read::{detect, text};
use crate::words::Message;

pub struct Layout {
    pub body: Body,
    /// The rows and columns that a size line promises.
    pub size: Option<[i32; 2]>,
    /// The judges' formats that the values may fit as well, which only all of them can tell.
    pub rivals: Vec<Format>,
    pub note: Option<Message>,
    pub doubts: Doubts,
}

impl Layout {
    /// `None` if the input is not plain, or if that cannot be told from its ends.
    pub fn of(ends: &Ends<'_>, reader: &Reader) -> Option<Self> {
        let legend = &Legend::new(&reader.rules, text::fold);
        match ends.ending {
            Ending::Bracket => Self::of_literal(ends, reader, legend),
            Ending::Line => Self::of_lines(ends, reader, legend),
        }
    }

    fn of_literal(ends: &Ends<'_>, reader: &Reader, legend: &Legend<'_>) -> Option<Self> {
        let rows = FirstRows::find(ends, b',')?;
        let sample = rows.sample(ends, reader)?;
        let found = detect::literals(&sample, reader, legend).ok()??;
        let Some([level]) = found.levels.as_slice() else {
            return None;
        };
        rows.are_all_of(level).then(|| Self {
            note: found.notes.first().cloned(),
            ..Self::bare(rows.body(ends))
        })
    }

    fn of_lines(ends: &Ends<'_>, reader: &Reader, legend: &Legend<'_>) -> Option<Self> {
        let some_row = str::from_utf8(ends.last_piece()?).ok()?;
        let delimiter = table::delimiter_of(some_row, legend).unwrap_or(b' ');
        let (rows, size) = match FirstRows::under_size(ends, delimiter, reader) {
            Some((rows, size)) => (rows, Some(size)),
            None => (FirstRows::find(ends, delimiter)?, None),
        };

        // One column shows no delimiter, and whether one is then taken from a title depends on its height.
        let titles = &ends.head[..ends.start_of(rows.first)];
        let may_take_delimiter =
            rows.cols == 1 && titles.iter().any(|byte| b"|\t;,".contains(byte));
        let sample = &rows.sample(ends, reader)?;
        let is_lines = matches!(reader.format, None | Some(Format::Table | Format::Sized))
            && detect::literals(sample, reader, legend).ok()?.is_none();
        let lines = Lines::new(sample, legend);
        if may_take_delimiter || !is_lines || lines.delimiter != delimiter {
            return None;
        }

        let sized = SizedText::new(&lines, reader, legend);
        let mut rivals = detect::candidates(&lines, &sized, reader).ok()?;
        let format = size.map_or(Format::Table, |_| Format::Sized);
        rivals
            .extract_if(.., |candidate| *candidate == format)
            .next()?;
        // Rows that are not as wide as their size line make no table with it.
        rivals.retain(|&rival| rival != Format::Table);
        let layout = Self {
            size,
            rivals,
            ..Self::bare(rows.body(ends))
        };

        if size.is_some() {
            let rest_of_row = ends.tail.split(|&byte| byte == b'\n').next()?;
            let is_these_rows =
                sized.lines().len() == 1 + FIRST_ROWS && rest_of_row.trim_ascii().is_empty();
            let note = sized.note();
            return is_these_rows.then_some(Self { note, ..layout });
        }
        let table = Table::of_text(sample, &lines, reader, legend).ok()?;
        rows.are_all_of(&table.level).then_some(Self {
            note: table.note,
            doubts: table.doubts,
            ..layout
        })
    }

    /// Rows with nothing around them.
    fn bare(body: Body) -> Self {
        Self {
            body,
            size: None,
            rivals: Vec::new(),
            note: None,
            doubts: Doubts::default(),
        }
    }
}

/// The first [`FIRST_ROWS`] rows, which are plain and equally long.
struct FirstRows {
    /// The piece of the head that is the first of them.
    first: usize,
    delimiter: u8,
    cols: usize,
    values: Vec<i32>,
}

impl FirstRows {
    /// From the first piece that is plain.
    fn find(ends: &Ends<'_>, delimiter: u8) -> Option<Self> {
        let (first, _) = first_plain_piece(ends, delimiter)?;
        Self::at(ends, first, delimiter)
    }

    /// If the first plain line can only be their size: the rows under it, and that size.
    fn under_size(ends: &Ends<'_>, delimiter: u8, reader: &Reader) -> Option<(Self, [i32; 2])> {
        if delimiter != b' ' || !matches!(reader.format, None | Some(Format::Sized)) {
            return None;
        }
        let (line, size) = first_plain_piece(ends, delimiter)?;
        let [height, width] = size[..] else {
            return None;
        };
        let rows = Self::at(ends, line + 1, delimiter)?;
        let may_be_row = rows.cols == size.len() && reader.format.is_none();
        let is_size = height > 0 && usize::try_from(width) == Ok(rows.cols) && !may_be_row;
        is_size.then_some((rows, [height, width]))
    }

    fn at(ends: &Ends<'_>, first: usize, delimiter: u8) -> Option<Self> {
        let rows: Vec<Vec<i32>> = (first..first + FIRST_ROWS)
            .map(|piece| values_of(ends, piece, delimiter))
            .collect::<Option<_>>()?;
        let cols = rows[0].len();
        let is_grid = cols > 0 && rows.iter().all(|row| row.len() == cols);
        is_grid.then(|| Self {
            first,
            delimiter,
            cols,
            values: rows.concat(),
        })
    }

    /// The input without the rows after these, as folded text. `None` if it is an editor's map.
    fn sample(&self, ends: &Ends<'_>, reader: &Reader) -> Option<String> {
        let bytes = [ends.through(self.first + FIRST_ROWS - 1)?, &ends.tail].concat();
        let decoded = text::decode(&bytes, reader.encoding).ok()?;
        let is_editors = detect::is_tiled(&decoded, reader) || detect::is_ldtk(&decoded, reader);
        (!is_editors).then(|| text::fold(&decoded).into_owned())
    }

    fn are_all_of(&self, level: &Level<'_>) -> bool {
        level.rows() == FIRST_ROWS && level.grid().as_i32() == Some(&self.values[..])
    }

    fn body(&self, ends: &Ends<'_>) -> Body {
        Body {
            text: RowText {
                bytes: ends.start_of(self.first) as u64..ends.tail_at,
                ending: ends.ending,
            },
            delimiter: self.delimiter,
            cols: self.cols,
        }
    }
}

/// Its number and its values.
fn first_plain_piece(ends: &Ends<'_>, delimiter: u8) -> Option<(usize, Vec<i32>)> {
    ends.early_pieces()
        .find_map(|piece| Some((piece, values_of(ends, piece, delimiter)?)))
}

/// `None` if the piece is not a plain row.
fn values_of(ends: &Ends<'_>, piece: usize, delimiter: u8) -> Option<Vec<i32>> {
    let mut values = Vec::new();
    let is_plain = RowParser::new(delimiter).parse_one(ends.piece(piece)?, &mut values);
    is_plain.then_some(values)
}
