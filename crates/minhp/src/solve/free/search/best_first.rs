//! The one search loop. It knows nothing of levels: a [`Space`] gives it the moves, the bound and
//! the dominance.
//!
//! The order only affects how soon a walk is found. If the queue empties, every state has been
//! expanded or pruned, whatever the order was.

use std::collections::BinaryHeap;

use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::State;

/// Queueing a state and taking it out again.
const WORK_PER_TURN: usize = 8;
const WORK_PER_STEP: usize = 3;
const BYTES_COPIED_PER_UNIT: usize = 64;

/// The initial capacity of the lists, so that they need not grow in a small search.
pub const FEW_STATES: usize = 28;

/// A state's priority. The greatest is expanded first, and among equals the newest.
pub type Rank = (i64, i64);
/// The highest rank.
pub const FIRST: Rank = (i64::MAX, i64::MAX);

/// A move, and the number of the stored state that it is made from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge<Move> {
    pub from: u32,
    pub by: Move,
}

/// A state space. The methods after [`step`](Self::step) are called on the state that it last made,
/// in the order in which they appear here, so a space may cache results between them.
pub trait Space<'a> {
    type Move: Copy + Ord;

    /// Whether successors are generated when they are queued, so that they can dominate others
    /// while they wait. Otherwise a move is made only when it is popped, which is better where
    /// steps are costly.
    const IS_EAGER: bool = false;

    /// Applies a move to `state`; `None` means that it is the start. Returns whether the knight
    /// gets through alive.
    fn step(
        &mut self,
        state: &mut State<'a>,
        edge: Option<Edge<Self::Move>>,
        states: &States<Self::Move>,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted>;

    /// Whether a stored state dominates this one. Those numbered below `oldest_rival` are known not
    /// to.
    fn is_dominated(
        &mut self,
        _state: &State<'a>,
        _oldest_rival: usize,
        _states: &States<Self::Move>,
        _budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        Ok(false)
    }

    /// How promising the state is; `None` if no walk from it ends with `finish` health.
    fn rank(
        &mut self,
        state: &State<'a>,
        finish: i64,
        budget: &mut Budget,
    ) -> Result<Option<Rank>, Exhausted>;

    /// Called when the state has been stored as the newest of `states`. In an eager space this may
    /// come before [`rank`](Self::rank).
    fn keep(
        &mut self,
        _state: &State<'a>,
        _states: &States<Self::Move>,
        _budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        Ok(())
    }

    /// Appends the state's moves, each with an estimate of the rank that it leads to.
    fn successors(
        &mut self,
        state: &State<'a>,
        moves: &mut Vec<(Rank, Self::Move)>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted>;
}

pub enum Outcome<Goal> {
    Found(Goal),
    /// The queue is empty.
    Failed,
    Paused,
}

/// An entry in the queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct QueueEntry<Move> {
    rank: Rank,
    /// The move that leads to the state. The start has none.
    edge: Option<Edge<Move>>,
    /// The state's number, if it has been stored already.
    number: Option<u32>,
}

pub struct BestFirst<'a, S: Space<'a>> {
    pub space: S,
    pub states: States<S::Move>,
    /// The current state. It is the start until that has been stored.
    state: State<'a>,
    queue: BinaryHeap<QueueEntry<S::Move>>,
    longest_queue: usize,
    moves: Vec<(Rank, S::Move)>,
}

