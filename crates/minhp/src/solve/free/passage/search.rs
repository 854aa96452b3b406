//! The depth-first search over states, which tries the move nearest to an exit first.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::range::{Range, flood};
use super::walk::Walker;
use super::zones::{START, Zones};
use crate::Error;
use crate::solve::free::bits::{Bits, difference, empty_set, members};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::{Graph, Pack};
use crate::solve::free::walk::Walk;

/// A state with its entry in the table, its pack and its border aside.
const BYTES_PER_STATE: usize = 192;

pub struct Passage<'a> {
    graph: &'a Graph,
    zones: Zones,
}

struct State<'a> {
    pack: Pack<'a>,
    /// The zone that the last move entered.
    entered: usize,
    /// The zones just outside the range, in order.
    border: Vec<usize>,
    /// Those of them that can be entered and have not been tried, the most promising last.
    moves: Vec<usize>,
}

impl<'a> Passage<'a> {
    pub fn new(graph: &'a Graph) -> Result<Self, Error> {
        let zones = Zones::new(graph)?;
        Ok(Self { graph, zones })
    }

    /// The moves of a way to an exit. `None` proves that there is none.
    pub fn way_out(&self, budget: &mut Budget) -> Result<Option<Vec<usize>>, Exhausted> {
        if !self.is_open_without_paying(budget)? {
            return Ok(None);
        }
        self.search(|_| {}, budget)
    }

    /// A walk that makes these moves.
    pub fn walk(&self, moves: &[usize], budget: &mut Budget) -> Result<Walk, Exhausted> {
        Walker::new(self.graph, &self.zones).follow(moves, budget)
    }

    /// Tells `visit` of each room that some walk enters, in a level that has no way out. If the
    /// budget runs out, there may be more.
    #[cfg(feature = "draw")]
    pub fn each_room(
        &self,
        mut visit: impl FnMut(usize),
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let mut reached = empty_set(self.zones.len());
        let searched = self.search(
            |range| range.zones().for_each(|zone| reached.add(zone)),
            budget,
        );
        let is_reached = |&room: &usize| self.zones.of(room).is_some_and(|zone| reached.has(zone));
        (0..self.graph.size())
            .filter(is_reached)
            .for_each(&mut visit);
        searched.map(drop)
    }

    /// Rule 4 of [the search](super). The knight is taken to be everywhere at once.
    fn is_open_without_paying(&self, budget: &mut Budget) -> Result<bool, Exhausted> {
        let things = self.graph.things();
        let zones = &self.zones;
        let mut used = empty_set(things.len());
        let mut held = vec![0; things.item_count()];
        loop {
            let can_open = |zone| things.can_open(zones.room(zone), &used, &held);
            let reached = flood(
                zones,
                START,
                |zone| zones.successors(zone),
                can_open,
                budget,
            )?;
            let mut has_grown = false;
            for zone in members(reached) {
                if self.graph.is_exit(zones.room(zone)) {
                    return Ok(true);
                }
                for thing in zones.item_rooms(zone).flat_map(|room| things.at(room)) {
                    budget.spend(1)?;
                    if !used.has(thing) {
                        used.add(thing);
                        has_grown = true;
                        for gift in things.kind(thing).iter().flat_map(|kind| &kind.gives) {
                            held[gift.item] += gift.count;
                        }
                    }
                }
            }
            if !has_grown {
                return Ok(false);
            }
        }
    }

    /// Shows `see` the range of each state.
    fn search(
        &self,
        mut see: impl FnMut(&Range<'_>),
        budget: &mut Budget,
    ) -> Result<Option<Vec<usize>>, Exhausted> {
        let mut seen = FxHashSet::default();
        let mut path: Vec<State<'_>> = Vec::new();
        let mut next = Some((Pack::new(self.graph), START));
        while let Some((mut pack, entered)) = next {
            if self.graph.is_exit(self.zones.room(entered)) {
                let moves = path.iter().map(|state| state.entered).chain([entered]);
                return Ok(Some(moves.collect()));
            }
            let range = Range::gather(self.graph, &self.zones, &mut pack, entered, budget)?;
            see(&range);
            let border = range.border();
            let is_in_vain = path
                .last()
                .is_some_and(|before| self.is_in_vain(before, &pack, &border));
            if !is_in_vain && seen.insert((pack.used().to_vec(), range.zones().next())) {
                budget.keep(BYTES_PER_STATE + 2 * (pack.bytes() + size_of_val(&border[..])))?;
                path.push(self.state(pack, entered, border));
            }
            next = self.next_move(&mut path);
        }
        Ok(None)
    }

    fn state(&self, pack: Pack<'a>, entered: usize, border: Vec<usize>) -> State<'a> {
        let mut moves = border.clone();
        moves.retain(|&zone| pack.can_enter(self.zones.room(zone)));
        moves.sort_by_key(|&zone| Reverse(self.zones.moves_to_exit(zone)));
        State {
            pack,
            entered,
            border,
            moves,
        }
    }

    /// Backs up to a state that has a move left, and makes that move.
    fn next_move(&self, path: &mut Vec<State<'a>>) -> Option<(Pack<'a>, usize)> {
        loop {
            let state = path.last_mut()?;
            if let Some(zone) = state.moves.pop() {
                let mut pack = state.pack.clone();
                pack.use_things(self.zones.room(zone));
                return Some((pack, zone));
            }
            path.pop();
        }
    }

    /// Rule 3 of [the search](super).
    fn is_in_vain(&self, before: &State<'_>, pack: &Pack<'_>, border: &[usize]) -> bool {
        let newly_used = members(difference(pack.used(), before.pack.used()));
        let mut kinds = newly_used.filter_map(|thing| self.graph.things().kind(thing));
        kinds.all(|kind| kind.gives.is_empty() && kind.needs.is_empty())
            && border
                .iter()
                .all(|zone| before.border.binary_search(zone).is_ok())
    }
}
