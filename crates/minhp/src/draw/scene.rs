//! All that a picture shows, gathered from a level and its solution.

use std::collections::BTreeMap;

use super::colour::{Colour, FLOOR, RoomColours, Shades, WALL, mix};
use super::heat::{HeatMap, Spot, heat_of};
use super::highlight::Highlights;
use super::joins::Joins;
use super::labels::{LabelledRoom, Labels, RoomLabel};
use super::viewport::{Viewport, viewport_of};
use super::weights::{Weights, marked_rooms};
use crate::level::{Jump, Origin, Setup, Tile, jumps_of};
use crate::plain_text::printable_up_to;
use crate::solution::Verdict;
use crate::solve::{Coverage, UNREACHED, only_locks_bar_the_way};
use crate::words::Language;
use crate::{Advice, Error, Level, Moves, Place, Route, Solution, Solver, Status, Table, memory};

/// The longest side at which tables of numbers are shown.
const MAX_TABLE: usize = 40;
/// More jumps than this would clutter the picture.
const MAX_IDLE_JUMPS: usize = 24;
const MAX_TITLE_CHARS: usize = 200;
/// The most memory that laying out a picture takes: so much for pixels and text, and so much for
/// each step of a route.
const LAYOUT_BYTES: usize = 16 << 20;
const STEP_BYTES: usize = 96;
/// Stands in for a level that has no valid start or exit, so that neither is marked.
const NO_SETUP: Setup = Setup {
    moves: Moves::Four,
    start: Place {
        row: usize::MAX,
        col: usize::MAX,
    },
    exits: Vec::new(),
    cap: None,
    step_cost: 0,
};

/// More wires than this would clutter the picture.
const MAX_WIRES: usize = 60;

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
    pub(super) setup: Setup,
    pub(super) solution: Solution,
    /// Whether a route was asked for and found, but left out of the solution.
    pub(super) route_is_too_long: bool,
    pub(super) heat: HeatMap,
    pub(super) reach: Option<Reach>,
    /// Whether the level is walled off, but would not be with every lock open.
    pub(super) is_locked_out: bool,
    /// Whether the heat map leaves out empty margins.
    pub(super) is_cropped: bool,
    /// `None` for a large level.
    pub(super) labels: Option<Labels>,
    pub(super) is_map: bool,
    /// The level's jumps, if they are few and there is no route to show them.
    pub(super) idle_jumps: Vec<Jump>,
    pub(super) wires: Vec<[Place; 2]>,
    /// Only a picture of advice has these.
    pub(super) weights: Option<Weights>,
    pub(super) title: Option<String>,
    pub(super) language: Language,
}

/// Whether empty margins are left out.
#[derive(Clone, Copy)]
pub(super) enum Crop<'a> {
    /// Crop them, but keep these rooms.
    Around(&'a [Place]),
    Never,
}

/// Present if the heat map also shows how far one starting health gets.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    /// `None` if only walls count.
    pub health: Option<i64>,
    pub coverage: Coverage,
}

