//! One panel of rooms.

use base64::Engine;

use super::canvas::{CENTRED, Canvas, Hex, short, text_width};
use crate::Place;
use crate::draw::caption::Panel;
use crate::draw::heat::{ALARM, FLOOR, FOG, INK, PAPER, WALL, mix};
use crate::draw::trail::{Point, Trail, centre};
use crate::draw::{Scene, png};
use crate::solve::UNREACHED;

/// The widest that a panel gets.
const MAX_WIDTH: f64 = 1240.0;
const HEAT_SIDE: f64 = 880.0;
const MIN_FONT: f64 = 9.0;
const MAX_DRAWN_ROOMS: usize = 6400;
pub const HATCH: &str = "url(#minhp-hatch)";

/// The size of a spot, and of its text if there is room for any.
#[derive(Clone, Copy)]
pub struct Metrics {
    pub spot: Point,
    pub font: Option<f64>,
}

impl Metrics {
    pub fn new(scene: &Scene, panels: &[Panel]) -> Self {
        let (rows, cols) = (scene.heat.rows as f64, scene.heat.cols as f64);
        if !scene.labels.is_empty() && scene.labels.len() <= MAX_DRAWN_ROOMS {
            let tall = (560.0 / rows.max(cols))
                .clamp(
                    if scene.is_map { 24.0 } else { 32.0 },
                    if scene.is_map { 48.0 } else { 84.0 },
                )
                .round();
            let font = (tall * if scene.is_map { 0.5 } else { 0.34 }).clamp(12.0, 24.0);
            let texts = panels.iter().flat_map(|&panel| {
                scene
                    .heat
                    .spots()
                    .map(move |(room, _)| scene.label(panel, room))
            });
            let widest = texts
                .map(|text| text_width(&text, font))
                .fold(0.0, f64::max);
            let wide = tall
                .max(widest * if scene.is_map { 1.1 } else { 1.5 })
                .ceil();
            let shrink = (MAX_WIDTH / (wide * cols)).min(1.0);
            if font * shrink >= MIN_FONT {
                return Self {
                    spot: ((wide * shrink).floor(), (tall * shrink).floor()),
                    font: Some(font * shrink),
                };
            }
        }
        let side = HEAT_SIDE / rows.max(cols);
        Self {
            spot: (side.max(40.0 / cols), side.max(40.0 / rows)),
            font: None,
        }
    }

    pub fn size(self, scene: &Scene) -> Point {
        (
            self.spot.0 * scene.heat.cols as f64,
            self.spot.1 * scene.heat.rows as f64,
        )
    }
}

