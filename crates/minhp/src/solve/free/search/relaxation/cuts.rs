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

use super::programme::{Cut, Programme, Rule};
use crate::solve::free::bits::{Bits, empty_set};
use crate::solve::free::budget::{Budget, Exhausted};

/// A cut that is violated by less than this is not worth adding.
const LEAST_BREACH: f64 = 1e-3;
const NARROWEST_PIPE: f64 = 1e-7;
/// The most nested cuts for one prize at a time. Each is found after widening the arcs of those
/// before it.
const CUTS_PER_PRIZE: usize = 4;
const PIPES_PER_UNIT: usize = 3;
/// A term is stored three times: in its constraint, and in a row and a column of the simplex
/// method.
const BYTES_PER_TERM: usize = 48;

struct Pipe {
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
    pipes: Vec<Pipe>,
    leaving: Vec<Vec<usize>>,
    /// Each prize's variable (none for the outside), and the vertices at which it lies.
    prizes: Vec<(Option<usize>, Vec<usize>)>,
    /// For each vertex, its arcs in either direction that have any capacity.
    open_at: Vec<Vec<usize>>,
    widths: Vec<f64>,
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
        let mut pipes = Vec::new();
        let mut entrances: Vec<usize> = (0..outside).collect();
        let things = programme.things.iter().enumerate();
        let shared = things
            .clone()
            .filter(|(_, thing)| thing.is_obstacle && !thing.is_guard());
        for (variable, thing) in shared {
            for &node in &thing.nodes {
                let from = outside + 1 + pipes.len();
                let to = std::mem::replace(&mut entrances[node], from);
                let variable = Some(variable);
                pipes.push(Pipe {
                    from,
                    to,
                    variable,
                    obstacle: variable,
                });
            }
        }
        let joints = outside + 1 + pipes.len();
        let legs = programme.network.legs.iter().zip(&programme.uses);
        pipes.extend(legs.map(|(leg, uses)| Pipe {
            from: leg.from,
            to: leg.to.map_or(outside, |to| entrances[to]),
            variable: uses.first.or(uses.other),
            obstacle: leg.to.and_then(|to| programme.guards[to]),
        }));
        let mut leaving = vec![Vec::new(); joints];
        for (index, pipe) in pipes.iter().enumerate() {
            leaving[pipe.from].push(index);
        }
        let prizes = things.filter(|(_, thing)| thing.is_prize);
        let prizes = prizes.map(|(variable, thing)| (Some(variable), thing.nodes.clone()));
        Self {
            prizes: std::iter::once((None, vec![outside]))
                .chain(prizes)
                .collect(),
            open_at: vec![Vec::new(); joints],
            widths: vec![0.0; pipes.len()],
            flows: vec![0.0; pipes.len()],
            onward: vec![None; joints],
            flooded: Vec::new(),
            work: 0,
            most_terms: 0,
            pipes,
            leaving,
        }
    }

    pub fn broken_cuts(
        &mut self,
        programme: &Programme,
        values: &[f64],
        budget: &mut Budget,
    ) -> Result<Vec<Rule>, Exhausted> {
        let start = programme.network.start;
        let width = |pipe: &Pipe| {
            pipe.variable
                .map_or(f64::INFINITY, |variable| values[variable])
        };
        let mut open = Vec::new();
        self.open_at.iter_mut().for_each(Vec::clear);
        for (index, pipe) in self.pipes.iter().enumerate() {
            self.widths[index] = width(pipe);
            if width(pipe) > NARROWEST_PIPE {
                self.open_at[pipe.from].push(index);
                self.open_at[pipe.to].push(index);
                open.push(index);
            }
        }
        self.work += self.pipes.len();

        // Largest first, since its cut also covers the prizes beside it.
        let wanted = |prize: Option<usize>| prize.map_or(1.0, |variable| values[variable]);
        let mut prizes = std::mem::take(&mut self.prizes);
        prizes.sort_by(|a, b| wanted(b.0).total_cmp(&wanted(a.0)));
        let mut is_served = vec![false; self.onward.len()];
        let mut cuts = Vec::new();
        let mut terms: usize = programme.rules.iter().map(|rule| rule.terms.len()).sum();
        for (prize, sites) in &prizes {
            if sites.iter().all(|&site| is_served[site]) {
                continue;
            }
            open.iter().for_each(|&pipe| self.flows[pipe] = 0.0);
            self.work += open.len() / 4;
            let mut lacking = wanted(*prize) - LEAST_BREACH;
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
                        .for_each(|&joint| is_served[joint] = true);
                }
                let (pipes, near_side) = self.cut(start);
                terms += pipes.len() + near_side.len();
                cuts.push(self.rule(&pipes, *prize, near_side));
                for &pipe in &pipes {
                    self.widths[pipe] = 1.0;
                    self.open_at[self.pipes[pipe].to].push(pipe);
                }
                if pipes.is_empty() {
                    break;
                }
                widened.extend(pipes);
            }
            for pipe in widened {
                self.widths[pipe] = width(&self.pipes[pipe]);
                self.flows[pipe] = 0.0;
                self.open_at[self.pipes[pipe].to].pop();
            }
            budget.spend(std::mem::take(&mut self.work) / PIPES_PER_UNIT)?;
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
            .for_each(|joint| self.onward[joint] = None);
        for &site in sites {
            self.onward[site] = Some(ARRIVED);
            self.flooded.push(site);
        }
        let mut done = 0;
        while let Some(&joint) = self
            .flooded
            .get(done)
            .filter(|_| self.onward[start].is_none())
        {
            done += 1;
            self.work += self.open_at[joint].len();
            for &pipe in &self.open_at[joint] {
                let other = self.other_end(pipe, joint);
                if self.onward[other].is_none() && self.room_in(pipe, other) > NARROWEST_PIPE {
                    self.onward[other] = Some(pipe);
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
        let mut joint = start;
        while let Some(pipe) = self.onward[joint].filter(|&pipe| pipe != ARRIVED) {
            way.push((pipe, joint));
            joint = self.other_end(pipe, joint);
        }
        let amount = way
            .iter()
            .map(|&(pipe, from)| self.room_in(pipe, from))
            .fold(1.0, f64::min);
        for (pipe, from) in way {
            self.flows[pipe] += if self.pipes[pipe].from == from {
                amount
            } else {
                -amount
            };
        }
        amount
    }

    #[inline]
    fn other_end(&self, pipe: usize, joint: usize) -> usize {
        self.pipes[pipe].from + self.pipes[pipe].to - joint
    }

    /// The residual capacity of an arc, from one of its ends.
    #[inline]
    fn room_in(&self, pipe: usize, from: usize) -> f64 {
        if self.pipes[pipe].from == from {
            self.widths[pipe] - self.flows[pipe]
        } else {
            self.flows[pipe]
        }
    }

    /// The arcs of the cut, and its near side: the vertices that the start reaches outside the last
    /// flood.
    fn cut(&mut self, start: usize) -> (Vec<usize>, Vec<u64>) {
        let mut near_side = empty_set(self.onward.len());
        near_side.add(start);
        let mut stack = vec![start];
        let mut pipes = Vec::new();
        while let Some(joint) = stack.pop() {
            self.work += self.leaving[joint].len();
            for &pipe in &self.leaving[joint] {
                let to = self.pipes[pipe].to;
                if self.onward[to].is_some() {
                    pipes.push(pipe);
                } else if !near_side.has(to) {
                    near_side.add(to);
                    stack.push(to);
                }
            }
        }
        (pipes, near_side)
    }

    fn rule(&self, pipes: &[usize], prize: Option<usize>, near_side: Vec<u64>) -> Rule {
        let term = |&pipe: &usize| {
            let variable = self.pipes[pipe].variable;
            (
                variable.expect("a flood passes every pipe that has no variable"),
                1,
            )
        };
        let mut terms: Vec<_> = pipes.iter().map(term).collect();
        terms.sort_unstable();
        terms.dedup();
        let mut obstacles: Vec<_> = pipes
            .iter()
            .filter_map(|&pipe| self.pipes[pipe].obstacle)
            .collect();
        obstacles.sort_unstable();
        obstacles.dedup();
        terms.extend(prize.map(|prize| (prize, -1)));
        Rule {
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
