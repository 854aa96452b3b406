//! The benchmark's grids and levels, the same in every run.

use fastrand::Rng;
use minhp::Place;

const SEED: u64 = 174;
const SIDE: usize = 200;
/// The map is cut into this many plots each way, with one chamber in each.
const PLOTS: usize = 8;
const PLOT_SIDE: usize = SIDE / PLOTS;
const FLOOR: u8 = b'.';

type Map = Vec<Vec<u8>>;

pub fn seeded() -> Rng {
    Rng::with_seed(SEED)
}

/// Rooms that drift down, so that the answer depends on the whole grid.
pub fn harsh(count: usize) -> Vec<i32> {
    let mut rng = seeded();
    (0..count).map(|_| rng.i32(-1000..=200)).collect()
}

/// A character map as a game's generator makes it, with 60 monsters `M`, 20 potions `P` and pools
/// of lava `~`.
pub fn rooms_and_corridors(rng: &mut Rng) -> String {
    let mut map = vec![vec![b'#'; SIDE]; SIDE];
    let centres: Vec<Place> = (0..PLOTS * PLOTS)
        .map(|plot| dig_chamber(&mut map, plot, rng))
        .collect();
    for (from, to) in corridors(rng) {
        dig_corridor(&mut map, centres[from], centres[to]);
    }
    for (symbol, place) in [(b'S', centres[0]), (b'E', centres[centres.len() - 1])] {
        map[place.row][place.col] = symbol;
    }
    for (symbol, count, side) in [(b'~', 40, 4), (b'M', 60, 1), (b'P', 20, 1)] {
        for _ in 0..count {
            cover_floor(&mut map, symbol, side, rng);
        }
    }
    String::from_utf8_lossy(&map.join(&b'\n')).into_owned()
}

/// Returns its centre.
fn dig_chamber(map: &mut Map, plot: usize, rng: &mut Rng) -> Place {
    let height = rng.usize(5..PLOT_SIDE - 6);
    let width = rng.usize(5..PLOT_SIDE - 6);
    let top = plot / PLOTS * PLOT_SIDE + rng.usize(1..PLOT_SIDE - height);
    let left = plot % PLOTS * PLOT_SIDE + rng.usize(1..PLOT_SIDE - width);
    for row in &mut map[top..top + height] {
        row[left..left + width].fill(FLOOR);
    }
    Place::new(top + height / 2, left + width / 2)
}

/// Pairs of plots: a random spanning tree, and a quarter of the other neighbours for loops.
fn corridors(rng: &mut Rng) -> Vec<(usize, usize)> {
    let across = (0..PLOTS * PLOTS)
        .filter(|plot| plot % PLOTS + 1 < PLOTS)
        .map(|plot| (plot, plot + 1));
    let down = (0..PLOTS * (PLOTS - 1)).map(|plot| (plot, plot + PLOTS));
    let mut corridors: Vec<_> = across.chain(down).collect();
    rng.shuffle(&mut corridors);

    let mut component_of: Vec<usize> = (0..PLOTS * PLOTS).collect();
    corridors.retain(|&(from, to)| {
        let kept = component_of[from];
        let merged = component_of[to];
        for component in component_of.iter_mut().filter(|found| **found == merged) {
            *component = kept;
        }
        let is_in_tree = kept != merged;
        is_in_tree || rng.u8(..4) == 0
    });
    corridors
}

/// Across, and then up or down.
fn dig_corridor(map: &mut Map, from: Place, to: Place) {
    map[from.row][from.col.min(to.col)..=from.col.max(to.col)].fill(FLOOR);
    for row in &mut map[from.row.min(to.row)..=from.row.max(to.row)] {
        row[to.col] = FLOOR;
    }
}

/// Covers the floor within a square whose top left is a random room of floor.
fn cover_floor(map: &mut Map, symbol: u8, side: usize, rng: &mut Rng) {
    let corner = loop {
        let place = Place::new(rng.usize(..SIDE - side), rng.usize(..SIDE - side));
        if map[place.row][place.col] == FLOOR {
            break place;
        }
    };
    for row in &mut map[corner.row..corner.row + side] {
        for room in &mut row[corner.col..corner.col + side] {
            if *room == FLOOR {
                *room = symbol;
            }
        }
    }
}
