//! Finds the cuts that a solution breaks, by maximum flow.
//!
//! Each leg is a *pipe*, as wide as its value in the solution. A walk crosses a cut for the first time
//! into a node that is new to it, so of a leg to a guard only the first meeting counts. If less can flow from
//! the start to a prize than the prize's own value, then the pipes that are full make a broken cut.
//!
//! The flow only suggests where to cut. The rule is made of all the pipes that leave some set of
//! joints which holds the start and not the prize, so every walk obeys it, whatever that set is.

use super::programme::{Cut, Programme, Rule};
use crate::solve::free::bits::{Bits, empty_set};
use crate::solve::free::budget::{Budget, Exhausted};

/// A cut that is broken by less than this is not worth adding.
const LEAST_BREACH: f64 = 1e-3;
const NARROWEST_PIPE: f64 = 1e-7;
/// The most cuts for one prize at a time. Each is found with those before it made wide.
const CUTS_PER_PRIZE: usize = 4;
const PIPES_PER_UNIT: usize = 3;
/// A term is held by its rule, and by the simplex method in a row and in a column.
const BYTES_PER_TERM: usize = 48;

struct Pipe {
    from: usize,
    to: usize,
    /// With none, there is no end to its width.
    variable: Option<usize>,
    /// The obstacle that it leads to or through.
    obstacle: Option<usize>,
}

/// A node is a joint at which legs arrive, then a pipe for each obstacle that is no guard, then a joint at which they
/// leave. That last one has the node's number.
pub struct Separator {
    pipes: Vec<Pipe>,
    leaving: Vec<Vec<usize>>,
    /// Each prize's variable, or none for the outside, with the joints at which it lies.
    prizes: Vec<(Option<usize>, Vec<usize>)>,
    /// The pipes with any width that end at each joint, or start there.
    open_at: Vec<Vec<usize>>,
    widths: Vec<f64>,
    flows: Vec<f64>,
    /// For each joint that a flood from the prize has reached, the pipe that leads on from it.
    onward: Vec<Option<usize>>,
    flooded: Vec<usize>,
    work: usize,
    /// The most terms that the rules have had.
    most_terms: usize,
}

/// In `onward`, for a joint at which the prize lies.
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

        // The largest first, since its cut serves the prizes that lie beside it.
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

    /// Floods backward from the sites, over pipes that can take more. Says whether it met the start.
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

    /// Sends as much as can go along the way that the flood found, up to 1, and returns how much.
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

    /// How much more a pipe can take from one of its ends.
    #[inline]
    fn room_in(&self, pipe: usize, from: usize) -> f64 {
        if self.pipes[pipe].from == from {
            self.widths[pipe] - self.flows[pipe]
        } else {
            self.flows[pipe]
        }
    }

    /// The joints that the start leads to outside the last flood, and the pipes that leave them.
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
