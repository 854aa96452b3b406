//! The best-first search over states. Rules 3 to 6 of [the search](super) are applied here.
//!
//! A move is queued with an estimate, and made only when its turn comes, since making one floods
//! the whole graph and most are never made.

use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::graph::Regions;
use super::state::{Move, Remains};
use super::walk;
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::Graph;
use crate::solve::free::walk::Walk;

/// Taking a move from the queue, and looking its state up.
const WORK_PER_MOVE: usize = 32;
/// A state with its entry in the table of best healths, its words aside.
const BYTES_PER_STATE: usize = 96;
const BYTES_PER_CANDIDATE: usize = 32;
/// The state before any move.
const ROOT: usize = 0;

/// A walk that survives on `health`. `None` proves that there is none.
pub fn find_walk(
    graph: &Graph,
    regions: &Regions,
    health: i64,
    budget: &mut Budget,
) -> Result<Option<Walk>, Exhausted> {
    budget.spend(regions.node_count())?;
    let Some(moves) = BestFirst::new(graph, regions, health).run(budget)? else {
        return Ok(None);
    };
    budget.spend(graph.size())?;
    Ok(Some(walk::from_moves(graph, regions, &moves)))
}

struct State {
    /// The [words](Remains::words) of what is left.
    remains: Rc<[u64]>,
    health: i64,
    parent: usize,
    reached_by: Move,
}

/// A move that has yet to be made. The greatest is made first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// After the move: the health, plus all the healing left, less the least damage to the goal.
    slack: i64,
    /// Minus that damage.
    progress: i64,
    parent: usize,
    step: Move,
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
    graph: &'a Graph,
    regions: &'a Regions,
    remains: Remains<'a>,
    states: Vec<State>,
    queue: BinaryHeap<Candidate>,
    /// The most health with which each set of nodes has been left, bracing states aside.
    best_health: FxHashMap<Rc<[u64]>, i64>,
}

impl<'a> BestFirst<'a> {
    fn new(graph: &'a Graph, regions: &'a Regions, health: i64) -> Self {
        let remains = Remains::whole(regions);
        let first_move = Move::Take(regions.start() as u32);
        let root = State {
            remains: remains.words().into(),
            health: graph.after_start(health),
            parent: ROOT,
            reached_by: first_move,
        };
        debug_assert!(root.health > 0, "the lower bound rules this health out");
        let first = Candidate {
            slack: 0,
            progress: 0,
            parent: ROOT,
            step: first_move,
        };
        Self {
            graph,
            regions,
            remains,
            states: vec![root],
            queue: BinaryHeap::from([first]),
            best_health: FxHashMap::default(),
        }
    }

    /// The moves of a walk that survives.
    fn run(mut self, budget: &mut Budget) -> Result<Option<Vec<Move>>, Exhausted> {
        while let Some(Candidate { parent, step, .. }) = self.queue.pop() {
            self.remains.restore(&self.states[parent].remains);
            budget.spend(self.remains.play(step) + WORK_PER_MOVE)?;
            if self.remains.is_won() {
                return Ok(Some(self.moves_to(parent, step)));
            }

            let outlook = self.outlook(self.states[parent].health, step);
            let is_hopeless = outlook.health + outlook.healing <= outlook.least_damage;
            if is_hopeless || self.is_dominated(outlook.health) {
                continue;
            }
            let remains: Rc<[u64]> = self.remains.words().into();
            if outlook.bracing.is_none() {
                self.best_health.insert(remains.clone(), outlook.health);
            }
            let state_bytes = BYTES_PER_STATE + size_of_val(&*remains);
            self.states.push(State {
                remains,
                health: outlook.health,
                parent,
                reached_by: step,
            });
            let queued = self.queue_moves(&outlook);
            budget.keep(state_bytes + BYTES_PER_CANDIDATE * queued)?;
        }
        Ok(None)
    }

    /// The outlook after `step`, which has just been played.
    fn outlook(&self, health_before: i64, step: Move) -> Outlook {
        let value = self.regions.value(step.node());
        let health = self.graph.rule().health_after(health_before, value);
        debug_assert!(health > 0, "only moves that survive are queued");
        let healing = self.remains.healing();
        let can_overflow = health + healing > self.graph.cap();
        let is_bracing = can_overflow && matches!(step, Move::Drink(_));
        Outlook {
            health,
            healing,
            least_damage: self.remains.least_damage(),
            can_overflow,
            bracing: is_bracing.then_some(Bracing {
                last_drink: step,
                health_without_it: health_before,
            }),
        }
    }

    fn is_dominated(&self, health: i64) -> bool {
        let best = self.best_health.get(self.remains.words());
        best.is_some_and(|&best| best >= health)
    }

    /// Queues the moves that are worth making from the newest state, and returns how many.
    fn queue_moves(&mut self, outlook: &Outlook) -> usize {
        let regions = self.regions;
        let parent = self.states.len() - 1;
        let queued_before = self.queue.len();
        let mut queue = |step| {
            let candidate = estimate(self.graph, regions, outlook, parent, step);
            if candidate.slack > 0 {
                self.queue.push(candidate);
            }
        };
        let frontier = self.remains.frontier().iter();
        let takes = frontier.map(|&node| Move::Take(node as u32));
        let survives = |health: i64, step: Move| health + regions.value(step.node()) > 0;

        let is_potion = |step: &Move| regions.value(step.node()) > 0;
        if !outlook.can_overflow
            && let Some(potion) = self.remains.drinks().chain(takes.clone()).find(is_potion)
        {
            queue(potion);
            return self.queue.len() - queued_before;
        }

        let mut is_drink_of_use = false;
        for take in takes {
            let wastes_last_drink = |run: Bracing| survives(run.health_without_it, take);
            if !survives(outlook.health, take) {
                is_drink_of_use |= survives(self.graph.cap(), take);
            } else if !outlook.bracing.is_some_and(wastes_last_drink) {
                queue(take);
            }
        }
        if is_drink_of_use {
            let is_in_order =
                |drink: &Move| outlook.bracing.is_none_or(|run| *drink <= run.last_drink);
            self.remains.drinks().filter(is_in_order).for_each(queue);
        }
        self.queue.len() - queued_before
    }

    fn moves_to(&self, mut state: usize, last: Move) -> Vec<Move> {
        let mut moves = vec![last];
        while state != ROOT {
            moves.push(self.states[state].reached_by);
            state = self.states[state].parent;
        }
        moves.reverse();
        moves
    }
}

/// Rule 3, before the move is made. After it, the way to the goal leaves either by a node that is
/// on the frontier already, or through the node that was taken, whose own damage is then paid.
fn estimate(
    graph: &Graph,
    regions: &Regions,
    outlook: &Outlook,
    parent: usize,
    step: Move,
) -> Candidate {
    let value = regions.value(step.node());
    let least_damage = match step {
        Move::Drink(_) => outlook.least_damage,
        Move::Take(_) => {
            let through_it = regions.damage_to_goal(step.node()) + value.min(0);
            outlook.least_damage.min(through_it)
        }
    };
    let health = graph.rule().health_after(outlook.health, value);
    let healing = outlook.healing - value.max(0);
    Candidate {
        slack: health + healing - least_damage,
        progress: -least_damage,
        parent,
        step,
    }
}
