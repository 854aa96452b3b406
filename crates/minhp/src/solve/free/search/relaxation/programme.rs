//! The linear programme of a level, and the bound that any multipliers give for it.

use rustc_hash::FxHashMap;

use super::network::Network;
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::{Inventory, ThingTable};

/// The denominator of the multipliers, which are fixed-point numbers.
pub const SCALE: i128 = 1 << 28;
/// With these limits, no sum of products overflows 128 bits.
const MAX_MULTIPLIER: i128 = 1 << 62;
const MAX_COUNT: i64 = 1 << 20;
const BYTES_PER_VARIABLE: usize = 192;
const TERMS_PER_UNIT: usize = 4;

/// The least and the most that a variable may be.
pub type Interval = (i64, i64);

/// The sum of each term's variable times its factor is at least `least`, or equal to it if
/// `is_exact`.
pub struct Constraint {
    pub terms: Vec<(usize, i64)>,
    pub least: i64,
    pub is_exact: bool,
    pub cut: Option<Cut>,
}

/// What a cut separates.
#[derive(Clone)]
pub struct Cut {
    /// The set of nodes that can be entered and left from the start without crossing it.
    pub near_side: Vec<u64>,
    /// The obstacles that it runs through, and the prize beyond it, by their variables.
    pub obstacles: Vec<usize>,
    pub prize: Option<usize>,
}

/// A thing that has a variable in the programme.
pub struct ThingVariable {
    pub number: usize,
    /// The nodes at which it lies.
    pub nodes: Vec<usize>,
    /// An *obstacle* costs health or items, or is a lock. A *prize* heals or gives an item. A thing
    /// may be both.
    pub is_obstacle: bool,
    pub is_prize: bool,
}

/// The variables of a leg.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    /// Whether the walk first meets a guard by it. A *guard* is an obstacle that lies at one node.
    pub first: Option<usize>,
    /// How often it is taken otherwise. If walking is free, only a leg out of the level has this.
    pub other: Option<usize>,
}

pub struct Programme {
    pub network: Network,
    /// The first variables say whether each of these is used. The rest belong to legs.
    pub things: Vec<ThingVariable>,
    pub uses: Vec<Uses>,
    /// For each node, the variable of one of its guards.
    pub guards: Vec<Option<usize>>,
    pub costs: Vec<i64>,
    pub ranges: Vec<Interval>,
    /// The flow balances come first.
    pub constraints: Vec<Constraint>,
    pub counts_legs: bool,
    /// Every cost is a multiple of this.
    pub cost_gcd: i64,
}

/// Fixed-point multipliers, and the bound that they prove. All but the bound are scaled by
/// [`SCALE`].
pub struct Proof {
    pub multipliers: Vec<i128>,
    /// Each variable's cost, less its factor in each constraint times that constraint's multiplier.
    pub reduced_costs: Vec<i128>,
    pub bound: i64,
}

impl Programme {
    /// The programme for a knight who starts with this inventory.
    pub fn new(
        network: Network,
        table: &ThingTable,
        inventory: &Inventory<'_>,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let cost_of = |thing| table.least_damage(thing) - table.bonus(thing);
        let mut things: Vec<ThingVariable> = Vec::new();
        let mut variable_of = FxHashMap::default();
        for (node, room) in network.rooms.iter().enumerate() {
            for number in room.iter().flat_map(|&room| inventory.unused_at(room)) {
                let variable = *variable_of.entry(number).or_insert(things.len());
                if variable == things.len() {
                    things.push(ThingVariable {
                        number,
                        nodes: Vec::new(),
                        is_obstacle: !table.is_harmless(number),
                        is_prize: cost_of(number) < 0 || table.gives(number),
                    });
                }
                things[variable].nodes.push(node);
            }
        }
        let mut programme = Self {
            costs: things.iter().map(|thing| cost_of(thing.number)).collect(),
            ranges: vec![(0, 1); things.len()],
            counts_legs: network
                .legs
                .iter()
                .any(|leg| leg.to.is_some() && leg.cost > 0),
            guards: vec![None; network.rooms.len()],
            uses: Vec::new(),
            constraints: Vec::new(),
            cost_gcd: 1,
            network,
            things,
        };
        programme.add_legs();
        budget.keep(BYTES_PER_VARIABLE * programme.costs.len())?;
        programme.add_item_constraints(table, inventory.held(), budget)?;
        programme.cost_gcd = programme
            .costs
            .iter()
            .fold(0, |all, cost| gcd(all, cost.abs()))
            .max(1);
        Ok(programme)
    }

    /// The index of a node's balance. If legs are not counted, there is one: the walk ends at one
    /// exit.
    pub fn balance_of(&self, node: usize) -> usize {
        if self.counts_legs { node } else { 0 }
    }

