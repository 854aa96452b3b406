//! The peers for levels: searches as anyone would first write them.

use std::collections::{HashMap, VecDeque};

/// Breadth first over (place, rooms used), for a walled map of at most 128 rooms that hurt or heal,
/// under the rules of the generated levels. Gives 0 if no health up to the cap survives.
pub fn breadth_first(map: &str) -> i64 {
    const CAP: i64 = 5;
    let (rooms, width) = (map.as_bytes(), map.find('\n').unwrap_or(0) + 1);
    let value = |room: usize| {
        [(b'g', -1), (b'o', -2), (b'*', 2)]
            .iter()
            .find(|kind| kind.0 == rooms[room])
            .map_or(0, |kind| kind.1)
    };
    let mut valued = 0;
    let bit = |room| {
        valued += u32::from(value(room) != 0);
        if value(room) == 0 {
            0
        } else {
            1_u128 << (valued - 1)
        }
    };
    let bits: Vec<u128> = (0..rooms.len()).map(bit).collect();
    let survives = |health: &i64| {
        let mut queue = VecDeque::from([(map.find('@').unwrap_or(0), 0, *health)]);
        let mut best = HashMap::new();
        while let Some((room, used, health)) = queue.pop_front() {
            for next in [room + 1, room + width, room - 1, room - width]
                .into_iter()
                .filter(|&next| rooms[next] != b'#')
            {
                let health = CAP.min(
                    health
                        + if used & bits[next] == 0 {
                            value(next)
                        } else {
                            0
                        },
                );
                let best = best.entry((next, used | bits[next])).or_insert(0);
                if rooms[next] == b'H' {
                    return true;
                } else if health > *best {
                    *best = health;
                    queue.push_back((next, used | bits[next], health));
                }
            }
        }
        false
    };
    (1..=CAP).find(survives).unwrap_or(0)
}

/// The `pathfinding` crate's Dijkstra, corner to corner, where no room heals.
pub fn dijkstra(rooms: &[i32], side: usize) -> i64 {
    let successors = |&room: &u32| {
        let (room, col) = (room as usize, room as usize % side);
        let next = [
            (col + 1 < side, room + 1),
            (room + side < rooms.len(), room + side),
            (col > 0, room.wrapping_sub(1)),
            (room >= side, room.wrapping_sub(side)),
        ];
        next.into_iter()
            .filter(|next| next.0)
            .map(|(_, next)| (next as u32, -i64::from(rooms[next])))
    };
    let found =
        pathfinding::prelude::dijkstra(&0, successors, |&room| room as usize == rooms.len() - 1);
    found.map_or(0, |(_, damage)| 1 + damage - i64::from(rooms[0]))
}
