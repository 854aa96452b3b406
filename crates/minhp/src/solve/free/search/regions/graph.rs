//! A level in which walking is free, as a smaller graph. Each room with a thing is a node, as is
//! each exit and each connected stretch of floor. Stairs are only links between the rooms beside
//! them.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::memory;
use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::dijkstra::Dijkstra;
use crate::solve::free::graph::Graph;
use crate::solve::free::lists::Lists;

/// Looking at a room and its neighbours.
const WORK_PER_ROOM: usize = 4;
const NO_NODE: u32 = u32::MAX;

/// Nodes are numbered in this order: the potions from the weakest, the other sites, and the floors.
pub struct Regions {
    pub(super) sites: Vec<Site>,
    potion_count: usize,
    /// The sites that are targets.
    pub(super) targets: Vec<u32>,
    /// The nodes that touch each node.
    pub(super) links: Lists,
    /// The least damage on a path from each node to an exit, including the node's own.
    pub(super) damage_to_exit: Vec<i64>,
    /// The most that any exit heals.
    pub(super) exit_healing: i64,
    pub(super) has_locks: bool,
}

/// A node that is not floor.
#[derive(Clone, Copy)]
pub struct Site {
    pub room: usize,
    /// One of its things, which are all used together.
    pub thing: Option<u32>,
    /// The most that entering it can add to health.
    pub value: i64,
    /// The value, if it is positive and the site is not an exit; else 0.
    pub healing: i64,
    pub is_target: bool,
    pub ends_chain: bool,
    /// Whether it is an exit, or takes health or items whatever the knight's stats are.
    pub is_never_free: bool,
}

impl Site {
    fn new(graph: &Graph, room: usize) -> Self {
        let things = graph.things();
        let kinds = things.at(room).filter_map(|thing| things.kind(thing));
        let damage: i64 = (things.at(room).map(|thing| things.least_damage(thing))).sum();
        let value = graph.first(room) - damage;
        let is_exit = graph.is_exit(room);
        let is_target = is_exit || value > 0 || things.at(room).any(|thing| things.gives(thing));
        Self {
            room,
            thing: things.at(room).next().map(|thing| thing as u32),
            value,
            healing: if is_exit { 0 } else { value.max(0) },
            is_target,
            ends_chain: is_target || kinds.clone().any(|kind| things.checks_what_is_spent(kind)),
            is_never_free: is_exit
                || graph.first(room) < 0
                || damage > 0
                || kinds.clone().any(|kind| !kind.takes.is_empty()),
        }
    }
}

impl Regions {
    /// `None` unless walking is free.
    pub fn new(
        graph: &Graph,
        reachable: &[usize],
        budget: &mut Budget,
    ) -> Result<Option<Self>, Halt> {
        if !are_used_rooms_floor(graph, reachable, budget)? {
            return Ok(None);
        }
        let (sites, potion_count) = sites_in_order(graph, reachable, budget)?;
        let mut node_of = budget.filled(graph.size(), NO_NODE)?;
        for (node, site) in (0..).zip(&sites) {
            budget.charge(1)?;
            node_of[site.room] = node;
        }
        let rooms = || (reachable.iter().copied()).filter(|&room| !is_stair(graph, room));
        let mut seeds = Vec::new();
        let mut stack = Vec::new();
        for seed in rooms() {
            budget.charge(1)?;
            if node_of[seed] == NO_NODE {
                node_of[seed] = (sites.len() + seeds.len()) as u32;
                memory::push(&mut seeds, seed)?;
                stack.push(seed);
            }
            while let Some(room) = stack.pop() {
                budget.charge(WORK_PER_ROOM)?;
                each_neighbour(graph, room, |next| {
                    if node_of[next] == NO_NODE {
                        node_of[next] = node_of[seed];
                        stack.push(next);
                    }
                });
            }
        }

        let count = sites.len() + seeds.len();
        let mut links = memory::with_capacity(4 * count)?;
        for room in rooms() {
            let links_before = links.len();
            each_neighbour(graph, room, |next| {
                let (from, to) = (node_of[room], node_of[next]);
                links.extend((from != to).then_some((from, to)));
                // An exit has no successors, but links here go both ways.
                links.extend(graph.is_exit(next).then_some((to, from)));
            });
            budget.charge(WORK_PER_ROOM + links.len() - links_before)?;
        }
        let links = Lists::of_pairs(&links, budget)?;
        if graph.has_jumps() {
            let is_two_way = links.pairs().all(|(from, to)| links.contains(to, from));
            if !is_two_way || !floors_lead_back(graph, &seeds, &node_of, budget)? {
                return Ok(None);
            }
        }

        let with_damage =
            |node: usize| (node, sites.get(node).map_or(0, |site| -site.value.min(0)));
        let exits = || graph.exits().iter().map(|&exit| node_of[exit] as usize);
        let exits = || exits().filter(|&node| node < sites.len());
        let before = |node| links.get(node).map(with_damage);
        let targets = (0..).zip(&sites).filter(|(_, site)| site.is_target);
        Ok(Some(Self {
            damage_to_exit: Dijkstra::all_costs_charged(
                count,
                exits().map(with_damage),
                before,
                budget,
            )?,
            exit_healing: exits().map(|exit| sites[exit].value).fold(0, i64::max),
            targets: budget.collect(targets.map(|(node, _)| node))?,
            has_locks: graph.things().has_locks(),
            potion_count,
            sites,
            links,
        }))
    }

