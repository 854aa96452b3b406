//! Small random levels, against brute force.

use std::collections::HashMap;

use fastrand::Rng;
use minhp::{Effect, Error, EventKind, Moves, Place, Route, Solver, Status};

use super::oracle::fight;
use super::quest::{ITEMS, Object, Quest, STATS, Sort, symbol};
use crate::rounds;

pub fn lawful_quests(seed: u64, count: usize) -> impl Iterator<Item = Quest> {
    let mut rng = Rng::with_seed(seed);
    let quests = std::iter::repeat_with(move || Quest::random(&mut rng));
    quests.filter(|quest| !quest.breaks_a_rule()).take(count)
}

pub fn check_route(quest: &Quest, route: &Route) {
    let replayed = quest.replay(route.places(), route.start_health());
    assert_eq!(
        replayed.as_deref(),
        Some(route.health_after()),
        "{quest:?}\n{route:?}"
    );

    // The events alone must keep the knight's books in order.
    let mut held: HashMap<_, i64> = ITEMS.iter().chain(&STATS).map(|&item| (item, 0)).collect();
    for event in route.events() {
        assert_eq!(route.places()[event.step()], event.place());
        if let Some(stats) = event.stats() {
            let stats = [stats.attack, stats.defense, stats.shield];
            assert_eq!(stats, STATS.map(|stat| held[stat]), "{quest:?}\n{route:?}");
            let sort = quest
                .sorts
                .iter()
                .enumerate()
                .find(|&(index, _)| event.symbol().starts_with(symbol(index)));
            assert_eq!(
                event.count(),
                fight(sort.unwrap().1.monster.unwrap(), stats)
            );
            assert_eq!((event.kind(), event.item()), (EventKind::Fights, None));
            continue;
        }
        let Some((item, count)) = event.item().zip(event.count()) else {
            assert_eq!(event.kind(), EventKind::Jumps);
            continue;
        };
        let held = held.get_mut(item).unwrap();
        match event.kind() {
            EventKind::Gives => *held += count,
            EventKind::Takes => *held -= count,
            _ => {}
        }
        assert!(*held >= 0, "{quest:?}\n{route:?}");
    }
}

#[test]
fn every_mix_of_old_and_new_rules_agrees_with_brute_force() {
    let mut rng = Rng::with_seed(20);
    let mut statuses = HashMap::<_, usize>::new();
    let mut events = HashMap::<_, usize>::new();
    for quest in lawful_quests(21, rounds() / 2) {
        let health = rng.bool().then(|| rng.i64(1..=quest.cap.unwrap_or(20)));
        let solution = Solver::new()
            .route(true)
            .health(health)
            .solve(&quest.level())
            .unwrap();
        let least = solution.min_health();
        assert!(
            quest.confirms(quest.start, least),
            "{quest:?}\n{solution:?}"
        );
        let alone = Solver::new().solve(&quest.level()).unwrap();
        assert_eq!(
            (alone.status(), alone.min_health()),
            (solution.status(), least),
            "{quest:?}"
        );
        let is_walled_off = !quest.gets_out(quest.start, None);
        assert_eq!(
            solution.status() == Status::WalledOff,
            is_walled_off,
            "{quest:?}"
        );
        assert_eq!(solution.route().is_some(), least.is_some(), "{quest:?}");
        if let Some(route) = solution.route() {
            check_route(&quest, route);
            for event in route.events() {
                *events.entry(event.kind()).or_default() += 1;
            }
        }
        *statuses.entry(solution.status()).or_default() += 1;
    }
    assert_eq!(statuses.len(), 3, "none is undecided");
    assert_eq!(events.len(), 4);
    assert!(
        statuses
            .values()
            .chain(events.values())
            .all(|&count| count > rounds() / 100),
        "{statuses:?} {events:?}"
    );
}

#[test]
fn a_level_is_refused_just_if_it_breaks_a_rule() {
    let mut rng = Rng::with_seed(22);
    for _ in 0..rounds() / 4 {
        let quest = Quest::random(&mut rng);
        let result = Solver::new().budget(0).solve(&quest.level());
        assert_eq!(
            result.is_err(),
            quest.breaks_a_rule(),
            "{quest:?}\n{result:?}"
        );
    }
}

