//! A scene as text that fits a terminal. Every colour has a character that says the same.

mod line;
mod panels;

use super::Scene;
use super::caption::{Panel, wrap};
use super::heat::Heat;
use line::{Line, Style};
use panels::{DEATH, HARMS, OUT_OF_REACH, Panels, TIGHTEST};

const MIN_WIDTH: usize = 20;
const GUTTER: usize = 4;
/// The most lines that a heat map takes.
const MAX_HEAT_ROWS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Spaced,
    Compact,
    Dense,
}

pub fn draw(scene: &Scene, width: usize, has_colour: bool) -> String {
    let width = width.max(MIN_WIDTH);
    let (full, reduced) = (Panels::new(scene, &scene.heat), reduce(scene, width));
    let draw = |layout, panel| {
        let rooms = match layout {
            Layout::Spaced => full.spaced(panel),
            Layout::Compact => full.compact(panel),
            Layout::Dense => Panels::new(scene, &reduced).dense(),
        };
        let heading = wrap(&scene.heading(panel), width)
            .into_iter()
            .map(|text| Line::of(text, Style::BOLD));
        Some(heading.chain(rooms).collect::<Vec<_>>()).filter(|lines| widest(lines) <= width)
    };
    let allowed = [
        (Layout::Spaced, scene.is_small() && !scene.is_map),
        (Layout::Compact, !scene.labels.is_empty()),
        (Layout::Dense, true),
    ];
    let mut layouts = allowed
        .into_iter()
        .filter(|layout| layout.1)
        .map(|layout| layout.0);
    let (layout, rooms) = layouts
        .find_map(|layout| Some((layout, draw(layout, Panel::Rooms)?)))
        .unwrap_or((Layout::Dense, Vec::new()));
    let heat = if layout == Layout::Dense {
        &reduced
    } else {
        &scene.heat
    };

    let mut notes = scene.notes(heat);
    let mut bands = vec![rooms];
    for panel in scene.tables() {
        let table = (layout == Layout::Spaced)
            .then(|| draw(layout, panel))
            .flatten()
            .or_else(|| draw(Layout::Compact, panel));
        match (table, bands.last_mut()) {
            (Some(table), Some(band)) if widest(band) + GUTTER + widest(&table) <= width => {
                let at = widest(band) + GUTTER;
                band.resize(band.len().max(table.len()), Line::default());
                band.iter_mut()
                    .zip(&table)
                    .for_each(|(line, beside)| line.append_at(at, beside));
            }
            (Some(table), _) => bands.push(table),
            (None, _) => {
                notes.extend((panel == Panel::Needs).then(|| scene.words.no_table_note.to_owned()))
            }
        }
    }

    let paragraph = |text: &str, style| {
        wrap(text, width)
            .into_iter()
            .map(move |line| Line::of(line, style))
    };
    let mut lines: Vec<Line> = scene
        .title
        .iter()
        .flat_map(|title| paragraph(title, Style::PLAIN))
        .collect();
    lines.extend(
        bands
            .into_iter()
            .flat_map(|band| band.into_iter().chain([Line::default()])),
    );
    lines.extend(
        key(scene, heat, layout, has_colour, width)
            .iter()
            .flat_map(|line| paragraph(line, Style::PLAIN)),
    );
    lines.extend(notes.iter().flat_map(|note| paragraph(note, Style::PLAIN)));
    lines.extend(paragraph(&scene.verdict(), Style::BOLD));
    lines.iter().map(|line| line.render(has_colour)).collect()
}

fn widest(lines: &[Line]) -> usize {
    lines.iter().map(|line| line.width).max().unwrap_or(0)
}

fn reduce(scene: &Scene, width: usize) -> Heat {
    let (rows, cols) = (scene.heat.rows, scene.heat.cols);
    if scene.is_map && !scene.labels.is_empty() && cols <= width {
        return scene.heat.clone();
    }
    // A character is about twice as tall as it is wide.
    let across = cols.div_ceil(width).max(
        rows.div_ceil(2 * MAX_HEAT_ROWS)
            .min(cols.div_ceil(MIN_WIDTH)),
    );
    scene.heat.merged(
        rows.div_ceil(MAX_HEAT_ROWS)
            .max((2 * across).min(rows / 10)),
        across,
    )
}

fn key(scene: &Scene, heat: &Heat, layout: Layout, has_colour: bool, width: usize) -> Vec<String> {
    let (words, shades) = (scene.words, heat.shades());
    let is_shaded = layout == Layout::Dense && !(scene.is_map && heat.scale == (1, 1));
    let harms = HARMS.concat();
    let doubles_back = scene.route().is_some_and(|route| {
        let mut seen = std::collections::HashSet::new();
        !route.places().iter().all(|place| seen.insert(place))
    });
    let marks = [
        (
            doubles_back && layout != Layout::Spaced,
            "↔ ↕ ┼",
            words.left_again,
        ),
        (
            scene.route().is_some(),
            if layout == Layout::Spaced {
                "[ ]"
            } else {
                TIGHTEST
            },
            words.tightest,
        ),
        (
            heat.spots().any(|(_, spot)| spot.is_death()),
            DEATH,
            words.death,
        ),
        (
            scene.reach.is_some()
                && heat
                    .spots()
                    .any(|(_, spot)| spot.health == crate::solve::UNREACHED && !spot.is_wall()),
            OUT_OF_REACH,
            words.unreached,
        ),
        (
            is_shaded && shades.has_harm && !has_colour,
            &harms,
            words.harm,
        ),
        (is_shaded && shades.has_healing, "+", words.healing),
    ];
    let marks = marks
        .into_iter()
        .filter(|mark| mark.0)
        .map(|(_, mark, meaning)| format!("{mark} {meaning}"));
    let symbols = scene
        .symbol_key()
        .filter(|_| !is_shaded)
        .map(|(symbol, _, meaning)| format!("{symbol} {meaning}"));

    let mut lines: Vec<String> = Vec::new();
    for entry in symbols.chain(marks) {
        match lines.last_mut() {
            Some(line) if Line::of(format!("{line}   {entry}"), Style::PLAIN).width <= width => {
                *line += &format!("   {entry}");
            }
            _ => lines.push(entry),
        }
    }
    lines
}
