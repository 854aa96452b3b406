//! The three baselines in plain Rust. [`crate::cpp`] runs their twins.

#[inline(never)]
pub fn textbook(rooms: &[Vec<i32>]) -> i64 {
    let rows = rooms.len();
    let cols = rooms[0].len();
    let mut need = vec![vec![i32::MAX; cols + 1]; rows + 1];
    need[rows][cols - 1] = 1;
    for i in (0..rows).rev() {
        for j in (0..cols).rev() {
            need[i][j] = (need[i + 1][j].min(need[i][j + 1]) - rooms[i][j]).max(1);
        }
    }
    need[0][0].into()
}

#[inline(never)]
pub fn rolling(rooms: &[i32], cols: usize) -> i64 {
    let mut need = vec![i32::MAX; cols];
    need[cols - 1] = 1;
    for row in rooms.rchunks_exact(cols) {
        let mut right = i32::MAX;
        for (need, room) in need.iter_mut().zip(row).rev() {
            right = (right.min(*need) - room).max(1);
            *need = right;
        }
    }
    need[0].into()
}

#[inline(never)]
pub fn read_only(rooms: &[i32]) -> i64 {
    rooms
        .iter()
        .fold(0_i32, |sum, &room| sum.wrapping_add(room))
        .into()
}