    /// Adds the legs' variables, and two kinds of constraint. Each node is left as often as it is
    /// entered, and the start once more. And a guard is used exactly when one of its legs meets it
    /// first.
    fn add_legs(&mut self) {
        let nodes = self.network.rooms.len();
        let guards = self
            .things
            .iter()
            .enumerate()
            .filter(|(_, thing)| thing.is_guard());
        guards
            .clone()
            .for_each(|(variable, guard)| self.guards[guard.nodes[0]] = Some(variable));
        let mut balances = vec![Vec::new(); self.balance_of(nodes - 1) + 1];
        let mut first_legs = vec![Vec::new(); nodes];
        // Between one new thing and the next, a best walk takes no leg twice.
        let most = self.things.len() as i64 + 2;
        for leg in &self.network.legs {
            let from = self.balance_of(leg.from);
            let is_counted = self.counts_legs || leg.to.is_none();
            let mut add = |most| {
                let variable = self.costs.len();
                self.costs.push(leg.cost);
                self.ranges.push((0, most));
                if is_counted {
                    balances[from].push((variable, 1));
                    leg.to.inspect(|&to| balances[to].push((variable, -1)));
                }
                variable
            };
            let guarded = leg.to.filter(|&to| self.guards[to].is_some());
            let uses = Uses {
                first: guarded.map(|_| add(2)),
                other: is_counted.then(|| add(most)),
            };
            guarded
                .zip(uses.first)
                .inspect(|&(to, first)| first_legs[to].push((first, 1)));
            self.uses.push(uses);
        }
        let start = self.balance_of(self.network.start);
        let balances = balances.into_iter().enumerate();
        let balances = balances.map(|(node, terms)| (terms, i64::from(node == start)));
        let meetings = guards.map(|(variable, guard)| {
            (
                [&first_legs[guard.nodes[0]][..], &[(variable, -1)]].concat(),
                0,
            )
        });
        let constraint = |(terms, least)| Constraint {
            terms,
            least,
            is_exact: true,
            cut: None,
        };
        self.constraints = balances.chain(meetings).map(constraint).collect();
    }

    /// Adds the item constraints: what is held at the start plus what is given must cover all that
    /// is taken, and what each lock needs.
    fn add_item_constraints(
        &mut self,
        table: &ThingTable,
        held: &[i64],
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let kinds = self.things.iter().enumerate();
        let kinds =
            kinds.filter_map(|(variable, thing)| Some((variable, table.kind(thing.number)?)));
        let mut gifts = vec![Vec::new(); held.len()];
        let mut fees = gifts.clone();
        for (variable, kind) in kinds.clone() {
            (kind.gives.iter()).for_each(|gift| gifts[gift.item].push((variable, gift.count)));
            (kind.takes.iter()).for_each(|fee| fees[fee.item].push((variable, -fee.count)));
        }
        let needs = kinds.flat_map(|(variable, kind)| {
            let unmet = kind
                .needs
                .iter()
                .filter(|need| need.count > held[need.item]);
            unmet.map(move |need| (need.item, vec![(variable, held[need.item] - need.count)], 0))
        });
        let paid = fees
            .into_iter()
            .enumerate()
            .filter(|(_, fees)| !fees.is_empty());
        for (item, mut terms, least) in
            needs.chain(paid.map(|(item, fees)| (item, fees, -held[item])))
        {
            terms.extend(&gifts[item]);
            budget.keep(3 * size_of_val(&terms[..]))?;
            if terms.iter().all(|(_, count)| count.abs() < MAX_COUNT) && -least < MAX_COUNT {
                self.constraints.push(Constraint {
                    terms,
                    least,
                    is_exact: false,
                    cut: None,
                });
            }
        }
        Ok(())
    }

    /// The bound that any multipliers give on the walks whose variables lie in these ranges.
    ///
    /// Subtract each constraint, times its multiplier, from the net cost. The multiplier of an
    /// inequality is clamped to at least 0, so a walk that obeys the constraints costs at least
    ///
    /// ```text
    /// the sum of multiplier * least over the constraints + the sum of reduced cost * value over the variables
    /// ```
    ///
    /// and each term of the second sum is at least what it is at the better end of its range.
    pub fn prove(
        &self,
        suggested: &[f64],
        ranges: &[Interval],
        budget: &mut Budget,
    ) -> Result<Proof, Exhausted> {
        let mut reduced_costs: Vec<_> =
            (self.costs.iter().map(|&cost| SCALE * i128::from(cost))).collect();
        let mut multipliers = Vec::with_capacity(self.constraints.len());
        let mut total = 0;
        let mut terms = ranges.len() + self.constraints.len();
        for (constraint, suggested) in self.constraints.iter().zip(suggested) {
            let lowest = if constraint.is_exact {
                -MAX_MULTIPLIER
            } else {
                0
            };
            let multiplier = i128::from((suggested * SCALE as f64).round() as i64);
            let multiplier = multiplier.clamp(lowest, MAX_MULTIPLIER);
            multipliers.push(multiplier);
            if multiplier != 0 {
                total += multiplier * i128::from(constraint.least);
                for &(variable, factor) in &constraint.terms {
                    reduced_costs[variable] -= multiplier * i128::from(factor);
                }
                terms += constraint.terms.len();
            }
        }
        budget.spend(terms / TERMS_PER_UNIT)?;
        for (&cost, &(least, most)) in reduced_costs.iter().zip(ranges) {
            total += cost * i128::from(if cost < 0 { most } else { least });
        }
        Ok(Proof {
            multipliers,
            reduced_costs,
            bound: round_up(total, self.cost_gcd),
        })
    }
}

impl ThingVariable {
    pub fn is_guard(&self) -> bool {
        self.is_obstacle && self.nodes.len() == 1
    }
}

/// The least multiple of `cost_gcd` that is no less than `scaled` over [`SCALE`].
pub fn round_up(scaled: i128, cost_gcd: i64) -> i64 {
    let cost_gcd = i128::from(cost_gcd);
    let cost = -(-scaled).div_euclid(SCALE * cost_gcd) * cost_gcd;
    cost.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
