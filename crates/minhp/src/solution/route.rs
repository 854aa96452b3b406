use rustc_hash::FxHashSet;

use crate::level::{Arrival, Course};
use crate::{Error, Level, Moves, Place, memory};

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
    /// Walks `places`, which must survive on `start_health`, under the level's rules.
    pub(crate) fn replay(
        level: &Level<'_>,
        course: &Course,
        places: Vec<Place>,
        start_health: i64,
    ) -> Result<Self, Error> {
        let rule = course.step_rule();
        let can_return = course.moves != Moves::RightDown;
        let mut used = FxHashSet::default();
        let mut health = start_health;
        let mut health_after = memory::with_capacity(places.len())?;
        for (index, &place) in places.iter().enumerate() {
            let impact = level.impact(place);
            let is_used = can_return && impact.first != impact.again && !used.insert(place);
            let value = if is_used { impact.again } else { impact.first };
            health = rule.health_after(health, rule.change(value, Arrival::at_index(index)));
            debug_assert!(!impact.wall, "the route enters a wall at {place}");
            debug_assert!(health > 0, "the route dies at {place}");
            health_after.push(health);
        }
        debug_assert_eq!(places.first(), Some(&course.start));
        debug_assert!(places.last().is_some_and(|&last| course.is_exit(last)));
        Ok(Self {
            start_health,
            places,
            health_after,
        })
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