#[test]
fn with_a_tiny_budget_the_bounds_hold_the_truth() {
    let mut rng = Rng::with_seed(23);
    let mut undecided = 0;
    for quest in lawful_quests(24, rounds() / 2) {
        let level = quest.level();
        let truth = Solver::new().solve(&level).unwrap();
        let budget = rng.u64(..1 << rng.clone().u32(1..14));
        let hurried = Solver::new()
            .route(true)
            .budget(budget)
            .solve(&level)
            .unwrap();
        hurried
            .route()
            .into_iter()
            .for_each(|route| check_route(&quest, route));
        let Some((low, high)) = hurried.bounds() else {
            assert_eq!(hurried.status(), truth.status(), "{quest:?}");
            assert_eq!(hurried.min_health(), truth.min_health(), "{quest:?}");
            continue;
        };
        undecided += 1;
        let least = truth.min_health().unwrap_or(i64::MAX);
        assert!(
            low <= least && high.is_none_or(|high| least <= high),
            "{quest:?}\n{hurried:?}"
        );
    }
    assert!(undecided > rounds() / 50);
}

#[test]
fn a_table_holds_each_room_as_the_start() {
    let mut tables = 0;
    for quest in lawful_quests(25, rounds() / 8) {
        let solution = match Solver::new().table(true).solve(&quest.level()) {
            Err(Error::NoTable) => {
                assert!(
                    quest
                        .objects
                        .iter()
                        .any(|object| quest.sorts[object.sort].is_used_up())
                );
                continue;
            }
            result => result.unwrap(),
        };
        assert!(!quest.has_any_lock());
        tables += 1;
        for place in quest.places().filter(|place| !quest.walls.contains(place)) {
            let need = solution.table().unwrap().get(place);
            assert!(quest.confirms(place, need), "{quest:?}\n{place}: {need:?}");
        }
    }
    assert!(tables > rounds() / 50);
}

#[test]
fn a_route_goes_straight_across_a_large_monster() {
    let boss = Sort {
        once: -40,
        ..Sort::default()
    };
    let quest = Quest {
        rows: 4,
        cols: 7,
        walls: Vec::new(),
        sorts: vec![boss],
        objects: vec![Object {
            sort: 0,
            corner: Place::new(0, 2),
            rows: 4,
            cols: 3,
            is_removed: false,
        }],
        is_layered: true,
        moves: Moves::Four,
        start: Place::new(1, 0),
        exits: vec![Place::new(1, 6)],
        cap: None,
        step_cost: 0,
        rooms: Effect::Once,
    };
    let solution = Solver::new().route(true).solve(&quest.level()).unwrap();
    assert_eq!(solution.min_health(), Some(41));
    assert_eq!(solution.route().unwrap().places().len(), 7);
}

#[test]
fn a_large_lock_asks_once_although_a_price_is_paid_on_the_way_through_it() {
    let sorts = vec![
        Sort {
            once: -5,
            gives: [1, 0],
            ..Sort::default()
        },
        Sort {
            takes: [1, 0],
            ..Sort::default()
        },
        Sort {
            needs: [1, 0],
            ..Sort::default()
        },
    ];
    let object = |sort, col, cols| Object {
        sort,
        corner: Place::new(0, col),
        rows: 1,
        cols,
        is_removed: false,
    };
    // Two guards with a key each, of which one is enough.
    let quest = Quest {
        rows: 1,
        cols: 7,
        walls: Vec::new(),
        sorts,
        objects: vec![
            object(0, 0, 1),
            object(0, 2, 1),
            object(1, 3, 1),
            object(2, 3, 2),
        ],
        is_layered: true,
        moves: Moves::Four,
        start: Place::new(0, 1),
        exits: vec![Place::new(0, 6)],
        cap: None,
        step_cost: 0,
        rooms: Effect::Once,
    };
    assert_eq!(
        Solver::new().solve(&quest.level()).unwrap().min_health(),
        Some(6)
    );
}
