//! The rows of a map, taken out of whatever frames them.

use std::borrow::Cow;

use super::header::Size;
use super::json;
use super::spacing::Spacing;
use super::symbols::{self, is_blank};
use crate::level::Legend;
use crate::read::fault::{Fault, Positions};
use crate::read::reader::Reader;
use crate::read::remedy::Choice;
use crate::read::text::{Span, TextPositions, lines};
use crate::words::Message;
use crate::{Clauses, memory};

const FENCE: &str = "```";

/// One row of a map: a line, or a string whose escapes are undone.
pub struct Row<'a> {
    pub text: Cow<'a, str>,
    pub at: usize,
}

impl Row<'_> {
    pub fn span(&self) -> Span<'_> {
        Span {
            text: &self.text,
            at: self.at,
        }
    }

    fn trim_end(&mut self) {
        match &mut self.text {
            Cow::Borrowed(text) => *text = text.trim_end(),
            Cow::Owned(text) => text.truncate(text.trim_end().len()),
        }
    }
}

/// What a map's rows were found in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Frame {
    Bare,
    SizeLine,
    MovingAi,
    Json,
}

pub struct Drawing<'a> {
    text: &'a str,
    pub reader: &'a Reader,
    pub legend: Legend<'a>,
    pub frame: Frame,
    /// What a header says. It is not checked yet.
    pub size: Option<Size>,
    pub rows: Vec<Row<'a>>,
    pub spacing: Spacing,
    pub notes: Vec<Message>,
}

impl<'a> Drawing<'a> {
    pub fn of(text: &'a str, reader: &'a Reader) -> Result<Self, Fault> {
        let mut drawing = Self {
            text,
            reader,
            legend: symbols::legend(&reader.rules, &[]),
            frame: Frame::Bare,
            size: None,
            rows: Vec::new(),
            spacing: Spacing::Joined,
            notes: Vec::new(),
        };
        let whole = Span { text, at: 0 };
        let inside = unfenced(whole).filter(|_| !drawing.legend.names("`"));
        let inside = inside.unwrap_or(whole);
        if !drawing.take_strings(inside)? {
            drawing.rows = rows_of(inside)?;
            drawing.take_moving_ai_header();
            drawing.take_size_line();
        }
        drawing.spacing = Spacing::of(&drawing.rows, reader);
        drawing.drop_gaps();
        drawing.legend = symbols::legend(&reader.rules, &drawing.own_defaults());
        Ok(drawing)
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Span<'_>> {
        self.rows.iter().map(Row::span)
    }

