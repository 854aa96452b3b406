//! The graph that the relaxation works on, and the part of it that a solution uses.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::solve::free::search::Property;
use crate::solve::free::search::question::Problem;

/// A larger programme would not be solved within any usual budget.
const MAX_NODES: usize = 4000;
const MAX_LEGS: usize = 50_000;

/// A graph of which every walk of the level is a walk, or does no better than one.
pub struct Network {
    /// The room of each node, unless it is floor.
    pub rooms: Vec<Option<usize>>,
    pub legs: Vec<Leg>,
    pub start: usize,
}

pub struct Leg {
    pub from: usize,
    /// `None` leads out of the level, from an exit.
    pub to: Option<usize>,
    /// All that it costs but for the things at its end. An exit's own value is on the leg out.
    pub cost: i64,
}

impl Network {
    /// From each leg's two nodes and its cost; `None` if it is too large, or the walk is over at once.
    pub fn new(
        problem: &Problem<'_>,
        rooms: impl ExactSizeIterator<Item = Option<usize>>,
        legs: impl Iterator<Item = (usize, usize, i64)>,
        start: usize,
    ) -> Option<Self> {
        let graph = problem.graph;
        let rooms: Vec<_> =
            (rooms.len() <= MAX_NODES && !graph.is_exit(graph.start())).then(|| rooms.collect())?;
        let exit_at = |node: usize| rooms[node].filter(|&room| graph.is_exit(room));
        let inner = legs.filter(|&(from, ..)| exit_at(from).is_none());
        let inner = inner.map(|(from, to, cost)| Leg {
            from,
            to: Some(to),
            cost,
        });
        let out = (0..rooms.len()).filter_map(|from| {
            let room = exit_at(from)?;
            // The knight must be alive before an exit heals him.
            let is_too_late = problem.properties.has(Property::Survival) && !graph.has_things(room);
            let gain = if is_too_late {
                graph.again(room).min(0)
            } else {
                graph.again(room)
            };
            Some(Leg {
                from,
                to: None,
                cost: -gain,
            })
        });
        let legs: Vec<Leg> = inner.chain(out).take(MAX_LEGS).collect();
        (legs.len() < MAX_LEGS).then_some(Self { rooms, legs, start })
    }
}

/// The legs that a solution takes, if only in part, either way round, and the nodes that it enters.
#[derive(Default)]
pub struct Support {
    pub legs: FxHashSet<(usize, usize)>,
    pub nodes: FxHashSet<usize>,
}

/// Keeps a search near a solution: a walk may make only a few moves that are not the solution's.
pub struct Leash {
    pub support: Rc<Support>,
    allowed: u32,
    /// How many such moves each state that was kept has made, and the state in hand.
    strays: Vec<u32>,
    now: u32,
}

impl Leash {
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

    /// Notes that the state in hand is kept.
    pub fn keep(&mut self) {
        self.strays.push(self.now);
    }

    /// Whether the state in hand may stray.
    pub fn has_slack(&self) -> bool {
        self.now < self.allowed
    }
}
