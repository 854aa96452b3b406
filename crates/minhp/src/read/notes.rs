//! What a user should know about levels that were read without error.

use std::collections::BTreeSet;

use super::number;
use crate::level::{Course, Origin};
use crate::words::{Message, Setting, Value};
use crate::{Level, Moves, Place, Rules};

const MAX_LISTED: usize = 20;

pub fn about(levels: &[Level<'_>], rules: &Rules) -> Vec<Message> {
    let of_numbers = || {
        levels
            .iter()
            .filter(|level| level.origin() == Origin::Numbers)
    };
    let mut notes = Vec::new();

    let goes_four_ways = |level| Course::of(level).is_ok_and(|course| course.moves == Moves::Four);
    if rules.moves.is_none() && of_numbers().any(goes_four_ways) {
        let classic = Setting::new("settings.moves.to").to("right-down");
        notes.push(Message::new("reading.four-moves").with("remedy", classic));
    }

    let has_tile_ids = rules.legend.keys().any(|symbol| number::is_numeric(symbol));
    if has_tile_ids && rules.others.is_none() {
        notes.extend(numbers_left_over(of_numbers()));
    }
    notes
}

/// Lists the numbers that the legend does not name, if there are any.
fn numbers_left_over<'a>(levels: impl Iterator<Item = &'a Level<'a>>) -> Option<Message> {
    let numbers = levels.flat_map(|level| {
        (0..level.rows())
            .flat_map(|row| (0..level.cols()).map(move |col| Place::new(row, col)))
            .filter(|&place| level.tile(place).is_none())
            .filter_map(|place| level.grid().get(place))
    });
    let mut left_over = BTreeSet::new();
    for number in numbers {
        left_over.insert(number);
        if left_over.len() > MAX_LISTED {
            break;
        }
    }
    let message = match left_over.len() {
        0 => return None,
        1..=MAX_LISTED => Message::new("doubts.numbers-left-over"),
        _ => Message::new("doubts.numbers-left-over.many"),
    };
    let listed: Value = left_over.into_iter().take(MAX_LISTED).collect();
    Some(
        message
            .with("numbers", listed)
            .with("remedy", Setting::new("settings.others")),
    )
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
