//! Whether a health survives, where walking is free.
//!
//! The place then does not matter: a move uses up one room on the edge of the open region. A state
//! is only what can still be of use:
//!
//! - the *interior*: nodes behind the edge, in parts that hold a potion or the goal. The edge is
//!   whatever touches it, so a monster that opens nothing is forgotten;
//! - the *spare* potions, which can be reached and open nothing. Only their values matter, and
//!   they wait until a hit would otherwise kill, since under a cap later wastes no more.
//!
//! Drinking a potion as soon as it is in reach is wrong under a cap, even if none of it is wasted:
//! health that is carried makes the next potion overflow.

use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bits::{Bits, members};
use super::budget::{Budget, Exhausted};
use super::regions::Regions;
use crate::solve::free::board::Board;
use crate::solve::free::walk::Walk;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Move {
    /// Use up a node on the edge.
    Take(u32),
    /// Drink a spare potion as strong as this one.
    Drink(u32),
}

struct State {
    /// The interior, then the spare potions. Of equal potions, the lowest stand for the spare ones.
    left: Rc<[u64]>,
    health: i64,
    parent: usize,
    reached_by: Move,
}

/// A move that has yet to be made. The greatest is made first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Plan {
    /// Health, plus all the healing left, less the least damage to the goal.
    slack: i64,
    /// Minus that damage.
    progress: i64,
    parent: usize,
    step: Move,
}

pub fn try_health(
    board: &Board,
    graph: &Regions,
    health: i64,
    budget: &mut Budget,
) -> Result<Option<Walk>, Exhausted> {
    let mut field = Field::new(graph);
    let size = graph.links.iter().map(Vec::len).sum::<usize>();
    budget.spend(size)?;
    let first = Move::Take(graph.start() as u32);
    let root = State {
        left: field.everything().into(),
        health: board.after_start(health),
        parent: 0,
        reached_by: first,
    };
    let mut states = vec![root];
    let mut plans = BinaryHeap::from([Plan {
        slack: 0,
        progress: 0,
        parent: 0,
        step: first,
    }]);
    let mut best_health: FxHashMap<Rc<[u64]>, i64> = FxHashMap::default();

    while let Some(Plan { parent, step, .. }) = plans.pop() {
        let before = states[parent].health;
        let (Move::Take(node) | Move::Drink(node)) = step;
        let health = board.apply(before, graph.values[node as usize]);
        field.left.copy_from_slice(&states[parent].left);
        let looked = field.play(step, |_| {});
        budget.spend(looked + 32)?;
        if !field.left.has(graph.goal()) {
            budget.spend(board.size())?;
            return Ok(Some(walk(board, &mut field, &states, parent, step)));
        }

        let healing = field.healing();
        let overflows = health + healing > board.cap;
        // A drink is taken for a hit that would have killed, so only such a hit may follow it.
        let bracing = overflows && matches!(step, Move::Drink(_));
        let damage = field
            .edge
            .iter()
            .map(|&node| graph.damage_ahead[node])
            .min()
            .unwrap_or(i64::MAX);
        if health + healing <= damage
            || best_health
                .get(&*field.left)
                .is_some_and(|&best| best >= health)
        {
            continue;
        }
        let left: Rc<[u64]> = field.left.as_slice().into();
        if !bracing {
            best_health.insert(left.clone(), health);
        }
        states.push(State {
            left,
            health,
            parent,
            reached_by: step,
        });
        let (parent, planned) = (states.len() - 1, plans.len());

        let mut plan = |step: Move| {
            let (Move::Take(node) | Move::Drink(node)) = step;
            let (value, node) = (graph.values[node as usize], node as usize);
            let onward = if step == Move::Take(node as u32) {
                graph.damage_ahead[node] + value.min(0)
            } else {
                damage
            };
            let damage = damage.min(onward);
            let slack = board.apply(health, value) + healing - value.max(0) - damage;
            plans.extend((slack > 0).then_some(Plan {
                slack,
                progress: -damage,
                parent,
                step,
            }));
        };
        let edge = field
            .edge
            .iter()
            .map(|&node| (Move::Take(node as u32), graph.values[node]));
        let mut spares = field.spare_kinds().map(|potion| Move::Drink(potion as u32));
        let any_potion = || {
            edge.clone()
                .find(|&(_, value)| value > 0)
                .map(|(step, _)| step)
        };
        if !overflows && let Some(step) = spares.next().or_else(any_potion) {
            // Nothing can be wasted any more, so there is no reason to wait.
            plan(step);
        } else {
            let open = |value: i64| health + value > 0 && !(bracing && before + value > 0);
            edge.clone()
                .filter(|&(_, value)| open(value))
                .for_each(|(step, _)| plan(step));
            if edge
                .clone()
                .any(|(_, value)| health + value <= 0 && board.cap + value > 0)
            {
                // From the strongest down, so that no set of drinks is tried in two orders.
                spares
                    .filter(|&spare| !bracing || spare <= step)
                    .for_each(plan);
            }
        }
        budget.keep(8 * field.left.len() + 96 + 32 * (plans.len() - planned))?;
    }
    Ok(None)
}

