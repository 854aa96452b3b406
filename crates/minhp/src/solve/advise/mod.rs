//! Works out advice by solving a level's variants, the most useful questions first.
//!
//! The level itself may use the whole budget, so that its answer is that of `solve`. Each later
//! question gets a share of what is left.

mod fewest;
mod removals;
mod walls;

use rustc_hash::FxHashSet;

use super::Solver;
use super::free::{self, Budget, Halt, Share, unless_stopped};
use super::wanted::Wanted;
use crate::advice::{Account, Advice, Kind, Obstacle, TrapVerdict, Waste};
use crate::level::Setup;
use crate::limits::{MAX_ADVISED_HAZARDS, MAX_ADVISED_THINGS};
use crate::rules::Meaning;
use crate::solution::Verdict;
use crate::{Error, Level, MAX_HEALTH, Moves, Place, Route, Solution, memory};

/// The cost of copying a level, and of the one pass that solves it if moves go right and down. The
/// other solvers count their own work.
const WORK_PER_ROOM: usize = 1;

impl Solver {
    /// Solves the level, and works out what its designer could change. See [`Advice`].
    ///
    /// One [budget](Self::budget) covers all of it. Whatever the budget does not stretch to is
    /// undecided.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), or if the level has more than 65,536 [things](Level::things)
    /// or 262,144 [hazards](Advice::hazards).
    pub fn advise(&self, level: &Level<'_>) -> Result<Advice, Error> {
        self.advise_with_progress(level, |_, _| {})
    }

    /// As [`advise`](Self::advise), calling `report(done, total)` as it works through the things.
    ///
    /// # Errors
    /// As for [`advise`](Self::advise).
    pub fn advise_with_progress(
        &self,
        level: &Level<'_>,
        report: impl Fn(usize, usize),
    ) -> Result<Advice, Error> {
        let report: &dyn Fn(usize, usize) = &report;
        let setup = &self.checked_setup(level)?;
        let things = level.things_and_hazards(MAX_ADVISED_THINGS, Some(MAX_ADVISED_HAZARDS))?;
        let mut adviser = Adviser {
            solver: self,
            level,
            setup,
            budget: &mut self.new_budget(),
        };
        let with_route = Wanted {
            route: true,
            finish: false,
            ..self.wanted
        };
        let mut solution = self.solve_setup(level, setup, with_route, adviser.budget)?;
        let verdict = solution.verdict;

        let trap = unless_stopped(adviser.trap(verdict))?.unwrap_or(TrapVerdict::Undecided);
        let mut least_cap = None;
        let mut obstacle = None;
        match verdict {
            Verdict::CapTooLow => least_cap = adviser.least_cap()?,
            Verdict::WalledOff => obstacle = unless_stopped(adviser.obstacle())?,
            _ => {}
        }
        let best_route = adviser.best_route(&solution)?;
        let route_under_cap = least_cap
            .map(|cap| adviser.route_under(cap))
            .transpose()?
            .flatten();
        let told_route = best_route.as_ref().or(route_under_cap.as_ref());

        let mut kinds = Kind::all_in(level)?;
        let account = told_route
            .map(|route| Account::of(route, level, setup, &kinds))
            .transpose()?;
        if let Some(account) = account.as_ref().filter(|_| best_route.is_some()) {
            for (kind, tally) in kinds.iter_mut().zip(&account.of_kind) {
                kind.on_route = Some(tally.total);
            }
        }
        let dying_health = solution
            .health
            .filter(|_| solution.survives() == Some(false));
        let mut are_numbers_decided = true;
        if let Some(health) = dying_health.filter(|_| verdict != Verdict::WalledOff) {
            are_numbers_decided = adviser.with_share(Share::Half, |adviser| {
                adviser.find_numbers(&mut kinds, health)
            })?;
        }

        let places = best_route.as_ref().map_or(&[][..], Route::places);
        let mut removals = removals::of(&mut adviser, things, verdict, places, report)?;
        let places = told_route.map_or(&[][..], Route::places);
        let fewest =
            dying_health.map(|health| fewest::find(&mut adviser, &removals, places, health));
        let fewest = fewest.transpose()?.flatten();
        adviser.budget.finish()?;

        let hazards = memory::collect(
            removals.extract_if(.., |removal| !removal.thing.is_used_up(level.effect())),
        )?;
        solution.route.take_if(|_| !self.wanted.route);
        Ok(Advice {
            waste: waste(level, &trap),
            solution,
            best_route,
            account,
            kinds,
            are_numbers_decided,
            removals,
            hazards,
            fewest,
            least_cap,
            obstacle,
            trap,
        })
    }
}

fn set_of(places: &[Place]) -> Result<FxHashSet<Place>, Error> {
    let mut set = FxHashSet::default();
    set.try_reserve(places.len())?;
    set.extend(places);
    Ok(set)
}

/// The lock that wastes an item. It is the last step of the walk into a trap.
fn waste(level: &Level<'_>, trap: &TrapVerdict) -> Option<Waste> {
    let TrapVerdict::Found(walk) = trap else {
        return None;
    };
    let pieces = level.tile(*walk.last()?)?.pieces();
    pieces.iter().find_map(|piece| {
        piece.meaning.iter().find_map(|clause| match clause {
            Meaning::Takes { item, .. } => Some(Waste {
                symbol: piece.name().into_owned(),
                item: item.clone(),
            }),
            _ => None,
        })
    })
}

