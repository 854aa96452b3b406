//! The optional size line above a map.

use crate::read::fault::Fault;
use crate::read::reader::Reader;
use crate::read::text::Span;
use crate::read::{remedy, sized};
use crate::words::Message;
use crate::{Level, Meaning};

/// In a map of the MovingAI benchmarks: ground, trees, and two kinds of void.
static MOVING_AI: [(&str, Meaning); 4] = [
    ("G", Meaning::Floor),
    ("T", Meaning::Wall),
    ("@", Meaning::Wall),
    ("O", Meaning::Wall),
];

pub struct SizeLine {
    at: usize,
    rows: usize,
    cols: Option<usize>,
    is_moving_ai: bool,
}

impl SizeLine {
    /// The size that `lines` start with, if any, and the lines under it.
    pub fn split<'l, 'a>(
        lines: &'l [Span<'a>],
        reader: &Reader,
    ) -> Result<(Option<Self>, &'l [Span<'a>]), Fault> {
        let lines = &lines[lines.iter().take_while(|line| line.text.is_empty()).count()..];
        let stated = |line: &Span<'_>, name| sized::size(line.text.strip_prefix(name)?.trim());
        if let [kind, height, width, map, rest @ ..] = lines
            && kind.text.starts_with("type ")
            && map.text.trim() == "map"
            && let (Some(rows), cols @ Some(_)) = (stated(height, "height"), stated(width, "width"))
        {
            let (at, is_moving_ai) = (height.at, true);
            return Ok((
                Some(Self {
                    at,
                    rows,
                    cols,
                    is_moving_ai,
                }),
                rest,
            ));
        }

        let Some((first, rest)) = lines.split_first().filter(|_| reader.header != Some(false))
        else {
            return Ok((None, lines));
        };
        let words = first
            .text
            .split([' ', '\t', ',', 'x', '×'])
            .filter(|it| !it.is_empty());
        let sides: Option<Vec<usize>> = words.take(3).map(sized::size).collect();
        let height = rest
            .iter()
            .filter(|line| !line.text.trim().is_empty())
            .count();
        let (rows, cols) = match *sides.unwrap_or_default() {
            [rows] if height > 0 => (rows, None),
            // The width may come first.
            [cols, rows] if rows == height && cols != height => (rows, Some(cols)),
            [rows, cols] if height > 0 => (rows, Some(cols)),
            _ => return Ok((None, lines)),
        };
        let is_room = |digit: &str| reader.rules.legend.contains_key(digit);
        let mut digits = first.text.matches(|it: char| it.is_ascii_digit());
        let may_be_rooms =
            digits.all(is_room) || cols.is_none() && first.text.trim().len() == rest[0].text.len();
        if may_be_rooms && reader.header.is_none() {
            if rows != height {
                return Ok((None, lines));
            }
            let message = Message::new("reading.size-or-rooms").with("one", remedy::header(true));
            return Err(Fault::at(
                first.at,
                message.with("other", remedy::header(false)),
            ));
        }
        let (at, is_moving_ai) = (first.at, false);
        Ok((
            Some(Self {
                at,
                rows,
                cols,
                is_moving_ai,
            }),
            rest,
        ))
    }

    pub fn cols(&self) -> Option<usize> {
        self.cols
    }

    /// The extra default symbols of a map with this kind of header.
    pub fn symbols(&self) -> &'static [(&'static str, Meaning)] {
        if self.is_moving_ai { &MOVING_AI } else { &[] }
    }

    pub fn check(&self, level: &Level<'_>) -> Result<(), Fault> {
        let cols = self.cols.unwrap_or(level.cols());
        if (self.rows, cols) == (level.rows(), level.cols()) {
            return Ok(());
        }
        let message = Message::new("reading.map-unlike-size")
            .with("promised_rows", self.rows)
            .with("promised_cols", cols)
            .with("rows", level.rows())
            .with("cols", level.cols());
        Err(Fault::at(self.at, message))
    }
}
