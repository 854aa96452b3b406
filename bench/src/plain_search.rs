//! The peers for levels: searches as anyone would first write them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

/// Breadth first over (place, rooms used), for a walled map of at most 128 rooms that hurt or heal,
/// under the rules of the generated levels. Gives 0 if no health up to the cap survives.
pub fn breadth_first(map: &str) -> i64 {
    const CAP: i64 = 5;
    let rooms = map.as_bytes();
    let width = map.find('\n').unwrap_or(0) + 1;
    let start = map.find('@').unwrap_or(0);
    let value = |room: usize| match rooms[room] {
        b'g' => -1,
        b'o' => -2,
        b'*' => 2,
        _ => 0,
    };
    // Each room that has a value gets one bit in the set of those used.
    let mut bits = vec![0_u128; rooms.len()];
    for (bit, room) in (0..rooms.len())
        .filter(|&room| value(room) != 0)
        .enumerate()
    {
        bits[room] = 1 << bit;
    }
    let survives = |&health: &i64| {
        let mut queue = VecDeque::from([(start, 0, health)]);
        let mut best = HashMap::new();
        while let Some((room, used, health)) = queue.pop_front() {
            for next in [room + 1, room + width, room - 1, room - width] {
                match rooms[next] {
                    b'#' => continue,
                    b'H' => return true,
                    _ => {}
                }
                let is_fresh = used & bits[next] == 0;
                let health = CAP.min(health + if is_fresh { value(next) } else { 0 });
                let used = used | bits[next];
                let best = best.entry((next, used)).or_insert(0);
                if health > *best {
                    *best = health;
                    queue.push_back((next, used, health));
                }
            }
        }
        false
    };
    (1..=CAP).find(survives).unwrap_or(0)
}

/// Dijkstra's algorithm on an array with a binary heap, corner to corner, where no room heals.
pub fn dijkstra(rooms: &[i32], side: usize) -> i64 {
    let mut damage = vec![i32::MAX; rooms.len()];
    damage[0] = -rooms[0];
    let mut heap = BinaryHeap::from([Reverse((damage[0], 0_u32))]);
    while let Some(Reverse((so_far, room))) = heap.pop() {
        let room = room as usize;
        if room == rooms.len() - 1 {
            return 1 + i64::from(so_far);
        }
        if so_far > damage[room] {
            continue;
        }
        let col = room % side;
        let neighbours = [
            (col + 1 < side, room + 1),
            (room + side < rooms.len(), room + side),
            (col > 0, room.wrapping_sub(1)),
            (room >= side, room.wrapping_sub(side)),
        ];
        for (is_on_grid, next) in neighbours {
            if is_on_grid && so_far - rooms[next] < damage[next] {
                damage[next] = so_far - rooms[next];
                heap.push(Reverse((damage[next], next as u32)));
            }
        }
    }
    0
}
