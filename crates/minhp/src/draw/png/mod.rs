//! A scene as a PNG. The rooms have no text, so every colour is backed up by a shape.

mod caption;

use super::colour::{ALARM, Colour, INK, PALE_ALARM, PAPER};
use super::glyph::{circle, glyph};
use super::heat::Spot;
use super::highlight::PieceRole;
use super::image::Image;
use super::pixels::{ROOMY, heat_map};
use super::scene::Scene;
use super::trail::{Trail, Vec2, centre};
use crate::Place;

/// The longer side of the heat map, at most.
const MAX_SIDE: usize = 1200;
/// The shorter side, at least.
const MIN_SIDE: usize = 48;
const MAX_SPOT: usize = 96;
const MARGIN: usize = 16;
/// How much wider than a line its white outline is.
const HALO: f64 = 2.5;
/// On small spots, more glyphs than this would hide the rooms.
pub const MAX_CROWDED_GLYPHS: usize = 300;

pub fn draw(scene: &Scene) -> Vec<u8> {
    let heat = &scene.heat;
    let side = (MAX_SIDE / heat.rows.max(heat.cols)).clamp(1, MAX_SPOT);
    let wide = side.max(MIN_SIDE.div_ceil(heat.cols));
    let tall = side.max(MIN_SIDE.div_ceil(heat.rows));
    let mut marks = Marks {
        scene,
        image: heat_map(scene, wide, tall, MARGIN),
        spot_size: (wide as f64, tall as f64),
        side: side as f64,
        is_roomy: side >= ROOMY,
    };
    if marks.is_roomy {
        for (place, spot) in heat.spots().filter(|(_, spot)| !spot.is_wall()) {
            if !scene.is_part(place) {
                marks.sign(place, spot);
            }
            if spot.is_death() {
                marks.cross(place);
            }
        }
    }
    marks.trap();
    marks.route();
    if marks.is_roomy || heat.roles().count() <= MAX_CROWDED_GLYPHS {
        for (place, role) in heat.roles().filter(|&(place, _)| !scene.is_part(place)) {
            marks.role(place, role);
        }
    }
    for &exit in &scene.setup.exits {
        marks.square(exit);
    }
    marks.dot(scene.setup.start);
    if let Some(route) = scene.told_route() {
        marks.ring(route.tightest());
    }
    for &room in scene.weights.iter().flat_map(|weights| weights.framed()) {
        marks.ring(room);
    }
    let mut image = marks.image.widened(caption::MIN_WIDTH);
    caption::add(&mut image, scene, heat.rows * tall, marks.is_roomy);
    image.encode()
}

/// Draws on top of a heat map.
struct Marks<'a> {
    scene: &'a Scene,
    image: Image,
    spot_size: Vec2,
    /// The side of a spot before it was stretched; marks are in proportion to it.
    side: f64,
    is_roomy: bool,
}

