//! Known wrong solutions, as functions, so that someone's answers can be matched against them.

mod methods;
mod recurrence;

use crate::rooms::{self, Rooms};
pub use recurrence::INFINITY;
use recurrence::{Recurrence, SLIPS, Slip};

/// How many wrong methods there are: largest sum, forward table and greedy.
pub const METHODS: usize = 3;
/// On fewer answers, a match may be chance.
const MIN_EVIDENCE: usize = 25;
/// A bound below this is some other slip.
const MIN_BOUND: i64 = 10;

pub struct Evidence<'a> {
    pub rooms: &'a Rooms,
    pub got: i64,
    pub expected: i64,
}

/// The one mistake, or the pair of slips, that gives every one of these answers; else none.
pub fn name(evidence: &[Evidence<'_>]) -> Vec<&'static str> {
    let is_constant = || evidence.iter().all(|case| case.got == evidence[0].got);
    if evidence.len() < MIN_EVIDENCE
        || is_constant()
        || evidence.iter().all(|case| case.got == case.expected)
    {
        return Vec::new();
    }
    let explains =
        |method: &dyn Fn(&Rooms) -> i64| evidence.iter().all(|case| method(case.rooms) == case.got);
    let any_explains =
        |ways: Vec<Recurrence>| ways.iter().any(|way| explains(&|rooms| way.answer(rooms)));

    let slip = SLIPS
        .iter()
        .find(|slip| any_explains(slip.applied_to(Recurrence::RIGHT)))
        .map(|slip| slip.name);
    let method = || {
        methods::all()
            .into_iter()
            .find(|(_, ways)| ways.iter().any(|way| explains(way)))
            .map(|(name, _)| name)
    };
    let bound = || {
        (is_capped(evidence)
            || is_capped_by_size(evidence)
            || any_explains(fitted(&SMALL_INFINITIES, evidence)))
        .then_some("bound-too-small")
    };
    let larger =
        || any_explains(fitted(&[LARGER_OF_INFINITY], evidence)).then_some("larger-neighbour");
    if let Some(name) = slip.or_else(method).or_else(bound).or_else(larger) {
        return vec![name];
    }
    // Some ways of writing a slip do no harm, and those must not be blamed along with another.
    let is_wrong = |way: &Recurrence| {
        evidence
            .iter()
            .any(|case| way.answer(case.rooms) != case.expected)
    };
    let harmful = |slip: &Slip, base: Recurrence| -> Vec<Recurrence> {
        let ways = slip
            .applied_to(Recurrence::RIGHT)
            .into_iter()
            .zip(slip.applied_to(base));
        ways.filter_map(|(alone, way)| is_wrong(&alone).then_some(way))
            .collect()
    };
    let explain_together = |first: &Slip, second: &Slip| {
        let ways = harmful(first, Recurrence::RIGHT).into_iter();
        ways.filter(|&way| any_explains(second.applied_to(way)))
            .any(|way| any_explains(harmful(second, way)))
    };
    let mut pairs = SLIPS
        .iter()
        .enumerate()
        .flat_map(|(index, first)| SLIPS[index + 1..].iter().map(move |second| (first, second)));
    let pair = pairs.find(|(first, second)| explain_together(first, second));
    pair.map_or_else(Vec::new, |(first, second)| vec![first.name, second.name])
}

/// A search that is right up to some limit, and above it always gives that limit, or "none".
fn is_capped(evidence: &[Evidence<'_>]) -> bool {
    let (right, wrong): (Vec<_>, Vec<_>) =
        evidence.iter().partition(|case| case.got == case.expected);
    let (limit, given) = (
        right.iter().map(|case| case.expected).max().unwrap_or(0),
        wrong[0].got,
    );
    limit >= MIN_BOUND
        && wrong
            .iter()
            .all(|case| case.expected > limit && case.got == given)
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
    let fit = |kind: &Bounded| {
        // A larger bound never lowers an answer, so the least that is enough is found by halving.
        let least = |case: &Evidence<'_>| {
            let raised = |low: i64, bit: u32| {
                if kind(low + (1 << bit)).answer(case.rooms) < case.got {
                    low + (1 << bit)
                } else {
                    low
                }
            };
            (0..62).rev().fold(0, raised) + 1
        };
        let wrong = evidence
            .iter()
            .filter(|case| case.got != case.expected)
            .take(8);
        wrong
            .map(least)
            .max()
            .filter(|&bound| bound >= MIN_BOUND)
            .map(kind)
    };
    kinds.iter().filter_map(fit).collect()
}

/// How many of the wrong methods fail, in their usual forms and however they break ties.
pub fn methods_that_fail(grid: &Rooms) -> usize {
    const USUAL_FORMS: usize = 8;
    let answer = rooms::answer(grid);
    methods::all()
        .iter()
        .filter(|(_, ways)| ways.iter().take(USUAL_FORMS).all(|way| way(grid) != answer))
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::suite::{Size, build};

    #[test]
    fn every_suite_catches_every_way_of_making_every_mistake() {
        let full = build(Size::Full, 99);
        for (size, seed) in [
            (Size::Judge, 0),
            (Size::Judge, 1),
            (Size::Judge, 2),
            (Size::Telling, 0),
        ] {
            let suite = build(size, seed);
            let catches = |suite: &[Rooms], method: &dyn Fn(&Rooms) -> i64| {
                suite.iter().any(|grid| method(grid) != rooms::answer(grid))
            };
            for (name, ways) in methods::all() {
                assert!(ways.iter().all(|way| catches(&suite, way)), "{name}");
            }
            for slip in &SLIPS {
                for way in slip.applied_to(Recurrence::RIGHT) {
                    assert_eq!(
                        catches(&suite, &|grid| way.answer(grid)),
                        catches(&full[..3000], &|grid| way.answer(grid)),
                        "{}",
                        slip.name
                    );
                }
            }
            assert!(
                [1, 399_001]
                    .iter()
                    .all(|&extreme| suite.iter().any(|grid| rooms::answer(grid) == extreme))
            );
        }
    }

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

    #[test]
    fn every_mistake_has_its_words() {
        let has_line = |topic, name| {
            let lines = minhp::words::Wording::default().templates(topic);
            lines.iter().any(|(other, _)| *other == name)
        };
        for name in SLIPS
            .iter()
            .map(|slip| slip.name)
            .chain(methods::all().map(|(name, _)| name))
            .chain(["bound-too-small"])
        {
            assert!(
                has_line("mistakes", name) && has_line("reasons", name),
                "{name}"
            );
        }
    }
}