struct Adviser<'a> {
    solver: &'a Solver,
    level: &'a Level<'a>,
    setup: &'a Setup,
    budget: &'a mut Budget,
}

impl<'level> Adviser<'level> {
    /// Runs `work` with only a share of the remaining budget.
    fn with_share<T>(&mut self, share: Share, work: impl FnOnce(&mut Adviser<'_>) -> T) -> T {
        let Self {
            solver,
            level,
            setup,
            ..
        } = *self;
        self.budget.lend(share, |budget| {
            work(&mut Adviser {
                solver,
                level,
                setup,
                budget,
            })
        })
    }

    /// Whether `health` survives a variant of the level; `None` if that is undecided.
    fn survives<'a>(
        &mut self,
        variant: impl FnOnce() -> Result<Level<'a>, Error>,
        setup: &Setup,
        health: i64,
    ) -> Result<Option<bool>, Error> {
        let wanted = Wanted {
            health: Some(health),
            is_verdict_enough: true,
            ..Wanted::default()
        };
        let solution = self.solve(variant, setup, wanted)?;
        Ok(solution.and_then(|solution| solution.survives()))
    }

    /// The items named by `needs all`. Removing a gift of one also lowers what its lock asks for.
    fn items_needed_whole(&self) -> FxHashSet<&'level str> {
        let palette = self
            .level
            .tiles()
            .into_iter()
            .flat_map(|tiles| &tiles.palette);
        let pieces = palette.flat_map(|tile| tile.pieces());
        let items =
            pieces
                .flat_map(|piece| piece.meaning.iter())
                .filter_map(|clause| match clause {
                    Meaning::NeedsAll { item } => Some(item.as_str()),
                    _ => None,
                });
        items.collect()
    }

    /// Solves a variant of the level with a share of the budget; `None` if there is too little to
    /// begin.
    fn solve<'a>(
        &mut self,
        variant: impl FnOnce() -> Result<Level<'a>, Error>,
        setup: &Setup,
        wanted: Wanted<'_>,
    ) -> Result<Option<Solution>, Error> {
        self.budget.allow(Share::All);
        if self
            .budget
            .spend(WORK_PER_ROOM * self.level.rows() * self.level.cols())
            .is_err()
        {
            return self.budget.finish().map(|()| None);
        }
        let variant = variant()?;
        let solve = |budget: &mut Budget| self.solver.solve_setup(&variant, setup, wanted, budget);
        self.budget.lend(Share::Quarter, solve).map(Some)
    }

    fn trap(&mut self, verdict: Verdict) -> Result<TrapVerdict, Halt> {
        if verdict == Verdict::WalledOff {
            Ok(TrapVerdict::Found(vec![self.setup.start]))
        } else if self.is_plainly_without_trap() {
            Ok(TrapVerdict::None)
        } else {
            self.budget.lend(Share::Quarter, |budget| {
                free::trap(self.level, self.setup, budget)
            })
        }
    }

    /// A quick test that a level has no trap, which saves building the graph of a large one. The
    /// level must not be walled off.
    fn is_plainly_without_trap(&self) -> bool {
        let palette = self
            .level
            .tiles()
            .into_iter()
            .flat_map(|tiles| &tiles.palette);
        let mut rooms = palette.map(|tile| tile.contents);
        if self.setup.moves == Moves::RightDown {
            // Every walk ends in the bottom-right corner.
            let corner = Place::new(self.level.rows() - 1, self.level.cols() - 1);
            self.setup.is_exit(corner) && rooms.all(|room| !room.wall)
        } else {
            // Every step can be taken back.
            rooms.all(|room| !room.lock && !room.jump)
        }
    }

    fn obstacle(&mut self) -> Result<Obstacle, Halt> {
        let walls = walls::fewest(self.level, self.setup, self.budget)?;
        if walls.as_ref().is_none_or(|walls| !walls.is_empty()) {
            return Ok(Obstacle::Walls(walls.unwrap_or_default()));
        }
        let locks = self.budget.lend(Share::Quarter, |budget| {
            free::shut_locks(self.level, self.setup, budget)
        });
        locks.map(Obstacle::Locks)
    }

    /// A route that starts with the least health, if one is known.
    fn best_route(&mut self, solution: &Solution) -> Result<Option<Route>, Error> {
        let Some(least) = solution.min_health() else {
            return Ok(None);
        };
        if solution.health.is_none_or(|asked| asked <= least) {
            return Ok(solution.route.clone());
        }
        // The solution's route is for the health that was asked about.
        let wanted = Wanted {
            route: true,
            health: Some(least),
            known_low: least,
            ..Wanted::default()
        };
        let level = self.level;
        let on_least = self.solve(|| level.borrowed(), self.setup, wanted)?;
        let route = on_least.and_then(|solution| solution.route);
        Ok(route.filter(|route| route.start_health() == least))
    }

    /// The least cap under which the level can be survived, for one whose own cap is too low.
    /// `None` if the budget runs out.
    ///
    /// A higher cap never hurts, and under any cap it is best to start at the cap. So this is a
    /// binary search, and each step is one yes-or-no query.
    fn least_cap(&mut self) -> Result<Option<i64>, Error> {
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
    fn route_under(&mut self, cap: i64) -> Result<Option<Route>, Error> {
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
    fn find_numbers(&mut self, kinds: &mut [Kind], health: i64) -> Result<bool, Error> {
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

    /// A binary search, since a larger value never hurts. `None` if the budget runs out, and
    /// `Some(None)` if no number will do.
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
