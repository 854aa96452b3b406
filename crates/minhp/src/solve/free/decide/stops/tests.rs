//! Each search on its own. In a whole solve, small levels never get past the first.

use std::collections::HashMap;

use fastrand::Rng;

use super::*;
use crate::level::Course;
use crate::{Grid, Level, Moves, Rules};

const SIDE: usize = 5;

struct Case {
    rooms: Vec<i32>,
    cap: i64,
}

impl Case {
    fn random(rng: &mut Rng) -> Self {
        let mut rooms = vec![0; SIDE * SIDE];
        for _ in 0..11 {
            rooms[rng.usize(1..SIDE * SIDE - 1)] = rng.i32(-6..=9);
        }
        rooms[SIDE * SIDE - 1] = -rng.i32(10..=40);
        let cap = if rng.bool() { 1000 } else { rng.i64(20..=50) };
        Self { rooms, cap }
    }

    /// Tries every room with every set of used rooms, at the most health that it can be had with.
    fn is_survived_on(&self, health: i64) -> bool {
        let mut best = HashMap::new();
        let mut to_visit = std::collections::VecDeque::from([(0_usize, 0_u32, health)]);
        while let Some((room, used, health)) = to_visit.pop_front() {
            if room == SIDE * SIDE - 1 {
                return true;
            }
            let distance = |other: &usize| {
                (room / SIDE).abs_diff(other / SIDE) + (room % SIDE).abs_diff(other % SIDE)
            };
            for next in (0..SIDE * SIDE).filter(|other| distance(other) == 1) {
                let bit = u32::from(self.rooms[next] != 0) << next;
                let value = if used & bit == 0 { self.rooms[next] } else { 0 };
                let health = (health + i64::from(value) - 1).min(self.cap);
                let known = best.entry((next, used | bit)).or_insert(0);
                if health > *known {
                    *known = health;
                    to_visit.push_back((next, used | bit, health));
                }
            }
        }
        false
    }
}

#[test]
fn each_search_agrees_with_trying_everything() {
    let mut rng = Rng::with_seed(1);
    let mut found_nearsighted = 0;
    for _ in 0..40 {
        let case = Case::random(&mut rng);
        let healths: Vec<i64> = (1..=case.cap).collect();
        let least = 1 + healths.partition_point(|&health| !case.is_survived_on(health)) as i64;

        let grid = Grid::new(SIDE, SIDE, case.rooms.clone()).unwrap();
        let rules = Rules::new().moves(Moves::Four).step_cost(1).cap(case.cap);
        let level = Level::new(grid, &rules).unwrap();
        let budget = &mut Budget::new(u64::MAX, None);
        let graph = &Graph::new(&level, &Course::of(&level).unwrap(), budget)
            .ok()
            .unwrap();
        let reachable = graph.reachable(budget).ok().unwrap();
        let stops = Stops::new(graph, &reachable, budget).ok().unwrap();
        let needs = Needs::lower_bound(graph, budget).ok().unwrap();

        for health in (least - 1).max(1)..=least.min(case.cap) {
            let problem = Problem::new(graph, &stops, &needs, health, budget)
                .ok()
                .unwrap();
            for search in [best_first, sweep] {
                let found = problem.decide(search, budget).ok().unwrap();
                assert_eq!(found.is_some(), health == least, "{:?}", case.rooms);
                assert!(found.iter().all(|walk| problem.is_survived(walk)));
            }
            let mut nearsighted = Space::new(&problem, Cap::Ignored, Range::TimesWorth(1));
            if let Some(walk) = sweep(&mut nearsighted, budget).ok().unwrap() {
                assert!(health == least && problem.is_survived(&walk));
                found_nearsighted += 1;
            }
        }
    }
    assert!(found_nearsighted > 20);
}
