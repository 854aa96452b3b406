//! A map that is drawn with characters, and what its white space stands for.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::level::{Legend, Origin, without_style};
use crate::read::enclosure;
use crate::read::fault::Fault;
use crate::read::reader::Reader;
use crate::read::rooms::Rooms;
use crate::read::text::Span;
use crate::words::{Message, Setting};
use crate::{Clauses, Level, Meaning, Place, memory};

pub struct Drawing<'a> {
    /// Without the indent that they share.
    rows: Vec<Span<'a>>,
    spacing: Spacing,
    /// Where a space is an unknown room and not floor.
    unknown_spaces: Spaces,
    /// The width that is stated above the map, past which spaces are only padding.
    cols: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// Each character is a room.
    None,
    /// There is a room at every so many characters, and it may be a space.
    Even(usize),
    /// Any run of spaces separates two rooms.
    Loose,
}

#[derive(Clone, Copy, PartialEq)]
enum Spaces {
    Nowhere,
    AtTheEdge,
    Everywhere,
}

/// The grapheme clusters of a row: an accented letter or a joined emoji counts as one.
fn characters(row: Span<'_>) -> impl Iterator<Item = Span<'_>> + Clone {
    let is_ascii = row.text.is_ascii();
    let bytes = (0..row.text.len())
        .take_while(move |_| is_ascii)
        .map(|at| &row.text[at..=at]);
    let others = if is_ascii { "" } else { row.text }.graphemes(true);
    bytes
        .chain(others.map(without_style))
        .map(move |text| row.narrowed(text))
}

fn is_space(character: &Span<'_>) -> bool {
    character.text.starts_with([' ', '\t', '\u{a0}'])
}

impl<'a> Drawing<'a> {
    pub fn new(lines: &[Span<'a>], cols: Option<usize>, reader: &Reader) -> Result<Self, Fault> {
        let mut rows = memory::collect(lines.iter().copied())?;
        let has_named_spaces = [" ", "\t"]
            .iter()
            .any(|&it| reader.rules.legend.contains_key(it));
        if !has_named_spaces && cols.is_none() {
            remove_indent(&mut rows);
        }
        let spacing = if has_named_spaces {
            Spacing::None
        } else {
            spacing_of(&rows)
        };
        // Under a size or among spaced symbols, a line of spaces can only be padding.
        let is_padded = spacing != Spacing::None || cols.is_some();
        let is_empty =
            |row: &&Span<'_>| row.text.is_empty() || is_padded && row.text.trim().is_empty();
        rows.truncate(rows.len() - rows.iter().rev().take_while(is_empty).count());
        rows.drain(..rows.iter().take_while(is_empty).count());

        let floor_dots = reader
            .rules
            .legend
            .get(".")
            .is_none_or(|dot| dot.is(Meaning::Floor));
        let has_dots = floor_dots && rows.iter().any(|row| row.text.contains('.'));
        let is_wide =
            |row: &Span<'_>| !row.text.is_ascii() && characters(*row).any(|it| it.text.width() > 1);
        let unknown_spaces = match spacing {
            _ if has_named_spaces => Spaces::Nowhere,
            Spacing::None if rows.iter().any(is_wide) => Spaces::Everywhere,
            Spacing::None if has_dots => Spaces::AtTheEdge,
            _ if has_dots => Spaces::Everywhere,
            _ => Spaces::Nowhere,
        };
        Ok(Self {
            rows,
            spacing,
            unknown_spaces,
            cols,
        })
    }

    /// A row's rooms. One that is unknown has no text.
    fn rooms(&self, row: Span<'a>) -> impl Iterator<Item = Span<'a>> {
        let drawn = row.narrowed(row.text.trim_matches([' ', '\t', '\u{a0}']));
        let (step, is_loose) = match self.spacing {
            Spacing::Even(step) => (step, false),
            spacing => (1, spacing == Spacing::Loose),
        };
        let end = drawn.at + drawn.text.len();
        let is_padding = move |&(col, room): &(usize, Span<'_>)| {
            room.at >= end && (step > 1 || self.cols.is_some_and(|cols| col >= cols))
        };
        let rooms = characters(row)
            .step_by(step)
            .filter(move |it| !(is_loose && is_space(it)));
        let rooms = rooms.enumerate().take_while(move |room| !is_padding(room));
        rooms.map(move |(_, room)| {
            let is_unknown = || match self.unknown_spaces {
                Spaces::Nowhere => drawn.text.is_empty() && !self.rows_have_spaces(row),
                Spaces::AtTheEdge => !(drawn.at..end).contains(&room.at),
                Spaces::Everywhere => true,
            };
            match is_space(&room) {
                true if is_unknown() => Span { text: "", ..room },
                true if room.text != "\t" => Span { text: " ", ..room },
                _ => room,
            }
        })
    }

    /// Whether a row of only spaces counts as rooms. A first or last one is more likely stray white
    /// space.
    fn rows_have_spaces(&self, row: Span<'_>) -> bool {
        self.rows[0].at < row.at && row.at < self.rows[self.rows.len() - 1].at
    }

    /// The position in the text of a room, or of the end of its row if the row is shorter.
    pub fn position(&self, Place { row, col }: Place) -> usize {
        let row = self.rows[row];
        self.rooms(row)
            .nth(col)
            .map_or(row.at + row.text.len(), |room| room.at)
    }

    pub fn level(&self, reader: &Reader, legend: &Legend<'_>) -> Result<Level<'static>, Fault> {
        let blank = reader.rules.blank.as_ref();
        // Spaces after a row do not widen the map, unless they have been given a meaning.
        let is_drawn = |(_, room): &(usize, Span<'_>)| blank.is_some() || !room.text.is_empty();
        let ends = |&row| (1..).zip(self.rooms(row)).filter(is_drawn).last();
        let lengths = self
            .rows
            .iter()
            .map(|row| ends(row).map_or(0, |(len, _)| len));
        let (cols, written) = lengths.fold((0, 0), |(most, sum), len| (len.max(most), sum + len));
        let mut rooms = Rooms::new(reader, legend, Origin::Characters);
        rooms.reserve(self.rows.len().saturating_mul(cols), written)?;
        let wall = Clauses::from(Meaning::Wall);
        let mut has_unknown = false;
        for &row in &self.rows {
            let mut written = self.rooms(row);
            has_unknown |= self.rooms(row).nth(cols).is_some();
            for _ in 0..cols {
                match written.next().filter(|room| !room.text.is_empty()) {
                    Some(room) => rooms.push_symbol(room)?,
                    None => {
                        has_unknown = true;
                        rooms.push_blank(blank.unwrap_or(&wall))?;
                    }
                }
            }
        }
        let level = rooms.finish(cols)?;
        if has_unknown && blank.is_none() {
            self.check_enclosed(&level)?;
            self.check_odd_row()?;
        }
        Ok(level)
    }

    /// Fails if the player can reach an unknown room, since it would then matter whether it is a
    /// wall.
    fn check_enclosed(&self, level: &Level<'_>) -> Result<(), Fault> {
        let is_padded = |&row| self.rooms(row).nth(level.cols()).is_some();
        let is_padded = memory::collect(self.rows.iter().map(is_padded))?;
        let is_unknown = |&place: &Place| match level.contains(place) {
            true => level.tile(place).is_some_and(|it| it.symbol().is_empty()),
            false => place.col == level.cols() && is_padded[place.row],
        };
        let beside = |place: Place| place.neighbours().find(is_unknown);
        let Some(unknown) =
            enclosure::reached(level, |place| beside(place).is_some())?.and_then(beside)
        else {
            return Ok(());
        };
        let blank = |meaning| Setting::new("settings.blank.to").to(meaning);
        let message = Message::new("reading.unknown-room")
            .with("as_floor", blank("floor"))
            .with("as_wall", blank("wall"));
        Err(Fault::at(self.position(unknown), message))
    }

    /// A map may have any outline, but a single odd row in a rectangle is probably a typo.
    fn check_odd_row(&self) -> Result<(), Fault> {
        let known = |&row| self.rooms(row).filter(|room| !room.text.is_empty()).count();
        let usual = self.rows.first().map_or(0, known);
        let mut odd = self
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| known(row) != usual);
        match (odd.next(), odd.next()) {
            (Some((index, row)), None) if index + 1 < self.rows.len() && known(row) > 0 => {
                let message = Message::new("reading.ragged.map")
                    .with("found", known(row))
                    .with("expected", usual)
                    .with("remedy", Setting::new("settings.blank.to").to("wall"));
                Err(Fault::at(row.at, message))
            }
            _ => Ok(()),
        }
    }
}

fn remove_indent(rows: &mut [Span<'_>]) {
    let indent = |row: &Span<'_>| row.text.find(|it| it != ' ' && it != '\t');
    let shared = rows.iter().filter_map(indent).min().unwrap_or(0);
    for row in rows {
        *row = row.narrowed(&row.text[shared.min(row.text.len())..]);
    }
}

fn spacing_of(rows: &[Span<'_>]) -> Spacing {
    let columns = |&row| {
        characters(row)
            .enumerate()
            .filter(|(_, it)| !is_space(it))
            .map(|(col, _)| col)
    };
    let mut step = usize::MAX;
    for row in rows {
        for (col, next) in columns(row).zip(columns(row).skip(1)) {
            step = step.min(next - col);
            if step == 1 {
                return Spacing::None;
            }
        }
    }
    let most = rows.iter().map(|row| columns(row).count()).max();
    match step {
        usize::MAX => Spacing::None,
        _ if rows.iter().flat_map(columns).all(|col| col % step == 0) => Spacing::Even(step),
        _ if rows
            .iter()
            .map(|row| columns(row).count())
            .filter(|&len| len > 0)
            .all(|len| Some(len) == most) =>
        {
            Spacing::Loose
        }
        _ => Spacing::None,
    }
}