/// Makes the winning moves again, this time keeping track of which potion is which.
fn walk(board: &Board, field: &mut Field<'_>, states: &[State], parent: usize, last: Move) -> Walk {
    let earlier = std::iter::successors(Some(parent), |&state| Some(states[state].parent));
    let mut moves = vec![last];
    moves.extend(
        earlier
            .take_while(|&state| state > 0)
            .map(|state| states[state].reached_by),
    );

    let (graph, mut spare) = (field.graph, Vec::new());
    field.left = field.everything();
    graph.walk(board, |used| {
        spare.retain(|&potion| Some(potion) != used);
        if let Some(made) = moves.pop() {
            field.play(made, |potion| spare.push(potion));
        }
        match moves.last() {
            None => Vec::new(),
            Some(&Move::Take(node)) => vec![node as usize],
            Some(&Move::Drink(like)) => spare
                .iter()
                .copied()
                .filter(|&potion| graph.values[potion] == graph.values[like as usize])
                .collect(),
        }
    })
}

/// One state, spread out to be worked on.
struct Field<'a> {
    graph: &'a Regions,
    left: Vec<u64>,
    /// The words of `left` that hold the interior.
    words: usize,
    edge: Vec<usize>,
    seen: Vec<u64>,
    stack: Vec<usize>,
    buried: Vec<usize>,
}

impl<'a> Field<'a> {
    fn new(graph: &'a Regions) -> Self {
        let words = graph.values.len().div_ceil(64);
        let left = vec![0; words + graph.potions.div_ceil(64)];
        Self {
            graph,
            left,
            words,
            edge: Vec::new(),
            seen: vec![0; words],
            stack: Vec::new(),
            buried: Vec::new(),
        }
    }

    fn everything(&self) -> Vec<u64> {
        let mut left = vec![0; self.left.len()];
        (0..self.graph.values.len()).for_each(|node| left.add(node));
        left
    }

    /// Makes a move and finds the new edge. Returns the work done.
    fn play(&mut self, step: Move, mut on_spare: impl FnMut(usize)) -> usize {
        let graph = self.graph;
        let (interior, spare) = self.left.split_at_mut(self.words);
        let mut looked = 4 * graph.potions + self.words;
        self.buried.clear();
        match step {
            Move::Drink(potion) => spare.remove(potion as usize),
            Move::Take(node) => {
                let in_play = |&potion: &usize| {
                    interior.has(potion) || graph.links(potion).any(|next| interior.has(next))
                };
                self.buried.extend(
                    (0..graph.potions)
                        .filter(in_play)
                        .filter(|&potion| potion != node as usize),
                );
                interior.remove(node as usize);
                for next in graph.links(node as usize) {
                    if graph.is_floor(next) && interior.has(next) {
                        graph.links(next).for_each(|beyond| interior.remove(beyond));
                    }
                    interior.remove(next);
                }
            }
        }

        self.seen.fill(0);
        self.edge.clear();
        self.stack.extend(
            (0..graph.potions)
                .chain([graph.goal()])
                .filter(|&target| interior.has(target)),
        );
        self.stack.iter().for_each(|&target| self.seen.add(target));
        while let Some(node) = self.stack.pop() {
            looked += graph.links[node].len();
            for next in graph.links(node) {
                if !self.seen.has(next) {
                    self.seen.add(next);
                    if interior.has(next) {
                        self.stack.push(next)
                    } else {
                        self.edge.push(next)
                    }
                }
            }
        }
        interior
            .iter_mut()
            .zip(&self.seen)
            .for_each(|(interior, seen)| *interior &= seen);

        for &potion in self.buried.iter().filter(|&&potion| !self.seen.has(potion)) {
            let lowest = graph.values[..graph.potions]
                .partition_point(|&value| value < graph.values[potion]);
            spare.add((lowest..).find(|&slot| !spare.has(slot)).unwrap_or(potion));
            on_spare(potion);
        }
        looked
    }

    /// All that the potions left can heal.
    fn healing(&self) -> i64 {
        let in_play =
            members(self.seen.iter().copied()).take_while(|&node| node < self.graph.potions);
        in_play
            .chain(members(self.left[self.words..].iter().copied()))
            .map(|potion| self.graph.values[potion])
            .sum()
    }

    /// The highest spare potion of each strength.
    fn spare_kinds(&self) -> impl Iterator<Item = usize> {
        let (spare, graph) = (&self.left[self.words..], self.graph);
        members(spare.iter().copied()).filter(move |&potion| {
            let next = potion + 1;
            next == graph.potions || graph.values[next] != graph.values[potion] || !spare.has(next)
        })
    }
}
