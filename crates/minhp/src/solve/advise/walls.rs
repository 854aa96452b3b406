//! The fewest walls to remove so that an exit can be reached, if every lock is open.

use crate::level::{Setup, jumps_of};
use crate::solve::free::{Budget, Dijkstra, Halt};
use crate::{Level, Moves, Place, memory};

const STEPS: [(isize, isize); 8] = [
    (0, 1),
    (1, 0),
    (0, -1),
    (-1, 0),
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
];
/// Paths are compared by their walls, and ties are broken by their locks.
const COST_OF_A_WALL: i64 = 1 << 30;
const COST_OF_A_LOCK: i64 = 1;
const BYTES_PER_NODE: usize = 48;

/// The walls, in the order in which the path meets them; `None` if removing walls cannot help.
pub fn fewest(
    level: &Level<'_>,
    setup: &Setup,
    budget: &mut Budget,
) -> Result<Option<Vec<Place>>, Halt> {
    let jumps = jumps_of(level)?;
    let rooms = level.rows() * level.cols();
    memory::ensure(BYTES_PER_NODE * 2 * rooms)?;
    // Each room has a node for standing in it, and a later one for having stepped onto its jump.
    let standing = |place: Place| place.row * level.cols() + place.col;
    let place_of = |node: usize| level.place_of(node % rooms);
    let stepping_into = |place: Place| match level.contents(place) {
        room if room.wall => (standing(place), COST_OF_A_WALL),
        room => (
            standing(place) + usize::from(room.jump) * rooms,
            i64::from(room.lock) * COST_OF_A_LOCK,
        ),
    };
    let successors = |node: usize| {
        let from = place_of(node);
        let is_on_jump = node >= rooms;
        let steps = steps_from(level, setup.moves, from).take_while(move |_| !is_on_jump);
        let first = jumps.partition_point(|jump| jump.from < from);
        let landings = jumps[first..]
            .iter()
            .take_while(move |jump| is_on_jump && jump.from == from)
            .map(|jump| (standing(jump.to), 0));
        steps.map(stepping_into).chain(landings)
    };

    let start = standing(setup.start);
    let is_exit = |node| setup.is_exit(place_of(node));
    let way = Dijkstra::path_charged(2 * rooms, start, successors, is_exit, budget)?;
    Ok(way.map(|way| {
        let way = way.into_iter().map(place_of);
        way.filter(|&place| level.contents(place).wall).collect()
    }))
}

/// A diagonal step past a wall is left out. With that wall gone, two straight steps do as well.
fn steps_from(level: &Level<'_>, moves: Moves, from: Place) -> impl Iterator<Item = Place> {
    let count = match moves {
        Moves::RightDown => 2,
        Moves::Four => 4,
        Moves::Eight => 8,
    };
    STEPS[..count].iter().filter_map(move |&(down, right)| {
        let row = from
            .row
            .checked_add_signed(down)
            .filter(|&row| row < level.rows())?;
        let col = from
            .col
            .checked_add_signed(right)
            .filter(|&col| col < level.cols())?;
        let is_clear = |place: Place| {
            let room = level.contents(place);
            !room.wall && !room.lock
        };
        let is_straight = down == 0 || right == 0;
        let is_allowed = is_straight
            || [Place::new(from.row, col), Place::new(row, from.col)]
                .into_iter()
                .all(is_clear);
        is_allowed.then_some(Place::new(row, col))
    })
}
