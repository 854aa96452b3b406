//! The things that stand on a map's ground. An object is one token, however many rooms it lies in.

use super::canvas::{Hex, SvgCanvas};
use crate::Place;
use crate::draw::colour::{Colour, INK, mix};
use crate::draw::highlight::PieceRole;
use crate::draw::scene::Scene;
use crate::draw::trail::Vec2;

/// One room's share of a token.
pub struct Token {
    pub place: Place,
    pub fill: Colour,
    pub edge: Colour,
}

pub fn edge_of(fill: Colour, role: Option<PieceRole>) -> Colour {
    role.map_or_else(|| mix(fill, INK, 0.4), PieceRole::ink)
}

/// All edges are drawn before any fill, so that no line is left inside an object.
pub fn draw(canvas: &mut SvgCanvas, scene: &Scene, tokens: &[Token], (wide, tall): Vec2) {
    let side = wide.min(tall);
    let mut paint = |token: &Token, gap: f64, colour: Colour| {
        let corner = (
            token.place.col as f64 * wide + gap,
            token.place.row as f64 * tall + gap,
        );
        for (cols, rows) in spans(scene, token.place) {
            let size = (cols * wide - 2.0 * gap, rows * tall - 2.0 * gap);
            canvas.rect(corner, size, 0.33 * side - gap, Hex(colour));
        }
    };
    let gap = 0.07 * side;
    for token in tokens {
        paint(token, gap, token.edge);
    }
    for token in tokens {
        paint(token, gap + (0.035 * side).max(1.0), token.fill);
    }
}

/// The sizes, in rooms, of the rectangles that start at this room and lie wholly in its object.
fn spans(scene: &Scene, place: Place) -> Vec<Vec2> {
    let joins = scene.joins(place);
    let is_square =
        joins.right && joins.down && scene.joins(Place::new(place.row, place.col + 1)).down;
    match (joins.right, joins.down) {
        _ if is_square => vec![(2.0, 2.0)],
        (true, true) => vec![(2.0, 1.0), (1.0, 2.0)],
        (true, false) => vec![(2.0, 1.0)],
        (false, true) => vec![(1.0, 2.0)],
        (false, false) => vec![(1.0, 1.0)],
    }
}
