//! The fewest harmful things and hazards to remove, locks aside, so that a health survives.
//!
//! To *disarm* a thing is to take its harm away and leave its gifts. That never hurts, and is never
//! worse than removing it. So if the health dies with all but some set disarmed, every answer has a
//! member of that set, which is called a *core*.
//!
//! This is a hitting-set search. It tries sets in order of size, and only those that intersect
//! every core found so far. Each set that fails yields a new core that it misses. The sizes run
//! from a lower bound up to that of a set found greedily.
//!
//! A jump, or a gift that a lock needs all of, is *irregular*: removing it can do more than
//! disarming does. Those are never disarmed, and so they are in every core.

use std::cmp::Reverse;

use super::Adviser;
use crate::advice::{Fewest, Removal};
use crate::level::Setup;
use crate::solve::free::Share;
use crate::{Error, Level, MAX_HEALTH, Place, Status, Thing, memory};

/// The search recurses once for each member, so it does not try to prove larger sets minimal.
const MAX_DEPTH: usize = 64;

enum Abort {
    OutOfBudget,
    Failed(Error),
}

impl From<Error> for Abort {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// `removals` gives the effect of removing each thing alone. `None` if no sufficient set is found.
pub fn find(
    adviser: &mut Adviser<'_>,
    removals: &[Removal],
    route: &[Place],
    health: i64,
) -> Result<Option<Fewest>, Error> {
    let is_candidate =
        |removal: &&Removal| removal.thing.is_harmful() && !removal.thing.contents().lock;
    let candidates = || removals.iter().filter(is_candidate);
    let enough_alone =
        candidates().filter(|one| one.min_health().is_some_and(|least| least <= health));
    if let Some(best) = enough_alone.min_by_key(|one| one.min_health()) {
        return Ok(Some(Fewest {
            things: vec![best.thing.clone()],
            is_proven: true,
        }));
    }

    let on_route = super::set_of(route)?;
    let mut things = memory::collect(candidates().map(Removal::thing))?;
    let is_on_route = |thing: &Thing| thing.places().iter().any(|place| on_route.contains(place));
    memory::ensure(things.len() * size_of::<[u64; 4]>())?;
    things.sort_by_cached_key(|thing| {
        Reverse((is_on_route(thing), thing.contents().fight, thing.harm()))
    });
    let needed_whole = adviser.items_needed_whole();
    let is_regular = |thing: &&Thing| {
        !thing.contents().jump && !thing.gifts().any(|item| needed_whole.contains(item))
    };
    let mut search = HittingSet {
        is_regular: memory::collect(things.iter().map(is_regular))?,
        is_open: memory::filled(things.len(), true)?,
        things,
        adviser,
        health,
        cores: Vec::new(),
        best: None,
    };
    let is_each_decided = candidates().all(|one| one.status() != Status::Undecided);
    let is_proven = match search.run(if is_each_decided { 2 } else { 1 }) {
        Ok(()) => true,
        Err(Abort::OutOfBudget) => false,
        Err(Abort::Failed(error)) => return Err(error),
    };
    let Some(best) = search.best else {
        return Ok(None);
    };
    memory::ensure(best.len() * Thing::BYTES)?;
    let mut things = Vec::from_iter(best.iter().map(|&index| search.things[index].clone()));
    things.sort_by_key(Thing::place);
    Ok(Some(Fewest { things, is_proven }))
}

/// Sets are lists of indices into `things`.
struct HittingSet<'a, 'level> {
    adviser: &'a mut Adviser<'level>,
    /// The candidates, most promising first.
    things: Vec<&'a Thing>,
    is_regular: Vec<bool>,
    /// Whether each may still be added: it is not in the current set, and not all sets with it have
    /// been tried.
    is_open: Vec<bool>,
    health: i64,
    cores: Vec<Vec<usize>>,
    /// The smallest set so far that is enough.
    best: Option<Vec<usize>>,
}

impl HittingSet<'_, '_> {
    /// Looks for a smallest set, given that none smaller than `least` is enough.
    fn run(&mut self, mut least: usize) -> Result<(), Abort> {
        let all = memory::collect(0..self.things.len())?;
        let is_all_regular = !self.is_regular.contains(&false);
        if all.len() < least || (is_all_regular && !self.survives_disarmed(&all)?) {
            return Ok(());
        }
        self.find_greedily(&all)?;
        let too_many = self.best.as_ref().map_or(all.len() + 1, Vec::len);
        if is_all_regular && self.things.iter().all(|thing| !thing.contents().fight) {
            least = self.bound_by_harm(least, too_many)?;
        }
        for size in least..too_many {
            if size > MAX_DEPTH {
                return Err(Abort::OutOfBudget);
            }
            if self.extend(&mut Vec::new(), size)? {
                break;
            }
        }
        Ok(())
    }

