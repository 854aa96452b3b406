use rustc_hash::FxHashSet;

use crate::level::Course;
use crate::{Level, Moves, Place};

/// A walk from the start to an exit that survives, with the health along it.
///
/// ```
/// use minhp::{Grid, Place, Solver};
///
/// let grid = Grid::from_rows(&[[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?;
/// let solution = Solver::new().route(true).solve(&grid.into())?;
/// let route = solution.route().unwrap();
/// assert_eq!(route.start_health(), 7);
/// assert_eq!(route.places()[1], Place::new(0, 1));
/// assert_eq!(route.health_after(), [5, 2, 5, 6, 1]);
/// assert_eq!(route.tightest(), Place::new(2, 2));
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    start_health: i64,
    places: Vec<Place>,
    health_after: Vec<i64>,
}

impl Route {
    /// Walks `places` under the level's rules.
    pub(crate) fn replay(
        level: &Level<'_>,
        course: &Course,
        places: Vec<Place>,
        start_health: i64,
    ) -> Self {
        let (mut health, mut used) = (start_health + course.step_cost, FxHashSet::default());
        let enter = |&place: &Place| {
            let cell = level.cell(place);
            let is_used =
                course.moves != Moves::RightDown && cell.first != cell.again && !used.insert(place);
            health += i64::from(if is_used { cell.again } else { cell.first }) - course.step_cost;
            health = health.min(course.cap.unwrap_or(i64::MAX));
            health
        };
        Self {
            start_health,
            health_after: places.iter().map(enter).collect(),
            places,
        }
    }

    /// The health that the walk starts with: the one asked about if it survives, else the least
    /// that is known to.
    pub fn start_health(&self) -> i64 {
        self.start_health
    }

    /// Every room entered, from the start to the exit.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The health after each of [`places`](Self::places).
    pub fn health_after(&self) -> &[i64] {
        &self.health_after
    }

    /// The first room after which health is lowest.
    pub fn tightest(&self) -> Place {
        let steps = self.health_after.iter().zip(&self.places);
        steps
            .min_by_key(|&(health, _)| health)
            .map_or_else(Place::default, |(_, &place)| place)
    }
}