    pub(super) fn len(&self) -> usize {
        self.damage_to_exit.len()
    }

    /// The sites that heal, and do nothing else.
    pub(super) fn potions(&self) -> Range<usize> {
        0..self.potion_count
    }

    /// The floor that holds the start, which has acted already.
    pub(super) fn start(&self) -> usize {
        self.sites.len()
    }

    /// The first potion of the same strength as this one.
    pub(super) fn first_as_strong(&self, potion: usize) -> usize {
        self.sites[..potion].partition_point(|site| site.value < self.sites[potion].value)
    }
}

/// Whether every room acts as floor once it has been entered, or else is stairs that do nothing but
/// jump.
pub fn are_used_rooms_floor(
    graph: &Graph,
    reachable: &[usize],
    budget: &mut Budget,
) -> Result<bool, Halt> {
    let is_plain_landing = |landing| match graph.room(graph.place(landing)) {
        room if graph.is_jump(room) => graph.successors(landing).all(|next| !graph.is_jump(next)),
        room => graph.two_way(room).next().is_some(),
    };
    let mut is_floor =
        !(graph.things().has_shared() || graph.is_acyclic() || graph.is_landing(graph.start()));
    for &room in reachable {
        budget.charge(1)?;
        is_floor &= graph.again(room) == 0 || graph.is_exit(room);
        if is_floor && is_stair(graph, room) {
            is_floor = !graph.has_things(room)
                && match graph.is_jump(room) {
                    true => graph.successors(room).nth(1).is_none(),
                    false => is_plain_landing(room),
                };
        }
    }
    Ok(is_floor)
}

/// Whether each stretch of floor leads back to the seed from which it was flooded. Stairs may go
/// one way.
fn floors_lead_back(
    graph: &Graph,
    seeds: &[usize],
    node_of: &[u32],
    budget: &mut Budget,
) -> Result<bool, Halt> {
    let mut leads_to = budget.filled(graph.size(), NO_NODE)?;
    for &seed in seeds {
        let node = node_of[seed];
        leads_to[seed] = node;
        let mut stack = vec![seed];
        while let Some(room) = stack.pop() {
            for from in graph.predecessors(room) {
                budget.charge(1)?;
                if leads_to[from] != node && (node_of[from] == node || is_stair(graph, from)) {
                    leads_to[from] = node;
                    stack.push(from);
                }
            }
        }
    }
    let floors = node_of[seeds[0]]..NO_NODE;
    Ok(
        (node_of.iter().zip(&leads_to))
            .all(|(node, found)| node == found || !floors.contains(node)),
    )
}

fn is_stair(graph: &Graph, room: usize) -> bool {
    graph.has_jumps() && (graph.is_jump(room) || graph.is_landing(room))
}

/// The start counts as floor, since it acts before the search begins.
fn is_floor(graph: &Graph, room: usize) -> bool {
    room == graph.start() || !(graph.is_exit(room) || graph.has_things(room))
}

/// Visits the rooms that are one step away, passing through any stairs.
#[inline]
fn each_neighbour(graph: &Graph, room: usize, mut visit: impl FnMut(usize)) {
    graph.successors(room).for_each(|next| {
        if is_stair(graph, next) {
            for landing in graph.successors(next) {
                match graph.room(graph.place(landing)) {
                    room if graph.is_jump(room) => graph.successors(landing).for_each(&mut visit),
                    room => visit(room),
                }
            }
        } else {
            visit(next);
        }
    });
}

/// The sites in the order of their nodes, and how many are potions.
fn sites_in_order(
    graph: &Graph,
    reachable: &[usize],
    budget: &mut Budget,
) -> Result<(Vec<Site>, usize), Halt> {
    let things = graph.things();
    // Grouped by value, because one sort of millions of rooms could not be interrupted.
    let mut potions = BTreeMap::<_, Vec<Site>>::new();
    let mut others = memory::with_capacity(things.len() + graph.exits().len())?;
    for &room in reachable.iter().filter(|&&room| !is_floor(graph, room)) {
        budget.charge(WORK_PER_ROOM)?;
        let site = Site::new(graph, room);
        if site.healing > 0 && things.at(room).all(|thing| things.kind(thing).is_none()) {
            potions.entry(site.value).or_default().push(site);
        } else {
            others.push(site);
        }
    }
    let potion_count = potions.values().map(Vec::len).sum();
    let sites = potions.into_values().flatten().chain(others);
    Ok((budget.collect(sites)?, potion_count))
}
