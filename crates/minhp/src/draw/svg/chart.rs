//! Health along the route.

use super::canvas::{CENTRED, Canvas, LEFT, RIGHT, text_width};
use crate::Route;
use crate::draw::heat::{ALARM, FOG, INK, WALL};
use crate::draw::words::{Words, fill};

pub const HEIGHT: f64 = 128.0;
const PLOT_TOP: f64 = 18.0;
const PLOT_BOTTOM: f64 = HEIGHT - 22.0;
/// A longer route is drawn by the lowest and highest health of each stretch.
const MAX_STRETCHES: usize = 300;

pub fn draw(route: &Route, words: &Words, width: f64) -> Canvas {
    let healths: Vec<i64> = std::iter::once(route.start_health())
        .chain(route.health_after().iter().copied())
        .collect();
    let highest = healths.iter().copied().max().unwrap_or(1);
    let left = text_width(&highest.to_string(), 12.0) + 8.0;
    let point = |(step, &health): (usize, &i64)| {
        let x = left + 14.0 + (width - left - 28.0) * step as f64 / (healths.len() - 1) as f64;
        (
            x,
            PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * health as f64 / highest as f64,
        )
    };
    let steps: Vec<(usize, &i64)> = healths.iter().enumerate().collect();
    let extremes = steps
        .chunks(steps.len().div_ceil(MAX_STRETCHES))
        .flat_map(|stretch| {
            [
                stretch.iter().min_by_key(|step| step.1),
                stretch.iter().max_by_key(|step| step.1),
            ]
        });
    let mut shown: Vec<_> = extremes.flatten().copied().collect();
    shown.sort_unstable();
    shown.dedup();

    let mut canvas = Canvas::default();
    canvas.strokes(
        [PLOT_TOP, PLOT_BOTTOM].map(|y| [(left, y), (width, y)]),
        1.0,
        FOG,
    );
    canvas.text(
        (left - 6.0, PLOT_TOP),
        12.0,
        WALL,
        RIGHT,
        &highest.to_string(),
    );
    canvas.text((left - 6.0, PLOT_BOTTOM), 12.0, WALL, RIGHT, "0");
    canvas.text((left, HEIGHT - 8.0), 12.0, WALL, LEFT, words.start);
    canvas.text(
        (width, HEIGHT - 8.0),
        12.0,
        WALL,
        RIGHT,
        &fill(words.steps, &[&(route.places().len() - 1)]),
    );
    canvas.strokes(
        [shown.iter().copied().map(point).collect::<Vec<_>>()],
        2.0,
        INK,
    );
    if (width - left) / healths.len() as f64 > text_width(&highest.to_string(), 12.0) + 12.0 {
        canvas.strokes(steps.iter().map(|&step| [point(step); 2]), 7.0, INK);
        steps.iter().for_each(|&step| {
            canvas.text(
                (point(step).0, point(step).1 - 15.0),
                12.0,
                INK,
                CENTRED,
                &step.1.to_string(),
            );
        });
    }
    if let Some((x, y)) = steps[1..]
        .iter()
        .copied()
        .min_by_key(|step| step.1)
        .map(point)
    {
        canvas.outline((x - 6.5, y - 6.5), (13.0, 13.0), 3.0, 2.0, ALARM);
    }
    canvas
}
