//! Names the known mistake that gives a solution's answers.

use crate::mistakes::recurrence::{Recurrence, SLIPS, Slip};
use crate::mistakes::{BOUND_TOO_SMALL, methods};
use crate::rooms::{self, Rooms};

/// On fewer answers, a match may be chance.
const MIN_EVIDENCE: usize = 25;
/// A bound below this is some other slip.
const MIN_BOUND: i64 = 10;
/// How many wrong answers an "infinity" is fitted to.
const FITTED_CASES: usize = 8;

pub struct Evidence<'a> {
    pub rooms: &'a Rooms,
    pub got: i64,
    pub expected: i64,
}

impl Evidence<'_> {
    fn is_wrong(&self) -> bool {
        self.got != self.expected
    }
}

/// The one mistake, or the pair of slips, that gives every one of these answers; else none.
pub fn name(evidence: &[Evidence<'_>]) -> Vec<&'static str> {
    let is_constant = evidence.iter().all(|case| case.got == evidence[0].got);
    let has_wrong_answer = evidence.iter().any(Evidence::is_wrong);
    if evidence.len() < MIN_EVIDENCE || is_constant || !has_wrong_answer {
        return Vec::new();
    }
    match one_mistake(evidence) {
        Some(name) => vec![name],
        None => two_slips(evidence).map_or_else(Vec::new, Vec::from),
    }
}

fn explains(evidence: &[Evidence<'_>], solution: impl Fn(&Rooms) -> i64) -> bool {
    evidence.iter().all(|case| solution(case.rooms) == case.got)
}

fn any_explains(evidence: &[Evidence<'_>], variants: &[Recurrence]) -> bool {
    variants
        .iter()
        .any(|variant| explains(evidence, |rooms| variant.answer(rooms)))
}

fn one_mistake(evidence: &[Evidence<'_>]) -> Option<&'static str> {
    for slip in &SLIPS {
        if any_explains(evidence, &slip.applied_to(Recurrence::RIGHT)) {
            return Some(slip.name);
        }
    }
    for (name, variants) in methods::all() {
        if variants.iter().any(|method| explains(evidence, method)) {
            return Some(name);
        }
    }
    let fits = |kinds: &[Bounded]| any_explains(evidence, &fitted(kinds, evidence));
    if is_capped(evidence) || is_capped_by_size(evidence) || fits(&SMALL_INFINITIES) {
        return Some(BOUND_TOO_SMALL);
    }
    fits(&[LARGER_OF_INFINITY]).then_some("larger-neighbour")
}

fn two_slips(evidence: &[Evidence<'_>]) -> Option<[&'static str; 2]> {
    for (index, first) in SLIPS.iter().enumerate() {
        let bases = harmful(evidence, first, Recurrence::RIGHT);
        for second in &SLIPS[index + 1..] {
            // The first test is implied by the second, but far quicker to fail.
            let explains_with = |&base: &Recurrence| {
                any_explains(evidence, &second.applied_to(base))
                    && any_explains(evidence, &harmful(evidence, second, base))
            };
            if bases.iter().any(explains_with) {
                return Some([first.name, second.name]);
            }
        }
    }
    None
}

/// `base` with the slip, in each variant that is wrong by itself. One that does no harm must not be
/// blamed along with another slip.
fn harmful(evidence: &[Evidence<'_>], slip: &Slip, base: Recurrence) -> Vec<Recurrence> {
    let is_wrong = |alone: &Recurrence| {
        evidence
            .iter()
            .any(|case| alone.answer(case.rooms) != case.expected)
    };
    slip.applied_to(Recurrence::RIGHT)
        .iter()
        .zip(slip.applied_to(base))
        .filter_map(|(alone, variant)| is_wrong(alone).then_some(variant))
        .collect()
}

/// A search that is right up to some limit, and above it always gives that limit, or "none".
fn is_capped(evidence: &[Evidence<'_>]) -> bool {
    let (wrong, right): (Vec<_>, Vec<_>) = evidence.iter().partition(|case| case.is_wrong());
    let limit = right.iter().map(|case| case.expected).max().unwrap_or(0);
    limit >= MIN_BOUND
        && wrong
            .iter()
            .all(|case| case.expected > limit && case.got == wrong[0].got)
}

/// A search whose limit is worked out from the grid, but too low.
fn is_capped_by_size(evidence: &[Evidence<'_>]) -> bool {
    let limits: [fn(&Rooms) -> usize; 4] = [
        |rooms| 1000 * (rooms.len() + rooms[0].len() - 1),
        |rooms| 1000 * (rooms.len() + rooms[0].len() - 2),
        |rooms| 1000 * rooms.len().max(rooms[0].len()),
        |rooms| 1000 * rooms::count(rooms),
    ];
    let fits = |limit: fn(&Rooms) -> usize, more: i64| {
        evidence
            .iter()
            .all(|case| case.got == case.expected.min(limit(case.rooms) as i64 + more).max(1))
    };
    limits
        .into_iter()
        .any(|limit| fits(limit, 0) || fits(limit, 1))
}

/// The recurrence, given its "infinity".
type Bounded = fn(i64) -> Recurrence;

const SMALL_INFINITIES: [Bounded; 4] = [
    |bound| Recurrence {
        outside: [Some(bound); 2],
        ..Recurrence::RIGHT
    },
    |bound| Recurrence {
        outside: [Some(bound), None],
        ..Recurrence::RIGHT
    },
    |bound| Recurrence {
        outside: [None, Some(bound)],
        ..Recurrence::RIGHT
    },
    |bound| Recurrence {
        ceiling: bound,
        ..Recurrence::RIGHT
    },
];

/// The larger neighbour, where the border is some large number.
const LARGER_OF_INFINITY: Bounded = |bound| Recurrence {
    pick: i64::max,
    outside: [Some(bound); 2],
    ..Recurrence::RIGHT
};

/// Each kind, with an "infinity" as large as it must be to give the wrong answers.
fn fitted(kinds: &[Bounded], evidence: &[Evidence<'_>]) -> Vec<Recurrence> {
    let fit = |&kind: &Bounded| {
        let wrong = evidence
            .iter()
            .filter(|case| case.is_wrong())
            .take(FITTED_CASES);
        let bound = wrong.map(|case| least_bound(kind, case)).max()?;
        (bound >= MIN_BOUND).then(|| kind(bound))
    };
    kinds.iter().filter_map(fit).collect()
}

/// A larger bound never lowers an answer, so the least that is enough is found a bit at a time.
fn least_bound(kind: Bounded, case: &Evidence<'_>) -> i64 {
    let mut too_small = 0;
    for bit in (0..62).rev() {
        let bound = too_small + (1 << bit);
        if kind(bound).answer(case.rooms) < case.got {
            too_small = bound;
        }
    }
    too_small + 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::suite::{Size, build};

    #[test]
    fn other_wrong_answers_get_no_name() {
        let suite = build(Size::Telling, 0);
        let wrongs: [fn(&Rooms, i64) -> i64; 5] = [
            |_, _| 1,
            |_, _| 0,
            |_, right| right + 1,
            |_, right| right % 1000,
            |grid, right| right + i64::from(grid.len() == 3),
        ];
        for wrong in wrongs {
            let case = |rooms| Evidence {
                rooms,
                expected: rooms::answer(rooms),
                got: wrong(rooms, rooms::answer(rooms)),
            };
            assert_eq!(name(&suite.iter().map(case).collect::<Vec<_>>()), [""; 0]);
        }
    }
}
