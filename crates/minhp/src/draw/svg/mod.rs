//! A scene as one SVG image: the verdict, the panels, a key and a chart.

mod canvas;
mod chart;
mod key;
mod rooms;

use super::Scene;
use super::caption::{Panel, wrap};
use super::heat::{Colour, INK, PAPER, WALL};
use canvas::{BOLD, Canvas, Hex, LEFT, escaped, text_width};
use rooms::Metrics;

const MARGIN: f64 = 28.0;
const GUTTER: f64 = 32.0;
const HEADING: f64 = 26.0;
const MIN_WIDTH: f64 = 536.0;
/// Panels stand side by side up to this width.
const MAX_ROW: f64 = 1280.0;
const FONTS: &str = "system-ui, 'Segoe UI', Helvetica, Arial, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";

pub fn draw(scene: &Scene) -> String {
    let mut panels = [vec![Panel::Rooms], scene.tables()].concat();
    let (mut metrics, mut notes) = (Metrics::new(scene, &panels), scene.notes(&scene.heat));
    if metrics.font.is_none() {
        notes.extend(
            panels
                .contains(&Panel::Needs)
                .then(|| scene.words.no_table_note.to_owned()),
        );
        panels.truncate(1);
        metrics = Metrics::new(scene, &panels);
    }
    let (rooms_width, panel_height) = metrics.size(scene);
    let panel_width = panels
        .iter()
        .map(|&panel| text_width(&scene.heading(panel), 14.0))
        .fold(rooms_width, f64::max);
    let across = (((MAX_ROW + GUTTER) / (panel_width + GUTTER)) as usize).clamp(1, panels.len());
    let mut page = Page {
        canvas: Canvas::default(),
        width: MIN_WIDTH.max(across as f64 * (panel_width + GUTTER) - GUTTER),
        y: 0.0,
    };

    scene
        .title
        .iter()
        .for_each(|title| page.paragraph(title, 14.0, WALL, LEFT));
    page.paragraph(&scene.verdict(), 20.0, INK, BOLD);
    notes
        .iter()
        .for_each(|note| page.paragraph(note, 14.0, WALL, LEFT));
    for row in panels.chunks(across) {
        page.y += 16.0;
        for (index, &panel) in row.iter().enumerate() {
            let x = index as f64 * (panel_width + GUTTER);
            page.canvas
                .text((x, page.y + 10.0), 14.0, INK, BOLD, &scene.heading(panel));
            page.canvas
                .place((x, page.y + HEADING), &rooms::draw(scene, panel, metrics));
        }
        page.y += HEADING + panel_height;
    }
    let (key, height) = key::draw(scene, metrics.font.is_some(), page.width);
    page.add(16.0, &key, height);
    if let Some(route) = scene.route() {
        page.y += 8.0;
        page.paragraph(scene.words.chart, 14.0, INK, BOLD);
        page.add(
            8.0,
            &chart::draw(route, scene.words, page.width),
            chart::HEIGHT,
        );
    }

    let (width, height, tag) = (
        (page.width + 2.0 * MARGIN).ceil(),
        (page.y + 1.6 * MARGIN).ceil(),
        scene.words.tag,
    );
    let mut svg = Canvas::default();
    svg.add(format_args!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" xml:lang="{tag}" role="img" font-family="{FONTS}" stroke-linecap="round" stroke-linejoin="round">"#
    ));
    svg.add(format_args!("<title>{}</title>", escaped(&scene.verdict())));
    svg.add(format_args!(
        r#"<pattern id="minhp-hatch" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M4 0V8" stroke="{}" opacity="0.25"/></pattern>"#,
        Hex(WALL)
    ));
    svg.rect((0.0, 0.0), (width, height), 0.0, Hex(PAPER));
    svg.place((MARGIN, 0.8 * MARGIN), &page.canvas);
    svg.add("</svg>");
    svg.0
}

/// Parts, one under another.
struct Page {
    canvas: Canvas,
    width: f64,
    y: f64,
}

impl Page {
    fn paragraph(&mut self, text: &str, size: f64, colour: Colour, weight: &str) {
        for line in wrap(text, (self.width / text_width("x", size)) as usize) {
            self.canvas
                .text((0.0, self.y + 0.75 * size), size, colour, weight, &line);
            self.y += 1.5 * size;
        }
    }

    fn add(&mut self, space_above: f64, part: &Canvas, height: f64) {
        self.canvas.place((0.0, self.y + space_above), part);
        self.y += space_above + height;
    }
}
