//! What a user should know about levels that were read without error.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::levels::Levels;
use crate::level::{Course, Origin};
use crate::words::{Message, Setting};
use crate::{Level, Moves, Rules};

/// The most doubts of its levels that an input's notes hold.
const MAX_DOUBTS: usize = 20;

/// A plain grid's moves are not these, so the default may surprise.
pub fn four_moves(levels: &Levels, rules: &Rules) -> Option<Message> {
    let goes_four_ways = |level: Cow<'_, Level<'_>>| {
        level.origin() == Origin::Numbers
            && Course::of(&level).is_ok_and(|course| course.moves == Moves::Four)
    };
    (rules.moves.is_none() && levels.samples().any(goes_four_ways)).then(|| {
        let classic = Setting::new("settings.moves.to").to("right-down");
        Message::new("reading.four-moves").with("remedy", classic)
    })
}

/// The levels' own doubts, with none twice. Those about places wait if later rules may give them.
pub fn doubts(levels: &Levels, are_places_final: bool) -> Vec<Message> {
    let doubts_of = |level: Cow<'_, Level<'_>>| {
        if are_places_final {
            level.doubts()
        } else {
            level.doubts_of_rooms()
        }
    };
    let mut doubts = Vec::new();
    for doubt in levels.samples().flat_map(doubts_of) {
        if doubts.len() == MAX_DOUBTS {
            break;
        } else if !doubts.contains(&doubt) {
            doubts.push(doubt);
        }
    }
    doubts
}

/// The legend's symbols that no room of `levels` has.
pub fn unused_symbols(levels: &Levels, rules: &Rules) -> Vec<String> {
    let mut unused: BTreeSet<&str> = rules.legend.keys().map(String::as_str).collect();
    for level in levels.samples() {
        if unused.is_empty() {
            break;
        }
        for tile in level.tiles().iter().flat_map(|tiles| &tiles.palette) {
            unused.remove(tile.symbol());
        }
    }
    unused.into_iter().map(str::to_owned).collect()
}
