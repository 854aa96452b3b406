//! The best-first search over states. Rules 3 to 7 of [the search](super) are applied here.
//!
//! A move is queued with an estimate, and made only when its turn comes, since making one floods
//! the whole graph and most are never made.

use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::Regions;
use super::state::{Move, Remains, Turn};
use super::walk;
use crate::level::StepRule;
use crate::solve::free::budget::{Budget, Exhausted, Share};
use crate::solve::free::graph::Graph;
use crate::solve::free::walk::Walk;

/// Taking a move from the queue, and looking its state up.
const WORK_PER_MOVE: usize = 32;
/// A state with its entry in the table of best healths, its words aside.
const BYTES_PER_STATE: usize = 96;
const BYTES_PER_CANDIDATE: usize = 32;
/// The state before any move.
const ROOT: usize = 0;

/// The work that a search under a cap gets at first, which is enough for most small levels.
const WORK_AT_FIRST: u64 = 1 << 20;
/// The work that the search without the cap may then take.
const WORK_WITHOUT_CAP: u64 = 1 << 23;

/// A walk that survives on `health`. `None` proves that there is none.
pub fn find_walk(
    graph: &Graph,
    regions: &Regions,
    health: i64,
    budget: &mut Budget,
) -> Result<Option<Walk>, Exhausted> {
    let search = |rule: StepRule, budget: &mut Budget| {
        budget.spend(regions.node_count())?;
        let turns = BestFirst::new(rule, regions, graph.after_start(health)).run(budget)?;
        turns
            .map(|turns| walk::from_turns(graph, regions, &turns, budget))
            .transpose()
    };
    let healing: i64 = regions.potions().map(|potion| regions.value(potion)).sum();
    if graph.after_start(health) + healing > graph.cap() {
        if let Ok(found) = budget.limit(Share::UpTo(WORK_AT_FIRST), |budget| {
            search(graph.rule(), budget)
        }) {
            return Ok(found);
        }
        // Rule 7.
        let without_cap = StepRule::new(None, 0);
        let survives = |walk: &Walk| {
            walk.least_health(graph)
                .is_some_and(|least| least <= health)
        };
        if let Ok(found) = budget.limit(Share::UpTo(WORK_WITHOUT_CAP), |budget| {
            search(without_cap, budget)
        }) && found.as_ref().is_none_or(survives)
        {
            return Ok(found);
        }
    }
    search(graph.rule(), budget)
}

struct State {
    health: i64,
    parent: usize,
    reached_by: Turn,
}

/// A turn that has yet to be played. The greatest is played first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// After the turn: the health, plus all the healing left, less the least damage to the goal.
    slack: i64,
    /// Minus that damage.
    progress: i64,
    parent: usize,
    turn: Turn,
}

/// What decides the moves from a state.
struct Outlook {
    health: i64,
    healing: i64,
    least_damage: i64,
    /// Whether the cap can still waste some healing.
    can_overflow: bool,
    bracing: Option<Bracing>,
}

/// A run of drinks is under way.
#[derive(Clone, Copy)]
struct Bracing {
    last_drink: Move,
    health_without_it: i64,
}

struct BestFirst<'a> {
    rule: StepRule,
    regions: &'a Regions,
    remains: Remains<'a>,
    states: Vec<State>,
    /// The [words](Remains::words) of each state, one after another.
    words: Vec<u64>,
    queue: BinaryHeap<Candidate>,
    /// For the hash of each set of nodes that has been left, the state that had most health with it,
    /// bracing states aside. Two sets with one hash only lose some pruning.
    healthiest: FxHashMap<u64, usize>,
}

impl<'a> BestFirst<'a> {
    /// `health` is what the start room has left.
    fn new(rule: StepRule, regions: &'a Regions, health: i64) -> Self {
        debug_assert!(health > 0, "the lower bound rules this health out");
        let remains = Remains::whole(regions);
        let first_turn = Turn::One(Move::Take(regions.start() as u32));
        let root = State {
            health,
            parent: ROOT,
            reached_by: first_turn,
        };
        let first = Candidate {
            slack: 0,
            progress: 0,
            parent: ROOT,
            turn: first_turn,
        };
        Self {
            rule,
            regions,
            words: remains.words().to_vec(),
            remains,
            states: vec![root],
            queue: BinaryHeap::from([first]),
            healthiest: FxHashMap::default(),
        }
    }

