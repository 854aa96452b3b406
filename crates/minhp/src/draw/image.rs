//! Pixels to draw on.

use std::ops::Range;

use super::colour::{Colour, PAPER, mix};
use super::trail::Vec2;

pub struct Image {
    width: usize,
    height: usize,
    /// Coordinates are measured from inside the margin.
    margin: usize,
    pixels: Vec<Colour>,
}

impl Image {
    /// A white image of this size, with a margin round it.
    pub fn new(width: usize, height: usize, margin: usize) -> Self {
        let width = width + 2 * margin;
        let height = height + 2 * margin;
        Self {
            width,
            height,
            margin,
            pixels: vec![PAPER; width * height],
        }
    }

    /// Pads it with white on the right, to at least `width` inside its margin.
    pub fn widened(self, width: usize) -> Self {
        if width <= self.inner_width() {
            return self;
        }
        let mut wider = Self::new(width, self.height - 2 * self.margin, self.margin);
        for (new, old) in wider
            .pixels
            .chunks_mut(wider.width)
            .zip(self.pixels.chunks(self.width))
        {
            new[..old.len()].copy_from_slice(old);
        }
        wider
    }

    /// Pads it with white below, to at least `height` inside its margin.
    pub fn extend_to(&mut self, height: usize) {
        self.height = self.height.max(height + 2 * self.margin);
        self.pixels.resize(self.width * self.height, PAPER);
    }

    pub fn inner_width(&self) -> usize {
        self.width - 2 * self.margin
    }

    pub fn set(&mut self, x: usize, y: usize, colour: Colour) {
        self.pixels[(y + self.margin) * self.width + x + self.margin] = colour;
    }

    /// An anti-aliased line with round ends.
    pub fn stroke(&mut self, points: &[Vec2], width: f64, colour: Colour) {
        for pair in points.windows(2) {
            self.segment(pair[0], pair[1], width, colour);
        }
    }

    /// Colours each pixel by how near its centre is to the segment.
    fn segment(&mut self, from: Vec2, to: Vec2, width: f64, colour: Colour) {
        let start_x = from.0 + self.margin as f64;
        let start_y = from.1 + self.margin as f64;
        let across = to.0 - from.0;
        let down = to.1 - from.1;
        // A dot is a segment of no length.
        let length_squared = (across * across + down * down).max(1e-9);
        let radius = width / 2.0 + 0.5;

        for y in span(start_y, down, radius, self.height) {
            for x in span(start_x, across, radius, self.width) {
                let right = x as f64 + 0.5 - start_x;
                let below = y as f64 + 0.5 - start_y;
                let along = ((right * across + below * down) / length_squared).clamp(0.0, 1.0);
                let distance = (right - along * across).hypot(below - along * down);
                let pixel = &mut self.pixels[y * self.width + x];
                *pixel = mix(*pixel, colour, (radius - distance).clamp(0.0, 1.0));
            }
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.pixels.as_flattened()));
        written.expect("the image is not empty, and memory cannot fail to take it");
        bytes
    }
}

/// The pixels, on an axis of `size`, that a segment from `start` can touch.
fn span(start: f64, length: f64, radius: f64, size: usize) -> Range<usize> {
    let first = (start + length.min(0.0) - radius) as usize;
    let last = (start + length.max(0.0) + radius) as usize;
    first..size.min(last + 1)
}