    /// Removes all things that give nothing (or, if that is not enough, all things), and then puts
    /// back as many as it can.
    fn find_greedily(&mut self, all: &[usize]) -> Result<(), Abort> {
        let is_plain = |&index: &usize| self.is_regular[index] && !self.things[index].is_helpful();
        let plain = memory::collect(all.iter().copied().filter(is_plain))?;
        for set in [&plain, all] {
            if self.survives_without(set)? {
                let is_enough =
                    |search: &mut Self, needed: &[usize]| search.survives_without(needed);
                self.best = Some(self.minimal(set, is_enough)?);
                break;
            }
        }
        Ok(())
    }

    /// Shrinks `set` to a subset for which `holds` is still true. Members are dropped in blocks,
    /// last first, so a small subset takes few tries.
    fn minimal(
        &mut self,
        set: &[usize],
        holds: impl Fn(&mut Self, &[usize]) -> Result<bool, Abort>,
    ) -> Result<Vec<usize>, Abort> {
        let mut kept = memory::collect(set.iter().copied())?;
        let mut blocks = vec![(0, kept.len())];
        while let Some((start, end)) = blocks.pop() {
            let rest = memory::collect(kept[..start].iter().chain(&kept[end..]).copied())?;
            if holds(self, &rest)? {
                kept = rest;
            } else if end - start > 1 {
                let middle = start.midpoint(end);
                blocks.extend([(start, middle), (middle, end)]);
            }
        }
        Ok(kept)
    }

    /// A lower bound on the size. Let each thing do its harm only once, which makes no walk worse.
    /// A walk that survives without `k` things then also survives with them, if the health and the
    /// cap are raised by the `k` largest harms.
    fn bound_by_harm(&mut self, mut least: usize, mut enough: usize) -> Result<usize, Abort> {
        let mut harms = memory::collect(self.things.iter().map(|thing| thing.harm()))?;
        harms.sort_unstable_by_key(|&harm| Reverse(harm));
        let level = self.adviser.level;
        while least < enough {
            let size = least.midpoint(enough);
            let extra: i64 = harms.iter().take(size).sum();
            let raised = |health: i64| health.saturating_add(extra).min(MAX_HEALTH);
            let setup = Setup {
                cap: self.adviser.setup.cap.map(raised),
                ..self.adviser.setup.clone()
            };
            let variant = || level.with_harm_once(self.things.iter().copied());
            match self
                .adviser
                .survives(variant, &setup, raised(self.health))?
            {
                Some(false) => least = size + 1,
                _ => enough = size,
            }
        }
        Ok(least)
    }

    /// Whether adding at most `left` open things makes `chosen` enough. If so, that set is stored
    /// as the best.
    fn extend(&mut self, chosen: &mut Vec<usize>, left: usize) -> Result<bool, Abort> {
        let options = match self.missed_core(chosen, left)? {
            Some(options) => options,
            None if !chosen.is_empty() && self.survives_without(chosen)? => {
                self.best = Some(chosen.clone());
                return Ok(true);
            }
            None => self.learn_core(chosen)?,
        };
        let options = memory::collect(
            options
                .into_iter()
                .filter(|&index| left > 0 && self.is_open[index]),
        )?;
        for &index in &options {
            self.is_open[index] = false;
            chosen.push(index);
            if self.extend(chosen, left - 1)? {
                return Ok(true);
            }
            chosen.pop();
        }
        options.iter().for_each(|&index| self.is_open[index] = true);
        Ok(false)
    }

