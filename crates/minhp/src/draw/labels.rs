//! What a level's rooms and symbols are written as.

use crate::level::Origin;
use crate::plain_text::printable_up_to;
use crate::{Level, Place};

/// The longest side at which rooms keep their symbols.
const MAX_LABELLED: usize = 250;
const MAX_LABEL_CHARS: usize = 12;
const MAX_KEY_SYMBOLS: usize = 12;

/// A symbol that hurts or heals, for a picture's key.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub text: String,
    pub value: i32,
    pub repeats: bool,
}

/// One row after another; nothing for a level that is too large to label.
pub fn of_rooms(level: &Level<'_>) -> Vec<String> {
    if level.rows().max(level.cols()) > MAX_LABELLED {
        return Vec::new();
    }
    (0..level.rows())
        .flat_map(|row| (0..level.cols()).map(move |col| Place::new(row, col)))
        .map(|place| label(level, place))
        .collect()
}

fn label(level: &Level<'_>, place: Place) -> String {
    let value = level.impact(place).first;
    let Some(tile) = level.tile(place) else {
        return value.to_string();
    };
    // Its own number would pass for harm or healing.
    let is_numbered_wall = tile.contents.wall && level.origin() == Origin::Numbers;
    if !tile.symbol().is_empty() && !is_numbered_wall {
        return printable_up_to(tile.symbol(), MAX_LABEL_CHARS);
    }
    match &tile.contents {
        contents if contents.wall => "#".to_owned(),
        _ if value != 0 => value.to_string(),
        contents if contents.start => "S".to_owned(),
        contents if contents.exit => "E".to_owned(),
        _ => ".".to_owned(),
    }
}

pub fn symbols(level: &Level<'_>) -> Vec<Symbol> {
    let palette = level.tiles().into_iter().flat_map(|tiles| &tiles.palette);
    palette
        .filter(|tile| !tile.symbol().is_empty())
        .map(|tile| {
            let impact = tile.contents.impact(level.effect());
            Symbol {
                text: printable_up_to(tile.symbol(), MAX_LABEL_CHARS),
                value: impact.first,
                repeats: impact.again == impact.first,
            }
        })
        .filter(|symbol| symbol.value != 0)
        .take(MAX_KEY_SYMBOLS)
        .collect()
}
