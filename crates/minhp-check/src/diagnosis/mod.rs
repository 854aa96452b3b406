//! Names the known mistakes that give a solution's answers.

mod bounds;
mod evidence;
mod search;

use std::collections::BTreeSet;

use crate::grids::suite;
use crate::mistakes::slips::{self, SlipKind, Zones};
use crate::mistakes::{RETURNS_INFINITY, RETURNS_NOTHING, SIDES_MIXED, methods};
use crate::probe::Probe;
use crate::reply::Reply;
use crate::rooms::{self, Rooms};
use evidence::{Case, Evidence, MAX_SMALL_ROOMS};
use search::Explanation;

/// On fewer answers, a match may be chance.
const MIN_EVIDENCE: usize = 25;
const MAX_SLIPS: usize = 3;
/// With fewer distinct answers than this, a combination of slips may match by chance.
const MIN_VARIETY: usize = 5;
/// The most rounds of extra grids that are run to tell explanations apart, and the most grids in a
/// round.
const MAX_ROUNDS: usize = 4;
const MAX_QUESTIONS: usize = 20;
/// No grid within LeetCode's limits has an answer that comes near this.
const HUGE: i64 = 900_000;

#[derive(Default)]
pub struct Diagnosis {
    pub mistakes: Vec<&'static str>,
    /// The parts of the grid in which the slip acts, if there is only one slip and the answers show
    /// where.
    pub zones: Option<Zones>,
    /// The answer to every grid, if there is only one and it has no name.
    pub constant: Option<i64>,
}

impl Diagnosis {
    fn named(name: &'static str) -> Self {
        Self {
            mistakes: vec![name],
            ..Self::default()
        }
    }
}

pub fn diagnose<E>(replies: &[(&Rooms, &Reply)], probe: &Probe<'_, E>) -> Result<Diagnosis, E> {
    let answered = || replies.iter().filter(|(_, reply)| !reply.has_failed());
    let mut wrong = answered().filter(|(grid, reply)| !reply.is_right_for(grid));
    if wrong.clone().next().is_none() {
        return Ok(Diagnosis::default());
    }
    if wrong.all(|(_, reply)| is_nothing(reply)) {
        return Ok(Diagnosis::named(RETURNS_NOTHING));
    }
    // None of the modelled slips crashes, so a crash on a small grid rules them out. On a large
    // grid, any recursion may run out of stack or time.
    if early_crash(replies).is_some() {
        return Ok(if crashes_only_on_oblongs(probe)? {
            Diagnosis::named(SIDES_MIXED)
        } else {
            Diagnosis::default()
        });
    }
    let cases = answered().map(|(grid, reply)| Case::new(grid, reply));
    let Some(cases) = cases.collect() else {
        return Ok(Diagnosis::default());
    };
    let may_ask = |grid: &Rooms| probe.judge.could_give(grid);
    explain(Evidence::new(cases), &may_ask, |grids| {
        let replies = probe.ask(grids)?.unwrap_or_default();
        let case = |(grid, reply)| Case::new(grid, reply);
        Ok(grids.iter().zip(&replies).filter_map(case).collect())
    })
}

/// A small grid on which the solution crashed.
pub fn early_crash<'a>(replies: &[(&'a Rooms, &Reply)]) -> Option<&'a Rooms> {
    let &(grid, reply) = replies.iter().find(|(_, reply)| reply.has_failed())?;
    (!reply.is_too_slow() && rooms::count(grid) <= MAX_SMALL_ROOMS).then_some(grid)
}

/// Whether it crashes only on grids that are not square, a sign that rows and columns are mixed up.
/// Single rows and columns are not tried, as they often crash for other reasons.
fn crashes_only_on_oblongs<E>(probe: &Probe<'_, E>) -> Result<bool, E> {
    let empty = |(rows, cols)| rooms::from_fn(rows, cols, || 0);
    let mut squares = Vec::from_iter((1..=7).map(|side| empty((side, side))));
    squares.retain(|grid| probe.judge.could_give(grid));
    let oblongs = [(3, 7), (7, 3)].map(empty);
    Ok(probe.ask(&squares)?.is_some() && probe.ask(&oblongs)?.is_none())
}

/// What Python and JavaScript make of a missing `return`.
fn is_nothing(reply: &Reply) -> bool {
    matches!(reply, Reply::Other(text) if ["None", "undefined", "null"].contains(&text.as_str()))
}

