//! One panel of rooms.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::canvas::{CENTRED, Canvas, Hex, short};
use super::metrics::{MAX_DRAWN_ROOMS, Metrics};
use crate::Place;
use crate::draw::caption::Panel;
use crate::draw::heat::{ALARM, Colour, FLOOR, FOG, INK, PAPER, Shades, Spot, WALL, mix};
use crate::draw::png;
use crate::draw::scene::Scene;
use crate::draw::trail::{Point, Trail, centre};

pub const HATCH: &str = "url(#minhp-hatch)";

pub fn draw(scene: &Scene, panel: Panel, metrics: Metrics) -> Canvas {
    let mut rooms = Rooms {
        scene,
        panel,
        metrics,
        shades: scene.heat.shades(),
        trail: Trail::new(scene.route(), &scene.heat),
        canvas: Canvas::default(),
    };
    match metrics.font {
        Some(font) => rooms.draw_with_text(font),
        None => rooms.draw_heat_map(),
    }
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
        let image = STANDARD.encode(png::heat_map(scene, pixels, pixels, 0).encode());
        let (width, height) = self.metrics.panel_size(scene);
        self.canvas.add(format_args!(
            r#"<image width="{}" height="{}" preserveAspectRatio="none" image-rendering="pixelated" href="data:image/png;base64,{image}"/>"#,
            short(width),
            short(height),
        ));

        let lines: Vec<[Point; 2]> = self
            .trail
            .lines(self.metrics.spot, |_| 0.0)
            .map(|line| [line.from, line.to])
            .collect();
        self.canvas.strokes(&lines, 4.5, PAPER);
        self.canvas.strokes(&lines, 2.0, INK);

        for &exit in scene.course.exits.iter().take(MAX_DRAWN_ROOMS) {
            let point = self.centre(exit);
            exit_mark(&mut self.canvas, point, 6.0);
        }
        let start = self.centre(scene.course.start);
        start_mark(&mut self.canvas, start, 6.0);
        if let Some(route) = scene.route() {
            let (x, y) = self.centre(route.tightest());
            self.canvas
                .outline((x - 11.0, y - 11.0), (22.0, 22.0), 5.0, 3.0, ALARM);
        }
    }

    fn draw_with_text(&mut self, font: f64) {
        let scene = self.scene;
        for (room, spot) in scene.heat.spots() {
            self.draw_floor(room, spot);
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
        }
        if self.panel == Panel::Rooms {
            self.draw_badges();
        }
        if let Some(route) = scene.route() {
            self.draw_frame(route.tightest(), line_width + 0.5);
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
        if self.is_fogged(spot) {
            self.canvas.rect(corner, size, radius, HATCH);
        }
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

    /// Marks the exits, the start and the deaths.
    fn draw_badges(&mut self) {
        const LEFT: f64 = 0.0;
        const RIGHT: f64 = 1.0;
        let scene = self.scene;
        let radius = (self.metrics.side() / 14.0).max(2.5);
        for &exit in &scene.course.exits {
            let point = self.badge(exit, LEFT);
            exit_mark(&mut self.canvas, point, radius);
        }
        let start = self.badge(scene.course.start, LEFT);
        start_mark(&mut self.canvas, start, radius);
        for (room, _) in scene.heat.spots().filter(|(_, spot)| spot.is_death()) {
            self.draw_frame(room, 1.2);
            let point = self.badge(room, RIGHT);
            death_mark(&mut self.canvas, point, radius);
        }
    }

    fn draw_frame(&mut self, room: Place, width: f64) {
        let (corner, size) = self.inset(room, 1.5);
        let radius = self.metrics.side() / 10.0;
        self.canvas.outline(corner, size, radius, width, ALARM);
    }

    fn paper(&self, room: Place, spot: Spot) -> Colour {
        let is_fogged = self.is_fogged(spot);
        match self.panel {
            _ if spot.is_wall() => WALL,
            Panel::Rooms if is_fogged => mix(self.shades.colour(spot), FOG, 0.7),
            Panel::Rooms => self.shades.colour(spot),
            Panel::Healths if spot.is_death() => mix(PAPER, ALARM, 0.15),
            _ if is_fogged => mix(FLOOR, FOG, 0.7),
            _ if self.is_walked(room) => mix(FLOOR, INK, 0.14),
            _ => FLOOR,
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

    /// A need does not depend on the reach.
    fn is_fogged(&self, spot: Spot) -> bool {
        self.panel != Panel::Needs && self.scene.is_unreached(spot)
    }

    fn is_walked(&self, room: Place) -> bool {
        let last = self.scene.route().and_then(|route| route.places().last());
        self.trail.leaves(room) || last == Some(&room)
    }

    /// Whether the room's colour says all that its text would.
    fn is_blank(&self, room: Place) -> bool {
        match self.scene.label(self.panel, room).as_str() {
            "#" => self.scene.heat.at(room).is_wall(),
            "." | " " | "·" => true,
            _ => false,
        }
    }

    fn centre(&self, room: Place) -> Point {
        centre(self.scene.heat.spot_of(room), self.metrics.spot)
    }

    /// The top-left corner and the size of a room, less `gap` on every side.
    fn inset(&self, room: Place, gap: f64) -> (Point, Point) {
        let (wide, tall) = self.metrics.spot;
        let corner = (room.col as f64 * wide + gap, room.row as f64 * tall + gap);
        (corner, (wide - 2.0 * gap, tall - 2.0 * gap))
    }

    /// Where a mark goes: in the middle of a blank room, else `share` of the way along its top.
    fn badge(&self, room: Place, share: f64) -> Point {
        if self.is_blank(room) {
            return self.centre(room);
        }
        let pad = (self.metrics.side() / 6.0).max(4.5);
        let ((x, y), (width, _)) = self.inset(room, pad);
        (x + share * width, y)
    }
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
