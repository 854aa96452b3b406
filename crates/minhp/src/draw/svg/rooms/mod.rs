//! One panel of rooms.

mod advice;
mod badges;
mod links;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::canvas::{CENTRED, Canvas, Hex, short};
use super::metrics::Metrics;
use super::ruler;
use super::tokens::{self, Token};
use crate::Place;
use crate::draw::caption::Panel;
use crate::draw::cast::Role;
use crate::draw::colour::{ALARM, Colour, FLOOR, FOG, INK, PAPER, Shades, WALL, mix};
use crate::draw::heat::Spot;
use crate::draw::labels::Label;
use crate::draw::pixels::heat_map;
use crate::draw::scene::Scene;
use crate::draw::trail::{Point, Trail, centre};

pub use links::{reach_mark, wire_mark};

pub const HATCH: &str = "url(#minhp-hatch)";

pub fn draw(scene: &Scene, panel: Panel, metrics: Metrics) -> Canvas {
    let mut rooms = Rooms {
        scene,
        panel,
        metrics,
        shades: Shades::of(&scene.heat),
        trail: Trail::new(scene, &scene.heat),
        canvas: Canvas::default(),
    };
    match metrics.font {
        Some(font) => rooms.draw_with_text(font),
        None => rooms.draw_heat_map(),
    }
    rooms.draw_weights();
    ruler::draw(&mut rooms.canvas, &scene.heat, metrics.spot);
    rooms.canvas
}

struct Rooms<'a> {
    scene: &'a Scene,
    panel: Panel,
    metrics: Metrics,
    shades: Shades,
    trail: Trail,
    canvas: Canvas,
}