fn explain<E>(
    mut evidence: Evidence,
    may_ask: &dyn Fn(&Rooms) -> bool,
    mut ask: impl FnMut(&[Rooms]) -> Result<Vec<Case>, E>,
) -> Result<Diagnosis, E> {
    let cases = evidence.cases();
    if cases.len() < MIN_EVIDENCE {
        return Ok(Diagnosis::default());
    }
    let fallback = symptom(cases);
    let variety = BTreeSet::from_iter(cases.iter().map(|case| case.got)).len();
    let max_slips = match variety {
        1 => 0,
        ..MIN_VARIETY => 1,
        _ => MAX_SLIPS,
    };
    let slips = slips::all();
    for count in 1..=max_slips {
        let mut found = search::explanations(&mut evidence, &slips, count);
        for _ in 0..MAX_ROUNDS {
            let questions = distinguishing_grids(&found, may_ask);
            if questions.is_empty() {
                break;
            }
            evidence.add(ask(&questions)?);
            found.retain(|one| evidence.fits(|rooms| one.recurrence.answer(rooms)));
        }
        if !found.is_empty() {
            return Ok(consensus(&found).unwrap_or(fallback));
        }
        if count == 1
            && let Some(name) = wrong_method(&mut evidence).or_else(|| bounds::name(&mut evidence))
        {
            return Ok(Diagnosis::named(name));
        }
    }
    Ok(fallback)
}

/// Describes the answers when their cause is not known.
fn symptom(cases: &[Case]) -> Diagnosis {
    let wrong = || cases.iter().filter(|case| case.is_wrong());
    let is_mostly_wrong = 2 * wrong().count() > cases.len();
    if is_mostly_wrong && wrong().all(|case| case.got >= HUGE) {
        return Diagnosis::named(RETURNS_INFINITY);
    }
    let first = cases[0].got;
    let is_constant = first.abs() < HUGE && cases.iter().all(|case| case.got == first);
    Diagnosis {
        constant: is_constant.then_some(first),
        ..Diagnosis::default()
    }
}

fn wrong_method(evidence: &mut Evidence) -> Option<&'static str> {
    methods::all()
        .into_iter()
        .find(|(_, variants)| variants.iter().any(|method| evidence.fits(method)))
        .map(|(name, _)| name)
}

/// Fresh grids on which explanations with different names give different answers.
fn distinguishing_grids(found: &[Explanation<'_>], may_ask: &dyn Fn(&Rooms) -> bool) -> Vec<Rooms> {
    let Some((first, others)) = found.split_first() else {
        return Vec::new();
    };
    let rivals = Vec::from_iter(others.iter().filter(|one| one.names() != first.names()));
    if rivals.is_empty() {
        return Vec::new();
    }
    let mut grids = suite::build(suite::SuiteSize::Full, u64::MAX);
    grids.retain(|grid| rooms::count(grid) <= MAX_SMALL_ROOMS && may_ask(grid));
    let mut telling: Vec<Rooms> = Vec::new();
    for rival in rivals {
        let tells = |grid: &&Rooms| rival.recurrence.answer(grid) != first.recurrence.answer(grid);
        if telling.len() < MAX_QUESTIONS && !telling.iter().any(|grid| tells(&grid)) {
            telling.extend(grids.iter().find(tells).cloned());
        }
    }
    telling
}

/// The mistakes on which all the explanations agree.
fn consensus(found: &[Explanation<'_>]) -> Option<Diagnosis> {
    if let Some(effect) = found
        .iter()
        .map(|one| one.slips[0])
        .find(|slip| slip.kind == SlipKind::Effect)
    {
        return Some(Diagnosis {
            zones: Some(effect.zones),
            ..Diagnosis::named(effect.name)
        });
    }
    let first = found.first()?;
    let mut mistakes = first.names();
    mistakes.retain(|name| found.iter().all(|one| one.names().contains(name)));
    let zones = match first.slips[..] {
        [slip] if found.iter().all(|one| one.slips[0].zones == slip.zones) => Some(slip.zones),
        _ => None,
    };
    (!mistakes.is_empty()).then_some(Diagnosis {
        mistakes,
        zones,
        constant: None,
    })
}

#[cfg(test)]
mod tests;
