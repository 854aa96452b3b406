//! Advice on small random levels, against brute force.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use minhp::{Advice, Place, Removal, Route, Solver, Status, Thing, Trap};

use super::oracle::PLENTY;
use super::quest::{ITEMS, Object, Quest, Sort, symbol};
use super::random::lawful_quests;
use crate::rounds;

/// The objects that are things, or else hazards, each with its first room.
fn objects(quest: &Quest, are_things: bool) -> Vec<(usize, Place)> {
    let first_room = |index: usize| {
        let object = &quest.objects[index];
        let place = quest
            .places()
            .find(|&place| object.covers(place) && !quest.walls.contains(&place))?;
        let is_an_end = !quest.is_layered && (place == quest.start || quest.exits.contains(&place));
        let sort = quest.sort_of(object);
        let is_wanted = sort.is_used_up() == are_things && (are_things || sort.repeat != 0);
        (is_wanted && !is_an_end).then_some((index, place))
    };
    let mut things: Vec<_> = (0..quest.objects.len()).filter_map(first_room).collect();
    things.sort_by_key(|&(_, place)| place);
    things
}

fn check_removal(quest: &Quest, object: usize, removal: &Removal) {
    let mut without = quest.clone();
    without.objects[object].is_removed = true;
    assert!(
        without.confirms_verdict(removal.status(), removal.min_health()),
        "{quest:?}\n{removal:?}"
    );
}

fn check_removals(quest: &Quest, advice: &Advice) {
    for (removals, are_things) in [(advice.things(), true), (advice.hazards(), false)] {
        let objects = objects(quest, are_things);
        assert_eq!(removals.len(), objects.len(), "{quest:?}");
        for (removal, (object, place)) in removals.iter().zip(objects) {
            assert_eq!(removal.thing().place(), place);
            assert_eq!(
                removal.thing().symbol(),
                symbol(quest.objects[object].sort).to_string()
            );
            check_removal(quest, object, removal);
        }
    }
}

fn survives(quest: &Quest, health: i64) -> bool {
    quest.gets_out(quest.start, Some(health))
}

fn check_kinds(quest: &Quest, advice: &Advice, dying_health: Option<i64>) {
    let is_in_play = |object: &&Object| {
        quest
            .places()
            .any(|place| object.covers(place) && !quest.walls.contains(&place))
    };
    let mut kinds = advice.kinds().iter();
    for (index, sort) in quest.sorts.iter().enumerate() {
        let count = quest
            .objects
            .iter()
            .filter(is_in_play)
            .filter(|object| object.sort == index)
            .count();
        if count == 0 || (sort.once == 0 && sort.repeat == 0 && sort.monster.is_none()) {
            continue;
        }
        let kind = kinds.next().unwrap();
        assert_eq!(
            (kind.symbol(), kind.count()),
            (&*symbol(index).to_string(), count),
            "{quest:?}"
        );

        let now = sort.once + sort.repeat;
        let has_one_number = sort.once * sort.repeat == 0 && sort.monster.is_none();
        let survives_at = |number: i32, health: i64| {
            let mut changed = quest.clone();
            let sort = &mut changed.sorts[index];
            *(if sort.once != 0 {
                &mut sort.once
            } else {
                &mut sort.repeat
            }) = number;
            survives(&changed, health)
        };
        let most = if now < 0 { 0 } else { PLENTY as i32 / 2 };
        let health = dying_health.filter(|&health| has_one_number && survives_at(most, health));
        let enough =
            health.and_then(|health| (now..=most).find(|&number| survives_at(number, health)));
        assert_eq!(
            kind.enough(),
            enough,
            "{quest:?}\n{kind:?}\n{dying_health:?}"
        );
    }
    assert_eq!(kinds.next(), None);
}

/// A kind's total is what the route gains once that kind does nothing, with health to spare.
fn check_totals(quest: &Quest, advice: &Advice) {
    let is_solved = advice.solution().status() == Status::Solved;
    assert!(
        advice
            .kinds()
            .iter()
            .all(|kind| kind.on_route().is_some() == is_solved)
    );
    let is_least = |route: &&Route| Some(route.start_health()) == advice.solution().min_health();
    let Some(route) = advice.solution().route().filter(is_least) else {
        return;
    };
    let last = |quest: &Quest| {
        *quest
            .replay(route.places(), PLENTY / 2)
            .unwrap()
            .last()
            .unwrap()
    };
    let uncapped = Quest {
        cap: Some(100 * PLENTY),
        ..quest.clone()
    };
    for kind in advice.kinds() {
        let mut idle = uncapped.clone();
        let sort = &mut idle.sorts[usize::from(kind.symbol().as_bytes()[0] - b'a')];
        (sort.once, sort.repeat) = (0, 0);
        if let Some(monster) = &mut sort.monster {
            monster.attack = 0;
        }
        assert_eq!(
            kind.on_route(),
            Some(last(&uncapped) - last(&idle)),
            "{quest:?}\n{kind:?}"
        );
    }
}

