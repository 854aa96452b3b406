//! Objects that lie in several rooms, each of which should look like one thing.

/// The sides on which a room's object continues into the next room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Joins {
    pub up: bool,
    pub down: bool,
    pub left: bool,
    pub right: bool,
}

impl Joins {
    pub fn any(self) -> bool {
        self != Self::default()
    }

    /// The box-drawing character for these sides.
    pub fn drawn(self) -> char {
        const LINES: [[char; 4]; 4] = [
            [' ', '═', '═', '═'],
            ['║', '╔', '╗', '╦'],
            ['║', '╚', '╝', '╩'],
            ['║', '╠', '╣', '╬'],
        ];
        let upright = 2 * usize::from(self.up) + usize::from(self.down);
        let level = 2 * usize::from(self.left) + usize::from(self.right);
        LINES[upright][level]
    }
}

/// The object that each room shows, one row after another.
pub struct Objects {
    pub of_room: Vec<Option<u32>>,
    pub cols: usize,
}

impl Objects {
    pub fn joins(&self, room: usize) -> Joins {
        let [up, down, left, right] = self.neighbours(room).map(|next| next.is_some());
        Joins {
            up,
            down,
            left,
            right,
        }
    }

    /// The rooms that need no mark: all but the middle one of each unbroken stretch of an object.
    pub fn unmarked(&self) -> Vec<usize> {
        let mut unmarked = Vec::new();
        let mut is_seen = vec![false; self.of_room.len()];
        for first in 0..self.of_room.len() {
            let mut stretch = Vec::new();
            let mut pending = vec![first];
            while let Some(room) = pending.pop() {
                if !std::mem::replace(&mut is_seen[room], true) {
                    stretch.push(room);
                    pending.extend(self.neighbours(room).into_iter().flatten());
                }
            }
            let middle = self.middle_of(&stretch);
            unmarked.extend(stretch.into_iter().filter(|&room| Some(room) != middle));
        }
        unmarked
    }

    /// The rooms above, below, left and right, if they show the same object.
    fn neighbours(&self, room: usize) -> [Option<usize>; 4] {
        let object = self.of_room[room];
        let is_joined = |&next: &usize| object.is_some() && self.of_room.get(next) == Some(&object);
        let col = room % self.cols;
        let neighbours = [
            room.checked_sub(self.cols),
            Some(room + self.cols),
            (col > 0).then(|| room - 1),
            (col + 1 < self.cols).then_some(room + 1),
        ];
        neighbours.map(|next| next.filter(is_joined))
    }

    /// The first of the rooms that are nearest to the centre of them all.
    fn middle_of(&self, rooms: &[usize]) -> Option<usize> {
        let row_sum: usize = rooms.iter().map(|room| room / self.cols).sum();
        let col_sum: usize = rooms.iter().map(|room| room % self.cols).sum();
        let distance = |room: usize| {
            row_sum.abs_diff(room / self.cols * rooms.len())
                + col_sum.abs_diff(room % self.cols * rooms.len())
        };
        rooms
            .iter()
            .copied()
            .min_by_key(|&room| (distance(room), room))
    }
}
