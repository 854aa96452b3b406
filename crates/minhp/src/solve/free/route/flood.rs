//! Finds short continuations of a partial route.
//!
//! The flood is breadth first, and keeps an arrival only if it brings a room more health than every
//! earlier one. It never overestimates health, since the rooms on an arrival's own path count as
//! used wherever that could matter. But it tries each lock with the items that it began with, so
//! where there are locks its results must be replayed.
//!
//! Where rooms heal, each gets many labels, but few of them lie on the path to a live one. The rest
//! are garbage-collected now and then.

use super::replay::Replayer;
use crate::memory;
use crate::solve::free::bits::Bits;
use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::graph::Graph;

/// A label is kept in memory, so it counts for more than a step of a replay.
pub const WORK_PER_LABEL: usize = 16;
/// Fewer labels than this are not worth collecting.
const FEW_LABELS: usize = 1 << 16;

/// An arrival in a room, and the one before it.
#[derive(Clone, Copy)]
struct FloodLabel {
    room: u32,
    parent: u32,
    health: i64,
}

/// An arrival that the caller asked for.
pub struct FloodHit {
    label: usize,
    pub room: usize,
    /// The moves from where the flood began.
    pub steps: usize,
}

pub struct Flood {
    /// In the order of their steps. The first is where the flood began.
    labels: Vec<FloodLabel>,
    /// The most health of any label in each room.
    best: Vec<i64>,
    /// The rooms that have had a label.
    touched: Vec<u32>,
}

impl Flood {
    pub fn new(graph: &Graph, budget: &mut Budget) -> Result<Self, Halt> {
        Ok(Self {
            labels: Vec::new(),
            touched: Vec::new(),
            best: budget.filled(graph.size(), 0)?,
        })
    }

    /// Floods from the end of `walked` until an exit, or for `max_steps`. Returns the arrivals for
    /// whose room and steps `is_wanted` holds.
    pub fn run(
        &mut self,
        replayer: &mut Replayer<'_>,
        walked: &[usize],
        max_steps: usize,
        is_wanted: impl Fn(usize, usize) -> bool,
    ) -> Vec<FloodHit> {
        self.labels.clear();
        for room in self.touched.drain(..) {
            self.best[room as usize] = 0;
        }
        let Some(health) = replayer.replay(&[walked]) else {
            return Vec::new();
        };
        self.add(walked[walked.len() - 1], 0, health);

        let mut found = Vec::new();
        let mut steps = 0;
        let mut layer_end = 1;
        let mut label = 0;
        let mut too_many = FEW_LABELS;
        while label < self.labels.len() {
            if label == layer_end {
                if self.labels.len() >= too_many {
                    label = self.drop_dead_ends(label, &mut found);
                    too_many = FEW_LABELS + 2 * self.labels.len();
                }
                steps += 1;
                layer_end = self.labels.len();
            }
            let room = self.labels[label].room as usize;
            if is_wanted(room, steps) {
                found.push(FloodHit { label, room, steps });
            }
            let is_at_end = replayer.graph.is_exit(room) || steps == max_steps;
            if is_at_end || !replayer.spend(WORK_PER_LABEL) {
                break;
            }
            self.extend(replayer, label);
            label += 1;
        }
        found
    }

    fn extend(&mut self, replayer: &mut Replayer<'_>, from: usize) {
        let graph = replayer.graph;
        let label = self.labels[from];
        for next in graph.successors(label.room as usize) {
            if !replayer.inventory().can_enter(next) {
                continue;
            }
            let mut change = replayer.inventory().change(next);
            // With no healing, no way back into a room is kept, so only a large object is met
            // twice.
            let may_meet_twice = graph.has_healing() || graph.things().has_shared();
            for thing in graph.things().at(next).filter(|_| may_meet_twice) {
                if !replayer.inventory().used().has(thing) && self.passes(replayer, from, thing) {
                    change -= graph.things().bonus(thing);
                }
            }
            let health = graph.rule().health_after(label.health, change);
            if health > self.best[next] && replayer.has_hope(next, health) {
                self.add(next, from, health);
            }
        }
    }

    /// A label for which there is no memory is left out. That can only make a route longer.
    fn add(&mut self, room: usize, parent: usize, health: i64) {
        let label = FloodLabel {
            room: room as u32,
            parent: parent as u32,
            health,
        };
        let is_listed = self.best[room] > 0 || memory::push(&mut self.touched, label.room).is_ok();
        if is_listed && memory::push(&mut self.labels, label).is_ok() {
            self.best[room] = health;
        }
    }

    /// Keeps only the labels that were found or have yet to be extended, and their ancestors.
    /// Returns the new index of `next`, the first that has yet to be extended.
    fn drop_dead_ends(&mut self, next: usize, found: &mut [FloodHit]) -> usize {
        let count = self.labels.len();
        let (Ok(mut is_kept), Ok(mut numbers)) =
            (memory::filled(count, false), memory::filled(count, 0))
        else {
            return next;
        };
        is_kept[next..].fill(true);
        for found in found.iter() {
            is_kept[found.label] = true;
        }
        // A parent comes before its children.
        for (index, label) in self.labels.iter().enumerate().rev() {
            is_kept[label.parent as usize] |= is_kept[index];
        }

        let mut kept = 0;
        for index in (0..count).filter(|&index| is_kept[index]) {
            let label = self.labels[index];
            let parent = numbers[label.parent as usize];
            self.labels[kept] = FloodLabel { parent, ..label };
            numbers[index] = kept as u32;
            kept += 1;
        }
        self.labels.truncate(kept);
        for found in found {
            found.label = numbers[found.label] as usize;
        }
        numbers[next] as usize
    }

    /// The rooms from a label back to where the flood began.
    fn way_back(&self, label: usize) -> impl Iterator<Item = usize> {
        let parent = |&label: &usize| (label > 0).then(|| self.labels[label].parent as usize);
        std::iter::successors(Some(label), parent).map(|label| self.labels[label].room as usize)
    }

    fn passes(&self, replayer: &mut Replayer<'_>, label: usize, thing: usize) -> bool {
        self.way_back(label).any(|passed| {
            replayer.spend(1);
            replayer
                .graph
                .things()
                .at(passed)
                .any(|other| other == thing)
        })
    }

    /// The rooms from where the flood began to what it found, both included.
    pub fn path_to(&self, replayer: &mut Replayer<'_>, found: &FloodHit) -> Vec<usize> {
        let mut path: Vec<usize> = self.way_back(found.label).collect();
        replayer.spend(path.len());
        path.reverse();
        path
    }
}
