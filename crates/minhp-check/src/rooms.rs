//! Small classic grids, and the forms in which solutions read them.

use std::fmt::Write;

/// At least one row, all of one length that is not 0.
pub type Rooms = Vec<Vec<i32>>;

/// The values of a grid.
pub fn copy(grid: &minhp::Grid<'_>) -> Rooms {
    (0..grid.rows())
        .map(|row| {
            (0..grid.cols())
                .filter_map(|col| grid.get((row, col)))
                .collect()
        })
        .collect()
}

/// A grid that `room` fills, row by row.
pub(crate) fn from_fn(rows: usize, cols: usize, mut room: impl FnMut() -> i32) -> Rooms {
    (0..rows)
        .map(|_| (0..cols).map(|_| room()).collect())
        .collect()
}

/// How many rooms there are.
pub fn count(rooms: &Rooms) -> usize {
    rooms.len() * rooms[0].len()
}

/// The least starting health. Panics if `rooms` is empty or ragged.
pub fn answer(rooms: &Rooms) -> i64 {
    minhp::min_health(rooms).expect("the rooms are a rectangle of 32-bit values")
}

/// As in `[[1,2],[3,4]]`.
pub fn literal(rooms: &Rooms) -> String {
    format!("{rooms:?}").replace(' ', "")
}

/// A line with the numbers of rows and columns, and then a line for each row.
pub fn sized(rooms: &Rooms) -> String {
    let mut text = format!("{} {}\n", rooms.len(), rooms[0].len());
    for row in rooms {
        for (col, value) in row.iter().enumerate() {
            let is_last = col + 1 == row.len();
            let _ = write!(text, "{value}{}", if is_last { '\n' } else { ' ' });
        }
    }
    text
}

/// A count, and then each grid as `sized`.
pub fn cases(grids: &[&Rooms]) -> String {
    let mut text = format!("{}\n", grids.len());
    text.extend(grids.iter().map(|grid| sized(grid)));
    text
}
