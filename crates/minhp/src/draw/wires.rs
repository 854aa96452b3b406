//! The wires from each opener to what it opens.

use std::collections::BTreeMap;

use crate::level::Tile;
use crate::{Level, Place};

/// More wires than this would clutter the picture.
const MAX_WIRES: usize = 60;

/// For each wire, the first room of its opener and of its door. There are none if there are too
/// many.
pub fn wires_of(level: &Level<'_>) -> Vec<[Place; 2]> {
    let palette = level.tiles().map_or(&[][..], |tiles| &tiles.palette);
    if !palette
        .iter()
        .flat_map(Tile::pieces)
        .any(|piece| piece.is_wired)
    {
        return Vec::new();
    }
    let (mut openers, mut targets) = (BTreeMap::new(), BTreeMap::new());
    for place in (0..level.rows() * level.cols()).map(|room| level.place_of(room)) {
        for piece in level.tile(place).into_iter().flat_map(Tile::pieces) {
            targets.entry(piece.object).or_insert(place);
            for &target in &piece.opens {
                openers.entry((piece.object, target)).or_insert(place);
            }
        }
    }
    let wire = |((_, target), from)| Some([from, *targets.get(&Some(target))?]);
    let wires = Vec::from_iter(openers.into_iter().filter_map(wire));
    if wires.len() <= MAX_WIRES {
        wires
    } else {
        Vec::new()
    }
}