    /// The turns of a walk that survives.
    fn run(mut self, budget: &mut Budget) -> Result<Option<Vec<Turn>>, Exhausted> {
        let length = self.remains.words().len();
        while let Some(Candidate { parent, turn, .. }) = self.queue.pop() {
            budget.spend(WORK_PER_MOVE)?;
            self.remains
                .restore(&self.words[parent * length..][..length]);
            self.remains.play(turn, budget)?;
            if self.remains.is_won() {
                return Ok(Some(self.turns_to(parent, turn)));
            }

            let outlook = self.outlook(self.states[parent].health, turn);
            let is_hopeless = outlook.health + outlook.healing <= outlook.least_damage;
            let hash = FxBuildHasher.hash_one(self.remains.words());
            if is_hopeless || self.is_dominated(hash, outlook.health) {
                continue;
            }
            if outlook.bracing.is_none() {
                self.healthiest.insert(hash, self.states.len());
            }
            self.words.extend(self.remains.words());
            self.states.push(State {
                health: outlook.health,
                parent,
                reached_by: turn,
            });
            let queued = self.queue_moves(&outlook);
            let state_bytes = BYTES_PER_STATE + size_of_val(self.remains.words());
            budget.keep(state_bytes + BYTES_PER_CANDIDATE * queued)?;
        }
        Ok(None)
    }

    /// The outlook after `turn`, which has just been played.
    fn outlook(&self, health_before: i64, turn: Turn) -> Outlook {
        let values = self
            .remains
            .moves()
            .iter()
            .map(|step| self.regions.value(step.node()));
        let health = self.rule.health_after(health_before, values.sum());
        debug_assert!(health > 0, "only moves that survive are queued");
        let healing = self.remains.healing();
        let can_overflow = health + healing > self.rule.cap();
        let bracing = match turn {
            Turn::One(last_drink @ Move::Drink(_)) if can_overflow => Some(Bracing {
                last_drink,
                health_without_it: health_before,
            }),
            _ => None,
        };
        Outlook {
            health,
            healing,
            least_damage: self.remains.least_damage(),
            can_overflow,
            bracing,
        }
    }

    fn is_dominated(&self, hash: u64, health: i64) -> bool {
        let words = self.remains.words();
        self.healthiest.get(&hash).is_some_and(|&state| {
            let is_same = self.words[state * words.len()..].starts_with(words);
            is_same && self.states[state].health >= health
        })
    }

    /// Queues the moves that are worth making from the newest state, and returns how many.
    fn queue_moves(&mut self, outlook: &Outlook) -> usize {
        let regions = self.regions;
        let parent = self.states.len() - 1;
        let queued_before = self.queue.len();
        let mut queue = |turn| {
            let candidate = estimate(self.rule, regions, outlook, parent, turn);
            if candidate.slack > 0 {
                self.queue.push(candidate);
            }
        };
        let frontier = self.remains.frontier().iter();
        let takes = frontier.map(|&node| Move::Take(node as u32));
        let survives = |health: i64, step: Move| health + regions.value(step.node()) > 0;

        let is_potion = |step: Move| regions.value(step.node()) > 0;
        if !outlook.can_overflow && self.remains.drinks().chain(takes.clone()).any(is_potion) {
            queue(Turn::Feast);
            return self.queue.len() - queued_before;
        }

        let mut is_drink_of_use = false;
        for take in takes {
            let wastes_last_drink = |run: Bracing| survives(run.health_without_it, take);
            if !survives(outlook.health, take) {
                is_drink_of_use |= survives(self.rule.cap(), take);
            } else if !outlook.bracing.is_some_and(wastes_last_drink) {
                queue(Turn::One(take));
            }
        }
        if is_drink_of_use {
            let is_in_order =
                |drink: &Move| outlook.bracing.is_none_or(|run| *drink <= run.last_drink);
            self.remains
                .drinks()
                .filter(is_in_order)
                .map(Turn::One)
                .for_each(queue);
        }
        self.queue.len() - queued_before
    }

    fn turns_to(&self, mut state: usize, last: Turn) -> Vec<Turn> {
        let mut turns = vec![last];
        while state != ROOT {
            turns.push(self.states[state].reached_by);
            state = self.states[state].parent;
        }
        turns.reverse();
        turns
    }
}

/// Rule 3, before the move is made. After it, the way to the goal leaves either by a node that is
/// on the frontier already, or through the node that was taken, whose own damage is then paid.
fn estimate(
    rule: StepRule,
    regions: &Regions,
    outlook: &Outlook,
    parent: usize,
    turn: Turn,
) -> Candidate {
    let value = match turn {
        Turn::One(step) => regions.value(step.node()),
        // A feast wastes nothing, so the sum of health and healing stays as it is.
        Turn::Feast => 0,
    };
    let least_damage = match turn {
        Turn::One(Move::Take(node)) => {
            let through_it = regions.damage_to_goal(node as usize) + value.min(0);
            outlook.least_damage.min(through_it)
        }
        _ => outlook.least_damage,
    };
    let health = rule.health_after(outlook.health, value);
    let healing = outlook.healing - value.max(0);
    Candidate {
        slack: health + healing - least_damage,
        progress: -least_damage,
        parent,
        turn,
    }
}
