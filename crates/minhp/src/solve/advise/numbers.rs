//! The number that a symbol would need for a health to survive.
//!
//! A larger value never hurts any walk, so a binary search works, and each step is one yes-or-no
//! query.

use super::Adviser;
use crate::Error;
use crate::advice::Kind;

impl Adviser<'_> {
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
        let Self { level, course, .. } = *self;
        let mut survives_at = |number| {
            self.survives(
                || level.with_unclamped_number(symbol, number),
                course,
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
