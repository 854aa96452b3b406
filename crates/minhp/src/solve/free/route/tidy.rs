//! Shortens a route for as long as it still survives.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::flood::Flood;
use super::replay::Replayer;
use crate::solve::free::graph::Graph;

/// Putting a visit to a room into a hash table.
const WORK_PER_VISIT: usize = 16;

pub fn shorten(rooms: &mut Vec<usize>, replayer: &mut Replayer<'_>, flood: &mut Flood) {
    loop {
        let length = rooms.len();
        erase_loops(rooms, replayer);
        take_shortcuts(rooms, replayer, flood);
        if rooms.len() == length {
            return;
        }
    }
}

/// Drops each stretch that returns to where it began, if the rest survives without it.
fn erase_loops(rooms: &mut Vec<usize>, replayer: &mut Replayer<'_>) {
    let mut visits = Visits::of(rooms, replayer);
    let mut from = 0;
    while from < rooms.len() && replayer.spend(1) {
        let survives = |&to: &usize| replayer.replay(&[&rooms[..from], &rooms[to..]]).is_some();
        let loop_end = visits.after(from, rooms[from]).find(survives);
        if let Some(to) = loop_end {
            rooms.drain(from..to);
            visits = Visits::of(rooms, replayer);
        }
        from += 1;
    }
}

/// Joins two of the rooms that matter by a shorter way, wherever the route survives that.
fn take_shortcuts(rooms: &mut Vec<usize>, replayer: &mut Replayer<'_>, flood: &mut Flood) {
    let mut visits = Visits::of(rooms, replayer);
    let mut from = 0;
    while from < rooms.len() && replayer.spend(1) {
        if (from == 0 || matters(replayer.graph, rooms[from]))
            && let Some(shorter) = shortcut_from(from, rooms, &visits, replayer, flood)
        {
            *rooms = shorter;
            visits = Visits::of(rooms, replayer);
        }
        from += 1;
    }
}

/// The route with a shortcut that leaves it at the index `from`. The farthest is tried first.
fn shortcut_from(
    from: usize,
    rooms: &[usize],
    visits: &Visits,
    replayer: &mut Replayer<'_>,
    flood: &mut Flood,
) -> Option<Vec<usize>> {
    let graph = replayer.graph;
    let last = rooms.len() - 1;
    // The indices at which a path of `steps` steps could rejoin the route and make it shorter.
    let rejoins_at = |room: usize, steps: usize| -> Vec<usize> {
        if graph.is_exit(room) {
            // Any exit ends the route.
            Vec::from_iter((last > from + steps).then_some(last))
        } else if matters(graph, room) {
            visits.after(from + steps, room).collect()
        } else {
            Vec::new()
        }
    };
    let saves_steps = |room, steps| !rejoins_at(room, steps).is_empty();
    let arrivals = flood.run(replayer, &rooms[..=from], rooms.len() - from, saves_steps);

    for arrival in arrivals.iter().rev() {
        if !replayer.has_work_left() {
            break;
        }
        let path = flood.path_to(replayer, arrival);
        for to in rejoins_at(arrival.room, arrival.steps) {
            let parts = [&rooms[..from], &path, &rooms[to + 1..]];
            if replayer.replay(&parts).is_some() {
                return Some(parts.concat());
            }
        }
    }
    None
}

/// Whether a route might go out of its way for this room.
fn matters(graph: &Graph, room: usize) -> bool {
    graph.has_things(room) || graph.again(room) > 0
}

/// The indices at which a route is in each room.
struct Visits {
    latest: FxHashMap<u32, u32>,
    /// For each index, the index of the previous visit to the same room.
    previous: Vec<Option<u32>>,
}

impl Visits {
    /// If the work runs out, the later visits are left out.
    fn of(rooms: &[usize], replayer: &mut Replayer<'_>) -> Self {
        let mut latest = FxHashMap::with_capacity_and_hasher(rooms.len(), FxBuildHasher);
        let paid_for = rooms.iter().take_while(|_| replayer.spend(WORK_PER_VISIT));
        let visit = |(&room, index)| latest.insert(room as u32, index);
        let previous = paid_for.zip(0..).map(visit).collect();
        Self { latest, previous }
    }

    /// The visits to `room` that come after `index`, the latest first.
    fn after(&self, index: usize, room: usize) -> impl Iterator<Item = usize> {
        let latest = self.latest.get(&(room as u32)).copied();
        std::iter::successors(latest, |&visit| self.previous[visit as usize])
            .map(|visit| visit as usize)
            .take_while(move |&visit| visit > index)
    }
}
