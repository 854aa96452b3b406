//! The numbers of the rows and columns, to the left of a panel and above it.

use super::canvas::{CENTRED, RIGHT, SvgCanvas, text_width};
use crate::draw::colour::WALL;
use crate::draw::heat::HeatMap;
use crate::draw::trail::Vec2;
use crate::draw::viewport::ticks;

pub const HEIGHT: f64 = 16.0;
const FONT: f64 = 11.0;
const GAP: f64 = 6.0;

/// How much room the numbers of the rows take.
pub fn width(heat: &HeatMap) -> f64 {
    text_width(&(heat.viewport.rows.end - 1).to_string(), FONT) + GAP
}

/// The origin is the corner of the rooms, whose spots are `wide` by `tall` pixels.
pub fn draw(canvas: &mut SvgCanvas, heat: &HeatMap, (wide, tall): Vec2) {
    let viewport = &heat.viewport;
    let number_width = text_width(&viewport.cols.end.to_string(), FONT) + GAP;
    let spots_for = |pixels: f64, spot: f64| (pixels / spot).ceil() as usize;
    for (spot, col) in ticks(
        &viewport.cols,
        heat.scale.cols,
        spots_for(number_width, wide),
    ) {
        let point = ((spot as f64 + 0.5) * wide, -HEIGHT / 2.0);
        canvas.text(point, FONT, WALL, CENTRED, &col.to_string());
    }
    for (spot, row) in ticks(&viewport.rows, heat.scale.rows, spots_for(HEIGHT, tall)) {
        let point = (-GAP, (spot as f64 + 0.5) * tall);
        canvas.text(point, FONT, WALL, RIGHT, &row.to_string());
    }
}
