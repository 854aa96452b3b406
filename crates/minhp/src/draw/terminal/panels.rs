//! The ways to lay rooms out in characters, from the roomiest to the densest.

use unicode_width::UnicodeWidthStr;

use super::line::{Line, TextStyle};
use super::ruler::{self, Pitch, numbered};
use crate::Place;
use crate::draw::caption::Panel;
use crate::draw::colour::{ALARM, FOG, INK, PAPER, Shades, WEAKEST, mix};
use crate::draw::heat::HeatMap;
use crate::draw::highlight::PieceRole;
use crate::draw::labels::RoomLabel;
use crate::draw::scene::Scene;
use crate::draw::trail::Trail;

pub const TIGHTEST: &str = "!";
pub const JUMP: &str = "»";
pub const DEATH: &str = "×";
pub const OUT_OF_REACH: &str = "·";
pub const HARMS: [&str; 3] = ["░", "▒", "▓"];

pub struct Panels<'a> {
    scene: &'a Scene,
    heat: &'a HeatMap,
    trail: Trail,
    shades: Shades,
    tightest: Option<Place>,
}

impl<'a> Panels<'a> {
    pub fn new(scene: &'a Scene, heat: &'a HeatMap) -> Self {
        let tightest = scene.route().map(|route| heat.spot_of(route.tightest()));
        Self {
            scene,
            heat,
            trail: Trail::new(scene, heat),
            shades: Shades::of(heat),
            tightest,
        }
    }

