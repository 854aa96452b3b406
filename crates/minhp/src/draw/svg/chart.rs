//! Health along the route, and below it attack and defense if the route has a fight.

use super::canvas::{CENTRED, LEFT, RIGHT, SvgCanvas, text_width};
use crate::draw::colour::{ALARM, FOG, HEALING, INK, WALL, mix};
use crate::draw::highlight::PieceRole;
use crate::words::{Language, Message};
use crate::{Event, EventKind, Route};

const HEIGHT: f64 = 128.0;
const STATS_HEIGHT: f64 = 96.0;
const PLOT_TOP: f64 = 18.0;
const PLOT_BOTTOM: f64 = HEIGHT - 22.0;
const CAPTIONS: f64 = HEIGHT - 8.0;
/// The space between each end of the axis and the nearest point.
const INSET: f64 = 14.0;
/// The space that the start's caption leaves for the count of moves.
const START_CLEARANCE: f64 = 90.0;
const FONT: f64 = 12.0;
/// A longer route is drawn by the lowest and highest health of each stretch.
const MAX_STRETCHES: usize = 300;

/// The chart, and its height.
pub fn draw(route: &Route, language: Language, width: f64) -> (SvgCanvas, f64) {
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

    let mut canvas = SvgCanvas::default();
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
    if !route
        .events()
        .iter()
        .any(|event| event.kind() == EventKind::Fights)
    {
        return (canvas, HEIGHT);
    }
    let stats = draw_stats(route, language, |step| point(start_step + step).0);
    canvas.place((0.0, HEIGHT), &stats);
    (canvas, HEIGHT + STATS_HEIGHT)
}

/// Attack and defense as step charts on one scale. `x_of` gives the position of a step of the
/// route.
fn draw_stats(route: &Route, language: Language, x_of: impl Fn(usize) -> f64) -> SvgCanvas {
    let stats = [
        ("attack", "pictures.attack", PieceRole::Fight.ink()),
        ("defense", "pictures.defense", mix(HEALING, INK, 0.45)),
    ];
    let gifts = |item| {
        let is_gift = move |it: &&Event| it.kind() == EventKind::Gives && it.item() == Some(item);
        let gifts = route.events().iter().filter(is_gift);
        gifts.map(|event| (event.step(), event.count().unwrap_or(0)))
    };
    let total = |item| gifts(item).map(|(_, count)| count).sum::<i64>();
    let highest = total("attack").max(total("defense")).max(1);
    let (top, bottom) = (24.0, STATS_HEIGHT - 8.0);
    let y_of = |value: i64| bottom - (bottom - top) * value as f64 / highest as f64;
    let (left, right) = (x_of(0), x_of(route.places().len() - 1));

    let mut canvas = SvgCanvas::default();
    canvas.strokes([[(left, bottom), (right, bottom)]], 1.0, FOG);
    let mut x = left;
    for (item, key, colour) in stats {
        let at_start = gifts(item).take_while(|&(step, _)| step == 0);
        let first: i64 = at_start.map(|(_, count)| count).sum();
        let mut held = first;
        let mut stairs = vec![(left, y_of(held))];
        for (step, count) in gifts(item).filter(|&(step, _)| step > 0) {
            stairs.extend([held, held + count].map(|value| (x_of(step), y_of(value))));
            held += count;
        }
        stairs.push((right, y_of(held)));
        canvas.strokes([stairs, vec![(x, 8.0), (x + 14.0, 8.0)]], 2.0, colour);
        let value = if held == first {
            held.to_string()
        } else {
            format!("{first} → {held}")
        };
        let label = Message::new(key).with("value", value).text(language);
        canvas.text((x + 20.0, 8.0), FONT, colour, LEFT, &label);
        x += text_width(&label, FONT) + 40.0;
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
