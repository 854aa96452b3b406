//! A scene as pixels. There is no text, so no font: shapes say what colours say.

use super::Scene;
use super::heat::{ALARM, Colour, FOG, INK, PAPER, mix};
use super::trail::{Point, Trail, centre};
use crate::Place;
use crate::solve::UNREACHED;

/// The longer side of the heat map, at most.
const SIDE: usize = 1200;
const MAX_SPOT: usize = 96;
/// The shorter side, at least.
const MIN_SIDE: usize = 48;
/// From this size on, a spot has room for a border and a sign.
const ROOMY: f64 = 12.0;
const MARGIN: usize = 16;

pub fn draw(scene: &Scene) -> Vec<u8> {
    let heat = &scene.heat;
    let side = (SIDE / heat.rows.max(heat.cols)).clamp(1, MAX_SPOT);
    let (wide, tall) = (
        side.max(MIN_SIDE.div_ceil(heat.cols)),
        side.max(MIN_SIDE.div_ceil(heat.rows)),
    );
    let (size, side) = ((wide as f64, tall as f64), side as f64);
    let mut image = heat_map(scene, wide, tall, MARGIN);

    if side >= ROOMY {
        for (place, spot) in heat.spots().filter(|(_, spot)| !spot.is_wall()) {
            let (x, y) = centre(place, size);
            let (x, y, arm, width) = (
                x - 0.3 * size.0,
                y - 0.3 * size.1,
                0.09 * side,
                (0.035 * side).max(1.0),
            );
            if spot.value() != 0.0 {
                image.stroke(&[(x - arm, y), (x + arm, y)], width, INK);
            }
            if spot.value() > 0.0 {
                image.stroke(&[(x, y - arm), (x, y + arm)], width, INK);
            }
            if spot.is_death() {
                let ((x, y), arm) = (centre(place, size), 0.2 * side);
                image.stroke(
                    &[
                        (x - arm, y - arm),
                        (x + arm, y + arm),
                        (x, y),
                        (x - arm, y + arm),
                        (x + arm, y - arm),
                    ],
                    0.09 * side,
                    ALARM,
                );
            }
        }
    }
    let width = (0.07 * side).max(2.2);
    let lines: Vec<_> = Trail::new(scene.route(), heat)
        .lines(size, |_| 0.0)
        .collect();
    lines
        .iter()
        .for_each(|line| image.stroke(&[line.from, line.to], width + 2.5, PAPER));
    for line in lines {
        image.stroke(&[line.from, line.to], width, INK);
        if side >= ROOMY {
            image.stroke(&line.head(0.6, (0.14 * side).max(3.0)), 0.8 * width, INK);
        }
    }

    let radius = (0.17 * side).max(6.0);
    let at = |room: Place| centre(heat.spot_of(room), size);
    for (x, y) in scene.course.exits.iter().map(|&exit| at(exit)) {
        let square = [
            (-1.0, -1.0),
            (1.0, -1.0),
            (1.0, 1.0),
            (-1.0, 1.0),
            (-1.0, -1.0),
        ]
        .map(|(right, down)| (x + right * radius, y + down * radius));
        image.stroke(&square, width + 2.5, PAPER);
        image.stroke(&square, width, INK);
    }
    image.stroke(&[at(scene.course.start); 2], 2.0 * radius + 3.0, PAPER);
    image.stroke(&[at(scene.course.start); 2], 2.0 * radius, INK);
    if let Some((x, y)) = scene.route().map(|route| at(route.tightest())) {
        let on_ring = |step: u8| (f64::from(step) / 24.0 * std::f64::consts::TAU).sin_cos();
        let ring: Vec<Point> = (0..=24)
            .map(on_ring)
            .map(|(sin, cos)| (x + 2.1 * radius * cos, y + 2.1 * radius * sin))
            .collect();
        image.stroke(&ring, width + 2.5, PAPER);
        image.stroke(&ring, width, ALARM);
    }
    image.encode()
}

/// The rooms alone, each spot `wide` by `tall` pixels.
pub fn heat_map(scene: &Scene, wide: usize, tall: usize, margin: usize) -> Image {
    let (heat, shades) = (&scene.heat, scene.heat.shades());
    let (width, height) = (heat.cols * wide + 2 * margin, heat.rows * tall + 2 * margin);
    let mut image = Image {
        width,
        margin,
        pixels: vec![PAPER; width * height],
    };
    let is_roomy = wide.min(tall) as f64 >= ROOMY;
    for (place, spot) in heat.spots() {
        let is_unreached = scene.reach.is_some() && spot.health == UNREACHED && !spot.is_wall();
        let colour = match shades.colour(spot) {
            colour if is_unreached => mix(colour, FOG, 0.8),
            _ if spot.is_death() && !is_roomy => ALARM,
            colour => colour,
        };
        for (down, across) in (0..tall).flat_map(|down| (0..wide).map(move |across| (down, across)))
        {
            let (x, y) = (place.col * wide + across, place.row * tall + down);
            image.pixels[(y + margin) * width + x + margin] = match colour {
                _ if is_roomy && !spot.is_wall() && (down == 0 || across == 0) => PAPER,
                _ if is_unreached && (x + y) % 10 == 0 => mix(colour, INK, 0.2),
                // Too small for a plus, healing is dotted.
                _ if !is_roomy
                    && spot.value() > 0.0
                    && !spot.is_wall()
                    && x % 3 == 1
                    && y % 3 == 1 =>
                {
                    PAPER
                }
                _ => colour,
            };
        }
    }
    image
}

pub struct Image {
    width: usize,
    /// Points are measured from inside it.
    margin: usize,
    pixels: Vec<Colour>,
}

impl Image {
    /// A smooth line with round ends.
    fn stroke(&mut self, points: &[Point], width: f64, colour: Colour) {
        let (margin, reach, height) = (
            self.margin as f64,
            width / 2.0 + 0.5,
            self.pixels.len() / self.width,
        );
        for pair in points.windows(2) {
            let (from, across, down) = (
                (pair[0].0 + margin, pair[0].1 + margin),
                pair[1].0 - pair[0].0,
                pair[1].1 - pair[0].1,
            );
            let span = |start: f64, length: f64, end: usize| {
                (start + length.min(0.0) - reach) as usize
                    ..end.min((start + length.max(0.0) + reach) as usize + 1)
            };
            for (y, x) in span(from.1, down, height)
                .flat_map(|y| span(from.0, across, self.width).map(move |x| (y, x)))
                .collect::<Vec<_>>()
            {
                let (right, below) = (x as f64 + 0.5 - from.0, y as f64 + 0.5 - from.1);
                let along = ((right * across + below * down)
                    / (across * across + down * down).max(1e-9))
                .clamp(0.0, 1.0);
                let cover = reach - (right - along * across).hypot(below - along * down);
                let pixel = &mut self.pixels[y * self.width + x];
                *pixel = mix(*pixel, colour, cover.clamp(0.0, 1.0));
            }
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(
            &mut bytes,
            self.width as u32,
            (self.pixels.len() / self.width) as u32,
        );
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()));
        written.expect("the image is not empty, and memory cannot fail to take it");
        bytes
    }
}
