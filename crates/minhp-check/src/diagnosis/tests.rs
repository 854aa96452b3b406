use super::*;
use crate::grids::suite::{SuiteSize, build};
use crate::mistakes::recurrence::Recurrence;

fn cases(grids: &[Rooms], solution: impl Fn(&Rooms) -> i64) -> Vec<Case> {
    let case = |grid| Case::new(grid, &Reply::Number(solution(grid))).unwrap();
    grids.iter().map(case).collect()
}

fn names(grids: &[Rooms], solution: impl Fn(&Rooms) -> i64) -> Vec<&'static str> {
    let evidence = Evidence::new(cases(grids, &solution));
    let diagnosis = explain(evidence, &|_| true, |asked| {
        Ok::<_, ()>(cases(asked, &solution))
    });
    diagnosis.unwrap().mistakes
}

fn small_suite() -> Vec<Rooms> {
    let mut suite = build(SuiteSize::Short, 0);
    suite.retain(|grid| rooms::count(grid) <= MAX_SMALL_ROOMS);
    suite
}

#[test]
fn other_wrong_answers_get_no_name() {
    let suite = small_suite();
    let wrongs: [fn(&Rooms, i64) -> i64; 5] = [
        |_, _| 1,
        |_, _| 0,
        |_, right| right * 2,
        |_, right| right % 1000,
        |grid, right| right + i64::from(grid.len() == 3),
    ];
    for wrong in wrongs {
        let named = names(&suite, |grid| wrong(grid, rooms::answer(grid)));
        assert_eq!(named, [""; 0]);
    }
}

/// A new form that gives the answers of an old one would rob that one of its name.
#[test]
fn a_released_name_is_still_given_for_each_of_its_common_forms() {
    const RELEASED: &str = "no-floor zero-is-alive bad-border min-for-floor larger-neighbour \
        exit-sign skips-first-room skips-last-room";
    let suite = small_suite();
    for slip in slips::all() {
        if slip.kind == SlipKind::Common && RELEASED.split(' ').any(|name| name == slip.name) {
            let recurrence = slip.applied_to(Recurrence::RIGHT);
            let named = names(&suite, |grid| recurrence.answer(grid));
            assert_eq!(named, [slip.name], "in {:?}", slip.zones);
        }
    }
}

#[test]
fn rival_explanations_are_told_apart_by_asking() {
    // On single rooms, a slip in the last room looks like the same slip everywhere.
    let single_rooms = Vec::from_iter((-20..20).map(|room| vec![vec![room]]));
    for name in ["exit-sign", "room-added"] {
        let slips = slips::all();
        let slip = slips.iter().find(|slip| slip.name == name).unwrap();
        let recurrence = slip.applied_to(Recurrence::RIGHT);
        let solution = |grid: &Rooms| recurrence.answer(grid);
        assert_eq!(names(&single_rooms, solution), [name]);

        let evidence = Evidence::new(cases(&single_rooms, solution));
        let unasked = explain::<()>(evidence, &|_| false, |_| unreachable!());
        assert_eq!(unasked.unwrap().mistakes, [""; 0]);
    }
}
