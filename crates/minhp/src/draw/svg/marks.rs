//! The small marks that stand on rooms, and in the key.

use super::canvas::{CENTRED, Canvas, Hex, text_width};
use crate::draw::cast::Role;
use crate::draw::colour::{ALARM, INK, PAPER};
use crate::draw::glyph::glyph;
use crate::draw::trail::Point;

pub fn start_mark(canvas: &mut Canvas, (x, y): Point, radius: f64) {
    canvas.rect(
        (x - radius, y - radius),
        (2.0 * radius, 2.0 * radius),
        radius,
        Hex(INK),
    );
}

pub fn exit_mark(canvas: &mut Canvas, (x, y): Point, radius: f64) {
    canvas.outline(
        (x - radius, y - radius),
        (2.0 * radius, 2.0 * radius),
        0.0,
        (radius / 2.5).max(1.3),
        INK,
    );
}

pub fn death_mark(canvas: &mut Canvas, (x, y): Point, arm: f64) {
    canvas.strokes(
        [
            [(x - arm, y - arm), (x + arm, y + arm)],
            [(x - arm, y + arm), (x + arm, y - arm)],
        ],
        (arm / 2.0).max(1.6),
        ALARM,
    );
}

/// A glyph on a white disc.
pub fn role_mark(canvas: &mut Canvas, role: Role, point: Point, radius: f64) {
    canvas.strokes([[point; 2]], 2.8 * radius, PAPER);
    canvas.strokes(
        glyph(role, point, radius),
        (radius / 4.0).max(1.2),
        role.ink(),
    );
}

/// A badge with the numbers of the events in a room.
pub fn event_mark(canvas: &mut Canvas, (x, y): Point, font: f64, numbers: &str) {
    let height = 1.2 * font;
    let width = height.max(text_width(numbers, font) + 4.0);
    let corner = (x - width / 2.0, y - height / 2.0);
    canvas.outline(corner, (width, height), height / 2.0, 2.0, PAPER);
    canvas.rect(corner, (width, height), height / 2.0, Hex(INK));
    canvas.text((x, y), font, PAPER, CENTRED, numbers);
}
