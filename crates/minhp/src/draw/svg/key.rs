//! What the colours and marks mean.

use super::canvas::{CENTRED, Canvas, Hex, LEFT, text_width};
use super::marks::{death_mark, event_mark, exit_mark, role_mark, start_mark};
use super::rooms::{HATCH, reach_mark, wire_mark};
use super::tokens::edge_of;
use crate::draw::cast::Role;
use crate::draw::colour::{
    ALARM, Colour, FLOOR, FOG, HARM, HEALING, INK, PALE_ALARM, Shades, WALL, mix,
};
use crate::draw::figure::Figure;
use crate::draw::heat::Spot;
use crate::draw::joins::Joins;
use crate::draw::labels::Labels;
use crate::draw::scene::Scene;
use crate::draw::trail::{Point, Trail};
use crate::draw::weights::{LEGEND, Weight, Weights};
use crate::draw::wrap::wrap;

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

/// Each thing that the picture shows, with its meaning.
fn entries(scene: &Scene, has_text: bool) -> Vec<(Icon, String)> {
    let mut entries = Vec::new();
    let shades = Shades::of(&scene.heat);
    let mut are_colours_explained = false;
    if let Some(weights) = &scene.weights {
        are_colours_explained = true;
        let of_weights = weight_entries(weights).into_iter();
        entries.extend(of_weights.map(|(key, icon)| (icon, scene.phrase(key))));
    }
    if has_text {
        for (figure, meaning) in scene.key_figures() {
            are_colours_explained |= scene.is_map && figure.impact.first != 0;
            let icon = match scene.weights {
                Some(_) => Icon::swatch(FLOOR, &figure.mark),
                None => Icon::figure(figure, shades),
            };
            entries.push((icon, meaning));
        }
    }
    for role in scene.heat.distinct_roles() {
        let icon = Icon::square(|canvas| role_mark(canvas, role, MIDDLE, 7.0));
        entries.push((icon, scene.role_name(role)));
    }
    let mut add = |key, icon| entries.push((icon, scene.phrase(key)));

    if shades.has_harm && !are_colours_explained {
        add("pictures.harm", Icon::swatch(HARM, "−"));
    }
    if shades.has_healing && !are_colours_explained {
        add("pictures.healing", Icon::swatch(HEALING, "+"));
    }
    if has_text && scene.labels.as_ref().is_some_and(Labels::has_reach) {
        let draw = |canvas: &mut Canvas| reach_mark(canvas, (0.0, 0.0), (ICON, ICON), [true; 4]);
        add("pictures.in-reach", Icon::square(draw));
    }
    if !scene.wires.is_empty() {
        let draw = |canvas: &mut Canvas| wire_mark(canvas, (2.0, 9.0), (17.0, 9.0));
        add("pictures.wire", Icon::square(draw));
    }
    if scene.heat.any(Spot::is_wall) {
        add("pictures.wall", Icon::swatch(WALL, ""));
    }
    add("pictures.start", Icon::mark(start_mark));
    add("pictures.exit", Icon::mark(exit_mark));
    if scene.route().is_some() {
        add("pictures.route", Icon::arrow());
    }
    if scene.told_route().is_some() {
        add("pictures.tightest", Icon::frame());
    }
    if Trail::new(scene, &scene.heat).has_jumps() {
        add("pictures.jump-arc", Icon::dashes());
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

/// What a picture of advice adds, each with the key of its line.
fn weight_entries(weights: &Weights) -> Vec<(&'static str, Icon)> {
    let mut entries = Vec::new();
    for (change, key) in LEGEND
        .into_iter()
        .filter(|&(change, _)| weights.has(change))
    {
        let strength = 1.0;
        let colour = Weight { change, strength }.colour();
        let mut icon = Icon::swatch(colour, "");
        let edge = edge_of(colour, None);
        icon.canvas
            .outline((0.0, 0.0), (ICON, ICON), 3.0, 1.0, edge);
        entries.push((key, icon));
    }
    if !weights.outcomes.is_empty() {
        let badge = Icon::square(|canvas| event_mark(canvas, MIDDLE, 12.0, "n"));
        entries.push(("pictures.outcome", badge));
    }
    if !weights.trap.is_empty() {
        let band = [[(3.0, 9.0), (15.0, 9.0)]];
        let band = Icon::square(|canvas| canvas.strokes(band, 9.0, PALE_ALARM));
        entries.push(("pictures.trap-route", band));
        entries.push(("pictures.trap", Icon::frame()));
    }
    if !weights.obstacles.is_empty() {
        entries.push(("pictures.obstacle", Icon::frame()));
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

    fn figure(figure: &Figure, shades: Shades) -> Self {
        let look = shades.look(figure.impact, figure.role, Joins::default());
        let width = ICON.max(text_width(&figure.mark, ICON_FONT) + 4.0);
        let size = (width, ICON);
        let mut canvas = Canvas::default();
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
        Self::square(|canvas| canvas.strokes(dashes, 2.0, Role::Jump.ink()))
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
