use super::event::Event;
use crate::Place;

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
    pub(super) start_health: i64,
    pub(super) places: Vec<Place>,
    pub(super) health_after: Vec<i64>,
    pub(super) events: Vec<Event>,
}

impl Route {
    /// The health that the walk starts with: the one asked about if it survives, else the least
    /// that is known to.
    pub fn start_health(&self) -> i64 {
        self.start_health
    }

    /// Every room entered, from the start to the exit. A jump lists its room and then the landing.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The health after each of [`places`](Self::places).
    pub fn health_after(&self) -> &[i64] {
        &self.health_after
    }

    /// Where each item is given, each lock opened, each fight fought and each jump made, in order.
    ///
    /// ```
    /// use minhp::{Clauses, EventKind, Grid, Level, Moves, Rules, Solver};
    ///
    /// let rules = Rules::new()
    ///     .moves(Moves::Four)
    ///     .legend("0", 0)
    ///     .legend("1", "+key".parse::<Clauses>()?)
    ///     .legend("2", "-key".parse::<Clauses>()?);
    /// let level = Level::new(Grid::from_rows(&[[0, 1, 2, 0]])?, &rules)?;
    /// let solution = Solver::new().route(true).solve(&level)?;
    /// let [key, door] = solution.route().unwrap().events() else { unreachable!() };
    /// assert_eq!((key.kind(), key.item(), key.count()), (EventKind::Gives, Some("key"), Some(1)));
    /// assert_eq!((door.kind(), door.step(), door.symbol()), (EventKind::Takes, 2, "2"));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The first room after which health is lowest.
    pub fn tightest(&self) -> Place {
        let steps = self.health_after.iter().zip(&self.places);
        steps
            .min_by_key(|&(health, _)| health)
            .map_or_else(Place::default, |(_, &place)| place)
    }
}
