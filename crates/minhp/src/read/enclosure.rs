//! Checks where walls let the player go, since an input need not say what lies beyond them.

use crate::level::jumps_of;
use crate::{Error, Level, Place, memory};

/// A `wanted` room that the player can reach and then leave, if there is one.
///
/// Every lock counts as open, and every jump as taken. With no start, he may start anywhere.
/// Four-way steps are enough, since a diagonal one needs both rooms beside it to be open.
pub fn reached(level: &Level<'_>, wanted: impl Fn(Place) -> bool) -> Result<Option<Place>, Error> {
    let (rows, cols) = (level.rows(), level.cols());
    let places = (0..rows * cols).map(|room| level.place_of(room));
    let mut open = match level.rules().start {
        Some(start) => Vec::from_iter(level.contains(start).then_some(start)),
        None => memory::collect(places.clone().filter(|&it| level.contents(it).start))?,
    };
    if open.is_empty() {
        open = memory::collect(places)?;
    }
    for jump in jumps_of(level).unwrap_or_default() {
        memory::push(&mut open, jump.to)?;
    }
    let has_marked_exits = level.rules().exits.is_empty();
    let mut is_seen = memory::filled(rows * cols, false)?;
    while let Some(place @ Place { row, col }) = open.pop() {
        let room = level.contents(place);
        let was_seen = std::mem::replace(&mut is_seen[row * cols + col], true);
        if was_seen || room.wall || room.exit && has_marked_exits {
            continue;
        } else if wanted(place) {
            return Ok(Some(place));
        }
        memory::reserve(&mut open, 4)?;
        open.extend(place.neighbours().filter(|&next| level.contains(next)));
    }
    Ok(None)
}
