//! What a level would need if each of its things or hazards were floor.
//!
//! Few things need a solve of their own, because removing most can only move the answer one way:
//!
//! - Without a *help*, such as a potion or a key, no walk does better. So if the best route does
//!   not touch it, nothing changes.
//! - Without a *hindrance*, such as a monster or a door, no walk does worse. So if removing a whole
//!   group of them does not lower the answer, removing any one does not either. Those off the best
//!   route are tried as one group, and a group that does lower it is split in two.
//! - Potions of one strength that are [at hand](free::potions_at_hand) are *twins*: the level is
//!   the same without one as without another. So one solve serves them all.
//!
//! A thing that is solved for alone starts from what is known: the best route is an upper bound,
//! and the old answer gives a lower one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Adviser;
use crate::advice::Removal;
use crate::solution::Verdict;
use crate::solve::free::{self, Share, unless_stopped};
use crate::solve::wanted::Wanted;
use crate::{Error, MAX_HEALTH, Place, Solution, Thing, memory};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Influence {
    /// A help that gives no item. The number is its healing, if it heals only once.
    Potion(Option<i64>),
    /// A help that gives an item, or opens something.
    Gift,
    /// A hindrance that does this much harm, once, and nothing else.
    Monster(i64),
    /// A hindrance that also hurts on every entry.
    Hazard,
    /// A hindrance that can bar the way: a lock, or a fight.
    Barrier,
    /// Removing it may raise or lower the answer.
    Mixed,
}

/// `best_route` is empty if none is known.
pub fn of(
    adviser: &mut Adviser<'_>,
    things: Vec<Thing>,
    verdict: Verdict,
    best_route: &[Place],
    report: &dyn Fn(usize, usize),
) -> Result<Vec<Removal>, Error> {
    let influences = influences(adviser, &things, verdict)?;
    let on_route = super::set_of(best_route)?;
    let mut solver = RemovalSolver {
        adviser,
        things: &things,
        influences: &influences,
        verdict,
        best_route,
        verdicts: memory::filled(things.len(), Verdict::UNKNOWN)?,
        done: 0,
        report,
    };
    let mut alone = memory::with_capacity(things.len())?;
    let mut group = memory::with_capacity(things.len())?;
    for (index, thing) in things.iter().enumerate() {
        let is_touched = thing.places().iter().any(|place| on_route.contains(place));
        let is_passed_by = !is_touched && !best_route.is_empty();
        match (influences[index], verdict) {
            (Influence::Mixed, _) => alone.push(index),
            (Influence::Barrier, Verdict::WalledOff) => group.push(index),
            (_, Verdict::WalledOff) | (Influence::Potion(_), Verdict::CapTooLow) => {
                solver.settle(index, verdict);
            }
            (Influence::Potion(_) | Influence::Gift, _) if is_passed_by => {
                solver.settle(index, verdict);
            }
            (Influence::Potion(_) | Influence::Gift, _) => alone.push(index),
            (_, Verdict::Solved(1)) => solver.settle(index, verdict),
            _ if is_touched => alone.push(index),
            _ => group.push(index),
        }
    }
    solver.solve_each(&alone)?;
    // Hazards can be far more numerous, so they go last and cannot use up the things' budget.
    let (hazards, group) = group
        .into_iter()
        .partition::<Vec<_>, _>(|&index| influences[index] == Influence::Hazard);
    solver.solve_group(&group)?;
    solver.solve_group(&hazards)?;

    let verdicts = solver.verdicts;
    let removal = |(thing, verdict)| Removal { thing, verdict };
    memory::collect(things.into_iter().zip(verdicts).map(removal))
}

fn influences(
    adviser: &Adviser<'_>,
    things: &[Thing],
    verdict: Verdict,
) -> Result<Vec<Influence>, Error> {
    let needed_whole = adviser.items_needed_whole();
    let influence = |thing: &Thing| {
        let contents = thing.contents();
        let once = contents.once_value(adviser.level.effect());
        let repeat = contents.impact(adviser.level.effect()).again;
        let can_bar = contents.lock || contents.fight;
        let is_help = once >= 0
            && repeat >= 0
            && !can_bar
            && !thing.gifts().any(|item| needed_whole.contains(item));
        let is_hindrance = once <= 0 && repeat <= 0 && !thing.grants();
        match (is_help, is_hindrance) {
            _ if contents.jump || matches!(verdict, Verdict::Undecided { .. }) => Influence::Mixed,
            // A lock also holds back the reach of other things.
            _ if contents.lock && adviser.level.has_reach() => Influence::Mixed,
            (true, _) if thing.grants() => Influence::Gift,
            (true, _) => Influence::Potion((repeat == 0).then_some(once)),
            (_, true) if can_bar => Influence::Barrier,
            (_, true) if repeat == 0 => Influence::Monster(-once),
            (_, true) => Influence::Hazard,
            _ => Influence::Mixed,
        }
    };
    memory::collect(things.iter().map(influence))
}

