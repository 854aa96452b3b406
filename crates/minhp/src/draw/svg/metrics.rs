//! How large the spots of a panel are.

use super::canvas::text_width;
use crate::draw::caption::Panel;
use crate::draw::scene::Scene;
use crate::draw::trail::Vec2;

/// More rooms than this are drawn as a heat map.
pub const MAX_DRAWN_ROOMS: usize = 6400;
/// The widest that a panel gets.
const MAX_WIDTH: f64 = 1240.0;
/// The longer side that a panel with text aims for.
const TEXT_SIDE: f64 = 560.0;
const HEAT_SIDE: f64 = 880.0;
const MIN_HEAT_SIDE: f64 = 40.0;
const MIN_FONT: f64 = 9.0;

/// The shape of a room that holds text.
struct Proportions {
    min_height: f64,
    max_height: f64,
    font_to_height: f64,
    width_to_text: f64,
}

const MAP: Proportions = Proportions {
    min_height: 24.0,
    max_height: 48.0,
    font_to_height: 0.5,
    width_to_text: 1.1,
};

const NUMBERS: Proportions = Proportions {
    min_height: 32.0,
    max_height: 84.0,
    font_to_height: 0.34,
    width_to_text: 1.5,
};

/// The size of a spot, and of its text if there is room for any.
#[derive(Clone, Copy)]
pub struct Metrics {
    pub spot: Vec2,
    pub font: Option<f64>,
}

impl Metrics {
    /// Spots large enough for the text of all `panels`; `None` if that text would be too small to
    /// read.
    pub fn with_text(scene: &Scene, panels: &[Panel]) -> Option<Self> {
        if scene.labels.is_none() || scene.heat.rows * scene.heat.cols > MAX_DRAWN_ROOMS {
            return None;
        }
        let (rows, cols) = (scene.heat.rows as f64, scene.heat.cols as f64);
        let shape = if scene.is_map { MAP } else { NUMBERS };
        let tall = (TEXT_SIDE / rows.max(cols))
            .clamp(shape.min_height, shape.max_height)
            .round();
        let font = (tall * shape.font_to_height).clamp(12.0, 24.0);
        let mut widest_text: f64 = 0.0;
        for &panel in panels {
            for (room, _) in scene.heat.spots() {
                widest_text = widest_text.max(text_width(&scene.label(panel, room), font));
            }
        }
        let wide = tall.max(widest_text * shape.width_to_text).ceil();
        let shrink = (MAX_WIDTH / (wide * cols)).min(1.0);
        let is_legible = font * shrink >= MIN_FONT;
        is_legible.then_some(Self {
            spot: ((wide * shrink).floor(), (tall * shrink).floor()),
            font: Some(font * shrink),
        })
    }

    pub fn heat_map(scene: &Scene) -> Self {
        let (rows, cols) = (scene.heat.rows as f64, scene.heat.cols as f64);
        let side = HEAT_SIDE / rows.max(cols);
        Self {
            spot: (
                side.max(MIN_HEAT_SIDE / cols),
                side.max(MIN_HEAT_SIDE / rows),
            ),
            font: None,
        }
    }

    /// The shorter side of a spot.
    pub fn side(self) -> f64 {
        self.spot.0.min(self.spot.1)
    }

    pub fn panel_size(self, scene: &Scene) -> Vec2 {
        (
            self.spot.0 * scene.heat.cols as f64,
            self.spot.1 * scene.heat.rows as f64,
        )
    }
}