impl<'a, S: Space<'a>> BestFirst<'a, S> {
    pub fn new(space: S, start: State<'a>) -> Self {
        let mut queue = BinaryHeap::with_capacity(FEW_STATES);
        queue.push(QueueEntry {
            rank: FIRST,
            edge: None,
            number: None,
        });
        Self {
            space,
            states: States::new(&start),
            state: start,
            queue,
            longest_queue: 0,
            moves: Vec::with_capacity(FEW_STATES),
        }
    }

    /// Runs until a move reaches an exit with at least `finish` health, or until the work
    /// [done](Budget::done) reaches `pause_at`. It may be resumed, with the same or a higher
    /// `finish`.
    pub fn run(
        &mut self,
        finish: i64,
        pause_at: u64,
        budget: &mut Budget,
    ) -> Result<Outcome<Option<Edge<S::Move>>>, Exhausted> {
        while let Some(candidate) = self.queue.pop() {
            if self.step(candidate.edge, budget)? {
                if !self.state.is_out() {
                    self.follow(candidate, finish, budget)?;
                } else if self.state.health >= finish {
                    // Requeue it: it may have dominated others, so a run for a higher finish must
                    // see it too.
                    self.queue.push(candidate);
                    return Ok(Outcome::Found(candidate.edge));
                }
            }
            budget.spend(WORK_PER_TURN)?;
            if budget.done() >= pause_at && !self.queue.is_empty() {
                return Ok(Outcome::Paused);
            }
        }
        Ok(Outcome::Failed)
    }

    /// Queues the successors of the current state, unless it is pruned.
    #[inline]
    fn follow(
        &mut self,
        candidate: QueueEntry<S::Move>,
        finish: i64,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let oldest_rival = candidate.number.map_or(0, |number| number as usize + 1);
        if (self.space).is_dominated(&self.state, oldest_rival, &self.states, budget)? {
            return Ok(());
        }
        let Some(rank) = self.space.rank(&self.state, finish, budget)? else {
            return Ok(());
        };
        // A state whose rank is worse than its estimate goes back into the queue.
        if rank < candidate.rank && self.queue.peek().is_some_and(|next| rank < next.rank) {
            self.queue.push(QueueEntry { rank, ..candidate });
            return Ok(());
        }
        let from = match candidate.number {
            Some(number) => number,
            None => self.keep(candidate.edge, budget)?,
        };
        self.space
            .successors(&self.state, &mut self.moves, budget)?;
        while let Some((rank, by)) = self.moves.pop() {
            let (edge, mut number) = (Some(Edge { from, by }), None);
            if S::IS_EAGER {
                if !self.step(edge, budget)?
                    || self
                        .space
                        .is_dominated(&self.state, 0, &self.states, budget)?
                {
                    continue;
                }
                number = (!self.state.is_out())
                    .then(|| self.keep(edge, budget))
                    .transpose()?;
            }
            self.queue.push(QueueEntry { rank, edge, number });
        }
        let growth = self.queue.len().saturating_sub(self.longest_queue);
        self.longest_queue += growth;
        budget.keep(growth * size_of::<QueueEntry<S::Move>>())
    }

    #[inline]
    fn step(
        &mut self,
        edge: Option<Edge<S::Move>>,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        if let Some(edge) = edge {
            self.states.load(edge.from as usize, &mut self.state);
            budget.spend(WORK_PER_STEP + self.state.inventory.bytes() / BYTES_COPIED_PER_UNIT)?;
        }
        self.space.step(&mut self.state, edge, &self.states, budget)
    }

    /// Stores the current state, and returns its number.
    fn keep(&mut self, edge: Option<Edge<S::Move>>, budget: &mut Budget) -> Result<u32, Exhausted> {
        let number = self.states.push(&self.state, edge);
        self.space.keep(&self.state, &self.states, budget)?;
        // The start is free, so that a search of one state ends even with no budget.
        if edge.is_some() {
            budget.keep(size_of::<StoredState<S::Move>>() + self.state.inventory.bytes())?;
        }
        Ok(number as u32)
    }
}

/// The stored states, numbered from the oldest.
pub struct States<Move> {
    records: Vec<StoredState<Move>>,
    /// Their inventories, one after another.
    used: Vec<u64>,
    held: Vec<i64>,
    words: usize,
    items: usize,
}

/// A state without its inventory, and how it was reached.
#[derive(Clone, Copy)]
pub struct StoredState<Move> {
    pub room: usize,
    pub health: i64,
    pub edge: Option<Edge<Move>>,
}

impl<Move: Copy> States<Move> {
    fn new(start: &State<'_>) -> Self {
        Self {
            records: Vec::with_capacity(FEW_STATES),
            used: Vec::with_capacity(FEW_STATES),
            held: Vec::new(),
            words: start.inventory.used().len(),
            items: start.inventory.held().len(),
        }
    }

    pub fn newest(&self) -> usize {
        self.records.len() - 1
    }

    #[inline]
    pub fn get(&self, index: usize) -> &StoredState<Move> {
        &self.records[index]
    }

    #[inline]
    pub fn used_by(&self, index: usize) -> &[u64] {
        &self.used[index * self.words..][..self.words]
    }

    /// The edges from the start up to and including `last`. The first is `None`, for the start
    /// itself.
    pub fn path_to(&self, last: Option<Edge<Move>>) -> Vec<Option<Edge<Move>>> {
        let before = |edge: &Option<Edge<Move>>| edge.map(|edge| self.get(edge.from as usize).edge);
        let mut path: Vec<_> = std::iter::successors(Some(last), before).collect();
        path.reverse();
        path
    }

    #[inline]
    fn load(&self, index: usize, state: &mut State<'_>) {
        let record = self.get(index);
        state.room = record.room;
        state.health = record.health;
        let held = &self.held[index * self.items..][..self.items];
        state.inventory.restore(self.used_by(index), held);
    }

    fn push(&mut self, state: &State<'_>, edge: Option<Edge<Move>>) -> usize {
        self.records.push(StoredState {
            room: state.room,
            health: state.health,
            edge,
        });
        self.used.extend_from_slice(state.inventory.used());
        self.held.extend_from_slice(state.inventory.held());
        self.newest()
    }
}
