//! What the colours and marks mean.

use super::canvas::{CENTRED, Hex, LEFT, SvgCanvas, text_width};
use super::marks::{
    death_mark, event_mark, exit_mark, reach_mark, role_mark, start_mark, wire_mark,
};
use super::rooms::HATCH;
use super::tokens::edge_of;
use crate::draw::colour::{
    ALARM, Colour, FLOOR, FOG, HARM, HEALING, INK, PALE_ALARM, Shades, WALL, mix,
};
use crate::draw::highlight::PieceRole;
use crate::draw::joins::Joins;
use crate::draw::key::{Sign, entries};
use crate::draw::labels::Figure;
use crate::draw::scene::Scene;
use crate::draw::trail::Vec2;
use crate::draw::wrap::wrap;

const LINE: f64 = 28.0;
const FONT: f64 = 14.0;
const ICON: f64 = 18.0;
const ICON_FONT: f64 = 13.0;
const MIDDLE: Vec2 = (ICON / 2.0, ICON / 2.0);
const MARK_RADIUS: f64 = 5.0;
const SPACE_AFTER_ICON: f64 = 6.0;
const SPACE_AFTER_ENTRY: f64 = 16.0;

/// The key, and its height. Without `has_text`, the rooms are a heat map.
pub fn draw(scene: &Scene, has_text: bool, width: f64) -> (SvgCanvas, f64) {
    let mut canvas = SvgCanvas::default();
    let (mut x, mut y) = (0.0, 0.0);
    let shades = Shades::of(&scene.heat);
    for (sign, meaning) in entries(scene, has_text) {
        let icon = icon(sign, scene, shades, has_text);
        let entry_width = icon.width + SPACE_AFTER_ICON + text_width(&meaning, FONT);
        let overflows = x > 0.0 && x + entry_width > width;
        if overflows {
            x = 0.0;
            y += LINE;
        }
        canvas.place((x, y), &icon.canvas);
        let left = x + icon.width + SPACE_AFTER_ICON;
        let most_chars = (width - icon.width - SPACE_AFTER_ICON) / text_width("x", FONT);
        for (index, line) in wrap(&meaning, most_chars as usize).iter().enumerate() {
            y += if index > 0 { ICON } else { 0.0 };
            canvas.text((left, y + ICON / 2.0), FONT, INK, LEFT, line);
        }
        x += entry_width + SPACE_AFTER_ENTRY;
    }
    (canvas, y + LINE)
}

fn icon(sign: Sign<'_>, scene: &Scene, shades: Shades, has_text: bool) -> Icon {
    match sign {
        Sign::Weight(colour) => {
            let mut icon = Icon::swatch(colour, "");
            icon.canvas
                .outline((0.0, 0.0), (ICON, ICON), 3.0, 1.0, edge_of(colour, None));
            icon
        }
        Sign::Outcome => Icon::square(|canvas| event_mark(canvas, MIDDLE, 12.0, "n")),
        Sign::TrapRoute => {
            Icon::square(|canvas| canvas.strokes([[(3.0, 9.0), (15.0, 9.0)]], 9.0, PALE_ALARM))
        }
        Sign::Frame => Icon::frame(),
        Sign::Figure(figure) if scene.weights.is_some() => Icon::swatch(FLOOR, &figure.mark),
        Sign::Figure(figure) => Icon::figure(figure, shades),
        Sign::Role(role) => Icon::square(|canvas| role_mark(canvas, role, MIDDLE, 7.0)),
        Sign::Harm => Icon::swatch(HARM, "−"),
        Sign::Healing => Icon::swatch(HEALING, "+"),
        Sign::Reach => {
            Icon::square(|canvas| reach_mark(canvas, (0.0, 0.0), (ICON, ICON), [true; 4]))
        }
        Sign::Wire => Icon::square(|canvas| wire_mark(canvas, (2.0, 9.0), (17.0, 9.0))),
        Sign::Wall => Icon::swatch(WALL, ""),
        Sign::Start => Icon::mark(start_mark),
        Sign::Exit => Icon::mark(exit_mark),
        Sign::Route => Icon::arrow(),
        Sign::Jump => Icon::dashes(),
        Sign::Death if has_text => Icon::mark(death_mark),
        Sign::Death => Icon::swatch(ALARM, ""),
        Sign::Unreached => Icon::fog(),
    }
}

struct Icon {
    canvas: SvgCanvas,
    width: f64,
}

impl Icon {
    fn square(draw: impl FnOnce(&mut SvgCanvas)) -> Self {
        let mut canvas = SvgCanvas::default();
        draw(&mut canvas);
        Self {
            canvas,
            width: ICON,
        }
    }

    fn swatch(colour: Colour, text: &str) -> Self {
        let width = ICON.max(text_width(text, ICON_FONT) + 4.0);
        let mut canvas = SvgCanvas::default();
        canvas.rect((0.0, 0.0), (width, ICON), 3.0, Hex(colour));
        if !text.is_empty() {
            canvas.text((width / 2.0, ICON / 2.0), ICON_FONT, INK, CENTRED, text);
        }
        Self { canvas, width }
    }

    fn figure(figure: &Figure, shades: Shades) -> Self {
        let look = shades.look(figure.impact, figure.role, Joins::default());
        let width = ICON.max(text_width(&figure.mark, ICON_FONT) + 4.0);
        let size = (width, ICON);
        let mut canvas = SvgCanvas::default();
        canvas.rect((0.0, 0.0), size, 0.0, Hex(look.ground));
        if let Some(fill) = look.token {
            canvas.rect((0.0, 0.0), size, 5.0, Hex(fill));
            canvas.outline((0.0, 0.0), size, 5.0, 1.0, edge_of(fill, figure.role));
        }
        canvas.text(
            (width / 2.0, ICON / 2.0),
            ICON_FONT,
            INK,
            CENTRED,
            &figure.mark,
        );
        Self { canvas, width }
    }

    fn dashes() -> Self {
        let dashes = [
            [(1.0, 12.0), (3.0, 9.5)],
            [(7.0, 7.0), (11.0, 7.0)],
            [(15.0, 9.5), (17.0, 12.0)],
        ];
        Self::square(|canvas| canvas.strokes(dashes, 2.0, PieceRole::Jump.ink()))
    }

    fn mark(draw: fn(&mut SvgCanvas, Vec2, f64)) -> Self {
        Self::square(|canvas| draw(canvas, MIDDLE, MARK_RADIUS))
    }

    fn arrow() -> Self {
        let shaft: &[Vec2] = &[(1.0, 9.0), (17.0, 9.0)];
        let head: &[Vec2] = &[(12.0, 5.0), (17.0, 9.0), (12.0, 13.0)];
        Self::square(|canvas| canvas.strokes([shaft, head], 2.0, INK))
    }

    fn frame() -> Self {
        Self::square(|canvas| canvas.outline((1.0, 1.0), (16.0, 16.0), 3.0, 2.5, ALARM))
    }

    fn fog() -> Self {
        let mut icon = Self::swatch(mix(FLOOR, FOG, 0.7), "");
        icon.canvas.rect((0.0, 0.0), (ICON, ICON), 3.0, HATCH);
        icon
    }
}
