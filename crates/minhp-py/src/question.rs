//! What is asked of a level, which its solution and its picture must agree on.

use minhp::Solver;

#[derive(Clone, Copy)]
pub struct Question {
    pub health: Option<i64>,
    pub budget: Option<u64>,
}

impl Question {
    pub fn solver(self) -> Solver {
        let solver = Solver::new().health(self.health);
        match self.budget {
            Some(budget) => solver.budget(budget),
            None => solver,
        }
    }
}
