//! A lower bound on the net cost of any walk, as a proof in integers.
//!
//! Forget the order of a walk, and the cap. What is left is how often it takes each leg, and which
//! things it uses. Its health must cover the net cost of those, and they obey three kinds of
//! constraint:
//!
//! - It leaves each stop as often as it enters it, but for the start and one exit.
//! - It pays for no more locks than its gifts allow.
//! - It is connected. If it uses a potion, it takes one of the legs or monsters of any *cut*, a set
//!   of them that separates the potion from the start. The same goes for a gift, and for the exit.
//!
//! That is a linear [`programme`]: a prize-collecting tour, or where walking is free a Steiner
//! tree. There are too many [`cuts`] to list, so each is added when a solution violates it. While
//! some variable is fractional, the walks are split in two on it, and the cheaper half is bounded
//! again. This is *branch and cut*.
//!
//! # Why it is a proof
//!
//! The [`simplex`] method works in floating point, and is not trusted. It only suggests a
//! multiplier for each constraint. The bound is then worked out from those in integers, by an
//! argument that holds for any multipliers at all. So rounding can make a bound weaker, but never
//! false.
//!
//! The multipliers at the root also bound the rest of a walk from any state, which is the
//! [`Certificate`]. And a solution's [`Support`] shows the search where to look for a route.

mod basis;
mod certificate;
mod cuts;
mod network;
mod programme;
mod simplex;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::{Graph, Inventory};
use cuts::Separator;
use programme::{Interval, Programme};
use simplex::{DualSolution, Simplex};

pub use certificate::Certificate;
pub use network::{Discrepancies, Network, Support};

/// A value this close to an integer counts as one.
const TOLERANCE: f64 = 1e-5;
/// Cuts that do not bind are dropped once the constraints have grown by a quarter plus this many.
const CUTS_BETWEEN_PURGES: usize = 30;

/// A node of the branch-and-cut tree: the walks whose variables lie in these narrower ranges.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    /// A lower bound on their cost.
    bound: Reverse<i64>,
    depth: usize,
    /// A later range for a variable overrides an earlier one.
    ranges: Vec<(usize, Interval)>,
}

/// What one [run](Relaxation::run) has produced, besides a higher bound.
#[derive(Default)]
pub struct Update {
    pub certificate: Option<Certificate>,
    pub support: Option<Support>,
    pub is_over: bool,
}

pub struct Relaxation {
    programme: Programme,
    simplex: Simplex,
    separator: Separator,
    /// The current branch, and the range of each variable in it.
    branch: Branch,
    ranges: Vec<Interval>,
    waiting: BinaryHeap<Branch>,
    /// The least bound of the branches that will not be split.
    least_closed: i64,
    constraints_after_purge: usize,
}

impl Relaxation {
    pub fn new(graph: &Graph, network: Network, budget: &mut Budget) -> Result<Self, Exhausted> {
        let programme = Programme::new(network, graph.things(), &Inventory::new(graph), budget)?;
        let ranges = programme.ranges.clone();
        let mut simplex = Simplex::new(&programme.costs, &ranges);
        for constraint in &programme.constraints {
            simplex.add(constraint);
        }
        Ok(Self {
            separator: Separator::new(&programme),
            constraints_after_purge: programme.constraints.len(),
            programme,
            simplex,
            branch: Branch {
                bound: Reverse(i64::MIN),
                depth: 0,
                ranges: Vec::new(),
            },
            ranges,
            waiting: BinaryHeap::new(),
            least_closed: i64::MAX,
        })
    }

    /// The lower bound proven so far on the net cost of any walk.
    pub fn least_cost(&self) -> i64 {
        let open = self.waiting.peek().into_iter().chain([&self.branch]);
        open.fold(self.least_closed, |least, branch| least.min(branch.bound.0))
    }