    fn style(&self, panel: Panel, place: Place) -> TextStyle {
        let spot = self.heat.at(place);
        let is_bold = self.trail.leaves(place) || Some(place) == self.tightest;
        let uncoloured = TextStyle {
            is_bold,
            ..TextStyle::PLAIN
        };
        let (ink, paper) = match panel {
            Panel::Needs => return uncoloured,
            _ if spot.is_death() => (PAPER, ALARM),
            Panel::Healths => return uncoloured,
            _ if self.scene.is_unreached(spot) => (mix(INK, FOG, 0.5), FOG),
            _ if spot.is_wall() => (FOG, self.shades.colour(spot)),
            _ => (INK, self.shades.colour(spot)),
        };
        TextStyle {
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
        let is_joined = panel == Panel::Rooms && self.scene.joins(room).left;
        let padding = if is_joined { "═" } else { " " };
        padding.repeat(width - text.width()) + &text
    }

    fn rows(&self, mut draw: impl FnMut(&mut Line, Place)) -> Vec<Line> {
        let row = |row| {
            let mut line = Line::default();
            (0..self.heat.cols).for_each(|col| draw(&mut line, Place::new(row, col)));
            line
        };
        (0..self.heat.rows).map(row).collect()
    }

    /// A panel with arrows between the rooms, and the tightest room in brackets.
    pub fn spaced(&self, panel: Panel) -> Vec<Line> {
        let width = self.widest(panel);
        let is_last_in_row = |room: Place| room.col + 1 == self.heat.cols;
        let rooms = self.rows(|line, room| {
            let (before, after) = match self.heat.at(room) {
                _ if Some(room) == self.tightest => ("[", "]"),
                spot if panel == Panel::Rooms && spot.is_death() => (" ", DEATH),
                spot if panel == Panel::Rooms && self.scene.is_unreached(spot) => {
                    (" ", OUT_OF_REACH)
                }
                _ if self.takes_jump(room) => (" ", JUMP),
                _ => (" ", " "),
            };
            let text = self.padded(panel, room, width);
            line.push(format!("{before}{text}{after}"), self.style(panel, room));
            if !is_last_in_row(room) {
                line.push(self.link(room, right_of(room), "↔"), TextStyle::BOLD);
            }
        });
        let links = self.rows(|line, room| {
            let indent = " ".repeat(width);
            let down = self.link(room, below(room), "↕");
            let diagonal = if is_last_in_row(room) {
                ""
            } else {
                self.diagonal_link(room)
            };
            line.push(format!("{indent}{down} {diagonal}"), TextStyle::BOLD);
        });
        let mut lines: Vec<Line> = rooms
            .into_iter()
            .zip(links)
            .flat_map(<[Line; 2]>::from)
            .collect();
        lines.pop();
        let pitch = Pitch {
            across: width + 3,
            down: 2,
            label_end: width + 1,
        };
        numbered(&lines, self.heat, pitch)
    }

    /// The arrow between two rooms, or `both` if the route goes both ways.
    fn link(&self, one: Place, other: Place, both: &'static str) -> &'static str {
        match (self.trail.has(one, other), self.trail.has(other, one)) {
            (true, true) => both,
            (true, false) => arrow(one, other),
            (false, true) => arrow(other, one),
            (false, false) => " ",
        }
    }

    /// What crosses the bottom-right corner of `room`.
    fn diagonal_link(&self, room: Place) -> &'static str {
        let falling = self.link(room, below(right_of(room)), "╲");
        let rising = self.link(right_of(room), below(room), "╱");
        match (falling, rising) {
            (" ", only) | (only, " ") => only,
            _ => "╳",
        }
    }

    /// A panel in which each symbol is followed by the direction in which the route leaves it.
    pub fn compact(&self, panel: Panel) -> Vec<Line> {
        let width = self.widest(panel);
        let rooms = self.rows(|line, room| {
            let text = self.padded(panel, room, width);
            let text = match self.mark(room) {
                _ if self.heat.at(room).is_wall() => "#".repeat(width + 1),
                _ if panel != Panel::Rooms => text + " ",
                // A dot beside a dot would be easy to miss.
                Some(OUT_OF_REACH) if self.is_bare(room) => OUT_OF_REACH.repeat(width + 1),
                Some(mark) => text + mark,
                None if self.scene.joins(room).right => text + "═",
                None => text + " ",
            };
            line.push(text, self.style(panel, room));
        });
        let pitch = Pitch {
            across: width + 1,
            down: 1,
            label_end: width,
        };
        numbered(&rooms, self.heat, pitch)
    }

    /// Whether [`dense`](Self::dense) writes the rooms' own marks, rather than shades.
    pub fn keeps_marks(&self) -> bool {
        self.scene.is_map
            && !self.heat.is_reduced()
            && self.scene.labels.is_some()
            && self.widest(Panel::Rooms) == 1
    }

    /// One character a spot. The numbers are left out if the rooms alone fill `width`.
    pub fn dense(&self, width: usize) -> Vec<Line> {
        let keeps_marks = self.keeps_marks();
        let rooms = self.rows(|line, place| {
            let spot = self.heat.at(place);
            let symbol = if keeps_marks {
                Some(self.padded(Panel::Rooms, place, 1))
            } else {
                spot.role.map(|role| role_mark(role).to_owned())
            };
            let is_blank = symbol.is_none()
                || keeps_marks && (self.is_bare(place) || self.scene.is_part(place));
            let text = match (self.mark(place), &symbol) {
                (Some(mark @ (TIGHTEST | DEATH)), _) => mark,
                (Some(mark), _) if is_blank => mark,
                (_, Some(symbol)) => symbol,
                _ if spot.is_wall() => "#",
                _ if spot.value() < 0.0 => harm(self.shades.strength(spot.value())),
                _ if spot.value() > 0.0 => "+",
                _ => " ",
            };
            let style = self.style(Panel::Rooms, place);
            // With colour, the background shows the shade, so its character is made invisible to
            // keep the route clear.
            let ink = if HARMS.contains(&text) {
                style.paper
            } else {
                style.ink
            };
            line.push(text, TextStyle { ink, ..style });
        });
        if self.heat.cols + ruler::width(self.heat) > width {
            return rooms;
        }
        let pitch = Pitch {
            across: 1,
            down: 1,
            label_end: 1,
        };
        numbered(&rooms, self.heat, pitch)
    }

    fn is_bare(&self, place: Place) -> bool {
        self.scene
            .cell(place)
            .is_some_and(|cell| cell.label == RoomLabel::Floor)
    }

    fn takes_jump(&self, place: Place) -> bool {
        self.scene.route().is_some() && self.trail.jumps_from(place)
    }

    pub fn takes_any_jump(&self) -> bool {
        self.scene.route().is_some() && self.trail.has_jumps()
    }

    fn mark(&self, place: Place) -> Option<&'static str> {
        let spot = self.heat.at(place);
        let ways: Vec<&str> = self
            .trail
            .leaving(place)
            .map(|to| arrow(place, to))
            .collect();
        match ways[..] {
            _ if Some(place) == self.tightest => Some(TIGHTEST),
            _ if self.takes_jump(place) => Some(JUMP),
            [] if spot.is_death() => Some(DEATH),
            [] => self.scene.is_unreached(spot).then_some(OUT_OF_REACH),
            [only] => Some(only),
            ["←", "→"] => Some("↔"),
            ["↑", "↓"] => Some("↕"),
            _ => Some("┼"),
        }
    }
}

/// The letter for a role, in a spot that has no mark of its own.
pub fn role_mark(role: PieceRole) -> &'static str {
    match role {
        PieceRole::Gift => "k",
        PieceRole::Fight => "F",
        PieceRole::Opener => "b",
        PieceRole::Lock => "D",
        PieceRole::Jump => "J",
        PieceRole::Landing => "o",
    }
}

/// The stronger the harm, the darker the character.
fn harm(strength: f64) -> &'static str {
    // This maps the strengths, from the weakest to 1, onto 0 to just under 3.
    const SPREAD: f64 = 3.7;
    HARMS[((strength - WEAKEST) * SPREAD) as usize % HARMS.len()]
}

fn right_of(room: Place) -> Place {
    Place::new(room.row, room.col + 1)
}

fn below(room: Place) -> Place {
    Place::new(room.row + 1, room.col)
}

fn arrow(from: Place, to: Place) -> &'static str {
    const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", " ", "→"], ["↙", "↓", "↘"]];
    ARROWS[to.row + 1 - from.row][to.col + 1 - from.col]
}