impl Scene {
    /// Solves `level` with its route, and with its table if that is small enough to show, and draws
    /// it as [`from_solution`](Self::from_solution) does.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn new(level: &Level<'_>, solver: &Solver) -> Result<Self, Error> {
        let solver = solver.clone().route(true);
        let solve = |table| solver.clone().table(table).solve(level);
        let solution = match solve(is_small(level.rows(), level.cols())) {
            Err(Error::NoTable) => solve(false),
            solved => solved,
        }?;
        Self::from_solution(level, &solution, &solver)
    }

    /// Draws the solution that `solver` gave for `level`, without solving again. The route is shown
    /// if the solution has one, and so is the table, up to 40 rooms a side; a larger one is not
    /// kept.
    ///
    /// If a health was asked about, the scene shows where that health gets to, and where each
    /// attempt dies. Finding that can take a search, which keeps to the budget of `solver`.
    ///
    /// # Errors
    /// If the level cannot be solved, the solution's route or table does not fit it, or memory runs
    /// out.
    ///
    /// ```
    /// use minhp::draw::Scene;
    /// use minhp::{Grid, Solver};
    ///
    /// let level = Grid::from_rows(&[[-2, -3], [-5, 1]])?.into();
    /// let solver = Solver::new().route(true);
    /// let solution = solver.solve(&level)?;
    /// let scene = Scene::from_solution(&level, &solution, &solver)?;
    /// assert!(scene.text(80).contains("at least 6 health"));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn from_solution(
        level: &Level<'_>,
        solution: &Solution,
        solver: &Solver,
    ) -> Result<Self, Error> {
        Self::solved(level, solution, solver, Crop::Around(&[]))
    }

    pub(super) fn solved(
        level: &Level<'_>,
        solution: &Solution,
        solver: &Solver,
        crop: Crop<'_>,
    ) -> Result<Self, Error> {
        let mut scene = Self::plain(level, solution, crop)?;
        scene.reach = add_reach(&mut scene.heat, level, &scene.setup, solution, solver)?;
        let can_be_survived = solution.verdict.start_health(None).is_some();
        scene.route_is_too_long =
            solver.wants_route() && can_be_survived && solution.route.is_none();
        Ok(scene)
    }

    /// Draws the advice that was given for `level`: the best route, each thing shaded by how much
    /// it matters, the trap, and whatever is in the way. As text, it is the level with that route
    /// alone.
    ///
    /// # Errors
    /// As for [`from_solution`](Self::from_solution).
    ///
    /// ```
    /// use minhp::draw::Scene;
    /// use minhp::{Grid, Solver};
    ///
    /// let level = Grid::from_rows(&[[0, -3], [-5, 1]])?.into();
    /// let scene = Scene::from_advice(&level, &Solver::new().advise(&level)?)?;
    /// assert!(scene.svg().contains("easier without it"));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn from_advice(level: &Level<'_>, advice: &Advice) -> Result<Self, Error> {
        let marked = marked_rooms(advice);
        if !marked.iter().all(|&room| level.contains(room)) {
            return Err(Error::OtherLevel);
        }
        let solution = Solution {
            route: advice.best_route.clone(),
            ..Solution::new(advice.solution.verdict, None)
        };
        let mut scene = Self::plain(level, &solution, Crop::Around(&marked))?;
        scene.solution.health = advice.solution.health;
        scene.weights = Some(Weights::of(advice, &scene.heat));
        Ok(scene)
    }

    /// The rooms alone, even of a level that lacks its start or its exit.
    pub(super) fn unsolved(level: &Level<'_>) -> Result<Self, Error> {
        let solution = Solution::new(Verdict::UNKNOWN, None);
        let setup = Setup::of(level).unwrap_or(NO_SETUP);
        Self::with_setup(level, setup, &solution, Crop::Never)
    }

    /// The rooms and the solution alone.
    fn plain(level: &Level<'_>, solution: &Solution, crop: Crop<'_>) -> Result<Self, Error> {
        level.rules().check(solution.health)?;
        Self::with_setup(level, Setup::of(level)?, solution, crop)
    }

    fn with_setup(
        level: &Level<'_>,
        setup: Setup,
        solution: &Solution,
        crop: Crop<'_>,
    ) -> Result<Self, Error> {
        if !fits(solution, level, &setup) {
            return Err(Error::OtherLevel);
        }
        let written = level.borrowed()?.into_written();
        let highlights = Highlights::of(&written)?;
        let viewport = match crop {
            Crop::Around(marked) => viewport_of(level, &setup, &highlights, solution, marked),
            Crop::Never => Viewport::whole(level),
        };
        let heat = heat_of(level, &highlights, &viewport)?;
        let is_walled_off = solution.status() == Status::WalledOff;
        // Laying out a picture cannot return an error, so its memory is checked here.
        let steps = solution.route().map_or(0, |route| route.places().len());
        memory::ensure(LAYOUT_BYTES + steps * STEP_BYTES)?;
        let shown_table = solution
            .table()
            .filter(|_| is_small(level.rows(), level.cols()));
        Ok(Self {
            is_locked_out: is_walled_off && only_locks_bar_the_way(level, &setup)?,
            is_cropped: viewport != Viewport::whole(level),
            labels: Labels::of(level, &setup, &highlights, &viewport),
            wires: wires_of(&written),
            idle_jumps: idle_jumps(level, solution)?,
            setup,
            solution: Solution {
                verdict: solution.verdict,
                health: solution.health,
                finish: solution.finish,
                route: solution.route.clone(),
                table: shown_table.cloned(),
            },
            route_is_too_long: false,
            heat,
            reach: None,
            weights: None,
            is_map: level.origin() != Origin::Numbers,
            title: None,
            language: Language::English,
        })
    }

    /// Puts a name, such as the file's, above the picture. It is shown as text, whatever it holds.
    pub fn title(mut self, title: &str) -> Self {
        self.title = Some(printable_up_to(title, MAX_TITLE_CHARS));
        self
    }

    /// The default is English.
    pub fn language(mut self, language: Language) -> Self {
        self.language = language;
        self
    }

    /// The solution that is drawn, with its route.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    pub(super) fn route(&self) -> Option<&Route> {
        match self.weights {
            Some(_) => self.solution.route(),
            None => shown_route(&self.solution),
        }
    }

    pub(super) fn start_spot(&self) -> Option<Place> {
        let start = self.setup.start;
        (start != NO_SETUP.start).then(|| self.heat.spot_of(start))
    }

    pub(super) fn is_small(&self) -> bool {
        self.heat.viewport.longer_side() <= MAX_TABLE
    }

    pub(super) fn cell(&self, spot: Place) -> Option<LabelledRoom> {
        self.labels.as_ref().map(|labels| labels.at(spot))
    }

    pub(super) fn joins(&self, spot: Place) -> Joins {
        self.cell(spot)
            .map_or_else(Joins::default, |cell| cell.joins)
    }

    /// Whether the spot holds part of an object whose mark is in another spot.
    pub(super) fn is_part(&self, spot: Place) -> bool {
        self.cell(spot)
            .is_some_and(|cell| cell.label == RoomLabel::Part)
    }

    /// Whether a reach is shown, and `spot` is floor that lies beyond it.
    pub(super) fn is_unreached(&self, spot: Spot) -> bool {
        self.reach.is_some() && spot.health == UNREACHED && !spot.is_wall()
    }

    /// The colours of a spot. Only a map has tokens, and only if it is small enough to label.
    pub(super) fn look(&self, shades: Shades, place: Place) -> RoomColours {
        let spot = self.heat.at(place);
        if let Some(weights) = &self.weights {
            return self.look_by_weight(weights, place);
        }
        match self.cell(place) {
            Some(cell) if self.is_map && !spot.is_wall() => {
                shades.look(cell.impact, spot.role, cell.joins)
            }
            _ => RoomColours::plain(shades.colour(spot)),
        }
    }

    /// One colour, for a spot that is too small for a token.
    pub(super) fn flat_colour(&self, shades: Shades, place: Place) -> Colour {
        if self.weights.is_none() {
            return shades.colour(self.heat.at(place));
        }
        let look = self.look(shades, place);
        look.token.unwrap_or(look.ground)
    }

    /// The colours in a picture of advice. They show only how much a thing matters, so hazards are
    /// grey.
    fn look_by_weight(&self, weights: &Weights, place: Place) -> RoomColours {
        let weight = weights.of_spot.get(&place).map(|weight| weight.colour());
        let cell = self.cell(place).filter(|_| self.is_map);
        let ground = match cell {
            _ if self.heat.at(place).is_wall() => WALL,
            Some(cell) if cell.impact.again != 0 => mix(FLOOR, WALL, 0.15),
            _ => FLOOR,
        };
        match cell {
            Some(_) => RoomColours {
                ground,
                token: weight,
            },
            None => RoomColours::plain(weight.unwrap_or(ground)),
        }
    }
}

