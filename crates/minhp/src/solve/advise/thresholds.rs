//! The least cap, and the nearest number for a symbol, with which a level can be survived.
//!
//! Neither a higher cap nor a larger value ever hurts, and under any cap it is best to start at the
//! cap. So each is a binary search, and each step is one yes-or-no query.

use super::Adviser;
use crate::advice::Kind;
use crate::level::Setup;
use crate::solve::wanted::Wanted;
use crate::{Error, MAX_HEALTH, Route};

impl Adviser<'_> {
    /// For a level whose own cap is too low. `None` if the budget runs out.
    pub(super) fn least_cap(&mut self) -> Result<Option<i64>, Error> {
        let mut too_low = self.setup.cap.unwrap_or(MAX_HEALTH);
        let level = self.level;
        let mut enough = None;
        while too_low + 1 < enough.unwrap_or(MAX_HEALTH + 1) {
            let doubled = too_low.saturating_mul(2).min(MAX_HEALTH);
            let cap = enough.map_or(doubled, |enough| too_low.midpoint(enough));
            match self.survives(|| level.borrowed(), &self.setup_under(cap), cap)? {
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
        let solution = self.solve(|| level.borrowed(), &self.setup_under(cap), wanted)?;
        Ok(solution.and_then(|solution| solution.route))
    }

    fn setup_under(&self, cap: i64) -> Setup {
        Setup {
            cap: Some(cap),
            ..self.setup.clone()
        }
    }

    /// Sets each kind's `enough`, starting with those that matter most on the route. Returns
    /// whether every kind was decided.
    pub(super) fn find_numbers(&mut self, kinds: &mut [Kind], health: i64) -> Result<bool, Error> {
        let mut order = crate::memory::collect(kinds.iter_mut())?;
        order.sort_unstable_by_key(|kind| {
            (
                kind.on_route.map(|total| (total >= 0, -total.abs())),
                kind.number,
            )
        });
        let mut is_decided = true;
        for kind in order {
            let Some(number) = kind.number else { continue };
            match self.nearest_number(kind.symbol(), number, health)? {
                Some(enough) => kind.enough = enough,
                None => is_decided = false,
            }
        }
        Ok(is_decided)
    }

    /// `None` if the budget runs out, and `Some(None)` if no number will do.
    fn nearest_number(
        &mut self,
        symbol: &str,
        now: i32,
        health: i64,
    ) -> Result<Option<Option<i32>>, Error> {
        let Self { level, setup, .. } = *self;
        let mut survives_at = |number| {
            self.survives(
                || level.with_unclamped_number(symbol, number),
                setup,
                health,
            )
        };
        let mut too_low = now;
        let mut enough = if now < 0 {
            0
        } else {
            level.largest_number(symbol)
        };
        if let verdict @ (None | Some(false)) = survives_at(enough)? {
            return Ok(verdict.map(|_| None));
        }
        while too_low + 1 < enough {
            // Healing has no useful upper bound, so it is doubled until it is enough.
            let doubled = too_low
                .checked_mul(2)
                .filter(|&doubled| too_low < doubled && doubled < enough);
            let number = doubled.unwrap_or(too_low.midpoint(enough));
            match survives_at(number)? {
                Some(true) => enough = number,
                Some(false) => too_low = number,
                None => return Ok(None),
            }
        }
        Ok(Some(Some(enough)))
    }
}
