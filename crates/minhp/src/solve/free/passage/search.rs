//! A depth-first search over states, shared by the searches for an exit and for a trap.

use rustc_hash::FxHashSet;

use super::range::{Gatherer, Range};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::Pack;

/// The size of a state and its table entry, not counting its pack and its border.
const BYTES_PER_STATE: usize = 96;

pub struct State<'a> {
    pub pack: Pack<'a>,
    /// The zone that the last move entered.
    pub entered: usize,
    pub range: Range<'a>,
    /// The zones just outside the component, in order.
    pub border: Vec<usize>,
}

/// What the search does at a state that it has not seen before.
pub enum Next {
    /// Stop: this is the goal.
    Found,
    /// Enter each of these zones in turn, last first.
    Try(Vec<usize>),
}

impl<'a> State<'a> {
    /// The state of a knight who enters a zone with this pack.
    pub fn new(
        gatherer: &Gatherer<'a>,
        mut pack: Pack<'a>,
        entered: usize,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let range = gatherer.enter(&mut pack, entered, budget)?;
        Ok(Self {
            pack,
            entered,
            border: range.border(),
            range,
        })
    }

    /// The zones of the border that can be entered.
    pub fn moves(&self, gatherer: &Gatherer<'_>) -> Vec<usize> {
        let border = self.border.iter().copied();
        border
            .filter(|&zone| gatherer.can_enter(&self.pack, zone))
            .collect()
    }
}

/// The zones entered on a path from `first` to a goal; `None` if there is none. `judge` is given
/// each state and its parent.
pub fn depth_first<'a>(
    gatherer: &Gatherer<'a>,
    first: State<'a>,
    mut judge: impl FnMut(&State<'a>, Option<&State<'a>>) -> Next,
    budget: &mut Budget,
) -> Result<Option<Vec<usize>>, Exhausted> {
    let mut seen = FxHashSet::default();
    let mut path: Vec<(State<'a>, Vec<usize>)> = Vec::new();
    let mut state = first;
    loop {
        let key = (state.pack.used().to_vec(), state.range.zones().next());
        if !seen.contains(&key) {
            match judge(&state, path.last().map(|(before, _)| before)) {
                Next::Found => {
                    let before = path.iter().map(|(state, _)| state.entered);
                    return Ok(Some(before.chain([state.entered]).collect()));
                }
                Next::Try(moves) if moves.is_empty() => {}
                Next::Try(moves) => {
                    budget.keep(BYTES_PER_STATE + 2 * state.pack.bytes())?;
                    seen.insert(key);
                    path.push((state, moves));
                }
            }
        }
        state = loop {
            let Some((before, moves)) = path.last_mut() else {
                return Ok(None);
            };
            match moves.pop() {
                Some(zone) => break State::new(gatherer, before.pack.clone(), zone, budget)?,
                None => drop(path.pop()),
            }
        };
    }
}