    /// Works until it has a support or is done, or until the work done reaches `pause_at`. A branch
    /// is closed once its bound reaches `enough`.
    pub fn run(
        &mut self,
        enough: i64,
        pause_at: u64,
        budget: &mut Budget,
    ) -> Result<Update, Exhausted> {
        let mut update = Update::default();
        while update.support.is_none() && !update.is_over && budget.done() < pause_at {
            let Some(DualSolution {
                multipliers,
                is_feasible,
            }) = self.simplex.solve(pause_at, budget)?
            else {
                break;
            };
            let proof = self.programme.prove(&multipliers, &self.ranges, budget)?;
            let bound = &mut self.branch.bound.0;
            *bound = proof.bound.max(*bound);
            if !is_feasible || *bound >= enough.min(self.least_closed) {
                self.least_closed = self.least_closed.min(*bound);
            } else if self.add_cuts(budget)? {
                continue;
            } else {
                let fraction = self.choose_fraction();
                if self.branch.depth == 0 {
                    update.certificate =
                        Some(Certificate::new(&self.programme, &multipliers, budget)?);
                }
                if self.branch.depth == 0 || fraction.is_none() {
                    update.support = Some(self.support());
                }
                match fraction {
                    Some(variable) => self.split(variable, budget)?,
                    None => self.least_closed = self.branch.bound.0,
                }
            }
            update.is_over = !self.take_next_branch(enough);
        }
        Ok(update)
    }

    /// Adds the cuts that the solution violates, and returns whether there were any.
    fn add_cuts(&mut self, budget: &mut Budget) -> Result<bool, Exhausted> {
        let cuts =
            (self.separator).violated_cuts(&self.programme, &self.simplex.values(), budget)?;
        if cuts.is_empty() {
            return Ok(false);
        }
        let constraints = &mut self.programme.constraints;
        if constraints.len() > self.constraints_after_purge * 5 / 4 + CUTS_BETWEEN_PURGES {
            let is_kept =
                |row: usize| constraints[row].cut.is_none() || self.simplex.is_binding(row);
            let is_kept: Vec<bool> = (0..constraints.len()).map(is_kept).collect();
            self.simplex.retain(&is_kept);
            let mut is_kept = is_kept.into_iter();
            constraints.retain(|_| is_kept.next() == Some(true));
            self.constraints_after_purge = constraints.len();
        }
        for cut in &cuts {
            self.simplex.add(cut);
        }
        constraints.extend(cuts);
        Ok(true)
    }

    fn support(&self) -> Support {
        let values = self.simplex.values();
        let is_used =
            |variable: Option<usize>| variable.is_some_and(|index| values[index] > TOLERANCE);
        let mut support = Support::default();
        for (leg, uses) in self.programme.network.legs.iter().zip(&self.programme.uses) {
            let is_free = uses.other.or(uses.first).is_none();
            if let Some(to) = leg
                .to
                .filter(|_| is_free || is_used(uses.first) || is_used(uses.other))
            {
                support.legs.extend([(leg.from, to), (to, leg.from)]);
                support.nodes.insert(to);
            }
        }
        support
    }

    /// The variable to branch on: the most fractional, weighted by its cost. Things come before
    /// legs.
    fn choose_fraction(&self) -> Option<usize> {
        let merits = self.simplex.values().into_iter().enumerate();
        let merits = merits.filter_map(|(variable, value)| {
            let distance = (value - value.round()).abs();
            let merit = distance * (1.0 + self.programme.costs[variable].abs() as f64);
            let is_thing = variable < self.programme.things.len();
            (distance > TOLERANCE).then_some(((is_thing, merit.to_bits()), variable))
        });
        merits.max().map(|(_, variable)| variable)
    }

    /// Branches on a variable. The halves cover all its integer values, even if its computed value
    /// is off.
    fn split(&mut self, variable: usize, budget: &mut Budget) -> Result<(), Exhausted> {
        let (least, most) = self.ranges[variable];
        let middle = (self.simplex.values()[variable] as i64)
            .min(most - 1)
            .max(least);
        for range in [(least, middle), (middle + 1, most)] {
            let mut half = self.branch.clone();
            half.depth += 1;
            half.ranges.push((variable, range));
            budget.keep(size_of::<Branch>() + size_of_val(&half.ranges[..]))?;
            self.waiting.push(half);
        }
        Ok(())
    }

    /// Moves to the branch with the least bound. Returns false if none is left that could matter.
    fn take_next_branch(&mut self, enough: i64) -> bool {
        let Some(next) = self.waiting.pop() else {
            return false;
        };
        self.branch = next;
        self.ranges.clone_from(&self.programme.ranges);
        for &(variable, range) in &self.branch.ranges {
            self.ranges[variable] = range;
        }
        self.simplex.set_ranges(&self.ranges);
        self.branch.bound.0 < enough.min(self.least_closed)
    }
}
