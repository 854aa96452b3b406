//! What is asked of a level, which its solution and its picture must agree on.

use minhp::Solver;
use pyo3::prelude::*;

use crate::rules::Keywords;

#[derive(Clone, Copy, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Question {
    pub health: Option<i64>,
    pub budget: Option<u64>,
    pub finish: bool,
}

impl Question {
    pub fn of(keywords: &Keywords<'_>) -> PyResult<Self> {
        Ok(Self {
            health: keywords.number("health")?,
            budget: keywords.number("budget")?,
            finish: keywords.flag("finish")? == Some(true),
        })
    }

    /// One that also finds the route and the table, if the keywords ask for them.
    pub fn solver_for(self, keywords: &Keywords<'_>) -> PyResult<Solver> {
        let route = keywords.flag("route")? == Some(true);
        let table = keywords.flag("table")? == Some(true);
        Ok(self.solver().route(route).table(table))
    }

    pub fn solver(self) -> Solver {
        let solver = Solver::new().health(self.health).finish(self.finish);
        match self.budget {
            Some(budget) => solver.budget(budget),
            None => solver,
        }
    }
}
