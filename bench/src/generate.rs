//! Levels of rooms and corridors, as a game's generator makes them.

use fastrand::Rng;

const SIDE: usize = 200;
/// The map is cut into this many plots each way, with one chamber in each.
const PLOTS: usize = 8;

/// A character map with 60 monsters `M`, 20 potions `P` and pools of lava `~`.
pub fn rooms_and_corridors(rng: &mut Rng) -> String {
    let mut map = vec![vec![b'#'; SIDE]; SIDE];
    let plot = SIDE / PLOTS;
    let mut centres = Vec::new();
    for index in 0..PLOTS * PLOTS {
        let (height, width) = (rng.usize(5..plot - 6), rng.usize(5..plot - 6));
        let (top, left) = (
            index / PLOTS * plot + rng.usize(1..plot - height),
            index % PLOTS * plot + rng.usize(1..plot - width),
        );
        map[top..top + height]
            .iter_mut()
            .for_each(|row| row[left..left + width].fill(b'.'));
        centres.push((top + height / 2, left + width / 2));
    }

    // A random spanning tree of the plots, and a quarter of the other corridors for loops.
    let across = (0..PLOTS * PLOTS)
        .filter(|index| index % PLOTS + 1 < PLOTS)
        .map(|index| (index, index + 1));
    let mut corridors: Vec<_> = across
        .chain((0..PLOTS * (PLOTS - 1)).map(|index| (index, index + PLOTS)))
        .collect();
    rng.shuffle(&mut corridors);
    let mut group: Vec<usize> = (0..PLOTS * PLOTS).collect();
    for (a, b) in corridors {
        let (kept, merged) = (group[a], group[b]);
        if kept != merged || rng.u8(..4) == 0 {
            group
                .iter_mut()
                .filter(|group| **group == merged)
                .for_each(|group| *group = kept);
            let (from, to) = (centres[a], centres[b]);
            map[from.0][from.1.min(to.1)..=from.1.max(to.1)].fill(b'.');
            map[from.0.min(to.0)..=from.0.max(to.0)]
                .iter_mut()
                .for_each(|row| row[to.1] = b'.');
        }
    }

    for (symbol, (row, col)) in [(b'S', centres[0]), (b'E', centres[PLOTS * PLOTS - 1])] {
        map[row][col] = symbol;
    }
    for (symbol, count, reach) in [(b'~', 40, 4), (b'M', 60, 1), (b'P', 20, 1)] {
        for _ in 0..count {
            let mut places =
                std::iter::repeat_with(|| (rng.usize(..SIDE - reach), rng.usize(..SIDE - reach)));
            let (top, left) = places
                .find(|&(row, col)| map[row][col] == b'.')
                .unwrap_or_default();
            let patch = map[top..top + reach]
                .iter_mut()
                .flat_map(|row| &mut row[left..left + reach]);
            patch
                .filter(|room| **room == b'.')
                .for_each(|room| *room = symbol);
        }
    }
    String::from_utf8_lossy(&map.join(&b'\n')).into_owned()
}
