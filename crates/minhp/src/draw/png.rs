//! A scene as pixels. There is no text, so no font: shapes say what colours say.

use std::f64::consts::TAU;

use super::heat::{ALARM, Colour, FOG, INK, PAPER, Spot, mix};
use super::image::Image;
use super::scene::Scene;
use super::trail::{Point, Trail, centre};
use crate::Place;

/// The longer side of the heat map, at most.
const MAX_SIDE: usize = 1200;
/// The shorter side, at least.
const MIN_SIDE: usize = 48;
const MAX_SPOT: usize = 96;
/// From this size on, a spot has room for a border and a sign.
const ROOMY: usize = 12;
const MARGIN: usize = 16;
/// How much wider than a line is the white that sets it off from the rooms.
const HALO: f64 = 2.5;
const RING_SEGMENTS: u8 = 24;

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
            marks.sign(place, spot);
            if spot.is_death() {
                marks.cross(place);
            }
        }
    }
    marks.route();
    for &exit in &scene.course.exits {
        marks.square(exit);
    }
    marks.dot(scene.course.start);
    if let Some(route) = scene.route() {
        marks.ring(route.tightest());
    }
    marks.image.encode()
}

/// Draws on top of a heat map.
struct Marks<'a> {
    scene: &'a Scene,
    image: Image,
    spot_size: Point,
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

    fn centre_of_room(&self, room: Place) -> Point {
        centre(self.scene.heat.spot_of(room), self.spot_size)
    }

    /// A minus or a plus in the spot's corner.
    fn sign(&mut self, place: Place, spot: Spot) {
        let (x, y) = centre(place, self.spot_size);
        let x = x - 0.3 * self.spot_size.0;
        let y = y - 0.3 * self.spot_size.1;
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

    fn route(&mut self) {
        let width = self.line_width();
        let trail = Trail::new(self.scene.route(), &self.scene.heat);
        let lines: Vec<_> = trail.lines(self.spot_size, |_| 0.0).collect();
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
        self.with_halo(&square, INK);
    }

    fn dot(&mut self, room: Place) {
        let point = [self.centre_of_room(room); 2];
        let diameter = 2.0 * self.radius();
        self.image.stroke(&point, diameter + 3.0, PAPER);
        self.image.stroke(&point, diameter, INK);
    }

    fn ring(&mut self, room: Place) {
        let (x, y) = self.centre_of_room(room);
        let radius = 2.1 * self.radius();
        let ring: Vec<Point> = (0..=RING_SEGMENTS)
            .map(|step| (f64::from(step) / f64::from(RING_SEGMENTS) * TAU).sin_cos())
            .map(|(sin, cos)| (x + radius * cos, y + radius * sin))
            .collect();
        self.with_halo(&ring, ALARM);
    }

    fn with_halo(&mut self, points: &[Point], colour: Colour) {
        let width = self.line_width();
        self.image.stroke(points, width + HALO, PAPER);
        self.image.stroke(points, width, colour);
    }
}

/// The rooms alone, each spot `wide` by `tall` pixels.
pub fn heat_map(scene: &Scene, wide: usize, tall: usize, margin: usize) -> Image {
    let heat = &scene.heat;
    let shades = heat.shades();
    let is_roomy = wide.min(tall) >= ROOMY;
    let mut image = Image::new(heat.cols * wide, heat.rows * tall, margin);
    for (place, spot) in heat.spots() {
        let is_unreached = scene.is_unreached(spot);
        let has_border = is_roomy && !spot.is_wall();
        // Too small for a plus, healing is dotted.
        let is_dotted = !is_roomy && spot.value() > 0.0 && !spot.is_wall();
        let colour = match shades.colour(spot) {
            colour if is_unreached => mix(colour, FOG, 0.8),
            _ if spot.is_death() && !is_roomy => ALARM,
            colour => colour,
        };
        for down in 0..tall {
            for across in 0..wide {
                let x = place.col * wide + across;
                let y = place.row * tall + down;
                let is_on_border = has_border && (down == 0 || across == 0);
                let is_on_stripe = is_unreached && (x + y).is_multiple_of(10);
                let is_on_dot = is_dotted && x % 3 == 1 && y % 3 == 1;
                let pixel = match colour {
                    _ if is_on_border => PAPER,
                    _ if is_on_stripe => mix(colour, INK, 0.2),
                    _ if is_on_dot => PAPER,
                    _ => colour,
                };
                image.set(x, y, pixel);
            }
        }
    }
    image
}