fn is_small(rows: usize, cols: usize) -> bool {
    rows.max(cols) <= MAX_TABLE
}

/// The route to draw. There is none for a health that dies, where it would only confuse.
fn shown_route(solution: &Solution) -> Option<&Route> {
    let dies = solution.survives() == Some(false);
    solution.route().filter(|_| !dies)
}

fn idle_jumps(level: &Level<'_>, solution: &Solution) -> Result<Vec<Jump>, Error> {
    if shown_route(solution).is_some() {
        return Ok(Vec::new());
    }
    let jumps = jumps_of(level)?;
    Ok(if jumps.len() <= MAX_IDLE_JUMPS {
        jumps
    } else {
        Vec::new()
    })
}

/// Whether `solution` could be one of `level`, as far as can be told without solving.
fn fits(solution: &Solution, level: &Level<'_>, setup: &Setup) -> bool {
    let is_open = |&place: &Place| {
        place.row < level.rows() && place.col < level.cols() && !level.contents(place).wall
    };
    let route_fits = |route: &Route| {
        let places = route.places();
        places.first() == Some(&setup.start)
            && places.last().is_some_and(|last| setup.exits.contains(last))
            && places.iter().all(is_open)
    };
    let table_fits =
        |table: &Table| table.cols == level.cols() && table.rows().len() == level.rows();
    solution.route().is_none_or(route_fits) && solution.table().is_none_or(table_fits)
}

/// Marks how far the knight gets, if a health was asked about or if no health is enough.
fn add_reach(
    heat: &mut HeatMap,
    level: &Level<'_>,
    setup: &Setup,
    solution: &Solution,
    solver: &Solver,
) -> Result<Option<Reach>, Error> {
    let health = match solution.status() {
        Status::WalledOff => None,
        Status::CapTooLow => solution.health.or(setup.cap),
        _ if solution.health.is_some() => solution.health,
        _ => return Ok(None),
    };
    let add_row = |row, healths: &[i64]| heat.add_healths(row, healths);
    let coverage = solver.reach(level, setup, health, add_row)?;
    Ok(Some(Reach { health, coverage }))
}

/// For each wire, the first room of its opener and of its door. There are none if there are too
/// many.
fn wires_of(level: &Level<'_>) -> Vec<[Place; 2]> {
    let palette = level.tiles().map_or(&[][..], |tiles| &tiles.palette);
    if !palette
        .iter()
        .flat_map(Tile::pieces)
        .any(|piece| piece.is_wired)
    {
        return Vec::new();
    }
    let (mut openers, mut targets) = (BTreeMap::new(), BTreeMap::new());
    for place in (0..level.rows() * level.cols()).map(|room| level.place_of(room)) {
        for piece in level.tile(place).into_iter().flat_map(Tile::pieces) {
            targets.entry(piece.object).or_insert(place);
            for &target in &piece.opens {
                openers.entry((piece.object, target)).or_insert(place);
            }
        }
    }
    let wire = |((_, target), from)| Some([from, *targets.get(&Some(target))?]);
    let wires = Vec::from_iter(openers.into_iter().filter_map(wire));
    if wires.len() <= MAX_WIRES {
        wires
    } else {
        Vec::new()
    }
}
