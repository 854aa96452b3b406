//! A scene as text that fits a terminal. Every colour is backed up by a character.

mod line;
mod panels;
mod ruler;

use std::collections::HashSet;

use unicode_width::UnicodeWidthStr;

use super::caption::Panel;
use super::colour::Shades;
use super::heat::{HeatMap, Scale, Spot};
use super::labels::{IN_REACH, Labels};
use super::scene::Scene;
use super::wrap::wrap;
use crate::words::Message;
use crate::{Place, Route};
use line::{Line, TextStyle};
use panels::{DEATH, HARMS, JUMP, OUT_OF_REACH, Panels, TIGHTEST, role_mark};

const KEY_SEPARATOR: &str = "   ";
const MIN_WIDTH: usize = 20;
const GUTTER: usize = 4;
/// The most lines that a heat map takes.
const MAX_HEAT_ROWS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Density {
    Spaced,
    Compact,
    Dense,
}

pub fn draw(scene: &Scene, width: usize, has_colour: bool) -> String {
    let width = width.max(MIN_WIDTH);
    let screen = Screen {
        scene,
        width,
        has_colour,
        full: Panels::new(scene, &scene.heat),
        reduced: reduce(scene, width),
    };
    screen
        .lines()
        .iter()
        .map(|line| line.render(has_colour))
        .collect()
}

struct Screen<'a> {
    scene: &'a Scene,
    width: usize,
    has_colour: bool,
    full: Panels<'a>,
    /// What [`Density::Dense`] shows.
    reduced: HeatMap,
}