impl Rooms<'_> {
    /// The rooms are an embedded PNG, so that the file stays small.
    fn draw_heat_map(&mut self) {
        let scene = self.scene;
        let pixels = (self.metrics.side() as usize).clamp(1, 24);
        let image = STANDARD.encode(heat_map(scene, pixels, pixels, 0).encode());
        let (width, height) = self.metrics.panel_size(scene);
        self.canvas.add(format_args!(
            r#"<image width="{}" height="{}" preserveAspectRatio="none" image-rendering="pixelated" href="data:image/png;base64,{image}"/>"#,
            short(width),
            short(height),
        ));

        self.draw_trap();
        let lines: Vec<[Point; 2]> = self
            .trail
            .lines(self.metrics.spot, |_| 0.0)
            .map(|line| [line.from, line.to])
            .collect();
        self.canvas.strokes(&lines, 4.5, PAPER);
        self.canvas.strokes(&lines, 2.0, INK);
        self.draw_jumps(2.0);
        self.draw_wires();

        self.draw_pins();
    }

    fn draw_with_text(&mut self, font: f64) {
        let scene = self.scene;
        for (room, spot) in scene.heat.spots() {
            self.draw_floor(room, spot);
        }
        if self.panel == Panel::Rooms {
            self.draw_reach();
            self.draw_trap();
            self.draw_tokens();
            self.draw_wires();
        }
        for (room, spot) in scene.heat.spots() {
            if self.is_fogged(spot) {
                let (corner, size) = self.inset(room, if scene.is_map { 0.5 } else { 1.5 });
                self.canvas.rect(corner, size, 0.0, HATCH);
            }
            if !self.is_blank(room) {
                let text = scene.label(self.panel, room);
                self.canvas
                    .text(self.centre(room), font, self.ink(spot), CENTRED, &text);
            }
        }
        let line_width = (self.metrics.side() / 24.0).clamp(1.5, 3.0);
        let has_room_for_arrows = self.panel == Panel::Rooms || !scene.is_map;
        if has_room_for_arrows {
            self.draw_arrows(line_width);
            self.draw_jumps(line_width);
        }
        if let Some(route) = scene.told_route() {
            self.draw_frame(scene.heat.spot_of(route.tightest()), line_width + 0.5);
        }
        if self.panel == Panel::Rooms {
            self.draw_badges();
        }
    }

    fn draw_floor(&mut self, room: Place, spot: Spot) {
        let gap = match self.scene.is_map {
            // Walls overlap, so that no seam shows between them.
            true if spot.is_wall() => -0.3,
            true => 0.5,
            false => 1.5,
        };
        let radius = if self.scene.is_map {
            0.0
        } else {
            self.metrics.side() / 10.0
        };
        let (corner, size) = self.inset(room, gap);
        self.canvas
            .rect(corner, size, radius, Hex(self.paper(room, spot)));
    }

    fn draw_tokens(&mut self) {
        let scene = self.scene;
        let token = |(place, spot): (Place, Spot)| {
            let fill = scene.look(self.shades, place).token?;
            Some(Token {
                place,
                fill: self.veiled(fill, spot),
                edge: self.veiled(tokens::edge_of(fill, spot.role), spot),
            })
        };
        let tokens: Vec<Token> = scene.heat.spots().filter_map(token).collect();
        tokens::draw(&mut self.canvas, scene, &tokens, self.metrics.spot);
    }

    fn draw_jumps(&mut self, width: f64) {
        let arcs = self
            .trail
            .arcs(self.metrics.spot, self.metrics.panel_size(self.scene));
        self.canvas.strokes(&arcs, width + 2.0, PAPER);
        self.canvas.strokes(&arcs, width, Role::Jump.ink());
    }

    fn draw_arrows(&mut self, width: f64) {
        // Arrows stop short of a room's text, and run through a room that has none.
        let inset = |room| if self.is_blank(room) { 0.0 } else { 0.36 };
        let lines: Vec<_> = self.trail.lines(self.metrics.spot, inset).collect();
        let head_size = (self.metrics.side() / 10.0).max(3.2);
        let shafts = lines.iter().map(|line| [line.from, line.to]);
        let heads = lines.iter().map(|line| line.head(1.0, head_size));
        self.canvas.strokes(shafts, width, INK);
        self.canvas.strokes(heads, width, INK);
    }

    fn paper(&self, room: Place, spot: Spot) -> Colour {
        let is_fogged = self.is_fogged(spot);
        match self.panel {
            _ if spot.is_wall() => WALL,
            Panel::Rooms => self.veiled(self.scene.look(self.shades, room).ground, spot),
            Panel::Healths if spot.is_death() => mix(PAPER, ALARM, 0.15),
            _ if is_fogged => mix(FLOOR, FOG, 0.7),
            _ if self.is_walked(room) => mix(FLOOR, INK, 0.14),
            _ => FLOOR,
        }
    }

    fn veiled(&self, colour: Colour, spot: Spot) -> Colour {
        if self.is_fogged(spot) {
            mix(colour, FOG, 0.7)
        } else {
            colour
        }
    }

    fn ink(&self, spot: Spot) -> Colour {
        match self.panel {
            _ if spot.is_wall() => FOG,
            Panel::Healths if spot.is_death() => ALARM,
            _ if self.is_fogged(spot) => mix(INK, FOG, 0.35),
            _ => INK,
        }
    }

    /// Whether a spot is greyed out as unreached. The needs never are, since they do not depend on
    /// the health.
    fn is_fogged(&self, spot: Spot) -> bool {
        self.panel != Panel::Needs && self.scene.is_unreached(spot)
    }

    fn is_walked(&self, room: Place) -> bool {
        let last = self.scene.route().and_then(|route| route.places().last());
        let is_last = last == Some(&self.scene.heat.room_of(room));
        self.trail.leaves(room) || last.is_some() && self.trail.jumps_from(room) || is_last
    }

    /// Whether the room needs no text, because its colour says enough.
    fn is_blank(&self, room: Place) -> bool {
        let label = self.scene.cell(room).map(|cell| cell.label);
        match self.panel {
            Panel::Rooms => matches!(label, Some(Label::Wall | Label::Floor | Label::Part)),
            _ => matches!(self.scene.label(self.panel, room).as_str(), "#" | "·"),
        }
    }

    fn centre(&self, room: Place) -> Point {
        centre(room, self.metrics.spot)
    }

    /// The top-left corner and the size of a room, less `gap` on every side.
    fn inset(&self, room: Place, gap: f64) -> (Point, Point) {
        let (wide, tall) = self.metrics.spot;
        let corner = (room.col as f64 * wide + gap, room.row as f64 * tall + gap);
        (corner, (wide - 2.0 * gap, tall - 2.0 * gap))
    }
}
