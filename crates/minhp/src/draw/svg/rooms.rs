//! One panel of rooms.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::canvas::{CENTRED, Hex, SvgCanvas, short};
use super::marks::{
    death_mark, event_mark, exit_mark, reach_mark, role_mark, start_mark, wire_mark,
};
use super::metrics::{MAX_DRAWN_ROOMS, Metrics};
use super::ruler;
use super::tokens::{self, Token};
use crate::Place;
use crate::draw::caption::Panel;
use crate::draw::colour::{ALARM, Colour, FLOOR, FOG, INK, PALE_ALARM, PAPER, Shades, WALL, mix};
use crate::draw::heat::Spot;
use crate::draw::highlight::PieceRole;
use crate::draw::labels::RoomLabel;
use crate::draw::pixels::heat_map;
use crate::draw::png::MAX_CROWDED_GLYPHS;
use crate::draw::scene::Scene;
use crate::draw::trail::{Trail, Vec2, centre};

pub const HATCH: &str = "url(#minhp-hatch)";

/// On a heat map, more numbers than this would hide the rooms.
const MAX_CROWDED_OUTCOMES: usize = 100;
const MIN_FRAME: f64 = 16.0;

pub fn draw(scene: &Scene, panel: Panel, metrics: Metrics) -> SvgCanvas {
    let mut rooms = PanelPainter {
        scene,
        panel,
        metrics,
        shades: Shades::of(&scene.heat),
        trail: Trail::new(scene, &scene.heat),
        canvas: SvgCanvas::default(),
    };
    match metrics.font {
        Some(font) => rooms.draw_with_text(font),
        None => rooms.draw_heat_map(),
    }
    rooms.draw_weights();
    ruler::draw(&mut rooms.canvas, &scene.heat, metrics.spot);
    rooms.canvas
}

struct PanelPainter<'a> {
    scene: &'a Scene,
    panel: Panel,
    metrics: Metrics,
    shades: Shades,
    trail: Trail,
    canvas: SvgCanvas,
}

