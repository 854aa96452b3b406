//! The dual simplex method, for bounded variables.
//!
//! It keeps the reduced costs dual feasible, and pivots until the values are within their ranges
//! too. So it can resume after a constraint is added or a range narrowed. It uses only operations
//! that IEEE 754 rounds exactly, in a fixed order, so every machine takes the same steps.
//!
//! Each row has a slack variable, called its *sum*, and says that its terms less that sum are 0.

use super::basis::{Basis, NEGLIGIBLE, Sparse};
use super::programme::{Constraint, Interval};
use crate::solve::free::budget::{Budget, Exhausted};

/// How far a value may be out of its range, or a reduced cost on the wrong side of 0.
const TOLERANCE: f64 = 1e-7;
const LEAST_PIVOT: f64 = 1e-6;
/// How far the ratio test lets a reduced cost go wrong, in exchange for a larger pivot.
const LENIENCY: f64 = 1e-9;
/// Costs are scaled to at most `GREATEST_COST`, and each is perturbed by about `NUDGE` to break
/// ties.
const GREATEST_COST: f64 = 1000.0;
const NUDGE: f64 = 1e-6;
/// How far to raise the bound along a dual ray, which proves infeasibility.
const GAIN_ALONG_RAY: f64 = 1e6;
const PIVOTS_PER_BASIS: usize = 40;
const NUMBERS_PER_UNIT: usize = 6;

pub struct DualSolution {
    /// One for each row. If the programme is infeasible, they prove a very high bound.
    pub multipliers: Vec<f64>,
    pub is_feasible: bool,
}

#[derive(Clone, Copy)]
struct Variable {
    cost: f64,
    least: f64,
    most: f64,
    value: f64,
    reduced_cost: f64,
    is_basic: bool,
    /// If it is basic, its steepest-edge weight: the squared length of its row in the basis's
    /// inverse.
    weight: f64,
}

#[derive(Default)]
pub struct Simplex {
    /// The factor by which costs were scaled down.
    unit: f64,
    /// The programme's `own` variables, followed by the sum of each row.
    variables: Vec<Variable>,
    own: usize,
    rows: Vec<Sparse>,
    /// The remaining fields are derived from those above. See [`refresh`](Self::refresh).
    columns: Vec<Sparse>,
    basic: Vec<usize>,
    basis: Option<Basis>,
    /// The pivot row: each variable's coefficient in the row of the one that leaves the basis.
    factors: Vec<f64>,
    work: usize,
}

impl Simplex {
    pub fn new(costs: &[i64], ranges: &[Interval]) -> Self {
        let greatest = costs.iter().map(|cost| cost.abs()).max().unwrap_or(0);
        let unit = (greatest as f64 / GREATEST_COST).max(1.0);
        let variable = |(index, (&cost, &(least, most))): (usize, (&i64, &Interval))| {
            let nudge = NUDGE * (1.0 + (index * 7919 % 1009) as f64 / 1009.0);
            let cost = cost as f64 / unit + if cost > 0 { -nudge } else { nudge };
            Variable::new(cost, least as f64, most as f64, false)
        };
        Self {
            unit,
            variables: costs.iter().zip(ranges).enumerate().map(variable).collect(),
            own: costs.len(),
            columns: vec![Vec::new(); costs.len()],
            ..Self::default()
        }
    }

    /// The values of the programme's own variables.
    pub fn values(&self) -> Vec<f64> {
        let own = self.variables[..self.own].iter();
        own.map(|variable| variable.value).collect()
    }

    pub fn is_binding(&self, row: usize) -> bool {
        !self.variables[self.own + row].is_basic
    }

    pub fn add(&mut self, constraint: &Constraint) {
        let terms = constraint.terms.iter();
        self.push_row(
            terms
                .map(|&(variable, factor)| (variable as u32, factor as f64))
                .collect(),
        );
        let least = constraint.least as f64;
        let most = if constraint.is_exact {
            least
        } else {
            f64::INFINITY
        };
        self.variables.push(Variable::new(0.0, least, most, true));
    }

    /// Drops the rows that are not kept. None of them may be binding.
    pub fn retain(&mut self, is_kept: &[bool]) {
        let sums = self.variables.split_off(self.own);
        self.columns.iter_mut().for_each(Vec::clear);
        for ((terms, sum), &is_kept) in std::mem::take(&mut self.rows)
            .into_iter()
            .zip(sums)
            .zip(is_kept)
        {
            if is_kept {
                self.push_row(terms);
                self.variables.push(sum);
            }
        }
    }

