//! Where the rows of a plain input lie, and what stands around them.
//!
//! Nothing is decided here: [`detect`] gives the format and [`table`] the delimiter, the titles and
//! the header, as they do for the tolerant readers. This only checks that their answers leave
//! nothing but plain rows, and that the rows not yet seen cannot change those answers.

use super::body::{Body, Ending};
use super::ends::{Ends, FIRST_ROWS};
use super::row::RowParser;
use crate::level::Legend;
use crate::read::format::Format;
use crate::read::reader::Reader;
use crate::read::sized::SizedText;
use crate::read::table::{self, Framer, Lines};
use crate::read::{detect, text};
use crate::words::Message;

pub struct Layout {
    pub body: Body,
    pub height: Height,
    pub note: Option<Message>,
}

/// The number of rows for which a layout holds.
#[derive(Clone, Copy)]
pub enum Height {
    Any,
    /// A size line promises this many.
    Exactly(usize),
    /// With this many, the first two values could be the size of the rest.
    AnyBut(usize),
}

impl Height {
    pub fn allows(self, rows: usize) -> bool {
        match self {
            Self::Any => true,
            Self::Exactly(promised) => rows == promised,
            Self::AnyBut(ambiguous) => rows != ambiguous,
        }
    }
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
        // The tail closes the brackets that the head opens, so one scan must go over both.
        let both_ends = [ends.through(rows.last())?, &ends.tail].concat();
        let decoded = text::decode(&both_ends).ok()?;
        if detect::is_tiled(&decoded, reader) {
            return None;
        }
        let levels = detect::literals(&text::fold(&decoded), reader, legend).ok()??;
        let Some([level]) = levels.as_slice() else {
            return None;
        };
        let is_these_rows =
            level.rows() == FIRST_ROWS && level.grid().as_i32() == Some(&rows.values[..]);
        is_these_rows.then(|| Self {
            body: rows.body(ends),
            height: Height::Any,
            note: None,
        })
    }

    fn of_lines(ends: &Ends<'_>, reader: &Reader, legend: &Legend<'_>) -> Option<Self> {
        let some_row = str::from_utf8(ends.last_piece()?).ok()?;
        let delimiter = table::delimiter_of(some_row, legend).unwrap_or(b' ');
        let (rows, promised) = match FirstRows::under_size(ends, delimiter, reader) {
            Some((rows, promised)) => (rows, Some(promised)),
            None => (FirstRows::find(ends, delimiter)?, None),
        };

        // One column shows no delimiter, and whether one is then taken from a title depends on its height.
        let titles = &ends.head[..ends.start_of(rows.first)];
        let may_take_delimiter =
            rows.cols == 1 && titles.iter().any(|byte| b"|\t;,".contains(byte));
        if may_take_delimiter || !is_idle_tail(ends, titles, delimiter, reader, legend) {
            return None;
        }

        let decoded = text::decode(ends.through(rows.last())?).ok()?;
        let head = &*text::fold(&decoded);
        let is_lines = matches!(reader.format, None | Some(Format::Table | Format::Sized))
            && !detect::is_tiled(&decoded, reader)
            && detect::literals(head, reader, legend).ok()?.is_none();
        let lines = Lines::new(head, legend);
        if !is_lines || lines.delimiter != delimiter {
            return None;
        }
        let sized = SizedText::new(&lines, reader, legend);
        let formats = detect::candidates(&lines, &sized, reader).ok()?;

        let body = rows.body(ends);
        if let Some(promised) = promised {
            let is_sized =
                formats.contains(&Format::Sized) && sized.lines().len() == 1 + FIRST_ROWS;
            return is_sized.then(|| Self {
                body,
                height: Height::Exactly(promised),
                note: sized.note(),
            });
        }
        let frame = Framer {
            sheet: &lines,
            reader,
            legend,
        }
        .frame()
        .ok()?;
        let is_these_rows = frame.body.len() == FIRST_ROWS && frame.left == 0;
        // Whether one column is a count and its cases cannot be told from the number of rows.
        let may_be_cases = rows.cols == 1 && formats.contains(&Format::Cases);
        if !formats.contains(&Format::Table) || !is_these_rows || may_be_cases {
            return None;
        }
        let may_be_sized = formats.contains(&Format::Sized) && delimiter == b' ';
        let ambiguous = rows.height_if_sized().filter(|_| may_be_sized);
        Some(Self {
            body,
            height: ambiguous.map_or(Height::Any, Height::AnyBut),
            note: frame.note(reader),
        })
    }
}

/// Whether what follows the last value of a table adds nothing to it, and cannot change how its
/// `titles` are read.
fn is_idle_tail(
    ends: &Ends<'_>,
    titles: &[u8],
    delimiter: u8,
    reader: &Reader,
    legend: &Legend<'_>,
) -> bool {
    let is_utf8 = |bytes| str::from_utf8(bytes).is_ok();
    let is_encoded_alike =
        ends.tail.is_ascii() || titles.is_ascii() || is_utf8(titles) == is_utf8(&ends.tail);
    let Ok(decoded) = text::decode(&ends.tail) else {
        return false;
    };
    let tail = text::fold(&decoded);
    // A bracket in the tail may close one in the titles, or open a grid within a comment.
    let may_close_titles =
        tail.contains([']', '}', ')']) && titles.iter().any(|byte| b"[{(".contains(byte));
    let is_no_literal =
        !may_close_titles && matches!(detect::literals(&tail, reader, legend), Ok(None));
    let is_empty = |line: &str| line.trim_ascii_end().bytes().all(|byte| byte == delimiter);
    let mut lines = tail.split('\n');
    is_encoded_alike
        && is_no_literal
        && lines.next().is_none_or(is_empty)
        && lines.all(|line| is_empty(line) || table::is_decoration(line, legend))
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
        if delimiter != b' ' || !matches!(reader.format, None | Some(Format::Sized)) {
            return None;
        }
        let (line, size) = first_plain_piece(ends, delimiter)?;
        let [height, width] = size[..] else {
            return None;
        };
        let rows = Self::at(ends, line + 1, delimiter)?;
        let may_be_row = rows.cols == size.len() && reader.format.is_none();
        let is_size = positive(width) == Some(rows.cols) && !may_be_row;
        is_size.then_some((rows, positive(height)?))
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

    fn last(&self) -> usize {
        self.first + FIRST_ROWS - 1
    }

    /// How many rows there would be in all, if the first two values were the size of the rest.
    fn height_if_sized(&self) -> Option<usize> {
        let rooms = positive(self.values[0])?.checked_mul(positive(self.values[1])?)?;
        let values = rooms.checked_add(2)?;
        values.is_multiple_of(self.cols).then(|| values / self.cols)
    }

    fn body(&self, ends: &Ends<'_>) -> Body {
        Body {
            bytes: ends.start_of(self.first) as u64..ends.tail_at,
            ending: ends.ending,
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
    let is_plain = RowParser::new(delimiter).parse(ends.piece(piece)?, &mut values);
    is_plain.then_some(values)
}

fn positive(value: i32) -> Option<usize> {
    usize::try_from(value).ok().filter(|&value| value > 0)
}