    /// The open members of the smallest core that `chosen` misses. The list is empty if more than
    /// `left` missed cores are disjoint, since `left` things cannot hit them all.
    fn missed_core(&mut self, chosen: &[usize], left: usize) -> Result<Option<Vec<usize>>, Abort> {
        let work =
            self.cores.iter().map(Vec::len).sum::<usize>() * (chosen.len() + 1) + self.things.len();
        self.adviser.budget.allow(Share::All);
        self.adviser
            .budget
            .spend(work)
            .map_err(|_| Abort::OutOfBudget)?;
        let open = |core: &[usize]| {
            memory::collect(core.iter().copied().filter(|&index| self.is_open[index]))
        };
        let mut missed = Vec::new();
        for core in self
            .cores
            .iter()
            .filter(|core| !core.iter().any(|index| chosen.contains(index)))
        {
            memory::push(&mut missed, open(core)?)?;
        }
        missed.sort_by_key(Vec::len);
        let mut is_taken = memory::filled(self.things.len(), false)?;
        let mut apart = 0;
        for core in &missed {
            if !core.iter().any(|&index| is_taken[index]) {
                apart += 1;
                core.iter().for_each(|&index| is_taken[index] = true);
            }
        }
        Ok(if apart > left {
            Some(Vec::new())
        } else {
            missed.into_iter().next()
        })
    }

    /// Given a set that is not enough, finds a core: every sufficient superset contains one of its
    /// things.
    fn learn_core(&mut self, chosen: &[usize]) -> Result<Vec<usize>, Abort> {
        let others = || (0..self.things.len()).filter(|index| !chosen.contains(index));
        let regular = memory::collect(others().filter(|&index| self.is_regular[index]))?;
        let mut core = memory::collect(others().filter(|&index| !self.is_regular[index]))?;
        // The set may have failed only because its own gifts were removed, which proves nothing
        // about other sets.
        let is_irregular = chosen.iter().any(|&index| !self.is_regular[index]);
        let is_helpful = chosen.iter().any(|&index| self.things[index].is_helpful());
        if is_irregular || (is_helpful && self.survives_disarmed(chosen)?) {
            return Ok(memory::collect(core.into_iter().chain(regular))?);
        }
        let dies_of = |search: &mut Self, armed: &[usize]| {
            let is_disarmed =
                |index: &usize| search.is_regular[*index] && armed.binary_search(index).is_err();
            let disarmed = memory::collect((0..search.things.len()).filter(is_disarmed))?;
            Ok(!search.survives_disarmed(&disarmed)?)
        };
        core.splice(..0, self.minimal(&regular, dies_of)?);
        memory::push(&mut self.cores, core.clone())?;
        Ok(core)
    }

    fn survives_without(&mut self, set: &[usize]) -> Result<bool, Abort> {
        self.survives(set, |level, things| level.without(things.iter().copied()))
    }

    fn survives_disarmed(&mut self, set: &[usize]) -> Result<bool, Abort> {
        self.survives(set, |level, things| {
            level.with_harmless(things.iter().copied())
        })
    }

    fn survives(
        &mut self,
        set: &[usize],
        change: for<'l> fn(&'l Level<'_>, &[&Thing]) -> Result<Level<'l>, Error>,
    ) -> Result<bool, Abort> {
        let Adviser { level, setup, .. } = *self.adviser;
        let things = memory::collect(set.iter().map(|&index| self.things[index]))?;
        let verdict = self
            .adviser
            .survives(|| change(level, &things), setup, self.health)?;
        verdict.ok_or(Abort::OutOfBudget)
    }
}