impl PanelPainter<'_> {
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
        let lines: Vec<[Vec2; 2]> = self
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
        self.canvas.strokes(&arcs, width, PieceRole::Jump.ink());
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
            Panel::Rooms => matches!(
                label,
                Some(RoomLabel::Wall | RoomLabel::Floor | RoomLabel::Part)
            ),
            _ => matches!(self.scene.label(self.panel, room).as_str(), "#" | "·"),
        }
    }

    fn centre(&self, room: Place) -> Vec2 {
        centre(room, self.metrics.spot)
    }

    /// The top-left corner and the size of a room, less `gap` on every side.
    fn inset(&self, room: Place, gap: f64) -> (Vec2, Vec2) {
        let (wide, tall) = self.metrics.spot;
        let corner = (room.col as f64 * wide + gap, room.row as f64 * tall + gap);
        (corner, (wide - 2.0 * gap, tall - 2.0 * gap))
    }

    /// The marks of a heat map, which are larger than its spots.
    fn draw_pins(&mut self) {
        let scene = self.scene;
        if scene.heat.roles().count() <= MAX_CROWDED_GLYPHS {
            for (place, role) in scene
                .heat
                .roles()
                .filter(|&(place, _)| !scene.is_part(place))
            {
                let point = self.centre(place);
                role_mark(&mut self.canvas, role, point, 5.0);
            }
        }
        self.draw_events(10.0, (10.0, -10.0));
        for &exit in scene.setup.exits.iter().take(MAX_DRAWN_ROOMS) {
            let point = self.centre(scene.heat.spot_of(exit));
            exit_mark(&mut self.canvas, point, 6.0);
        }
        if let Some(start) = scene.start_spot().map(|spot| self.centre(spot)) {
            start_mark(&mut self.canvas, start, 6.0);
        }
        if let Some(route) = scene.told_route() {
            let (x, y) = self.centre(scene.heat.spot_of(route.tightest()));
            self.canvas
                .outline((x - 11.0, y - 11.0), (22.0, 22.0), 5.0, 3.0, ALARM);
        }
    }

    /// Marks the exits, the start, the deaths, the roles and the events.
    fn draw_badges(&mut self) {
        const LEFT: f64 = 0.0;
        const RIGHT: f64 = 1.0;
        let scene = self.scene;
        let radius = (self.metrics.side() / 14.0).max(2.5);
        let exits = scene
            .setup
            .exits
            .iter()
            .map(|&exit| scene.heat.spot_of(exit));
        for exit in exits.filter(|&exit| !continues_an_exit(scene, exit)) {
            let point = self.badge(exit, LEFT);
            exit_mark(&mut self.canvas, point, radius);
        }
        if let Some(start) = scene.start_spot().map(|spot| self.badge(spot, LEFT)) {
            start_mark(&mut self.canvas, start, radius);
        }
        for (room, _) in scene.heat.spots().filter(|(_, spot)| spot.is_death()) {
            self.draw_frame(room, 1.2);
            let point = self.badge(room, RIGHT);
            death_mark(&mut self.canvas, point, radius);
        }
        let (wide, tall) = self.metrics.spot;
        let side = self.metrics.side();
        for (place, role) in scene
            .heat
            .roles()
            .filter(|&(place, _)| !scene.is_part(place))
        {
            let (x, y) = self.centre(place);
            let corner = (x + 0.35 * wide, y + 0.35 * tall);
            role_mark(
                &mut self.canvas,
                role,
                corner,
                (0.12 * side).clamp(3.8, 7.0),
            );
        }
        self.draw_events((0.26 * side).clamp(9.0, 13.0), (0.4 * wide, -0.4 * tall));
    }

    fn draw_frame(&mut self, room: Place, width: f64) {
        let (corner, size) = self.inset(room, 1.5);
        let radius = self.metrics.side() / 10.0;
        self.canvas.outline(corner, size, radius, width, ALARM);
    }

    /// Numbers the spots in which something happens, at `offset` from their centres.
    fn draw_events(&mut self, font: f64, offset: Vec2) {
        let mut numbers = BTreeMap::<Place, Vec<String>>::new();
        for (number, event) in self.scene.numbered_events() {
            let spot = self.scene.heat.spot_of(event.place());
            numbers.entry(spot).or_default().push(number.to_string());
        }
        for (spot, numbers) in numbers {
            let text = match &numbers[..] {
                [first, _, _, ..] => format!("{first}…"),
                few => few.join(","),
            };
            let (x, y) = self.centre(spot);
            event_mark(&mut self.canvas, (x + offset.0, y + offset.1), font, &text);
        }
    }

    /// Where a mark goes: in the middle of a blank room, else `share` of the way along its top.
    fn badge(&self, room: Place, share: f64) -> Vec2 {
        if self.is_blank(room) {
            return self.centre(room);
        }
        let pad = (self.metrics.side() / 6.0).max(4.5);
        let ((x, y), (width, _)) = self.inset(room, pad);
        (x + share * width, y)
    }

    fn draw_reach(&mut self) {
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

    fn draw_wires(&mut self) {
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

    /// A broad band, which goes under the route.
    fn draw_trap(&mut self) {
        let trail = Trail::of_trap(self.scene);
        let width = (0.3 * self.metrics.side()).max(6.0);
        let lines = trail.lines(self.metrics.spot, |_| 0.0);
        let lines = lines.map(|line| [line.from, line.to]);
        self.canvas.strokes(lines, width, PALE_ALARM);
        let arcs = trail.arcs(self.metrics.spot, self.metrics.panel_size(self.scene));
        self.canvas.strokes(&arcs, 0.6 * width, PALE_ALARM);
    }

    /// Frames the rooms that are in the way, and labels each thing that matters with what the level
    /// would need without it.
    fn draw_weights(&mut self) {
        let scene = self.scene;
        let Some(weights) = &scene.weights else {
            return;
        };
        let (wide, tall) = self.metrics.spot;
        let size = (wide.max(MIN_FRAME), tall.max(MIN_FRAME));
        for &room in weights.framed() {
            let (x, y) = self.centre(scene.heat.spot_of(room));
            let corner = (x - size.0 / 2.0, y - size.1 / 2.0);
            self.canvas.outline(corner, size, 4.0, 6.0, PAPER);
            self.canvas.outline(corner, size, 4.0, 3.5, ALARM);
        }
        let is_heat_map = self.metrics.font.is_none();
        if is_heat_map && weights.outcomes.len() > MAX_CROWDED_OUTCOMES {
            return;
        }
        let font = (0.26 * self.metrics.side()).clamp(10.0, 13.0);
        for (&spot, outcome) in &weights.outcomes {
            let (x, y) = self.centre(spot);
            // Overlapping numbers cannot be read, and hide the shades.
            let is_too_near = |&other: &Place| {
                let (other_x, other_y) = self.centre(other);
                other != spot && (other_x - x).abs().max((other_y - y).abs()) < MIN_FRAME
            };
            if is_heat_map && weights.outcomes.keys().any(is_too_near) {
                continue;
            }
            let corner = (x + 0.33 * size.0, y - 0.4 * size.1);
            event_mark(&mut self.canvas, corner, font, outcome);
        }
    }
}

/// Whether the spot's object has an exit just above it or to its left, whose badge serves for both.
fn continues_an_exit(scene: &Scene, spot: Place) -> bool {
    let Place { row, col } = scene.heat.room_of(spot);
    let joins = scene.joins(spot);
    let is_exit = |row, col| scene.setup.is_exit(Place::new(row, col));
    (joins.up && is_exit(row - 1, col)) || (joins.left && is_exit(row, col - 1))
}
