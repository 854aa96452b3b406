//! Health along the route.

use super::canvas::{CENTRED, Canvas, RIGHT, text_width};
use crate::Route;
use crate::draw::colour::{ALARM, FOG, INK, WALL};
use crate::words::{Language, Message};

pub const HEIGHT: f64 = 128.0;
const PLOT_TOP: f64 = 18.0;
const PLOT_BOTTOM: f64 = HEIGHT - 22.0;
const CAPTIONS: f64 = HEIGHT - 8.0;
/// The space between each end of the axis and the nearest point.
const INSET: f64 = 14.0;
/// What the caption of the start leaves free for the count of moves.
const START_CLEARANCE: f64 = 90.0;
const FONT: f64 = 12.0;
/// A longer route is drawn by the lowest and highest health of each stretch.
const MAX_STRETCHES: usize = 300;

pub fn draw(route: &Route, language: Language, width: f64) -> Canvas {
    // The health before the start room has a point of its own only if that room changes it.
    let start_step = usize::from(route.health_after().first() != Some(&route.start_health()));
    let before = [route.start_health()];
    let healths = [&before[..start_step], route.health_after()].concat();
    let highest = healths.iter().copied().max().unwrap_or(1);
    let number_width = text_width(&highest.to_string(), FONT);
    let left = number_width + 8.0;
    let last_step = healths.len() - 1;
    let point = |step: usize| {
        let x = left + INSET + (width - left - 2.0 * INSET) * step as f64 / last_step.max(1) as f64;
        let y = PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * healths[step] as f64 / highest as f64;
        (x, y)
    };

    let mut canvas = Canvas::default();
    let rules = [PLOT_TOP, PLOT_BOTTOM].map(|y| [(left, y), (width, y)]);
    canvas.strokes(rules, 1.0, FOG);
    canvas.text(
        (left - 6.0, PLOT_TOP),
        FONT,
        WALL,
        RIGHT,
        &highest.to_string(),
    );
    canvas.text((left - 6.0, PLOT_BOTTOM), FONT, WALL, RIGHT, "0");
    let start = Message::new("pictures.start");
    let moves = Message::new("pictures.steps").with("moves", route.places().len() - 1);
    let under_start = (point(start_step).0.min(width - START_CLEARANCE), CAPTIONS);
    canvas.text(under_start, FONT, WALL, CENTRED, &start.text(language));
    canvas.text((width, CAPTIONS), FONT, WALL, RIGHT, &moves.text(language));

    let curve: Vec<_> = extreme_steps(&healths).into_iter().map(point).collect();
    canvas.strokes([curve], 2.0, INK);

    let has_room_for_numbers = (width - left) / healths.len() as f64 > number_width + 12.0;
    if has_room_for_numbers {
        canvas.strokes((0..=last_step).map(|step| [point(step); 2]), 7.0, INK);
        for (step, health) in healths.iter().enumerate() {
            let (x, y) = point(step);
            canvas.text((x, y - 15.0), FONT, INK, CENTRED, &health.to_string());
        }
    }
    if let Some(tightest) = (start_step..=last_step).min_by_key(|&step| healths[step]) {
        let (x, y) = point(tightest);
        canvas.outline((x - 6.5, y - 6.5), (13.0, 13.0), 3.0, 2.0, ALARM);
    }
    canvas
}

/// In order, the steps at which each stretch has its lowest and its highest health.
fn extreme_steps(healths: &[i64]) -> Vec<usize> {
    let stretch_length = healths.len().div_ceil(MAX_STRETCHES);
    let mut steps = Vec::new();
    for first in (0..healths.len()).step_by(stretch_length) {
        let stretch = first..healths.len().min(first + stretch_length);
        steps.extend(stretch.clone().min_by_key(|&step| healths[step]));
        steps.extend(stretch.max_by_key(|&step| healths[step]));
    }
    steps.sort_unstable();
    steps.dedup();
    steps
}
