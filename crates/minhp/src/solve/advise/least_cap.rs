//! The least cap under which a level can be survived.
//!
//! A higher cap never hurts, and under any cap it is best to start at the cap. So a binary search
//! works, and each step is one yes-or-no query.

use super::Adviser;
use crate::level::Course;
use crate::solve::wanted::Wanted;
use crate::{Error, MAX_HEALTH, Route};

impl Adviser<'_> {
    /// For a level whose own cap is too low. `None` if the budget runs out.
    pub(super) fn least_cap(&mut self) -> Result<Option<i64>, Error> {
        let mut too_low = self.course.cap.unwrap_or(MAX_HEALTH);
        let level = self.level;
        let mut enough = None;
        while too_low + 1 < enough.unwrap_or(MAX_HEALTH + 1) {
            let doubled = too_low.saturating_mul(2).min(MAX_HEALTH);
            let cap = enough.map_or(doubled, |enough| too_low.midpoint(enough));
            match self.survives(|| level.borrowed(), &self.course_under(cap), cap)? {
                Some(true) => enough = Some(cap),
                Some(false) => too_low = cap,
                None => return Ok(None),
            }
        }
        Ok(enough)
    }

    /// A route that survives under `cap`, starting with that much health.
    pub(super) fn route_under(&mut self, cap: i64) -> Result<Option<Route>, Error> {
        let wanted = Wanted {
            route: true,
            health: Some(cap),
            ..Wanted::default()
        };
        let level = self.level;
        let solution = self.solve(|| level.borrowed(), &self.course_under(cap), wanted)?;
        Ok(solution.and_then(|solution| solution.route))
    }

    fn course_under(&self, cap: i64) -> Course {
        Course {
            cap: Some(cap),
            ..self.course.clone()
        }
    }
}