pub fn draw(scene: &Scene, panel: Panel, metrics: Metrics) -> Canvas {
    let (mut canvas, heat, spot) = (Canvas::default(), &scene.heat, metrics.spot);
    let (trail, side) = (Trail::new(scene.route(), heat), spot.0.min(spot.1));
    let corner = |place: Place| (place.col as f64 * spot.0, place.row as f64 * spot.1);
    let at = |room: Place| centre(heat.spot_of(room), spot);
    let Some(font) = metrics.font else {
        let pixels = (side as usize).clamp(1, 24);
        let image = base64::engine::general_purpose::STANDARD
            .encode(png::heat_map(scene, pixels, pixels, 0).encode());
        let (width, height) = (short(metrics.size(scene).0), short(metrics.size(scene).1));
        canvas.add(format_args!(
            r#"<image width="{width}" height="{height}" preserveAspectRatio="none" image-rendering="pixelated" href="data:image/png;base64,{image}"/>"#
        ));
        let lines: Vec<[Point; 2]> = trail
            .lines(spot, |_| 0.0)
            .map(|line| [line.from, line.to])
            .collect();
        canvas.strokes(&lines, 4.5, PAPER);
        canvas.strokes(&lines, 2.0, INK);
        scene
            .course
            .exits
            .iter()
            .take(MAX_DRAWN_ROOMS)
            .for_each(|&exit| exit_mark(&mut canvas, at(exit), 6.0));
        start_mark(&mut canvas, at(scene.course.start), 6.0);
        if let Some((x, y)) = scene.route().map(|route| at(route.tightest())) {
            canvas.outline((x - 11.0, y - 11.0), (22.0, 22.0), 5.0, 3.0, ALARM);
        }
        return canvas;
    };

    let is_blank = |room: Place| {
        heat.at(room).is_wall() && scene.label(panel, room) == "#"
            || [".", " ", "·"].contains(&&*scene.label(panel, room))
    };
    let (shades, gap) = (heat.shades(), if scene.is_map { 0.5 } else { 1.5 });
    for (room, held) in heat.spots() {
        let (x, y) = corner(room);
        let is_unreached =
            scene.reach.is_some() && panel != Panel::Needs && held.health == UNREACHED;
        let is_walked = trail.leaving(room).next().is_some()
            || scene
                .route()
                .is_some_and(|route| route.places().last() == Some(&room));
        let colour = match panel {
            _ if held.is_wall() => WALL,
            Panel::Rooms if is_unreached => mix(shades.colour(held), FOG, 0.7),
            Panel::Rooms => shades.colour(held),
            Panel::Healths if held.is_death() => mix(PAPER, ALARM, 0.15),
            _ if is_unreached => mix(FLOOR, FOG, 0.7),
            _ if is_walked => mix(FLOOR, INK, 0.14),
            _ => FLOOR,
        };
        let gap = if held.is_wall() && scene.is_map {
            -0.3
        } else {
            gap
        };
        let (inside, size, radius) = (
            (x + gap, y + gap),
            (spot.0 - 2.0 * gap, spot.1 - 2.0 * gap),
            if scene.is_map { 0.0 } else { side / 10.0 },
        );
        canvas.rect(inside, size, radius, Hex(colour));
        if is_unreached && !held.is_wall() {
            canvas.rect(inside, size, radius, HATCH);
        }
        if !is_blank(room) {
            let ink = match panel {
                _ if held.is_wall() => FOG,
                Panel::Healths if held.is_death() => ALARM,
                _ if is_unreached => mix(INK, FOG, 0.35),
                _ => INK,
            };
            canvas.text(at(room), font, ink, CENTRED, &scene.label(panel, room));
        }
    }

    // Arrows stop short of a room's text, and run through a room that has none.
    let inset = |room| if is_blank(room) { 0.0 } else { 0.36 };
    let width = (side / 24.0).clamp(1.5, 3.0);
    let lines: Vec<_> = trail
        .lines(spot, inset)
        .filter(|_| panel == Panel::Rooms || !scene.is_map)
        .collect();
    canvas.strokes(lines.iter().map(|line| [line.from, line.to]), width, INK);
    canvas.strokes(
        lines
            .iter()
            .map(|line| line.head(1.0, (side / 10.0).max(3.2))),
        width,
        INK,
    );
    if panel == Panel::Rooms {
        let (radius, pad) = ((side / 14.0).max(2.5), (side / 6.0).max(4.5));
        let badge = |room: Place, right: f64| {
            if is_blank(room) {
                at(room)
            } else {
                (
                    corner(room).0 + pad + right * (spot.0 - 2.0 * pad),
                    corner(room).1 + pad,
                )
            }
        };
        scene
            .course
            .exits
            .iter()
            .for_each(|&exit| exit_mark(&mut canvas, badge(exit, 0.0), radius));
        start_mark(&mut canvas, badge(scene.course.start, 0.0), radius);
        for (room, _) in heat.spots().filter(|(_, held)| held.is_death()) {
            canvas.outline(
                (corner(room).0 + 1.5, corner(room).1 + 1.5),
                (spot.0 - 3.0, spot.1 - 3.0),
                side / 10.0,
                1.2,
                ALARM,
            );
            death_mark(&mut canvas, badge(room, 1.0), radius);
        }
    }
    if let Some((x, y)) = scene.route().map(|route| corner(route.tightest())) {
        canvas.outline(
            (x + 1.5, y + 1.5),
            (spot.0 - 3.0, spot.1 - 3.0),
            side / 10.0,
            width + 0.5,
            ALARM,
        );
    }
    canvas
}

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
