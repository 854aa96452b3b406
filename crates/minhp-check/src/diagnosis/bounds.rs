//! Mistakes that have a number in them, which is fitted to the answers.

use super::evidence::{Case, Evidence};
use crate::mistakes::BOUND_TOO_SMALL;
use crate::mistakes::recurrence::{INFINITY, Recurrence};
use crate::rooms::{self, Rooms};

/// A fitted bound below this points to some other mistake.
const MIN_BOUND: i64 = 10;
/// How many wrong answers an "infinity" is fitted to.
const FITTED_CASES: usize = 8;

pub fn name(evidence: &mut Evidence) -> Option<&'static str> {
    if is_capped(evidence.cases()) || is_capped_by_size(evidence.cases()) {
        return Some(BOUND_TOO_SMALL);
    }
    let mut fits = |kinds: &[Bounded]| {
        fitted(kinds, evidence.cases())
            .iter()
            .any(|recurrence| evidence.fits(|rooms| recurrence.answer(rooms)))
    };
    if fits(&SMALL_INFINITIES) {
        return Some(BOUND_TOO_SMALL);
    }
    fits(&[LARGER_OF_INFINITY]).then_some("larger-neighbour")
}

/// Whether the answers fit a search that is right up to some limit, and above it always gives that
/// limit, or "none".
fn is_capped(cases: &[Case]) -> bool {
    let (wrong, right): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.is_wrong());
    let limit = right.iter().map(|case| case.expected).max().unwrap_or(0);
    limit >= MIN_BOUND
        && wrong
            .iter()
            .all(|case| case.expected > limit && case.got == wrong[0].got)
}

/// Whether the answers fit a search whose limit is worked out from the grid's size, but is too low.
fn is_capped_by_size(cases: &[Case]) -> bool {
    let limits: [fn(&Rooms) -> usize; 4] = [
        |rooms| 1000 * (rooms.len() + rooms[0].len() - 1),
        |rooms| 1000 * (rooms.len() + rooms[0].len() - 2),
        |rooms| 1000 * rooms.len().max(rooms[0].len()),
        |rooms| 1000 * rooms::count(rooms),
    ];
    let fits = |limit: fn(&Rooms) -> usize, more: i64| {
        cases
            .iter()
            .all(|case| case.got == case.expected.min(limit(&case.rooms) as i64 + more).max(1))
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
const LARGER_OF_INFINITY: Bounded = |bound| {
    let mut recurrence = SMALL_INFINITIES[0](bound);
    for step in &mut recurrence.steps {
        step.pick = i64::max;
    }
    recurrence
};

/// Each kind, with an "infinity" as large as it must be to give the wrong answers.
fn fitted(kinds: &[Bounded], cases: &[Case]) -> Vec<Recurrence> {
    let fit = |&kind: &Bounded| {
        let wrong = cases
            .iter()
            .filter(|case| case.is_wrong())
            .take(FITTED_CASES);
        let bound = wrong.map(|case| least_bound(kind, case)).max()?;
        (bound >= MIN_BOUND).then(|| kind(bound))
    };
    kinds.iter().filter_map(fit).collect()
}

/// A larger bound never lowers an answer, so the least that is enough is found a bit at a time.
fn least_bound(kind: Bounded, case: &Case) -> i64 {
    let mut too_small = 0;
    for bit in (0..INFINITY.ilog2()).rev() {
        let bound = too_small + (1 << bit);
        if kind(bound).answer(&case.rooms) < case.got {
            too_small = bound;
        }
    }
    too_small + 1
}
