use super::programme::{Cut, Programme, SCALE, round_up};
use crate::solve::free::bits::Bits;
use crate::solve::free::budget::{Budget, Exhausted};

const TERMS_PER_UNIT: usize = 4;

/// The relaxation's multipliers, arranged to bound the rest of a walk from any state. All numbers
/// are scaled by [`SCALE`].
pub struct Certificate {
    /// The part of the bound that depends only on the node.
    from_node: Vec<i128>,
    things: Vec<ThingTerms>,
    /// Each cut with its multiplier, and the shared obstacles among its terms.
    cuts: Vec<(Cut, i128, Vec<usize>)>,
    cost_gcd: i64,
}

struct ThingTerms {
    number: usize,
    /// Its term in the item constraints, once it is used.
    if_used: i128,
    /// Its reduced cost if no cut applies.
    uncut_cost: i128,
}

impl Certificate {
    /// Builds it from the `suggested` multipliers, one for each constraint. Any values give a valid
    /// bound.
    pub fn new(
        programme: &Programme,
        suggested: &[f64],
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let proof = programme.prove(suggested, &programme.ranges, budget)?;
        let count = programme.things.len();
        let thing = |index: usize| ThingTerms {
            number: programme.things[index].number,
            if_used: 0,
            uncut_cost: SCALE * i128::from(programme.costs[index]),
        };
        let mut things: Vec<ThingTerms> = (0..count).map(thing).collect();
        // Dropping a cut only raises the reduced costs of legs, so these terms remain a lower
        // bound.
        let legs = proof
            .reduced_costs
            .iter()
            .zip(&programme.ranges)
            .skip(count);
        let mut base: i128 = legs
            .map(|(&cost, &(_, most))| cost.min(0) * i128::from(most))
            .sum();
        let mut cuts = Vec::new();
        let constraints = programme.constraints.iter().zip(&proof.multipliers);
        for (constraint, &multiplier) in constraints.filter(|&(_, &multiplier)| multiplier != 0) {
            let terms = constraint
                .terms
                .iter()
                .filter(|&&(variable, _)| variable < count);
            if let Some(cut) = &constraint.cut {
                let shared = terms
                    .filter(|(_, factor)| *factor > 0)
                    .map(|&(variable, _)| variable);
                cuts.push((cut.clone(), multiplier, shared.collect()));
                continue;
            }
            let of_items = if constraint.is_exact { 0 } else { multiplier };
            base += of_items * i128::from(constraint.least);
            for &(variable, factor) in terms {
                things[variable].if_used -= of_items * i128::from(factor);
                things[variable].uncut_cost -= multiplier * i128::from(factor);
            }
        }
        let from_node = |node| base + proof.multipliers[programme.balance_of(node)];
        Ok(Self {
            from_node: (0..programme.guards.len()).map(from_node).collect(),
            things,
            cuts,
            cost_gcd: programme.cost_gcd,
        })
    }

    /// A lower bound on the net health lost by any walk from `node`.
    pub fn least_cost(
        &self,
        node: usize,
        used: &[u64],
        budget: &mut Budget,
    ) -> Result<i64, Exhausted> {
        let is_used = |&thing: &usize| used.has(self.things[thing].number);
        let mut costs: Vec<i128> = self.things.iter().map(|thing| thing.uncut_cost).collect();
        let mut total = self.from_node[node];
        let mut terms = 2 * costs.len() + self.cuts.len();
        for (cut, multiplier, shared) in
            self.cuts.iter().filter(|(cut, ..)| cut.near_side.has(node))
        {
            terms += cut.obstacles.len();
            if !cut.prize.iter().chain(&cut.obstacles).any(is_used) {
                *cut.prize.map_or(&mut total, |prize| &mut costs[prize]) += multiplier;
                shared.iter().for_each(|&thing| costs[thing] -= multiplier);
            }
        }
        budget.spend(terms / TERMS_PER_UNIT)?;
        for (thing, cost) in self.things.iter().zip(costs) {
            total += if used.has(thing.number) {
                thing.if_used
            } else {
                cost.min(0)
            };
        }
        Ok(round_up(total, self.cost_gcd))
    }
}
