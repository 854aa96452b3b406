//! What the colours and marks mean.

use super::canvas::{CENTRED, Canvas, Hex, LEFT, text_width};
use super::rooms::{HATCH, death_mark, exit_mark, start_mark};
use crate::draw::heat::{ALARM, Colour, FLOOR, FOG, HARM, HEALING, INK, Spot, WALL, mix};
use crate::draw::scene::Scene;
use crate::draw::trail::Point;

const LINE: f64 = 28.0;
const FONT: f64 = 14.0;
const ICON: f64 = 18.0;
const ICON_FONT: f64 = 13.0;
const MIDDLE: Point = (ICON / 2.0, ICON / 2.0);
const MARK_RADIUS: f64 = 5.0;
const SPACE_AFTER_ICON: f64 = 6.0;
const SPACE_AFTER_ENTRY: f64 = 16.0;

/// The key, and its height. Without `has_text`, the rooms are a heat map.
pub fn draw(scene: &Scene, has_text: bool, width: f64) -> (Canvas, f64) {
    let mut canvas = Canvas::default();
    let (mut x, mut y) = (0.0, 0.0);
    for (icon, meaning) in entries(scene, has_text) {
        let entry_width = icon.width + SPACE_AFTER_ICON + text_width(&meaning, FONT);
        let overflows = x > 0.0 && x + entry_width > width;
        if overflows {
            x = 0.0;
            y += LINE;
        }
        canvas.place((x, y), &icon.canvas);
        let beside_icon = (x + icon.width + SPACE_AFTER_ICON, y + ICON / 2.0);
        canvas.text(beside_icon, FONT, INK, LEFT, &meaning);
        x += entry_width + SPACE_AFTER_ENTRY;
    }
    (canvas, y + LINE)
}

/// Each thing that the picture shows, with its meaning.
fn entries(scene: &Scene, has_text: bool) -> Vec<(Icon, String)> {
    let mut entries = Vec::new();
    if has_text {
        for symbol in &scene.symbols {
            let colour = if symbol.value < 0 { HARM } else { HEALING };
            let icon = Icon::swatch(mix(FLOOR, colour, 0.8), &symbol.text);
            entries.push((icon, scene.meaning(symbol)));
        }
    }
    let symbols_explain_colours = scene.is_map && !entries.is_empty();
    let mut add = |key, icon| entries.push((icon, scene.phrase(key)));

    let shades = scene.heat.shades();
    if shades.has_harm && !symbols_explain_colours {
        add("pictures.harm", Icon::swatch(HARM, "−"));
    }
    if shades.has_healing && !symbols_explain_colours {
        add("pictures.healing", Icon::swatch(HEALING, "+"));
    }
    if scene.heat.any(Spot::is_wall) {
        add("pictures.wall", Icon::swatch(WALL, ""));
    }
    add("pictures.start", Icon::mark(start_mark));
    add("pictures.exit", Icon::mark(exit_mark));
    if scene.route().is_some() {
        add("pictures.route", Icon::arrow());
        add("pictures.tightest", Icon::frame());
    }
    if scene.heat.any(Spot::is_death) {
        let icon = if has_text {
            Icon::mark(death_mark)
        } else {
            Icon::swatch(ALARM, "")
        };
        add("pictures.death", icon);
    }
    if scene.heat.any(|spot| scene.is_unreached(spot)) {
        add("pictures.unreached", Icon::fog());
    }
    entries
}

struct Icon {
    canvas: Canvas,
    width: f64,
}

impl Icon {
    fn square(draw: impl FnOnce(&mut Canvas)) -> Self {
        let mut canvas = Canvas::default();
        draw(&mut canvas);
        Self {
            canvas,
            width: ICON,
        }
    }

    fn swatch(colour: Colour, text: &str) -> Self {
        let width = ICON.max(text_width(text, ICON_FONT) + 4.0);
        let mut canvas = Canvas::default();
        canvas.rect((0.0, 0.0), (width, ICON), 3.0, Hex(colour));
        if !text.is_empty() {
            canvas.text((width / 2.0, ICON / 2.0), ICON_FONT, INK, CENTRED, text);
        }
        Self { canvas, width }
    }

    fn mark(draw: fn(&mut Canvas, Point, f64)) -> Self {
        Self::square(|canvas| draw(canvas, MIDDLE, MARK_RADIUS))
    }

    fn arrow() -> Self {
        let shaft: &[Point] = &[(1.0, 9.0), (17.0, 9.0)];
        let head: &[Point] = &[(12.0, 5.0), (17.0, 9.0), (12.0, 13.0)];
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
