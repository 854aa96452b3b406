//! A way through a level, in which stepping to and fro for health is written once.

use rustc_hash::FxHashSet;

use super::board::Board;

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub room: usize,
    /// A neighbour to step into and back from, as often as the rest of the walk needs. It does the
    /// same on every such entry, and the two moves together gain health.
    pub bounce: Option<usize>,
}

/// Steps from the start to an exit, which some health up to the cap survives.
#[derive(Clone, Debug)]
pub struct Walk(pub Vec<Step>);

impl FromIterator<usize> for Walk {
    fn from_iter<I: IntoIterator<Item = usize>>(rooms: I) -> Self {
        Self(
            rooms
                .into_iter()
                .map(|room| Step { room, bounce: None })
                .collect(),
        )
    }
}

impl Walk {
    pub fn least_health(&self, board: &Board) -> i64 {
        self.needs(board, &self.changes(board)).0
    }

    /// Every room entered when starting with `health`, which must survive; `None` if over `limit`.
    pub fn rooms(&self, board: &Board, mut health: i64, limit: usize) -> Option<Vec<usize>> {
        let changes = self.changes(board);
        let (_, leaving) = self.needs(board, &changes);
        let mut rooms = Vec::with_capacity(self.0.len());
        for ((step, change), need) in self.0.iter().zip(changes).zip(leaving) {
            rooms.push(step.room);
            health = board.apply(health, change);
            while let Some(other) = step
                .bounce
                .filter(|_| health < need && rooms.len() <= limit)
            {
                rooms.extend([other, step.room]);
                health = board.apply(
                    board.apply(health, board.again(other)),
                    board.again(step.room),
                );
            }
        }
        (rooms.len() <= limit).then_some(rooms)
    }

    fn changes(&self, board: &Board) -> Vec<i64> {
        let mut used = FxHashSet::default();
        let change = |step: &Step| {
            board.change(
                step.room,
                board.is_once(step.room) && !used.insert(step.room),
            )
        };
        let mut changes: Vec<i64> = self.0.iter().map(change).collect();
        changes[0] += board.step_cost;
        changes
    }

    /// The need at the start, and on leaving each step.
    fn needs(&self, board: &Board, changes: &[i64]) -> (i64, Vec<i64>) {
        let (mut need, mut leaving) = (1, vec![0; changes.len()]);
        for (index, step) in self.0.iter().enumerate().rev() {
            leaving[index] = need;
            if let Some(other) = step.bounce {
                need = need.min((1 - board.again(other)).max(1));
            }
            need = (need - changes[index]).max(1);
        }
        (need, leaving)
    }
}
