//! The text in each room, for a level that is small enough to have any.

use rustc_hash::FxHashMap;

use super::cast::Cast;
use super::figure::{Figure, choose_marks};
use super::joins::{Joins, Objects};
use super::window::Window;
use crate::level::{Course, Impact, Origin, Piece};
use crate::plain_text::printable_up_to;
use crate::{Level, Meaning, Place};

/// The longest side at which rooms keep their symbols.
const MAX_LABELLED: usize = 250;
pub const MAX_NAME_CHARS: usize = 32;
/// Floor that a thing reaches.
pub const IN_REACH: &str = "∘";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Wall,
    Floor,
    Number(i32),
    /// An index into the [figures](Labels::figures).
    Figure(usize),
    /// Part of an object whose mark is in another of its rooms.
    Part,
}

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub label: Label,
    pub impact: Impact,
    pub joins: Joins,
    pub is_in_reach: bool,
}

#[derive(Clone, Debug)]
pub struct Labels {
    cols: usize,
    cells: Vec<Cell>,
    /// A dot, unless the level gives that another meaning.
    floor: char,
    /// In the order in which they are first met.
    pub figures: Vec<Figure>,
}

impl Labels {
    /// `None` for a window that is too large to label.
    pub fn of(
        level: &Level<'_>,
        course: &Course,
        cast: &Cast<'_>,
        window: &Window,
    ) -> Option<Self> {
        if window.longer_side() > MAX_LABELLED {
            return None;
        }
        let written = cast.level;
        let is_map = level.origin() != Origin::Numbers;
        // The rules may put the start or an exit in a room that the map leaves empty.
        let start = Piece::new("", Meaning::Start);
        let exit = Piece::new("", Meaning::Exit);
        let piece_at = |room| match cast.at(room).piece {
            None if is_map && room == course.start => Some(&start),
            None if is_map && course.is_exit(room) => Some(&exit),
            piece => piece,
        };

        let objects = Objects {
            of_room: window
                .rooms()
                .map(|room| cast.at(room).piece?.object)
                .collect(),
            cols: window.cols.len(),
        };
        let mut figures = Vec::new();
        let mut indices = FxHashMap::default();
        let mut cells = Vec::new();
        for room in window.rooms() {
            let impact = written.impact(room);
            let label = match piece_at(room) {
                _ if impact.wall => Label::Wall,
                Some(piece) => {
                    let index = indices.entry((&piece.symbol, &piece.meaning, piece.is_wired));
                    Label::Figure(*index.or_insert_with(|| {
                        figures.push(figure_of(piece, level, cast));
                        figures.len() - 1
                    }))
                }
                None if written.tile(room).is_some() => Label::Floor,
                None if is_map && impact.first == 0 => Label::Floor,
                None => Label::Number(impact.first),
            };
            cells.push(Cell {
                label,
                impact,
                joins: objects.joins(cells.len()),
                is_in_reach: level.is_in_reach(room),
            });
        }
        for room in objects.unmarked() {
            cells[room].label = Label::Part;
        }
        choose_marks(&mut figures, level.origin());

        let is_dot_taken = figures.iter().any(|figure| figure.mark == ".");
        Some(Self {
            floor: if is_dot_taken { ' ' } else { '.' },
            cols: window.cols.len(),
            cells,
            figures,
        })
    }

    pub fn at(&self, spot: Place) -> Cell {
        self.cells[spot.row * self.cols + spot.col]
    }

    pub fn has_parts(&self) -> bool {
        self.cells.iter().any(|cell| cell.label == Label::Part)
    }

    pub fn has_reach(&self) -> bool {
        self.cells.iter().any(|cell| cell.is_in_reach)
    }

    pub fn text(&self, spot: Place) -> String {
        let cell = self.at(spot);
        match cell.label {
            Label::Wall => "#".to_owned(),
            Label::Floor if cell.is_in_reach => IN_REACH.to_owned(),
            Label::Floor => self.floor.to_string(),
            Label::Number(number) => number.to_string(),
            Label::Figure(index) => self.figures[index].mark.clone(),
            Label::Part => cell.joins.drawn().to_string(),
        }
    }
}

/// The figure for a piece, with its mark yet to be chosen.
fn figure_of(piece: &Piece, level: &Level<'_>, cast: &Cast<'_>) -> Figure {
    Figure {
        mark: String::new(),
        name: printable_up_to(&piece.symbol, MAX_NAME_CHARS),
        meaning: piece.meaning.clone(),
        impact: piece.contents().impact(level.effect()),
        role: cast.role_of(piece),
        is_wired: piece.is_wired,
    }
}