    pub fn symbols<'r>(&self, row: Span<'r>) -> impl Iterator<Item = Span<'r>> + use<'r> {
        self.spacing.symbols(row)
    }

    /// Each row's position, and how many rooms it has.
    pub fn widths(&self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        widths(&self.rows, &self.spacing)
    }

    pub fn is_joined(&self) -> bool {
        matches!(self.spacing, Spacing::Joined)
    }

    /// Whether the symbol has an entry, given or by default.
    pub fn names(&self, symbol: &str) -> bool {
        self.legend.names(symbols::without_style(symbol))
    }

    /// Gives a note the place of the byte `at`.
    pub fn placed(&self, note: Message, at: usize) -> Message {
        note.with("place", TextPositions::of(self.text).place(at))
    }

    /// The meanings that come with this form of map.
    fn own_defaults(&self) -> Vec<(&'static str, Clauses)> {
        let mut defaults = Vec::new();
        if self.frame == Frame::MovingAi {
            defaults.extend(symbols::MOVING_AI.map(|(symbol, meaning)| (symbol, meaning.into())));
        }
        if let (Spacing::Aligned { .. }, Some(meaning)) =
            (&self.spacing, self.reader.blank_meaning())
        {
            defaults.push((" ", meaning.clone()));
        }
        defaults
    }

    fn take_strings(&mut self, text: Span<'a>) -> Result<bool, Fault> {
        if self.legend.names("\"") {
            return Ok(false);
        }
        let Some(rows) = json::rows(text, &self.legend)? else {
            return Ok(false);
        };
        if text.text.trim_start().starts_with('{') {
            let note = self.placed(Message::new("reading.skipped.beside-map"), rows[0].at);
            self.notes.push(note);
        }
        self.frame = Frame::Json;
        self.rows = rows;
        Ok(true)
    }

    fn take_moving_ai_header(&mut self) {
        let Some(header) = self.rows.first_chunk() else {
            return;
        };
        if let Some(size) = Size::of_moving_ai(header.each_ref().map(Row::span)) {
            self.drop_header(header.len(), Frame::MovingAi, size);
        }
    }

    /// A line of one or two numbers is a size, unless its digits could be rooms.
    fn take_size_line(&mut self) {
        if self.frame != Frame::Bare || self.reader.header == Some(false) {
            return;
        }
        let [line, below @ ..] = &self.rows[..] else {
            return;
        };
        let below = &below[leading_empty(below)..];
        let Some(size) = Size::of_line(line.span()).filter(|_| !below.is_empty()) else {
            return;
        };
        let spacing = Spacing::of(below, self.reader);
        let fits = size.check(widths(below, &spacing)).is_ok() || fits_when_trimmed(below, &size);
        let are_named = symbols::digits(&line.text).all(|digit| self.names(digit));
        let have_meanings = are_named || self.legend.others().is_some();
        let is_as_wide_as_next = || {
            let spacing = Spacing::of(&self.rows, self.reader);
            let width = |row: &Row<'_>| spacing.symbols(row.span()).count();
            width(line) == width(&below[0])
        };

        let is_size = if fits {
            !are_named
        } else {
            !have_meanings && (size.has_cols() || !is_as_wide_as_next())
        };
        if is_size || self.reader.header == Some(true) {
            self.drop_header(1, Frame::SizeLine, size);
        } else if fits || (size.has_cols() && !is_as_wide_as_next()) {
            let doubt = Message::new("doubts.size-above-map")
                .with("one", Choice::Header(true).setting())
                .with("other", Choice::Header(false).setting());
            self.notes.push(self.placed(doubt, line.at));
        }
    }

    fn drop_header(&mut self, len: usize, frame: Frame, size: Size) {
        self.rows.drain(..len + leading_empty(&self.rows[len..]));
        if fits_when_trimmed(&self.rows, &size) {
            self.rows.truncate(trimmed_len(&self.rows));
            self.rows.iter_mut().for_each(Row::trim_end);
        }
        self.frame = frame;
        self.size = Some(size);
    }

    fn drop_gaps(&mut self) {
        let is_margin = |row: &Row<'_>| self.spacing.is_gap(row.span(), true);
        while self.rows.pop_if(|row| is_margin(row)).is_some() {}
        let top = self.rows.iter().take_while(|row| is_margin(row)).count();
        self.rows.drain(..top);
        self.rows
            .retain(|row| !self.spacing.is_gap(row.span(), false));
    }
}

fn widths(rows: &[Row<'_>], spacing: &Spacing) -> impl ExactSizeIterator<Item = (usize, usize)> {
    rows.iter()
        .map(|row| (row.at, spacing.symbols(row.span()).count()))
}

/// Whether the size shows that the spaces after the rows, and under them, are no rooms.
fn fits_when_trimmed(rows: &[Row<'_>], size: &Size) -> bool {
    let widths = rows[..trimmed_len(rows)].iter().map(|row| {
        let trimmed = row.span().narrowed(row.text.trim_end());
        (row.at, symbols::characters(trimmed).count())
    });
    size.has_cols() && size.check(widths).is_ok()
}

fn trimmed_len(rows: &[Row<'_>]) -> usize {
    let last = rows.iter().rposition(|row| !is_blank(&row.text));
    last.map_or(0, |last| last + 1)
}

fn leading_empty(rows: &[Row<'_>]) -> usize {
    rows.iter().take_while(|row| row.text.is_empty()).count()
}

/// What a Markdown fence holds, if the whole text is one.
fn unfenced(text: Span<'_>) -> Option<Span<'_>> {
    let (_language, rest) = text.text.trim().strip_prefix(FENCE)?.split_once('\n')?;
    let (inside, closing) = rest.rsplit_once('\n')?;
    (closing.trim() == FENCE).then(|| text.narrowed(inside))
}

/// The lines, without the empty ones above and below.
fn rows_of(text: Span<'_>) -> Result<Vec<Row<'_>>, Fault> {
    // Spaces after the last line end are what indented source code leaves.
    let body = match text.text.rsplit_once('\n') {
        Some((body, last)) if last.trim_ascii().is_empty() => body,
        _ => text.text,
    };
    let body = text.narrowed(body.trim_matches('\n'));
    if is_blank(body.text) {
        return Err(Fault::no_rooms(None));
    }
    let count = memchr::memchr_iter(b'\n', body.text.as_bytes()).count() + 1;
    let mut rows = memory::with_capacity(count)?;
    rows.extend(lines(body.text).map(|line| Row {
        text: line.text.into(),
        at: body.at + line.at,
    }));
    Ok(rows)
}
