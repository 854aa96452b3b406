//! A scene as one SVG image: the verdict, the panels, a key and a chart.

mod canvas;
mod chart;
mod key;
mod marks;
mod metrics;
mod parts;
mod rooms;
mod ruler;
mod tokens;

use super::caption::Panel;
use super::colour::{Colour, INK, PAPER, WALL};
use super::scene::Scene;
use super::wrap::wrap;
use canvas::{BOLD, Hex, LEFT, SvgCanvas, escaped, text_width};
use metrics::Metrics;
pub use parts::SvgParts;

const FONT: f64 = 14.0;
const VERDICT_FONT: f64 = 20.0;
const MARGIN: f64 = 28.0;
const GUTTER: f64 = 32.0;
const HEADING: f64 = 24.0 + ruler::HEIGHT;
const MIN_WIDTH: f64 = 536.0;
/// Panels stand side by side up to this width.
const MAX_ROW: f64 = 1280.0;
const FONTS: &str = "system-ui, 'Segoe UI', Helvetica, Arial, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";

pub fn draw(scene: &Scene) -> String {
    let mut notes = scene.notes(&scene.heat);
    let mut panels = [vec![Panel::Rooms], scene.tables()].concat();
    let metrics = Metrics::with_text(scene, &panels).unwrap_or_else(|| {
        // The tables do not fit, but the rooms alone may.
        if panels.contains(&Panel::Needs) {
            notes.push(scene.phrase("pictures.no-table-note"));
        }
        panels.truncate(1);
        Metrics::with_text(scene, &panels).unwrap_or_else(|| Metrics::heat_map(scene))
    });

    let (rooms_width, panel_height) = metrics.panel_size(scene);
    let ruler_width = ruler::width(&scene.heat);
    let panel_width = panels
        .iter()
        .map(|&panel| text_width(&scene.heading(panel), FONT))
        .fold(ruler_width + rooms_width, f64::max);
    let pitch = panel_width + GUTTER;
    let panels_a_row = (((MAX_ROW + GUTTER) / pitch) as usize).clamp(1, panels.len());
    let mut page = Page {
        canvas: SvgCanvas::default(),
        width: MIN_WIDTH.max(panels_a_row as f64 * pitch - GUTTER),
        y: 0.0,
    };

    if let Some(title) = &scene.title {
        page.paragraph(title, FONT, WALL, LEFT);
    }
    page.paragraph(&scene.verdict(), VERDICT_FONT, INK, BOLD);
    for note in &notes {
        page.paragraph(note, FONT, WALL, LEFT);
    }
    for row in panels.chunks(panels_a_row) {
        page.y += 16.0;
        for (index, &panel) in row.iter().enumerate() {
            let x = index as f64 * pitch;
            let heading = scene.heading(panel);
            let rooms = rooms::draw(scene, panel, metrics);
            page.canvas
                .text((x, page.y + 10.0), FONT, INK, BOLD, &heading);
            page.canvas
                .place((x + ruler_width, page.y + HEADING), &rooms);
        }
        page.y += HEADING + panel_height;
    }
    let (key, key_height) = key::draw(scene, metrics.font.is_some(), page.width);
    page.add(16.0, &key, key_height);
    let story = scene.story();
    if !story.is_empty() {
        page.y += 8.0;
        page.paragraph(&scene.phrase("pictures.story"), FONT, INK, BOLD);
        page.columns(&story);
        page.y += 8.0;
    }
    if let Some(route) = scene.told_route() {
        page.y += 8.0;
        page.paragraph(&scene.phrase("pictures.chart"), FONT, INK, BOLD);
        let (chart, height) = chart::draw(route, scene.language, page.width);
        page.add(8.0, &chart, height);
    }
    document(scene, &page)
}

/// The whole file, with `page` on white paper.
fn document(scene: &Scene, page: &Page) -> String {
    let width = (page.width + 2.0 * MARGIN).ceil();
    let height = (page.y + 1.6 * MARGIN).ceil();
    let tag = scene.phrase("pictures.tag");
    let mut svg = SvgCanvas::default();
    svg.add(format_args!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" xml:lang="{tag}" role="img" font-family="{FONTS}" stroke-linecap="round" stroke-linejoin="round">"#
    ));
    svg.add(format_args!("<title>{}</title>", escaped(&scene.verdict())));
    svg.add(hatch());
    svg.rect((0.0, 0.0), (width, height), 0.0, Hex(PAPER));
    svg.place((MARGIN, 0.8 * MARGIN), &page.canvas);
    svg.add("</svg>");
    svg.0
}

/// The pattern that covers rooms which are not reached.
fn hatch() -> String {
    format!(
        r#"<pattern id="minhp-hatch" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M4 0V8" stroke="{}" opacity="0.25"/></pattern>"#,
        Hex(WALL)
    )
}

/// A page on which parts are stacked from the top down.
struct Page {
    canvas: SvgCanvas,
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

    /// Lines, in as many columns as fit.
    fn columns(&mut self, lines: &[String]) {
        let widths = lines.iter().map(|line| text_width(line, FONT));
        let pitch = widths.fold(0.0, f64::max).min(self.width);
        let count = (self.width / pitch) as usize;
        let mut height: f64 = 0.0;
        for (index, lines) in lines.chunks(lines.len().div_ceil(count.max(1))).enumerate() {
            let mut column = Self {
                canvas: SvgCanvas::default(),
                width: self.width,
                y: 0.0,
            };
            lines
                .iter()
                .for_each(|line| column.paragraph(line, FONT, INK, LEFT));
            self.canvas
                .place((index as f64 * pitch, self.y), &column.canvas);
            height = height.max(column.y);
        }
        self.y += height;
    }

    fn add(&mut self, space_above: f64, part: &SvgCanvas, height: f64) {
        self.canvas.place((0.0, self.y + space_above), part);
        self.y += space_above + height;
    }
}