impl Screen<'_> {
    fn lines(&self) -> Vec<Line> {
        let scene = self.scene;
        let (density, rooms) = self.roomiest_rooms();
        let mut notes = scene.notes(self.heat(density));
        // A band is a row of panels.
        let mut bands = vec![rooms];
        for panel in scene.tables() {
            match self.table(density, panel) {
                Some(table) => self.place(table, &mut bands),
                None if panel == Panel::Needs => notes.push(scene.phrase("pictures.no-table-note")),
                None => {}
            }
        }

        let mut lines = Vec::new();
        if let Some(title) = &scene.title {
            lines.extend(self.paragraph(title, TextStyle::PLAIN));
        }
        for band in bands {
            lines.extend(band);
            lines.push(Line::default());
        }
        for text in self.key(density) {
            lines.extend(self.paragraph(&text, TextStyle::PLAIN));
        }
        let story = scene.story();
        if !story.is_empty() {
            lines.push(Line::default());
            lines.extend(self.paragraph(&scene.phrase("pictures.story"), TextStyle::BOLD));
            lines.extend(
                story
                    .iter()
                    .flat_map(|text| self.paragraph(text, TextStyle::PLAIN)),
            );
            lines.push(Line::default());
        }
        for text in &notes {
            lines.extend(self.paragraph(text, TextStyle::PLAIN));
        }
        lines.extend(self.paragraph(&scene.verdict(), TextStyle::BOLD));
        lines
    }

    fn heat(&self, density: Density) -> &HeatMap {
        match density {
            Density::Dense => &self.reduced,
            Density::Spaced | Density::Compact => &self.scene.heat,
        }
    }

    /// The rooms, in the first density that fits.
    fn roomiest_rooms(&self) -> (Density, Vec<Line>) {
        let suits = |density: &Density| match density {
            Density::Spaced => self.scene.is_small() && !self.scene.is_map,
            Density::Compact => self.scene.labels.is_some(),
            Density::Dense => true,
        };
        [Density::Spaced, Density::Compact, Density::Dense]
            .into_iter()
            .filter(suits)
            .find_map(|density| Some((density, self.panel(density, Panel::Rooms)?)))
            .unwrap_or((Density::Dense, Vec::new()))
    }

    /// A table is spaced only if the rooms beside it are, and is never dense.
    fn table(&self, rooms_density: Density, panel: Panel) -> Option<Vec<Line>> {
        let spaced = match rooms_density {
            Density::Spaced => self.panel(Density::Spaced, panel),
            Density::Compact | Density::Dense => None,
        };
        spaced.or_else(|| self.panel(Density::Compact, panel))
    }

    /// A panel under its heading, if it fits.
    fn panel(&self, density: Density, panel: Panel) -> Option<Vec<Line>> {
        let mut lines = self.paragraph(&self.scene.heading(panel), TextStyle::BOLD);
        lines.extend(match density {
            Density::Spaced => self.full.spaced(panel),
            Density::Compact => self.full.compact(panel),
            Density::Dense => Panels::new(self.scene, &self.reduced).dense(self.width),
        });
        (widest(&lines) <= self.width).then_some(lines)
    }

    /// Puts `table` beside the last band if there is room, and else under it.
    fn place(&self, table: Vec<Line>, bands: &mut Vec<Vec<Line>>) {
        match bands.last_mut() {
            Some(band) if widest(band) + GUTTER + widest(&table) <= self.width => {
                let column = widest(band) + GUTTER;
                band.resize(band.len().max(table.len()), Line::default());
                for (line, beside) in band.iter_mut().zip(&table) {
                    line.append_at(column, beside);
                }
            }
            _ => bands.push(table),
        }
    }

    fn paragraph(&self, text: &str, style: TextStyle) -> Vec<Line> {
        let lines = wrap(text, self.width).into_iter();
        lines.map(|line| Line::of(line, style)).collect()
    }

    /// The key's entries, as many to a line as fit.
    fn key(&self, density: Density) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for entry in self.key_entries(density) {
            let addition = format!("{KEY_SEPARATOR}{entry}");
            match lines.last_mut() {
                Some(line) if line.width() + addition.width() <= self.width => *line += &addition,
                _ => lines.push(entry),
            }
        }
        lines
    }

    fn key_entries(&self, density: Density) -> Vec<String> {
        let scene = self.scene;
        let heat = self.heat(density);
        let shades = Shades::of(heat);
        let is_spaced = density == Density::Spaced;
        let is_shaded = density == Density::Dense && !Panels::new(scene, heat).keeps_marks();

        let mut entries: Vec<String> = if is_shaded {
            let entry = |role| format!("{} {}", role_mark(role), scene.role_name(role));
            heat.distinct_roles().map(entry).collect()
        } else {
            let figures = scene.key_figures();
            figures
                .map(|(figure, meaning)| format!("{} {meaning}", figure.mark))
                .collect()
        };
        let wire = |&[from, to]: &[Place; 2]| {
            Message::new("pictures.wire.places")
                .with("from", from)
                .with("to", to)
        };
        entries.extend(scene.wires.iter().map(|it| wire(it).text(scene.language)));
        let mut add = |mark: &str, key| entries.push(format!("{mark} {}", scene.phrase(key)));
        if !is_shaded && scene.labels.as_ref().is_some_and(Labels::has_parts) {
            add("═ ║", "pictures.one-thing");
        }
        if !is_shaded && scene.labels.as_ref().is_some_and(Labels::has_reach) {
            add(IN_REACH, "pictures.in-reach");
        }
        if density != Density::Dense && self.full.takes_any_jump() {
            add(JUMP, "pictures.jump-taken");
        }
        if let Some(route) = scene.route() {
            if !is_spaced && doubles_back(route) {
                add("↔ ↕ ┼", "pictures.left-again");
            }
            add(
                if is_spaced { "[ ]" } else { TIGHTEST },
                "pictures.tightest",
            );
        }
        if heat.any(Spot::is_death) {
            add(DEATH, "pictures.death");
        }
        if heat.any(|spot| scene.is_unreached(spot)) {
            add(OUT_OF_REACH, "pictures.unreached");
        }
        if is_shaded && shades.has_harm && !self.has_colour {
            add(&HARMS.concat(), "pictures.harm");
        }
        if is_shaded && shades.has_healing {
            add("+", "pictures.healing");
        }
        entries
    }
}

fn widest(lines: &[Line]) -> usize {
    lines.iter().map(|line| line.width).max().unwrap_or(0)
}

fn doubles_back(route: &Route) -> bool {
    let mut seen = HashSet::new();
    !route.places().iter().all(|place| seen.insert(place))
}

/// The scene's heat map, at one character a spot in `width` columns.
fn reduce(scene: &Scene, width: usize) -> HeatMap {
    let (rows, cols) = (scene.heat.rows, scene.heat.cols);
    let fits_as_written = scene.is_map && scene.labels.is_some() && cols <= width;
    if fits_as_written {
        return scene.heat.clone();
    }
    // A character is about twice as tall as it is wide. Keep the level's proportions, unless a
    // short side would become too small.
    let across_in_shape = rows
        .div_ceil(2 * MAX_HEAT_ROWS)
        .min(cols.div_ceil(MIN_WIDTH));
    let across = cols
        .div_ceil(width - ruler::width(&scene.heat))
        .max(across_in_shape);
    let down_in_shape = (2 * across).min(rows / 10);
    let down = rows.div_ceil(MAX_HEAT_ROWS).max(down_in_shape);
    scene.heat.merged(Scale {
        rows: down,
        cols: across,
    })
}