impl Marks<'_> {
    fn line_width(&self) -> f64 {
        (0.07 * self.side).max(2.2)
    }

    fn radius(&self) -> f64 {
        (0.17 * self.side).max(6.0)
    }

    fn centre_of_room(&self, room: Place) -> Vec2 {
        centre(self.scene.heat.spot_of(room), self.spot_size)
    }

    /// A minus or a plus in the spot's corner.
    fn sign(&mut self, place: Place, spot: Spot) {
        let (x, y) = centre(place, self.spot_size);
        let x = x - 0.25 * self.spot_size.0;
        let y = y - 0.25 * self.spot_size.1;
        let arm = 0.09 * self.side;
        let width = (0.035 * self.side).max(1.0);
        if spot.value() != 0.0 {
            self.image.stroke(&[(x - arm, y), (x + arm, y)], width, INK);
        }
        if spot.value() > 0.0 {
            self.image.stroke(&[(x, y - arm), (x, y + arm)], width, INK);
        }
    }

    fn cross(&mut self, place: Place) {
        let (x, y) = centre(place, self.spot_size);
        let arm = 0.2 * self.side;
        let cross = [
            (x - arm, y - arm),
            (x + arm, y + arm),
            (x, y),
            (x - arm, y + arm),
            (x + arm, y - arm),
        ];
        self.image.stroke(&cross, 0.09 * self.side, ALARM);
    }

    fn trap(&mut self) {
        let trail = Trail::of_trap(self.scene);
        let width = 3.0 * self.line_width();
        for line in trail.lines(self.spot_size, |_| 0.0) {
            self.image.stroke(&[line.from, line.to], width, PALE_ALARM);
        }
        let arcs = trail.arcs(self.spot_size, self.bounds());
        self.with_halo(&arcs, self.line_width(), ALARM);
    }

    fn bounds(&self) -> Vec2 {
        let heat = &self.scene.heat;
        let (wide, tall) = self.spot_size;
        (wide * heat.cols as f64, tall * heat.rows as f64)
    }

    fn route(&mut self) {
        let width = self.line_width();
        let heat = &self.scene.heat;
        let trail = Trail::new(self.scene, heat);
        // Lines stop short of a glyph.
        let has_glyph = |spot| heat.at(spot).role.is_some() && !self.scene.is_part(spot);
        let inset = |spot| {
            if self.is_roomy && has_glyph(spot) {
                0.33
            } else {
                0.0
            }
        };
        let lines: Vec<_> = trail.lines(self.spot_size, inset).collect();
        for line in &lines {
            self.image
                .stroke(&[line.from, line.to], width + HALO, PAPER);
        }
        for line in &lines {
            self.image.stroke(&[line.from, line.to], width, INK);
            if self.is_roomy {
                let head = line.head(0.6, (0.14 * self.side).max(3.0));
                self.image.stroke(&head, 0.8 * width, INK);
            }
        }
        let arcs = trail.arcs(self.spot_size, self.bounds());
        self.with_halo(&arcs, 0.6 * width, PieceRole::Jump.ink());
    }

    /// Draws a role's glyph, moved to a corner if another mark is in the middle of the spot.
    fn role(&mut self, place: Place, role: PieceRole) {
        let scene = self.scene;
        let room = scene.heat.room_of(place);
        let is_end = room == scene.setup.start || scene.setup.is_exit(room);
        let is_taken = self.is_roomy && (is_end || scene.heat.at(place).is_death());
        let (shift, size) = if is_taken { (0.3, 0.16) } else { (0.0, 0.25) };
        let (x, y) = centre(place, self.spot_size);
        let middle = (x + shift * self.side, y + shift * self.side);
        let radius = (size * self.side).max(6.0);
        self.with_halo(&glyph(role, middle, radius), 0.25 * radius, role.ink());
    }

    fn square(&mut self, room: Place) {
        let (x, y) = self.centre_of_room(room);
        let radius = self.radius();
        let corners = [
            (-1.0, -1.0),
            (1.0, -1.0),
            (1.0, 1.0),
            (-1.0, 1.0),
            (-1.0, -1.0),
        ];
        let square = corners.map(|(right, down)| (x + right * radius, y + down * radius));
        self.with_halo(&[square.to_vec()], self.line_width(), INK);
    }

    fn dot(&mut self, room: Place) {
        let point = [self.centre_of_room(room); 2];
        let diameter = 2.0 * self.radius();
        self.image.stroke(&point, diameter + 3.0, PAPER);
        self.image.stroke(&point, diameter, INK);
    }

    fn ring(&mut self, room: Place) {
        let ring = circle(self.centre_of_room(room), 2.1 * self.radius());
        self.with_halo(&[ring], self.line_width(), ALARM);
    }

    fn with_halo(&mut self, lines: &[Vec<Vec2>], width: f64, colour: Colour) {
        for (width, colour) in [(width + HALO, PAPER), (width, colour)] {
            for line in lines {
                self.image.stroke(line, width, colour);
            }
        }
    }
}
