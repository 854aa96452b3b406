//! What a picture of advice adds to the rooms.

use super::Rooms;
use crate::Place;
use crate::draw::colour::{ALARM, PALE_ALARM, PAPER};
use crate::draw::svg::marks::event_mark;
use crate::draw::trail::Trail;

/// On a heat map, more numbers than this would hide the rooms.
const MAX_CROWDED_OUTCOMES: usize = 100;
const MIN_FRAME: f64 = 16.0;

impl Rooms<'_> {
    /// A broad band, which goes under the route.
    pub(super) fn draw_trap(&mut self) {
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
    pub(super) fn draw_weights(&mut self) {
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
