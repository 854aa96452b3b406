//! Advice on small random levels, against brute force.

use std::collections::HashMap;

use fastrand::Rng;
use minhp::{Advice, Place, Removal, Solver, Status, Trap};

use super::oracle::PLENTY;
use super::quest::{ITEMS, Quest, Sort, symbol};
use super::random::lawful_quests;
use crate::rounds;

/// The objects that are things, each with its first room.
fn things(quest: &Quest) -> Vec<(usize, Place)> {
    let first_room = |index: usize| {
        let object = &quest.objects[index];
        let place = quest
            .places()
            .find(|&place| object.covers(place) && !quest.walls.contains(&place))?;
        let is_an_end = !quest.is_layered && (place == quest.start || quest.exits.contains(&place));
        (quest.sort_of(object).is_used_up() && !is_an_end).then_some((index, place))
    };
    let mut things: Vec<_> = (0..quest.objects.len()).filter_map(first_room).collect();
    things.sort_by_key(|&(_, place)| place);
    things
}

fn check_removal(quest: &Quest, object: usize, removal: &Removal) {
    let mut without = quest.clone();
    without.objects[object].is_removed = true;
    assert!(
        without.confirms(quest.start, removal.min_health()),
        "{quest:?}\n{removal:?}"
    );
    let is_walled_off = !without.gets_out(quest.start, None);
    assert_eq!(
        removal.status() == Status::WalledOff,
        is_walled_off,
        "{quest:?}\n{removal:?}"
    );
}

fn check_trap(quest: &Quest, advice: &Advice) {
    assert_eq!(advice.trap() == Trap::Found, quest.has_trap(), "{quest:?}");
    assert_eq!(advice.trap() == Trap::Found, advice.trap_route().is_some());
    let Some(route) = advice.trap_route() else {
        return;
    };
    assert_eq!(route[0], quest.start);
    let mut knight = quest.begin(quest.start).0;
    for &place in &route[1..] {
        assert!(
            quest.next_places(knight).contains(&place),
            "{quest:?}\n{route:?}"
        );
        knight = quest.go(knight, place).unwrap().0;
    }
    let futures = quest.futures(knight);
    assert!(
        futures
            .iter()
            .all(|knight| !quest.exits.contains(&knight.place)),
        "{quest:?}\n{route:?}"
    );
}

fn check_least_cap(quest: &Quest, advice: &Advice) {
    let survives_under = |cap| {
        Quest {
            cap: Some(cap),
            ..quest.clone()
        }
        .gets_out(quest.start, Some(cap))
    };
    match advice.least_cap() {
        Some(cap) => assert!(
            cap < PLENTY && survives_under(cap) && !survives_under(cap - 1),
            "{quest:?}"
        ),
        None => assert_ne!(advice.solution().status(), Status::CapTooLow, "{quest:?}"),
    }
}

/// Whether an exit can be reached with these walls gone, and with every lock open.
fn is_joined_without(quest: &Quest, gone: &[Place]) -> bool {
    let mut open = quest.clone();
    open.walls.retain(|wall| !gone.contains(wall));
    // A lock that asks for nothing still keeps a diagonal from cutting its corner.
    for sort in &mut open.sorts {
        *sort = Sort {
            jumps_to: sort.jumps_to,
            needs_all: [sort.is_lock(), false],
            ..Sort::default()
        };
    }
    open.gets_out(quest.start, None)
}

fn check_obstacle(quest: &Quest, advice: &Advice) {
    let walls = advice.walls_in_the_way();
    let locks = advice.locks_in_the_way();
    if advice.solution().status() != Status::WalledOff {
        assert!(walls.is_empty() && locks.is_empty());
    } else if is_joined_without(quest, &[]) {
        assert!(walls.is_empty() && !locks.is_empty(), "{quest:?}");
        assert!(
            locks
                .iter()
                .all(|lock| lock.lacking() > 0 && ITEMS.contains(&lock.item()))
        );
    } else if !quest.is_layered {
        let subset = |bits: u32| -> Vec<Place> {
            let walls = quest.walls.iter().enumerate();
            walls
                .filter(|(index, _)| bits >> index & 1 == 1)
                .map(|(_, &wall)| wall)
                .collect()
        };
        let enough =
            (0..1 << quest.walls.len()).filter(|&bits| is_joined_without(quest, &subset(bits)));
        let fewest = enough.map(u32::count_ones).min();
        assert_eq!(
            walls.len(),
            fewest.unwrap_or(0) as usize,
            "{quest:?}\n{walls:?}"
        );
        assert_eq!(is_joined_without(quest, walls), fewest.is_some());
    }
}

#[test]
fn every_part_of_the_advice_agrees_with_brute_force() {
    let mut rng = Rng::with_seed(30);
    let mut seen = HashMap::<String, usize>::new();
    for quest in lawful_quests(31, rounds() / 6) {
        let level = quest.level();
        let health = rng.bool().then(|| rng.i64(1..=quest.cap.unwrap_or(20)));
        let solver = Solver::new().health(health).route(rng.bool());
        let advice = solver.advise(&level).unwrap();
        assert_eq!(*advice.solution(), solver.solve(&level).unwrap());

        let things = things(&quest);
        assert_eq!(advice.things().len(), things.len(), "{quest:?}");
        for (removal, (object, place)) in advice.things().iter().zip(things) {
            assert_eq!(removal.thing().place(), place);
            assert_eq!(
                removal.thing().symbol(),
                symbol(quest.objects[object].sort).to_string()
            );
            check_removal(&quest, object, removal);
        }
        check_trap(&quest, &advice);
        check_least_cap(&quest, &advice);
        check_obstacle(&quest, &advice);
        *seen
            .entry(format!("{} {}", advice.solution().status(), advice.trap()))
            .or_default() += 1;
    }
    assert_eq!(seen.len(), 5, "{seen:?}");
    assert!(seen.keys().all(|kind| !kind.contains("undecided")));
}

#[test]
fn with_a_tiny_budget_each_part_is_right_or_undecided() {
    let mut rng = Rng::with_seed(32);
    let mut undecided = 0;
    for quest in lawful_quests(33, rounds() / 4) {
        let level = quest.level();
        let truth = Solver::new().advise(&level).unwrap();
        let bits = rng.u32(1..18);
        let hurried = Solver::new()
            .budget(rng.u64(..1 << bits))
            .advise(&level)
            .unwrap();
        for (hurried, truth) in hurried.things().iter().zip(truth.things()) {
            let is_undecided = hurried.status() == Status::Undecided;
            assert!(is_undecided || hurried == truth, "{quest:?}\n{hurried:?}");
            undecided += usize::from(is_undecided);
        }
        assert!(
            [Trap::Undecided, truth.trap()].contains(&hurried.trap()),
            "{quest:?}"
        );
        assert!(
            [None, truth.least_cap()].contains(&hurried.least_cap()),
            "{quest:?}"
        );
    }
    assert!(undecided > rounds() / 20);
}
