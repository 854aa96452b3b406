//! The graph that the relaxation works on, and the part of it that a solution uses.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::solve::free::graph::Graph;
use crate::solve::free::search::Precondition;
use crate::solve::free::search::preconditions::Preconditions;

/// A larger programme would not be solved within any usual budget.
const MAX_NODES: usize = 4000;
const MAX_LEGS: usize = 50_000;

/// A graph in which every walk of the level has a counterpart that costs no more.
pub struct Network {
    /// The room of each node, unless it is floor.
    pub rooms: Vec<Option<usize>>,
    pub legs: Vec<NetworkLeg>,
    pub start: usize,
}

pub struct NetworkLeg {
    pub from: usize,
    /// `None` leads out of the level, from an exit.
    pub to: Option<usize>,
    /// Its cost, not counting the things at its end. An exit's own value is on the leg out.
    pub cost: i64,
}

impl Network {
    /// Each of `legs` is two nodes and a cost. `None` if the network is too large, or the start is
    /// an exit.
    pub fn new(
        graph: &Graph,
        preconditions: Preconditions,
        rooms: impl ExactSizeIterator<Item = Option<usize>>,
        legs: impl Iterator<Item = (usize, usize, i64)>,
        start: usize,
    ) -> Option<Self> {
        let rooms: Vec<_> =
            (rooms.len() <= MAX_NODES && !graph.is_exit(graph.start())).then(|| rooms.collect())?;
        let exit_at = |node: usize| rooms[node].filter(|&room| graph.is_exit(room));
        let inner = legs.filter(|&(from, ..)| exit_at(from).is_none());
        let inner = inner.map(|(from, to, cost)| NetworkLeg {
            from,
            to: Some(to),
            cost,
        });
        let out = (0..rooms.len()).filter_map(|from| {
            let room = exit_at(from)?;
            // The knight must be alive before an exit heals him.
            let is_too_late = preconditions.has(Precondition::Survival) && !graph.has_things(room);
            let gain = if is_too_late {
                graph.again(room).min(0)
            } else {
                graph.again(room)
            };
            Some(NetworkLeg {
                from,
                to: None,
                cost: -gain,
            })
        });
        let legs: Vec<NetworkLeg> = inner.chain(out).take(MAX_LEGS).collect();
        (legs.len() < MAX_LEGS).then_some(Self { rooms, legs, start })
    }
}

/// The legs that have a non-zero value in a solution (in both directions), and the nodes that they
/// enter.
#[derive(Default)]
pub struct Support {
    pub legs: FxHashSet<(usize, usize)>,
    pub nodes: FxHashSet<usize>,
}

/// Limited discrepancy search: a walk may make only a few moves that are outside a solution's
/// support.
pub struct Discrepancies {
    pub support: Rc<Support>,
    allowed: u32,
    /// How many such moves each stored state has made, and how many the current state has.
    strays: Vec<u32>,
    now: u32,
}

impl Discrepancies {
    pub fn new(support: Rc<Support>, allowed: u32) -> Self {
        Self {
            support,
            allowed,
            strays: Vec::new(),
            now: 0,
        }
    }

    pub fn step(&mut self, from: u32, is_stray: bool) {
        self.now = self.strays[from as usize] + u32::from(is_stray);
    }

    /// Records that the current state has been stored.
    pub fn keep(&mut self) {
        self.strays.push(self.now);
    }

    /// Whether the current state may make one more such move.
    pub fn has_slack(&self) -> bool {
        self.now < self.allowed
    }
}
