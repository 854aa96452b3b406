//! Where the rows of a plain input lie, and what stands around them.
//!
//! Nothing is decided here. The first rows and the two ends make a sample, which is read as any
//! text is. This only checks that the sample holds nothing but those rows.

use super::body::Body;
use super::ends::{Ends, FIRST_ROWS};
use super::row_text::RowText;
use super::rows::{Ending, RowParser};
use crate::Level;
use crate::level::{Legend, fold};
use crate::read::format::Format;
use crate::read::reader::Reader;
use crate::read::reading::Reading;
use crate::read::table::{self, Lines};
use crate::read::{detect, literal, sized, text};
use crate::words::Message;

/// A large input of plain rows.
pub struct Plain {
    pub(super) body: Body,
    pub(super) kind: Syntax,
    pub note: Option<Message>,
}

pub(super) enum Syntax {
    Literal,
    /// With the rows that its size line promises.
    Sized(usize),
    /// With its first values.
    Table(Vec<i32>),
}

impl Plain {
    /// `None` if the input is not plain, or if that cannot be told from its ends.
    pub(super) fn of(ends: &Ends<'_>, reader: &Reader) -> Option<Self> {
        let legend = &Legend::new(&reader.rules, fold);
        let delimiter = match ends.ending {
            Ending::Bracket => b',',
            Ending::Line => table::delimiter_of(str::from_utf8(ends.last_piece()?).ok()?, legend)
                .unwrap_or(b' '),
        };
        let (rows, height) = match FirstRows::under_size(ends, delimiter, reader) {
            Some((rows, height)) => (rows, Some(height)),
            None => (FirstRows::find(ends, delimiter)?, None),
        };
        let bytes = [ends.through(rows.first + FIRST_ROWS - 1)?, &ends.tail].concat();
        let decoded = text::decode(&bytes, reader.encoding).ok()?;
        let sample = &fold(&decoded);
        let format = detect::format_of(sample, reader, legend).ok();
        let format = format.filter(|_| detect::editor_of(&decoded, reader).is_none())?;
        let lines = &Lines::new(sample, legend);
        let is_lines = ends.ending == Ending::Line
            && lines.delimiter == delimiter
            && detect::check_skipped(&bytes, sample, lines, reader).is_ok();

        let note_of = |reading: Reading| match reading.levels() {
            [level] if rows.are_all_of(level) => Some(reading.note),
            _ => None,
        };
        let (kind, note) = match (format, height) {
            (Format::Literal, None) if ends.ending == Ending::Bracket => (
                Syntax::Literal,
                note_of(literal::read(sample, reader).ok()?)?,
            ),
            (Format::Sized, Some(height)) if is_lines && ends.tail.trim_ascii().is_empty() => {
                (sized::body(lines).count() == 1 + FIRST_ROWS)
                    .then_some((Syntax::Sized(height), sized::note(lines)))?
            }
            (Format::Table, None) if is_lines && !rows.count_up() => {
                let note = note_of(table::read(lines, reader, legend).ok()?)?;
                (Syntax::Table(rows.values.clone()), note)
            }
            _ => return None,
        };
        let body = rows.body(ends);
        Some(Self { body, kind, note })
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

    /// If the first plain line can only be their size: the rows under it, and how many it promises.
    fn under_size(ends: &Ends<'_>, delimiter: u8, reader: &Reader) -> Option<(Self, usize)> {
        if delimiter != b' '
            || ends.ending != Ending::Line
            || !matches!(reader.format, None | Some(Format::Sized))
        {
            return None;
        }
        let (line, size) = first_plain_piece(ends, delimiter)?;
        let [height, width] = size[..] else {
            return None;
        };
        let rows = Self::at(ends, line + 1, delimiter)?;
        let may_be_row = rows.cols == size.len() && reader.format.is_none();
        let is_size = height > 0 && usize::try_from(width) == Ok(rows.cols) && !may_be_row;
        is_size.then_some((rows, height as usize))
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

    /// Whether the first row or column does, so that only the whole grid can tell what it is.
    fn count_up(&self) -> bool {
        let values = self.values.iter().copied().map(Some);
        let is_run = |count| matches!(count, Some((_, 2..)));
        is_run(table::counts_up(values.clone().take(self.cols)))
            || is_run(table::counts_up(values.step_by(self.cols)))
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