    fn push_row(&mut self, terms: Sparse) {
        for &(variable, factor) in &terms {
            self.columns[variable as usize].push((self.rows.len() as u32, factor));
        }
        self.work += 4 * terms.len();
        self.rows.push(terms);
        self.basis = None;
    }

    pub fn set_ranges(&mut self, ranges: &[Interval]) {
        for (variable, &(least, most)) in self.variables.iter_mut().zip(ranges) {
            (variable.least, variable.most) = (least as f64, most as f64);
        }
        self.basis = None;
    }

    /// Pivots until it is done; `None` if the work done reaches `pause_at` first.
    pub fn solve(
        &mut self,
        pause_at: u64,
        budget: &mut Budget,
    ) -> Result<Option<DualSolution>, Exhausted> {
        let mut along_ray = None;
        while along_ray.is_none() {
            budget.spend(std::mem::take(&mut self.work) / NUMBERS_PER_UNIT)?;
            if budget.done() >= pause_at {
                return Ok(None);
            }
            let fresh = self
                .basis
                .take()
                .filter(|basis| basis.replacements() < PIVOTS_PER_BASIS);
            let mut basis = fresh.unwrap_or_else(|| self.refresh());
            let Some((place, excess)) = self.choose_leaving() else {
                self.basis = Some(basis);
                break;
            };
            let row = self.find_factors(&basis, place);
            match self.choose_entering(excess) {
                Some(entering) => self.pivot(&mut basis, place, entering, excess, row),
                None => along_ray = Some(GAIN_ALONG_RAY / excess),
            }
            self.basis = Some(basis);
        }
        let multiplier = |index: usize| {
            let step = along_ray.map_or(0.0, |step| step * self.factors[index]);
            (self.variables[index].reduced_cost - step) * self.unit
        };
        Ok(Some(DualSolution {
            multipliers: (self.own..self.variables.len()).map(multiplier).collect(),
            is_feasible: along_ray.is_none(),
        }))
    }

    /// Factors the basis, and works out all reduced costs and values afresh.
    fn refresh(&mut self) -> Basis {
        let basis = loop {
            self.basic = (0..self.variables.len())
                .filter(|&index| self.variables[index].is_basic)
                .collect();
            let mut rows = vec![Vec::new(); self.rows.len()];
            for (place, &index) in (0..).zip(&self.basic) {
                self.each_term(index, |row, factor| match rows[row].last_mut() {
                    Some((last, sum)) if *last == place => *sum += factor,
                    _ => rows[row].push((place, factor)),
                });
            }
            self.work += 8 * self.variables.len() + 80 * rows.len();
            if let Some(basis) = Basis::new(&mut rows, &mut self.work) {
                break basis;
            }
            // Rounding has made the basis singular. The sums alone are always a basis.
            for (index, variable) in self.variables.iter_mut().enumerate() {
                (variable.is_basic, variable.weight) = (index >= self.own, 1.0);
            }
        };
        let costs = self.basic.iter().map(|&index| self.variables[index].cost);
        self.combine_rows(&basis.solve_transposed(costs.collect()));
        let mut rests = vec![0.0; self.rows.len()];
        for index in 0..self.variables.len() {
            let variable = &mut self.variables[index];
            variable.reduced_cost = variable.cost - self.factors[index];
            if !variable.is_basic {
                variable.value = variable.better_end();
                let value = variable.value;
                if value != 0.0 {
                    self.each_term(index, |row, factor| rests[row] -= factor * value);
                }
            }
        }
        for (&index, value) in self.basic.iter().zip(basis.solve(rests)) {
            (
                self.variables[index].value,
                self.variables[index].reduced_cost,
            ) = (value, 0.0);
        }
        self.work += 2 * basis.size();
        basis
    }

    /// The position in the basis of the variable to leave, by steepest edge, and how far it is out
    /// of its range.
    fn choose_leaving(&self) -> Option<(usize, f64)> {
        let mut best = (0.0, None);
        for (place, &index) in self.basic.iter().enumerate() {
            let Variable {
                value,
                least,
                most,
                weight,
                ..
            } = self.variables[index];
            let excess = if value < least {
                value - least
            } else {
                (value - most).max(0.0)
            };
            if excess.abs() > TOLERANCE && excess * excess > best.0 * weight {
                best = (excess * excess / weight, Some((place, excess)));
            }
        }
        best.1
    }

