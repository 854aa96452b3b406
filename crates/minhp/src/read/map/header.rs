//! What may stand above a map and state its size.

use crate::read::fault::Fault;
use crate::read::text::Span;
use crate::words::Message;

/// The size that a header states.
pub struct Size {
    at: usize,
    rows: usize,
    cols: Option<usize>,
    /// Some programs write the width first, and the map itself shows which is which.
    may_be_swapped: bool,
}

impl Size {
    /// Reads a line like `3 5`, `3,5` or `3x5`, or the number of rows alone.
    pub fn of_line(line: Span<'_>) -> Option<Self> {
        // Sokoban files number their levels as `; 1`, which is no size.
        if line.text.trim_start().starts_with(';') {
            return None;
        }
        let mut numbers = line
            .text
            .split([' ', '\t', ',', ';', 'x', '×'])
            .filter(|word| !word.is_empty())
            .map(side);
        let rows = numbers.next()??;
        let cols = match numbers.next() {
            Some(cols) => Some(cols?),
            None => None,
        };
        numbers.next().is_none().then_some(Self {
            at: line.at,
            rows,
            cols,
            may_be_swapped: true,
        })
    }

    /// Reads the lines `type NAME`, `height N`, `width N` and `map` that open a MovingAI file.
    pub fn of_moving_ai([kind, first, second, last]: [Span<'_>; 4]) -> Option<Self> {
        let value = |name: &str| {
            [first, second]
                .iter()
                .find_map(|line| side(line.text.trim().strip_prefix(name)?.trim()))
        };
        if kind.words().next()?.text != "type" || last.text.trim() != "map" {
            return None;
        }
        Some(Self {
            at: first.at,
            rows: value("height")?,
            cols: Some(value("width")?),
            may_be_swapped: false,
        })
    }

    pub fn has_cols(&self) -> bool {
        self.cols.is_some()
    }

    /// Fails unless the map has this size. `widths` gives each row's position and its width.
    pub fn check(
        &self,
        widths: impl ExactSizeIterator<Item = (usize, usize)>,
    ) -> Result<(), Fault> {
        let rows = widths.len();
        let cols = if rows == self.rows {
            self.cols
        } else if self.may_be_swapped && self.cols == Some(rows) {
            Some(self.rows)
        } else {
            let message = Message::new("reading.wrong-height")
                .with("promised", self.rows)
                .with("found", rows);
            return Err(Fault::at(self.at, message));
        };
        for (at, width) in widths {
            if let Some(cols) = cols.filter(|&cols| cols != width) {
                let message = Message::new("reading.row-unlike-size.map")
                    .with("found", width)
                    .with("expected", cols);
                return Err(Fault::at(at, message));
            }
        }
        Ok(())
    }
}

fn side(word: &str) -> Option<usize> {
    let is_plain = !word.starts_with(['0', '+']);
    word.parse().ok().filter(|_| is_plain)
}
