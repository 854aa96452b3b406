//! The small marks that stand on rooms, and in the key.

use super::canvas::{CENTRED, Hex, SvgCanvas, text_width};
use crate::draw::colour::{ALARM, HARM, INK, PAPER, mix};
use crate::draw::glyph::glyph;
use crate::draw::highlight::PieceRole;
use crate::draw::trail::Vec2;

pub fn start_mark(canvas: &mut SvgCanvas, (x, y): Vec2, radius: f64) {
    canvas.rect(
        (x - radius, y - radius),
        (2.0 * radius, 2.0 * radius),
        radius,
        Hex(INK),
    );
}

pub fn exit_mark(canvas: &mut SvgCanvas, (x, y): Vec2, radius: f64) {
    canvas.outline(
        (x - radius, y - radius),
        (2.0 * radius, 2.0 * radius),
        0.0,
        (radius / 2.5).max(1.3),
        INK,
    );
}

pub fn death_mark(canvas: &mut SvgCanvas, (x, y): Vec2, arm: f64) {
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
pub fn role_mark(canvas: &mut SvgCanvas, role: PieceRole, point: Vec2, radius: f64) {
    canvas.strokes([[point; 2]], 2.8 * radius, PAPER);
    canvas.strokes(
        glyph(role, point, radius),
        (radius / 4.0).max(1.2),
        role.ink(),
    );
}

/// A badge with the numbers of the events in a room.
pub fn event_mark(canvas: &mut SvgCanvas, (x, y): Vec2, font: f64, numbers: &str) {
    let height = 1.2 * font;
    let width = height.max(text_width(numbers, font) + 4.0);
    let corner = (x - width / 2.0, y - height / 2.0);
    canvas.outline(corner, (width, height), height / 2.0, 2.0, PAPER);
    canvas.rect(corner, (width, height), height / 2.0, Hex(INK));
    canvas.text((x, y), font, PAPER, CENTRED, numbers);
}

/// Tints one room of a reach, and outlines those of its top, left, right and bottom sides that are
/// borders.
pub fn reach_mark(canvas: &mut SvgCanvas, (x, y): Vec2, (wide, tall): Vec2, is_border: [bool; 4]) {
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
pub fn wire_mark(canvas: &mut SvgCanvas, from: Vec2, to: Vec2) {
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
    canvas.strokes(&dots, 2.4, PieceRole::Opener.ink());
    canvas.strokes([[from; 2]], 6.0, PieceRole::Opener.ink());
}