    /// Sets `factors` to the pivot row of a position in the basis, and returns that row of the
    /// basis's inverse.
    fn find_factors(&mut self, basis: &Basis, place: usize) -> Vec<f64> {
        let mut unit = vec![0.0; self.rows.len()];
        unit[place] = 1.0;
        let row = basis.solve_transposed(unit);
        self.combine_rows(&row);
        row
    }

    /// Sets `factors` to the linear combination of the rows with these coefficients.
    fn combine_rows(&mut self, times: &[f64]) {
        self.factors.clear();
        self.factors.resize(self.own, 0.0);
        for (terms, &times) in self.rows.iter().zip(times) {
            if times.abs() > NEGLIGIBLE {
                for &(variable, factor) in terms {
                    self.factors[variable as usize] += times * factor;
                }
                self.work += terms.len();
            }
        }
        self.factors.extend(times.iter().map(|times| -times));
    }

    /// Harris's ratio test: of the variables whose reduced costs reach 0 first, within a tolerance,
    /// the one with the largest factor.
    fn choose_entering(&self, excess: f64) -> Option<usize> {
        let mut limit = f64::INFINITY;
        let mut candidates = Vec::new();
        for (index, (&factor, variable)) in self.factors.iter().zip(&self.variables).enumerate() {
            if factor.abs() <= LEAST_PIVOT || variable.is_basic || variable.least == variable.most {
                continue;
            }
            let side = if variable.value > variable.least {
                -1.0
            } else {
                1.0
            };
            let (cost, size) = ((side * variable.reduced_cost).max(0.0), factor.abs());
            if side * factor * excess > 0.0 && cost <= limit * size {
                limit = limit.min((cost + LENIENCY) / size);
                candidates.push((cost, size, index));
            }
        }
        candidates.retain(|&(cost, size, _)| cost <= limit * size);
        let largest = candidates.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        largest.map(|(.., index)| index)
    }

    fn pivot(
        &mut self,
        basis: &mut Basis,
        place: usize,
        entering: usize,
        excess: f64,
        row: Vec<f64>,
    ) {
        let mut column = vec![0.0; self.rows.len()];
        self.each_term(entering, |row, factor| column[row] += factor);
        let column = basis.solve(column);
        let pivot = self.factors[entering];

        let step = self.variables[entering].reduced_cost / pivot;
        for (variable, factor) in self.variables.iter_mut().zip(&self.factors) {
            variable.reduced_cost -= step * factor;
        }
        let weight: f64 = row.iter().map(|number| number * number).sum();
        for ((&index, number), overlap) in self.basic.iter().zip(&column).zip(basis.solve(row)) {
            if number.abs() > NEGLIGIBLE {
                let (variable, ratio) = (&mut self.variables[index], number / pivot);
                variable.value -= ratio * excess;
                variable.weight =
                    (variable.weight + ratio * (ratio * weight - 2.0 * overlap)).max(1e-4);
            }
        }
        let leaving = &mut self.variables[std::mem::replace(&mut self.basic[place], entering)];
        leaving.is_basic = false;
        leaving.value = if excess < 0.0 {
            leaving.least
        } else {
            leaving.most
        };
        let entering = &mut self.variables[entering];
        entering.is_basic = true;
        entering.value += excess / pivot;
        entering.weight = (weight / (pivot * pivot)).max(1e-4);
        basis.replace(place, &column);
        self.work += 2 * (basis.size() + self.variables.len()) + 6 * self.rows.len();
    }

    #[inline]
    fn each_term(&self, variable: usize, mut visit: impl FnMut(usize, f64)) {
        match self.columns.get(variable) {
            Some(terms) => terms
                .iter()
                .for_each(|&(row, factor)| visit(row as usize, factor)),
            None => visit(variable - self.own, -1.0),
        }
    }
}

impl Variable {
    fn new(cost: f64, least: f64, most: f64, is_basic: bool) -> Self {
        Self {
            cost,
            least,
            most,
            value: least,
            reduced_cost: cost,
            is_basic,
            weight: 1.0,
        }
    }

    /// The end of its range at which it costs less. On a near tie it stays where it is.
    fn better_end(&self) -> f64 {
        let leaning = if self.value == self.most {
            TOLERANCE
        } else {
            -TOLERANCE
        };
        if self.reduced_cost < leaning && self.most.is_finite() {
            self.most
        } else {
            self.least
        }
    }
}
