//! The text in each room, for a level that is small enough to have any.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_width::UnicodeWidthStr;

use super::highlight::{Highlights, PieceRole};
use super::joins::{Joins, Objects};
use super::viewport::Viewport;
use crate::level::{Contents, Impact, Origin, Piece, Setup};
use crate::plain_text::printable_up_to;
use crate::{Clauses, Level, Meaning, Place};

/// The longest side at which rooms keep their symbols.
const MAX_LABELLED: usize = 250;
pub const MAX_NAME_CHARS: usize = 32;
/// Floor that a thing reaches.
pub const IN_REACH: &str = "∘";

/// The mark of every figure that is left when the letters have run out.
const LAST_MARK: &str = "?";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomLabel {
    Wall,
    Floor,
    Number(i32),
    /// An index into the [figures](Labels::figures).
    Figure(usize),
    /// Part of an object whose mark is in another of its rooms.
    Part,
}

#[derive(Clone, Copy, Debug)]
pub struct LabelledRoom {
    pub label: RoomLabel,
    pub impact: Impact,
    pub joins: Joins,
    pub is_in_reach: bool,
}

#[derive(Clone, Debug)]
pub struct Labels {
    cols: usize,
    cells: Vec<LabelledRoom>,
    /// A dot, unless the level gives that another meaning.
    floor: char,
    /// In the order in which they are first met.
    pub figures: Vec<Figure>,
}

impl Labels {
    /// `None` for a viewport that is too large to label.
    pub fn of(
        level: &Level<'_>,
        setup: &Setup,
        highlights: &Highlights<'_>,
        viewport: &Viewport,
    ) -> Option<Self> {
        if viewport.longer_side() > MAX_LABELLED {
            return None;
        }
        let written = highlights.level;
        let is_map = level.origin() != Origin::Numbers;
        // The rules may put the start or an exit in a room that the map leaves empty.
        let start = Piece::new("", Meaning::Start);
        let exit = Piece::new("", Meaning::Exit);
        let piece_at = |room| match highlights.at(room).piece {
            None if is_map && room == setup.start => Some(&start),
            None if is_map && setup.is_exit(room) => Some(&exit),
            piece => piece,
        };

        let objects = Objects {
            of_room: viewport
                .rooms()
                .map(|room| highlights.at(room).piece?.object)
                .collect(),
            cols: viewport.cols.len(),
        };
        let mut figures = Vec::new();
        let mut indices = FxHashMap::default();
        let mut cells = Vec::new();
        for room in viewport.rooms() {
            let impact = written.impact(room);
            let label = match piece_at(room) {
                _ if impact.wall => RoomLabel::Wall,
                Some(piece) => {
                    let index = indices.entry((&piece.symbol, &piece.meaning, piece.is_wired));
                    RoomLabel::Figure(*index.or_insert_with(|| {
                        figures.push(figure_of(piece, level, highlights));
                        figures.len() - 1
                    }))
                }
                None if written.tile(room).is_some() => RoomLabel::Floor,
                None if is_map && impact.first == 0 => RoomLabel::Floor,
                None => RoomLabel::Number(impact.first),
            };
            cells.push(LabelledRoom {
                label,
                impact,
                joins: objects.joins(cells.len()),
                is_in_reach: level.is_in_reach(room),
            });
        }
        for room in objects.unmarked() {
            cells[room].label = RoomLabel::Part;
        }
        choose_marks(&mut figures, level.origin());

        let is_dot_taken = figures.iter().any(|figure| figure.mark == ".");
        Some(Self {
            floor: if is_dot_taken { ' ' } else { '.' },
            cols: viewport.cols.len(),
            cells,
            figures,
        })
    }

    pub fn at(&self, spot: Place) -> LabelledRoom {
        self.cells[spot.row * self.cols + spot.col]
    }

    pub fn has_parts(&self) -> bool {
        self.cells.iter().any(|cell| cell.label == RoomLabel::Part)
    }

    pub fn has_reach(&self) -> bool {
        self.cells.iter().any(|cell| cell.is_in_reach)
    }

    pub fn text(&self, spot: Place) -> String {
        let cell = self.at(spot);
        match cell.label {
            RoomLabel::Wall => "#".to_owned(),
            RoomLabel::Floor if cell.is_in_reach => IN_REACH.to_owned(),
            RoomLabel::Floor => self.floor.to_string(),
            RoomLabel::Number(number) => number.to_string(),
            RoomLabel::Figure(index) => self.figures[index].mark.clone(),
            RoomLabel::Part => cell.joins.drawn().to_string(),
        }
    }
}

/// The figure for a piece, with its mark yet to be chosen.
fn figure_of(piece: &Piece, level: &Level<'_>, highlights: &Highlights<'_>) -> Figure {
    Figure {
        mark: String::new(),
        name: printable_up_to(&piece.symbol, MAX_NAME_CHARS),
        meaning: piece.meaning.clone(),
        impact: piece.contents().impact(level.effect()),
        role: highlights.role_of(piece),
        is_wired: piece.is_wired,
    }
}

/// A kind of thing, by its name and meaning: one entry of a picture's key.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The short text that is shown in its rooms.
    pub mark: String,
    /// Printable, and empty if it has none.
    pub name: String,
    pub meaning: Clauses,
    pub impact: Impact,
    pub role: Option<PieceRole>,
    pub is_wired: bool,
}

impl Figure {
    /// The candidates for its mark, best first.
    fn initials(&self) -> impl Iterator<Item = char> {
        let contents = Contents::of(&self.meaning);
        let usual = [(contents.start, 'S'), (contents.exit, 'E')];
        let usual = usual
            .into_iter()
            .filter_map(|(is, mark)| is.then_some(mark));
        let letters = self.name.chars().filter(|letter| letter.is_alphabetic());
        let cased = letters.flat_map(|letter| {
            [
                letter,
                letter.to_ascii_uppercase(),
                letter.to_ascii_lowercase(),
            ]
        });
        let others = cased.chain('a'..='z').chain('A'..='Z');
        usual.chain(others.filter(|letter| !matches!(letter, 'S' | 'E')))
    }

    /// Whether its name is short enough to be its mark, without making every room wider.
    fn is_its_own_mark(&self, origin: Origin) -> bool {
        let is_short = (1..=2).contains(&self.name.trim().width());
        match origin {
            Origin::Numbers => is_short || self.name.parse::<i64>().is_ok(),
            Origin::Characters => is_short,
            _ => is_short && self.name.chars().count() == 1,
        }
    }
}

/// Gives each figure a mark of its own: its name if that is short, or else one letter.
fn choose_marks(figures: &mut [Figure], origin: Origin) {
    let mut taken = FxHashSet::default();
    for figure in figures.iter_mut() {
        if figure.is_its_own_mark(origin) && taken.insert(figure.name.clone()) {
            figure.mark = figure.name.clone();
        }
    }
    for figure in figures.iter_mut().filter(|figure| figure.mark.is_empty()) {
        let mut marks = figure.initials().map(String::from);
        let free = marks.find(|mark| mark.width() > 0 && taken.insert(mark.clone()));
        drop(marks);
        figure.mark = free.unwrap_or_else(|| LAST_MARK.to_owned());
    }
}
