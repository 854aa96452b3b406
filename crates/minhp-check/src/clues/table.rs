//! The solution's answer from each room of a small grid, beside the right one.

use unicode_width::UnicodeWidthStr;

use super::part_from;
use crate::probe::Probe;
use crate::reply::Reply;
use crate::rooms::{self, Rooms};
use minhp::words::printable;
use minhp::words::{Language, Message};

/// The longest side of a table that is shown.
const MAX_SIDE: usize = 5;
const MAX_CELL_CHARS: usize = 11;
const MARK: &str = "*";
const GAP: &str = "    ";

/// A solution's answer from each room of a small grid to its exit.
pub struct AnswerTable {
    /// A grid on which the solution fails.
    pub grid: Rooms,
    /// Row by row.
    replies: Vec<Reply>,
}

impl AnswerTable {
    /// Asks for the table of the failing grid that shows the most: one with inner rooms, a last row
    /// and a last column, and small numbers.
    pub(crate) fn ask<'a, E>(
        probe: &Probe<'_, E>,
        failing: impl Iterator<Item = &'a Rooms>,
    ) -> Result<Option<Self>, E> {
        let plainness = |grid: &&Rooms| {
            let short_side = grid.len().min(grid[0].len());
            (3 - short_side.min(3), rooms::count(grid))
        };
        let fits =
            |grid: &&Rooms| rooms::count(grid) > 1 && grid.len().max(grid[0].len()) <= MAX_SIDE;
        let Some(grid) = failing.filter(fits).min_by_key(plainness) else {
            return Ok(None);
        };
        let table = probe.ask(&parts(grid))?.map(|replies| Self {
            grid: grid.clone(),
            replies,
        });
        Ok(table.filter(|table| !table.replies[0].is_right_for(grid)))
    }

    /// The solution's answers, as they are shown.
    pub fn yours(&self) -> Vec<Vec<String>> {
        let text = |reply: &Reply| match reply {
            Reply::Number(number) => shortened(number.to_string()),
            Reply::Other(text) if !text.is_empty() => shortened(printable(text)),
            _ => "?".to_owned(),
        };
        let rows = self.replies.chunks(self.grid[0].len());
        rows.map(|row| row.iter().map(text).collect()).collect()
    }

    /// The right answers.
    pub fn right(&self) -> Vec<Vec<i64>> {
        let parts = parts(&self.grid);
        let rows = parts.chunks(self.grid[0].len());
        rows.map(|row| row.iter().map(rooms::answer).collect())
            .collect()
    }

    pub(crate) fn lines(&self, language: Language) -> Vec<String> {
        let cols = self.grid[0].len();
        let right = Vec::from_iter(self.right().concat().iter().map(i64::to_string));
        let marked = |(own, right): (String, &String)| {
            let mark = if own == *right { " " } else { MARK };
            own + mark
        };
        let blocks = [
            block(
                cols,
                Message::new("clues.table.rooms").text(language),
                self.grid.iter().flatten().map(i32::to_string).collect(),
            ),
            block(
                cols,
                Message::new("clues.table.yours").text(language),
                self.yours()
                    .concat()
                    .into_iter()
                    .zip(&right)
                    .map(marked)
                    .collect(),
            ),
            block(
                cols,
                Message::new("clues.table.right").text(language),
                right,
            ),
        ];
        let side_by_side = |index: usize| {
            let line = blocks.each_ref().map(|block| block[index].as_str());
            format!("{GAP}{}", line.join(GAP).trim_end())
        };
        let mut lines = vec![
            String::new(),
            Message::new("clues.table")
                .with("mark", MARK)
                .text(language),
        ];
        lines.extend((0..=self.grid.len()).map(side_by_side));
        lines
    }
}

/// A title over the rows of `cells`, in lines of one width.
fn block(cols: usize, title: String, cells: Vec<String>) -> Vec<String> {
    let width = widest(&cells);
    let aligned = Vec::from_iter(cells.iter().map(|cell| padding(cell, width) + cell));
    let mut lines = vec![title];
    lines.extend(aligned.chunks(cols).map(|row| row.join(" ")));
    let width = widest(&lines);
    let filled = |line: &String| format!("{line}{}", padding(line, width));
    lines.iter().map(filled).collect()
}

/// The part that starts at each room, row by row.
fn parts(grid: &Rooms) -> Vec<Rooms> {
    (0..grid.len())
        .flat_map(|row| (0..grid[0].len()).map(move |col| part_from(grid, row, col)))
        .collect()
}

fn shortened(text: String) -> String {
    if text.chars().count() <= MAX_CELL_CHARS {
        return text;
    }
    text.chars().take(MAX_CELL_CHARS - 1).chain(['…']).collect()
}

fn widest(texts: &[String]) -> usize {
    texts.iter().map(|text| text.width()).max().unwrap_or(0)
}

fn padding(text: &str, width: usize) -> String {
    " ".repeat(width - text.width())
}
