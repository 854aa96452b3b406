//! Pictures of a solved level, for a terminal, as SVG and as PNG. Needs the feature `draw`.
//!
//! A [`Scene`] holds all that is shown, and each format only lays it out. How pictures look may
//! change from release to release.

mod caption;
mod heat;
mod png;
mod svg;
mod terminal;
mod trail;
mod words;

pub use crate::words::Language;

use crate::level::{Cell, Contents, Course, Origin};
use crate::plain_text::printable_up_to;
use crate::solve::Coverage;
use crate::{Effect, Error, Level, Place, Route, Solution, Solver, Status};
use heat::Heat;
use words::Words;

/// A longer side is reduced to at most this many spots.
const MAX_SPOTS: usize = 1000;
/// The longest side at which rooms keep their symbols.
const MAX_LABELLED: usize = 250;
/// The longest side at which tables of numbers are shown.
const MAX_TABLE: usize = 40;
const MAX_LABEL_CHARS: usize = 12;
const MAX_KEY_SYMBOLS: usize = 12;

/// A level with its solution, ready to be drawn. It borrows nothing, and its size is bounded: a
/// side of more than 1000 rooms is reduced to a heat map.
///
/// ```
/// use minhp::draw::{Language, Scene};
/// use minhp::{Grid, Solver};
///
/// let level = Grid::from_rows(&[[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?.into();
/// let scene = Scene::new(&level, &Solver::new().health(6))?.title("crypt").language(Language::English);
/// assert_eq!(scene.solution().survives(), Some(false));
/// assert!(scene.text(80).contains("every route dies"));
/// assert!(scene.ansi(80).contains('\u{1b}'));
/// assert!(scene.svg().starts_with("<svg"));
/// assert!(scene.png().starts_with(b"\x89PNG"));
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Scene {
    rows: usize,
    cols: usize,
    course: Course,
    solution: Solution,
    heat: Heat,
    reach: Option<Reach>,
    /// What each room is written as; empty for a large level.
    labels: Vec<String>,
    is_map: bool,
    symbols: Vec<(String, Cell)>,
    title: Option<String>,
    words: &'static Words,
}

#[derive(Clone, Copy, Debug)]
struct Reach {
    /// `None` if only walls count.
    health: Option<i64>,
    coverage: Coverage,
}

impl Scene {
    /// Solves `level` within the solver's budget. If the solver asks about a health, the scene shows
    /// where that health gets to, and where each attempt dies.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn new(level: &Level<'_>, solver: &Solver) -> Result<Self, Error> {
        let (rows, cols, course) = (level.rows(), level.cols(), Course::of(level)?);
        let solve = |table| solver.clone().route(true).table(table).solve(level);
        let solution = match solve(rows.max(cols) <= MAX_TABLE) {
            Err(Error::NoTable) => solve(false),
            solved => solved,
        }?;

        let scale = rows.max(cols).div_ceil(MAX_SPOTS);
        // Spots are square, unless that would leave little of a short side.
        let side = |rooms: usize| scale.min((rooms / 50).max(1));
        let (mut heat, mut cells) = (Heat::new(rows, cols, (side(rows), side(cols))), Vec::new());
        for row in 0..rows {
            level.read_row(row, &mut cells)?;
            heat.add_rooms(row, &cells);
        }
        let health = match solution.status() {
            Status::WalledOff => Some(None),
            Status::CapTooLow => Some(solution.health.or(course.cap)),
            _ => solution.health.map(Some),
        };
        let reach = |health| {
            Ok(Reach {
                health,
                coverage: solver.reach(level, &course, health, |row, healths| {
                    heat.add_healths(row, healths)
                })?,
            })
        };
        let reach = health.map(reach).transpose()?;

        let labelled = if rows.max(cols) <= MAX_LABELLED {
            rows * cols
        } else {
            0
        };
        let labels = (0..labelled)
            .map(|index| label(level, Place::new(index / cols, index % cols)))
            .collect();
        let is_map = level.origin != Origin::Numbers;
        Ok(Self {
            rows,
            cols,
            course,
            solution,
            heat,
            reach,
            labels,
            is_map,
            symbols: symbols(level),
            title: None,
            words: Language::English.words(),
        })
    }

    /// Puts a name, such as the file's, above the picture. It is shown as text, whatever it holds.
    pub fn title(mut self, title: &str) -> Self {
        self.title = Some(printable_up_to(title, 200));
        self
    }

    /// The default is English.
    pub fn language(mut self, language: Language) -> Self {
        self.words = language.words();
        self
    }

    /// The solution that is drawn, with its route.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// Plain text for a terminal that is `width` columns wide.
    pub fn text(&self, width: usize) -> String {
        terminal::draw(self, width, false)
    }

    /// The same as [`text`](Self::text), with ANSI colours.
    pub fn ansi(&self, width: usize) -> String {
        terminal::draw(self, width, true)
    }

    /// A self-contained SVG image, with a key and a chart of health along the route.
    pub fn svg(&self) -> String {
        svg::draw(self)
    }

    /// A PNG image of the rooms and the route, with no text.
    pub fn png(&self) -> Vec<u8> {
        png::draw(self)
    }

    /// A route would only confuse the picture of a health that dies.
    fn route(&self) -> Option<&Route> {
        self.solution
            .route()
            .filter(|_| self.solution.survives() != Some(false))
    }

    fn is_small(&self) -> bool {
        self.rows.max(self.cols) <= MAX_TABLE
    }
}

fn label(level: &Level<'_>, place: Place) -> String {
    let value = level.cell(place).first;
    match level.tile(place) {
        // Its own number would pass for harm or healing.
        Some(tile) if tile.contents.wall && level.origin == Origin::Numbers => "#".to_owned(),
        Some(tile) if !tile.symbol.is_empty() => printable_up_to(&tile.symbol, MAX_LABEL_CHARS),
        Some(tile) if tile.contents.wall || value == 0 => match tile.contents {
            Contents { wall: true, .. } => "#",
            Contents { start: true, .. } => "S",
            Contents { exit: true, .. } => "E",
            _ => ".",
        }
        .to_owned(),
        _ => value.to_string(),
    }
}

fn symbols(level: &Level<'_>) -> Vec<(String, Cell)> {
    let tiles = level
        .tiles
        .iter()
        .flat_map(|tiles| &tiles.palette)
        .filter(|tile| !tile.symbol.is_empty());
    let cells = tiles.map(|tile| {
        (
            printable_up_to(&tile.symbol, MAX_LABEL_CHARS),
            tile.contents
                .cell(level.rules.rooms.unwrap_or(Effect::Once)),
        )
    });
    cells
        .filter(|(_, cell)| cell.first != 0)
        .take(MAX_KEY_SYMBOLS)
        .collect()
}