struct RemovalSolver<'a, 'level> {
    adviser: &'a mut Adviser<'level>,
    things: &'a [Thing],
    influences: &'a [Influence],
    /// The verdict on the unchanged level.
    verdict: Verdict,
    best_route: &'a [Place],
    verdicts: Vec<Verdict>,
    done: usize,
    report: &'a dyn Fn(usize, usize),
}

impl RemovalSolver<'_, '_> {
    fn settle(&mut self, thing: usize, verdict: Verdict) {
        self.verdicts[thing] = verdict;
        self.done += 1;
        (self.report)(self.done, self.things.len());
    }

    /// A lower bound on the health that the unchanged level needs.
    fn low(&self) -> i64 {
        let cap = self.adviser.setup.cap.unwrap_or(MAX_HEALTH);
        self.verdict.start_health(None).unwrap_or(cap + 1)
    }

    /// Solves the level without each of these things in turn. Twins share one solve.
    fn solve_each(&mut self, things: &[usize]) -> Result<(), Error> {
        let at_hand = self.potions_at_hand(things)?;
        let mut first_of_strength = FxHashMap::default();
        for &thing in things {
            let twin = match (self.influences[thing], self.things[thing].places()) {
                (Influence::Potion(Some(strength)), &[place])
                    if at_hand.contains(&(place, strength)) =>
                {
                    *first_of_strength.entry(strength).or_insert(thing)
                }
                _ => thing,
            };
            if twin == thing {
                self.solve_alone(thing)?;
            } else {
                self.settle(thing, self.verdicts[twin]);
            }
        }
        Ok(())
    }

    /// The potions at hand. It skips looking for them unless two of `things` could be twins.
    fn potions_at_hand(&mut self, things: &[usize]) -> Result<FxHashSet<(Place, i64)>, Error> {
        let is_potion =
            |&&thing: &&usize| matches!(self.influences[thing], Influence::Potion(Some(_)));
        let is_plain = !self.adviser.level.has_reach()
            && self.things.iter().all(|thing| !thing.contents().fight);
        let Adviser {
            level,
            setup,
            budget,
            ..
        } = &mut *self.adviser;
        budget.allow(Share::All);
        if things.iter().filter(is_potion).count() < 2 || !is_plain || budget.is_spent() {
            return Ok(FxHashSet::default());
        }
        let potions = unless_stopped(free::potions_at_hand(level, setup, budget))?;
        Ok(potions.into_iter().flatten().collect())
    }

    fn solve_alone(&mut self, thing: usize) -> Result<(), Error> {
        let known_low = match (self.influences[thing], self.verdict) {
            (Influence::Potion(_) | Influence::Gift, _) => self.low(),
            // With no cap, a walk that survives without the monster survives with it, given `harm`
            // more health.
            (Influence::Monster(harm), Verdict::Solved(least))
                if self.adviser.setup.cap.is_none() =>
            {
                least - harm
            }
            _ => 1,
        };
        let wanted = Wanted {
            known_low,
            known_route: self.best_route,
            ..Wanted::default()
        };
        let verdict = self
            .solve_without(&[thing], wanted)?
            .map_or(Verdict::UNKNOWN, |solution| solution.verdict);
        self.settle(thing, verdict);
        Ok(())
    }

    fn solve_group(&mut self, group: &[usize]) -> Result<(), Error> {
        if group.len() <= 1 {
            return group.iter().try_for_each(|&thing| self.solve_alone(thing));
        }
        if self.changes_nothing(group)? {
            group
                .iter()
                .for_each(|&thing| self.settle(thing, self.verdict));
            return Ok(());
        }
        // Neighbours often guard the same passage, so they go into different halves.
        for first in [0, 1] {
            let half = memory::collect(group[first..].iter().copied().step_by(2))?;
            self.solve_group(&half)?;
        }
        Ok(())
    }

    fn changes_nothing(&mut self, hindrances: &[usize]) -> Result<bool, Error> {
        let is_walled_off = self.verdict == Verdict::WalledOff;
        let wanted = Wanted {
            health: (!is_walled_off).then(|| self.low() - 1),
            is_verdict_enough: true,
            known_route: self.best_route,
            ..Wanted::default()
        };
        let solution = self.solve_without(hindrances, wanted)?;
        Ok(solution.is_some_and(|solution| {
            solution.verdict == Verdict::WalledOff || solution.survives() == Some(false)
        }))
    }

    fn solve_without(
        &mut self,
        things: &[usize],
        wanted: Wanted<'_>,
    ) -> Result<Option<Solution>, Error> {
        let Adviser { level, setup, .. } = *self.adviser;
        let variant = || level.without(things.iter().map(|&thing| &self.things[thing]));
        self.adviser.solve(variant, setup, wanted)
    }
}
