//! Finds the cuts that a fractional solution violates, by maximum flow.
//!
//! Each leg is an arc whose capacity is its value in the solution. A walk first crosses a cut into
//! a node that it has not visited, so for a leg into a guard only the first meeting counts. If the
//! maximum flow from the start to a prize is less than the prize's own value, the saturated arcs
//! form a violated cut.
//!
//! The flow only suggests where to cut. The constraint is made of all the arcs that leave some set
//! of vertices which holds the start and not the prize, so every walk obeys it, whatever that set
//! is.

use super::programme::{Constraint, Cut, Programme};
use crate::solve::free::bits::{Bits, empty_set};
use crate::solve::free::budget::{Budget, Exhausted};

/// A cut that is violated by less than this is not worth adding.
const LEAST_VIOLATION: f64 = 1e-3;
const LEAST_CAPACITY: f64 = 1e-7;
/// The most nested cuts for one prize at a time. Each is found after widening the arcs of those
/// before it.
const CUTS_PER_PRIZE: usize = 4;
const ARCS_PER_UNIT: usize = 3;
/// A term is stored three times: in its constraint, and in a row and a column of the simplex
/// method.
const BYTES_PER_TERM: usize = 48;

struct FlowArc {
    from: usize,
    to: usize,
    /// The variable that gives its capacity. With none, the capacity is infinite.
    variable: Option<usize>,
    /// The obstacle that it leads to or through.
    obstacle: Option<usize>,
}

/// The flow network. Each node of the programme is split into a vertex at which legs arrive, an arc
/// for each obstacle that is not a guard, and a vertex from which legs leave. That last one has the
/// node's number.
pub struct Separator {
    arcs: Vec<FlowArc>,
    leaving: Vec<Vec<usize>>,
    /// Each prize's variable (none for the outside), and the vertices at which it lies.
    prizes: Vec<(Option<usize>, Vec<usize>)>,
    /// For each vertex, its arcs in either direction that have any capacity.
    open_at: Vec<Vec<usize>>,
    capacities: Vec<f64>,
    flows: Vec<f64>,
    /// For each vertex that the flood from the prize has reached, its arc toward the prize.
    onward: Vec<Option<usize>>,
    flooded: Vec<usize>,
    work: usize,
    /// The most terms that the constraints have had so far.
    most_terms: usize,
}

/// Marks, in `onward`, a vertex at which the prize lies.
const ARRIVED: usize = usize::MAX;

impl Separator {
    pub fn new(programme: &Programme) -> Self {
        let outside = programme.guards.len();
        let mut arcs = Vec::new();
        let mut entrances: Vec<usize> = (0..outside).collect();
        let things = programme.things.iter().enumerate();
        let shared = things
            .clone()
            .filter(|(_, thing)| thing.is_obstacle && !thing.is_guard());
        for (variable, thing) in shared {
            for &node in &thing.nodes {
                let from = outside + 1 + arcs.len();
                let to = std::mem::replace(&mut entrances[node], from);
                let variable = Some(variable);
                arcs.push(FlowArc {
                    from,
                    to,
                    variable,
                    obstacle: variable,
                });
            }
        }
        let vertices = outside + 1 + arcs.len();
        let legs = programme.network.legs.iter().zip(&programme.uses);
        arcs.extend(legs.map(|(leg, uses)| FlowArc {
            from: leg.from,
            to: leg.to.map_or(outside, |to| entrances[to]),
            variable: uses.first.or(uses.other),
            obstacle: leg.to.and_then(|to| programme.guards[to]),
        }));
        let mut leaving = vec![Vec::new(); vertices];
        for (index, arc) in arcs.iter().enumerate() {
            leaving[arc.from].push(index);
        }
        let prizes = things.filter(|(_, thing)| thing.is_prize);
        let prizes = prizes.map(|(variable, thing)| (Some(variable), thing.nodes.clone()));
        Self {
            prizes: std::iter::once((None, vec![outside]))
                .chain(prizes)
                .collect(),
            open_at: vec![Vec::new(); vertices],
            capacities: vec![0.0; arcs.len()],
            flows: vec![0.0; arcs.len()],
            onward: vec![None; vertices],
            flooded: Vec::new(),
            work: 0,
            most_terms: 0,
            arcs,
            leaving,
        }
    }

