//! Text as a [`Sheet`]: the lines that may be rows, and their delimiter.

use super::cell::Cell;
use super::sheet::{Sheet, Style};
use super::{decoration, markdown, split};
use crate::level::Legend;
use crate::read::fault::Fault;
use crate::read::text::Span;
use crate::words::Message;

pub struct Lines<'a> {
    pub lines: Vec<Span<'a>>,
    /// A space stands for any run of white space.
    pub delimiter: u8,
    comments: Vec<Span<'a>>,
    had_prose: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, legend: &Legend<'_>) -> Self {
        let mut lines: Vec<Span<'a>> = split::rows(text).collect();
        let declared = declared_delimiter(lines[0].text);
        if declared.is_some() {
            lines.remove(0);
        }
        let comments = decoration::take_comments(&mut lines, legend);
        let had_prose = markdown::cut_out_table(&mut lines, legend);
        decoration::drop_rules(&mut lines, legend);
        let delimiter = declared.or_else(|| shown_delimiter(&lines, legend));
        Self {
            lines,
            delimiter: delimiter.unwrap_or(b' '),
            comments,
            had_prose,
        }
    }

    pub fn filled(&self) -> impl DoubleEndedIterator<Item = Span<'a>> {
        self.lines
            .iter()
            .copied()
            .filter(|line| !line.text.trim_ascii().is_empty())
    }

    /// Fails at a comment that could as well be a row of the table, or that stands for rows.
    pub(super) fn check_comments(&self, legend: &Legend<'_>) -> Result<(), Fault> {
        if let Some(line) = decoration::tibble_remainder(&self.comments) {
            return Err(Fault::at(line.at, Message::new("reading.abridged.table")));
        }
        let (Some(first), Some(last)) = (self.filled().next(), self.filled().next_back()) else {
            return Ok(());
        };
        match decoration::comment_like_row(&self.comments, [first, last], self.delimiter, legend) {
            Some(line) => Err(Fault::at(line.at, Message::new("reading.comment-or-row"))),
            None => Ok(()),
        }
    }
}

impl Sheet for Lines<'_> {
    fn rows(&self) -> usize {
        self.lines.len()
    }

    fn cells(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        split::cells(self.lines[row], self.delimiter)
    }

    fn style(&self) -> Style {
        match self.delimiter {
            b' ' => Style::Aligned,
            b'|' => Style::Markdown,
            _ => Style::Delimited,
        }
    }

    fn delimiter(&self) -> Option<u8> {
        Some(self.delimiter)
    }

    fn is_indented(&self, row: usize) -> bool {
        self.lines[row].text.starts_with([' ', '\t'])
    }

    fn left_out(&self) -> Option<Message> {
        self.had_prose
            .then(|| Message::new("reading.skipped-prose"))
    }
}

/// Excel's `sep=;`.
fn declared_delimiter(first_line: &str) -> Option<u8> {
    let declared = first_line.trim_matches('"').strip_prefix("sep=")?;
    declared.bytes().next().filter(u8::is_ascii)
}

/// The delimiter of the last row that has one. Titles come first, so the last lines say most.
fn shown_delimiter(lines: &[Span<'_>], legend: &Legend<'_>) -> Option<u8> {
    const MAX_ROWS_ASKED: usize = 64;
    let last = lines
        .iter()
        .rposition(|line| !line.text.trim_ascii().is_empty())
        .unwrap_or(0);
    let may_be_row =
        |&index: &usize| index == last || !lines[index].text.starts_with(char::is_alphabetic);
    (0..lines.len())
        .rev()
        .filter(may_be_row)
        .take(MAX_ROWS_ASKED)
        .find_map(|index| split::delimiter_of(lines[index].text, legend))
}
