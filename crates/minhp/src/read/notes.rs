//! What a user should know about levels that were read without error.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::levels::Levels;
use super::number;
use crate::level::{Course, Origin};
use crate::words::{Message, Setting, Value};
use crate::{Level, Moves, Place, Rules};

const MAX_LISTED: usize = 20;

pub fn about(levels: &Levels, rules: &Rules) -> Vec<Message> {
    let of_numbers = || {
        levels
            .iter()
            .filter(|level| level.origin() == Origin::Numbers)
    };
    let mut notes = Vec::new();

    let goes_four_ways =
        |level: Cow<'_, _>| Course::of(&level).is_ok_and(|course| course.moves == Moves::Four);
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
fn numbers_left_over<'a>(levels: impl Iterator<Item = Cow<'a, Level<'static>>>) -> Option<Message> {
    let numbers = levels.flat_map(|level| {
        let cols = level.cols();
        (0..level.rows())
            .flat_map(move |row| (0..cols).map(move |col| Place::new(row, col)))
            .filter_map(move |place| match level.tile(place) {
                Some(_) => None,
                None => level.grid().get(place),
            })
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
pub fn unused_symbols(levels: &Levels, rules: &Rules) -> Vec<String> {
    let mut unused: BTreeSet<&str> = rules.legend.keys().map(String::as_str).collect();
    for level in levels.iter() {
        if unused.is_empty() {
            break;
        }
        for tile in level.tiles().iter().flat_map(|tiles| &tiles.palette) {
            unused.remove(tile.symbol.as_str());
        }
    }
    unused.into_iter().map(str::to_owned).collect()
}