    pub fn violated_cuts(
        &mut self,
        programme: &Programme,
        values: &[f64],
        budget: &mut Budget,
    ) -> Result<Vec<Constraint>, Exhausted> {
        let start = programme.network.start;
        let capacity = |arc: &FlowArc| {
            arc.variable
                .map_or(f64::INFINITY, |variable| values[variable])
        };
        let mut open = Vec::new();
        self.open_at.iter_mut().for_each(Vec::clear);
        for (index, arc) in self.arcs.iter().enumerate() {
            self.capacities[index] = capacity(arc);
            if capacity(arc) > LEAST_CAPACITY {
                self.open_at[arc.from].push(index);
                self.open_at[arc.to].push(index);
                open.push(index);
            }
        }
        self.work += self.arcs.len();

        // Largest first, since its cut also covers the prizes beside it.
        let wanted = |prize: Option<usize>| prize.map_or(1.0, |variable| values[variable]);
        let mut prizes = std::mem::take(&mut self.prizes);
        prizes.sort_by(|a, b| wanted(b.0).total_cmp(&wanted(a.0)));
        let mut is_served = vec![false; self.onward.len()];
        let mut cuts = Vec::new();
        let mut terms: usize = programme
            .constraints
            .iter()
            .map(|constraint| constraint.terms.len())
            .sum();
        for (prize, sites) in &prizes {
            if sites.iter().all(|&site| is_served[site]) {
                continue;
            }
            open.iter().for_each(|&arc| self.flows[arc] = 0.0);
            self.work += open.len() / 4;
            let mut lacking = wanted(*prize) - LEAST_VIOLATION;
            let mut widened = Vec::new();
            for nesting in 0..CUTS_PER_PRIZE {
                while lacking > 0.0 && self.flood(sites, start) {
                    lacking -= self.augment(start);
                }
                if lacking <= 0.0 {
                    break;
                }
                if nesting == 0 {
                    self.flooded
                        .iter()
                        .for_each(|&vertex| is_served[vertex] = true);
                }
                let (arcs, near_side) = self.cut(start);
                terms += arcs.len() + near_side.len();
                cuts.push(self.constraint(&arcs, *prize, near_side));
                for &arc in &arcs {
                    self.capacities[arc] = 1.0;
                    self.open_at[self.arcs[arc].to].push(arc);
                }
                if arcs.is_empty() {
                    break;
                }
                widened.extend(arcs);
            }
            for arc in widened {
                self.capacities[arc] = capacity(&self.arcs[arc]);
                self.flows[arc] = 0.0;
                self.open_at[self.arcs[arc].to].pop();
            }
            budget.spend(std::mem::take(&mut self.work) / ARCS_PER_UNIT)?;
            budget.keep(BYTES_PER_TERM * terms.saturating_sub(self.most_terms))?;
            self.most_terms = self.most_terms.max(terms);
        }
        self.prizes = prizes;
        Ok(cuts)
    }

    /// Floods the residual graph backward from the sites. Returns whether it reached the start.
    fn flood(&mut self, sites: &[usize], start: usize) -> bool {
        self.flooded
            .drain(..)
            .for_each(|vertex| self.onward[vertex] = None);
        for &site in sites {
            self.onward[site] = Some(ARRIVED);
            self.flooded.push(site);
        }
        let mut done = 0;
        while let Some(&vertex) = self
            .flooded
            .get(done)
            .filter(|_| self.onward[start].is_none())
        {
            done += 1;
            self.work += self.open_at[vertex].len();
            for &arc in &self.open_at[vertex] {
                let other = self.other_end(arc, vertex);
                if self.onward[other].is_none() && self.residual(arc, other) > LEAST_CAPACITY {
                    self.onward[other] = Some(arc);
                    self.flooded.push(other);
                }
            }
        }
        self.onward[start].is_some()
    }

    /// Pushes as much flow as fits, up to 1, along the path that the flood found. Returns the
    /// amount.
    fn augment(&mut self, start: usize) -> f64 {
        let mut way = Vec::new();
        let mut vertex = start;
        while let Some(arc) = self.onward[vertex].filter(|&arc| arc != ARRIVED) {
            way.push((arc, vertex));
            vertex = self.other_end(arc, vertex);
        }
        let amount = way
            .iter()
            .map(|&(arc, from)| self.residual(arc, from))
            .fold(1.0, f64::min);
        for (arc, from) in way {
            self.flows[arc] += if self.arcs[arc].from == from {
                amount
            } else {
                -amount
            };
        }
        amount
    }

    #[inline]
    fn other_end(&self, arc: usize, vertex: usize) -> usize {
        self.arcs[arc].from + self.arcs[arc].to - vertex
    }

    /// The residual capacity of an arc, from one of its ends.
    #[inline]
    fn residual(&self, arc: usize, from: usize) -> f64 {
        if self.arcs[arc].from == from {
            self.capacities[arc] - self.flows[arc]
        } else {
            self.flows[arc]
        }
    }

    /// The arcs of the cut, and its near side: the vertices that the start reaches outside the last
    /// flood.
    fn cut(&mut self, start: usize) -> (Vec<usize>, Vec<u64>) {
        let mut near_side = empty_set(self.onward.len());
        near_side.add(start);
        let mut stack = vec![start];
        let mut arcs = Vec::new();
        while let Some(vertex) = stack.pop() {
            self.work += self.leaving[vertex].len();
            for &arc in &self.leaving[vertex] {
                let to = self.arcs[arc].to;
                if self.onward[to].is_some() {
                    arcs.push(arc);
                } else if !near_side.has(to) {
                    near_side.add(to);
                    stack.push(to);
                }
            }
        }
        (arcs, near_side)
    }

    fn constraint(&self, arcs: &[usize], prize: Option<usize>, near_side: Vec<u64>) -> Constraint {
        let term = |&arc: &usize| {
            let variable = self.arcs[arc].variable;
            (
                variable.expect("a flood passes every arc that has no variable"),
                1,
            )
        };
        let mut terms: Vec<_> = arcs.iter().map(term).collect();
        terms.sort_unstable();
        terms.dedup();
        let mut obstacles: Vec<_> = arcs
            .iter()
            .filter_map(|&arc| self.arcs[arc].obstacle)
            .collect();
        obstacles.sort_unstable();
        obstacles.dedup();
        terms.extend(prize.map(|prize| (prize, -1)));
        Constraint {
            terms,
            least: prize.is_none().into(),
            is_exact: false,
            cut: Some(Cut {
                near_side,
                obstacles,
                prize,
            }),
        }
    }
}
