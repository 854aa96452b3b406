//! What acts at a distance: the reach of things, and the wires from openers to doors.

use super::Rooms;
use crate::Place;
use crate::draw::cast::Role;
use crate::draw::colour::{HARM, INK, PAPER, mix};
use crate::draw::svg::canvas::{Canvas, Hex};
use crate::draw::trail::Point;

/// Tints one room of a reach, and outlines those of its top, left, right and bottom sides that are
/// borders.
pub fn reach_mark(canvas: &mut Canvas, (x, y): Point, (wide, tall): Point, is_border: [bool; 4]) {
    let tint = format_args!(r#"{}" fill-opacity="0.22"#, Hex(HARM));
    canvas.rect((x, y), (wide, tall), 0.0, tint);
    let (right, bottom) = (x + wide, y + tall);
    let sides = [
        [(x, y), (right, y)],
        [(x, y), (x, bottom)],
        [(right, y), (right, bottom)],
        [(x, bottom), (right, bottom)],
    ];
    let borders = sides
        .into_iter()
        .zip(is_border)
        .filter(|&(_, is_border)| is_border);
    canvas.strokes(borders.map(|(side, _)| side), 1.5, mix(HARM, INK, 0.3));
}

/// A line of dots, with a larger one at the opener.
pub fn wire_mark(canvas: &mut Canvas, from: Point, to: Point) {
    let gaps = ((to.0 - from.0).hypot(to.1 - from.1) / 5.0).ceil().max(1.0);
    let dot = |index: u32| {
        let share = f64::from(index) / gaps;
        [(
            from.0 + share * (to.0 - from.0),
            from.1 + share * (to.1 - from.1),
        ); 2]
    };
    let dots = Vec::from_iter((0..=gaps as u32).map(dot));
    canvas.strokes(&dots, 4.0, PAPER);
    canvas.strokes(&dots, 2.4, Role::Opener.ink());
    canvas.strokes([[from; 2]], 6.0, Role::Opener.ink());
}

impl Rooms<'_> {
    pub(super) fn draw_reach(&mut self) {
        let scene = self.scene;
        let is_in_reach = |spot: Place| {
            let is_shown = spot.row < scene.heat.rows && spot.col < scene.heat.cols;
            is_shown && scene.cell(spot).is_some_and(|cell| cell.is_in_reach)
        };
        for (spot, _) in scene.heat.spots().filter(|&(spot, _)| is_in_reach(spot)) {
            let mut beside = spot.neighbours();
            let is_border = std::array::from_fn(|_| !beside.next().is_some_and(is_in_reach));
            let (corner, size) = self.inset(spot, 0.0);
            reach_mark(&mut self.canvas, corner, size, is_border);
        }
    }

    pub(super) fn draw_wires(&mut self) {
        let (wide, tall) = self.metrics.spot;
        for wire in &self.scene.wires {
            // Off the centre, so that it hides neither a mark nor the route.
            let [from, to] = wire.map(|room| {
                let (x, y) = self.centre(self.scene.heat.spot_of(room));
                (x - 0.3 * wide, y + 0.3 * tall)
            });
            wire_mark(&mut self.canvas, from, to);
        }
    }
}