/// Gives the size of the set.
fn check_fewest(quest: &Quest, advice: &Advice, dying_health: Option<i64>) -> Option<usize> {
    let Some(health) = dying_health else {
        assert_eq!(advice.fewest_removals(), None);
        return None;
    };
    let mut candidates = [objects(quest, true), objects(quest, false)].concat();
    candidates.retain(|&(object, _)| {
        let sort = quest.sort_of(&quest.objects[object]);
        !sort.is_lock() && (sort.once < 0 || sort.repeat < 0 || sort.monster.is_some())
    });
    let members = |bits: u32| {
        (0..candidates.len())
            .filter(move |index| bits >> index & 1 == 1)
            .map(|index| candidates[index])
    };
    let is_enough = |&bits: &u32| {
        let mut without = quest.clone();
        members(bits).for_each(|(object, _)| without.objects[object].is_removed = true);
        survives(&without, health)
    };
    let mut sets = Vec::from_iter(0..1_u32 << candidates.len());
    sets.sort_by_key(|bits| bits.count_ones());
    let size = sets
        .iter()
        .copied()
        .find(is_enough)
        .map(|bits| bits.count_ones() as usize);
    let found = advice
        .fewest_removals()
        .map(|things| Vec::from_iter(things.iter().map(Thing::place)));
    assert_eq!(found.as_ref().map(Vec::len), size, "{quest:?}\n{health}");
    let found = found?;
    let is_at_those_places = |bits: &u32| {
        let mut places = Vec::from_iter(members(*bits).map(|(_, place)| place));
        places.sort();
        places == found
    };
    assert!(
        sets.into_iter()
            .filter(is_at_those_places)
            .any(|bits| is_enough(&bits)),
        "{quest:?}\n{found:?}"
    );
    size
}

#[test]
fn the_changes_that_make_a_health_enough_agree_with_brute_force() {
    let mut rng = Rng::with_seed(34);
    let mut fights = Rng::with_seed(35);
    let with_fights = std::iter::repeat_with(|| Quest::with_fights(&mut fights))
        .filter(|quest| !quest.breaks_a_rule());
    let mut sizes = BTreeSet::new();
    for quest in lawful_quests(36, rounds() / 12).chain(with_fights.take(rounds() / 24)) {
        let health = rng.i64(1..=quest.cap.unwrap_or(8).min(8));
        let advice = Solver::new()
            .health(health)
            .route(true)
            .advise(&quest.level())
            .unwrap();
        let dying_health = Some(health).filter(|&health| !survives(&quest, health));
        check_removals(&quest, &advice);
        check_kinds(&quest, &advice, dying_health);
        check_totals(&quest, &advice);
        sizes.insert(check_fewest(&quest, &advice, dying_health));
    }
    assert!(
        sizes.contains(&None) && sizes.contains(&Some(3)),
        "{sizes:?}"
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

        check_removals(&quest, &advice);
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
    for quest in lawful_quests(33, rounds() / 12) {
        let level = quest.level();
        let truth = Solver::new().health(2).advise(&level).unwrap();
        let bits = rng.u32(1..18);
        let hurried = Solver::new()
            .health(2)
            .budget(rng.u64(..1 << bits))
            .advise(&level)
            .unwrap();
        for (hurried, truth) in hurried.kinds().iter().zip(truth.kinds()) {
            assert!(
                [None, truth.enough()].contains(&hurried.enough()),
                "{quest:?}"
            );
        }
        let size = |advice: &Advice| advice.fewest_removals().map(<[Thing]>::len);
        assert!([None, size(&truth)].contains(&size(&hurried)), "{quest:?}");
        let things = hurried.things().iter().zip(truth.things());
        for (hurried, truth) in things.chain(hurried.hazards().iter().zip(truth.hazards())) {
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
    assert!(undecided > rounds() / 60);
}
