//! What a user should know about levels that were read without error.

use std::collections::BTreeSet;

use crate::level::{Course, Origin};
use crate::{Level, Moves, Place, Rules};

const MAX_LISTED: usize = 20;

pub fn about(levels: &[Level<'_>], rules: &Rules) -> Vec<String> {
    let numbers = || {
        levels
            .iter()
            .filter(|level| level.origin() == Origin::Numbers)
    };
    let mut notes = Vec::new();
    if rules.moves.is_none()
        && numbers().any(|level| Course::of(level).is_ok_and(|course| course.moves == Moves::Four))
    {
        notes.push("a start, an exit or a wall is given, so moves go four ways; --moves right-down keeps the classic ones".into());
    }
    if rules.others.is_none()
        && rules
            .legend
            .keys()
            .any(|symbol| super::number::is_numeric(symbol))
    {
        let mut left_over = BTreeSet::new();
        for level in numbers() {
            let places = (0..level.rows())
                .flat_map(|row| (0..level.cols()).map(move |col| Place::new(row, col)));
            for number in places
                .filter(|&place| level.tile(place).is_none())
                .filter_map(|place| level.grid().get(place))
            {
                if left_over.len() > MAX_LISTED {
                    break;
                }
                left_over.insert(number);
            }
        }
        if !left_over.is_empty() {
            let listed: Vec<String> = left_over
                .iter()
                .take(MAX_LISTED)
                .map(i32::to_string)
                .collect();
            let more = if left_over.len() > MAX_LISTED {
                " and more"
            } else {
                ""
            };
            notes.push(format!(
                "these numbers are not in the legend, and count as health: {}{more}; if they are tile ids, add them or give --others",
                listed.join(", ")
            ));
        }
    }
    notes
}

/// The legend's symbols that no room of `levels` has.
pub fn unused_symbols(levels: &[Level<'_>], rules: &Rules) -> Vec<String> {
    let tiles = levels
        .iter()
        .flat_map(|level| level.tiles())
        .flat_map(|tiles| &tiles.palette);
    let used: BTreeSet<&str> = tiles.map(|tile| tile.symbol.as_str()).collect();
    rules
        .legend
        .keys()
        .filter(|symbol| !used.contains(symbol.as_str()))
        .cloned()
        .collect()
}
