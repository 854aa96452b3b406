//! The ways to lay rooms out in characters, from the roomiest to the densest.

use unicode_width::UnicodeWidthStr;

use super::line::{Line, Style};
use crate::Place;
use crate::draw::Scene;
use crate::draw::caption::Panel;
use crate::draw::heat::{ALARM, FOG, Heat, INK, PAPER, Shades, Spot, mix};
use crate::draw::trail::Trail;
use crate::solve::UNREACHED;

pub const TIGHTEST: &str = "!";
pub const DEATH: &str = "×";
pub const OUT_OF_REACH: &str = "·";
pub const HARMS: [&str; 3] = ["░", "▒", "▓"];

pub struct Panels<'a> {
    scene: &'a Scene,
    heat: &'a Heat,
    trail: Trail,
    shades: Shades,
    tightest: Option<Place>,
}

impl<'a> Panels<'a> {
    pub fn new(scene: &'a Scene, heat: &'a Heat) -> Self {
        let tightest = scene.route().map(|route| heat.spot_of(route.tightest()));
        Self {
            scene,
            heat,
            trail: Trail::new(scene.route(), heat),
            shades: heat.shades(),
            tightest,
        }
    }

    fn is_unreached(&self, spot: Spot) -> bool {
        self.scene.reach.is_some() && spot.health == UNREACHED && !spot.is_wall()
    }

    fn style(&self, panel: Panel, place: Place) -> Style {
        let spot = self.heat.at(place);
        let is_bold = self.trail.leaving(place).next().is_some() || Some(place) == self.tightest;
        let (ink, paper) = match panel {
            Panel::Needs => {
                return Style {
                    is_bold,
                    ..Style::PLAIN
                };
            }
            _ if spot.is_death() => (PAPER, ALARM),
            Panel::Healths => {
                return Style {
                    is_bold,
                    ..Style::PLAIN
                };
            }
            _ if self.is_unreached(spot) => (mix(INK, FOG, 0.5), FOG),
            _ if spot.is_wall() => (FOG, self.shades.colour(spot)),
            _ => (INK, self.shades.colour(spot)),
        };
        Style {
            ink: Some(ink),
            paper: Some(paper),
            is_bold,
        }
    }

    fn widest(&self, panel: Panel) -> usize {
        self.heat
            .spots()
            .map(|(room, _)| self.scene.label(panel, room).width())
            .max()
            .unwrap_or(0)
            .max(1)
    }

    fn padded(&self, panel: Panel, room: Place, width: usize) -> String {
        let text = self.scene.label(panel, room);
        " ".repeat(width - text.width()) + &text
    }

    fn rows(&self, mut draw: impl FnMut(&mut Line, Place)) -> Vec<Line> {
        let row = |row| {
            let mut line = Line::default();
            (0..self.heat.cols).for_each(|col| draw(&mut line, Place::new(row, col)));
            line
        };
        (0..self.heat.rows).map(row).collect()
    }

    /// Arrows stand between the rooms, and the tightest is in brackets.
    pub fn spaced(&self, panel: Panel) -> Vec<Line> {
        let width = self.widest(panel);
        let between = |from: Place, to: Place, both: &'static str| match (
            self.trail.has(from, to),
            self.trail.has(to, from),
        ) {
            (true, true) => both,
            (true, false) => arrow(from, to),
            (false, true) => arrow(to, from),
            (false, false) => " ",
        };
        let at =
            |Place { row, col }, down: usize, right: usize| Place::new(row + down, col + right);
        let rooms = self.rows(|line, room| {
            let (before, after) = match self.heat.at(room) {
                _ if Some(room) == self.tightest => ("[", "]"),
                spot if panel == Panel::Rooms && spot.is_death() => (" ", DEATH),
                spot if panel == Panel::Rooms && self.is_unreached(spot) => (" ", OUT_OF_REACH),
                _ => (" ", " "),
            };
            line.push(
                format!("{before}{}{after}", self.padded(panel, room, width)),
                self.style(panel, room),
            );
            if room.col + 1 < self.heat.cols {
                line.push(between(room, at(room, 0, 1), "↔"), Style::BOLD);
            }
        });
        let links = self.rows(|line, room| {
            let diagonal = match (
                between(room, at(room, 1, 1), "╲"),
                between(at(room, 0, 1), at(room, 1, 0), "╱"),
            ) {
                (" ", only) | (only, " ") => only,
                _ => "╳",
            };
            let after = if room.col + 1 < self.heat.cols {
                diagonal
            } else {
                ""
            };
            line.push(
                format!(
                    "{}{} {after}",
                    " ".repeat(width),
                    between(room, at(room, 1, 0), "↕")
                ),
                Style::BOLD,
            );
        });
        let mut lines: Vec<Line> = rooms
            .into_iter()
            .zip(links)
            .flat_map(<[Line; 2]>::from)
            .collect();
        lines.pop();
        lines
    }

    /// Each symbol is followed by the way that the route leaves it.
    pub fn compact(&self, panel: Panel) -> Vec<Line> {
        let width = self.widest(panel);
        self.rows(|line, room| {
            let (text, spot) = (self.padded(panel, room, width), self.heat.at(room));
            let text = match self.mark(room).filter(|_| panel == Panel::Rooms) {
                _ if spot.is_wall() && text.trim() == "#" => "#".repeat(width + 1),
                Some(mark) => text + mark,
                None => text + " ",
            };
            line.push(text, self.style(panel, room));
        })
    }

    /// One character a spot.
    pub fn dense(&self) -> Vec<Line> {
        let has_symbols = self.scene.is_map
            && self.heat.scale == (1, 1)
            && !self.scene.labels.is_empty()
            && self.widest(Panel::Rooms) == 1;
        self.rows(|line, place| {
            let spot = self.heat.at(place);
            let symbol = has_symbols.then(|| self.padded(Panel::Rooms, place, 1));
            let text = match (self.mark(place), &symbol) {
                (Some(mark @ (TIGHTEST | DEATH)), _) => mark,
                (Some(mark), _)
                    if symbol
                        .as_ref()
                        .is_none_or(|symbol| symbol == "." || symbol == " ") =>
                {
                    mark
                }
                (_, Some(symbol)) => symbol,
                _ if spot.is_wall() => "#",
                _ if spot.value() < 0.0 => {
                    HARMS[((self.shades.strength(spot) - 0.2) * 3.7) as usize % 3]
                }
                _ if spot.value() > 0.0 => "+",
                _ => " ",
            };
            let style = self.style(Panel::Rooms, place);
            // With colour, the shade is in the background, and its character would only hide the route.
            let ink = if HARMS.contains(&text) {
                style.paper
            } else {
                style.ink
            };
            line.push(text, Style { ink, ..style });
        })
    }

    fn mark(&self, place: Place) -> Option<&'static str> {
        let (spot, ways) = (
            self.heat.at(place),
            Vec::from_iter(self.trail.leaving(place).map(|to| arrow(place, to))),
        );
        match ways[..] {
            _ if Some(place) == self.tightest => Some(TIGHTEST),
            [] if spot.is_death() => Some(DEATH),
            [] => self.is_unreached(spot).then_some(OUT_OF_REACH),
            [only] => Some(only),
            ["←", "→"] => Some("↔"),
            ["↑", "↓"] => Some("↕"),
            _ => Some("┼"),
        }
    }
}

fn arrow(from: Place, to: Place) -> &'static str {
    [["↖", "↑", "↗"], ["←", " ", "→"], ["↙", "↓", "↘"]][to.row + 1 - from.row]
        [to.col + 1 - from.col]
}
