//! A scene's sentences and headings.

use super::Scene;
use super::heat::Heat;
use super::words::fill;
use crate::Place;
use crate::solution::Verdict;
use crate::solve::Coverage;

/// One view of the rooms.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    Rooms,
    Needs,
    /// The most health in each room.
    Healths,
}

impl Scene {
    pub(super) fn verdict(&self) -> String {
        let (words, solution) = (self.words, &self.solution);
        let verdict = match (solution.verdict, solution.health) {
            (Verdict::Solved(least), None) => fill(words.solved, &[&least]),
            (Verdict::Solved(least), Some(health)) if health < least => {
                fill(words.dies, &[&health, &least])
            }
            (Verdict::Solved(least), Some(health)) => {
                fill(words.survives, &[&health, &least, &(health - least)])
            }
            (Verdict::WalledOff, _) => words.walled_off.to_owned(),
            (Verdict::CapTooLow, _) => fill(words.cap_too_low, &[&self.course.ceiling()]),
            (
                Verdict::Undecided {
                    low,
                    high: Some(high),
                },
                _,
            ) => fill(words.undecided, &[&low, &high]),
            (Verdict::Undecided { low, high: None }, _) => fill(words.undecided_unbounded, &[&low]),
        };
        match solution
            .bounds()
            .and(solution.survives().zip(solution.health))
        {
            Some((survives, health)) => {
                fill(
                    if survives {
                        words.known_to_survive
                    } else {
                        words.known_to_die
                    },
                    &[&health],
                ) + " "
                    + &verdict
            }
            None => verdict,
        }
    }

    /// What else there is to say of a picture of `heat`.
    pub(super) fn notes(&self, heat: &Heat) -> Vec<String> {
        let words = self.words;
        let place = |place: Place| fill(words.place, &[&place.row, &place.col]);
        let mut notes = Vec::new();
        match self.route() {
            Some(route) => {
                let lowest = route.health_after().iter().min().unwrap_or(&1);
                notes.push(fill(
                    words.tightest_note,
                    &[&route.start_health(), &place(route.tightest()), lowest],
                ));
            }
            None if self.is_map && heat.scale == (1, 1) => {}
            None => {
                notes.push(fill(
                    words.ends_note,
                    &[&place(self.course.start), &place(self.course.exits[0])],
                ));
            }
        }
        if self.solution.route().is_none() && self.solution.verdict.start_health(None).is_some() {
            notes.push(words.long_route_note.to_owned());
        }
        match self.reach.map(|reach| reach.coverage) {
            Some(Coverage::Searched) => notes.push(words.searched_note.to_owned()),
            Some(Coverage::OutOfBudget) => notes.push(words.out_of_budget_note.to_owned()),
            _ => {}
        }
        if heat.scale != (1, 1) {
            notes.push(fill(
                words.reduced_note,
                &[&self.rows, &self.cols, &heat.scale.0, &heat.scale.1],
            ));
        }
        notes
    }

    pub(super) fn heading(&self, panel: Panel) -> String {
        let words = self.words;
        match (panel, self.reach.map(|reach| reach.health)) {
            (Panel::Needs, _) => words.needs.to_owned(),
            (Panel::Healths, Some(Some(health))) => fill(words.healths, &[&health]),
            (_, Some(Some(health))) => fill(words.reach_with_health, &[&health]),
            (_, Some(None)) => words.reach.to_owned(),
            (_, None) => words.rooms.to_owned(),
        }
    }

    /// The panels of numbers that can stand beside the rooms.
    pub(super) fn tables(&self) -> Vec<Panel> {
        let is_exact = self
            .reach
            .is_some_and(|reach| reach.health.is_some() && reach.coverage == Coverage::Exact);
        // Where a loop heals without limit, the most health means nothing.
        let is_bounded = || {
            self.heat
                .spots()
                .all(|(_, spot)| spot.health < crate::MAX_HEALTH / 2)
        };
        let needs = self
            .solution
            .table()
            .filter(|table| table.rows().flatten().any(|need| need.is_some()));
        let healths = self.is_small() && is_exact && is_bounded();
        healths
            .then_some(Panel::Healths)
            .into_iter()
            .chain(needs.map(|_| Panel::Needs))
            .collect()
    }

    /// What a panel shows in a room.
    pub(super) fn label(&self, panel: Panel, room: Place) -> String {
        let spot = self.heat.at(room);
        match panel {
            Panel::Rooms => self.labels[room.row * self.cols + room.col].clone(),
            _ if spot.is_wall() => "#".to_owned(),
            Panel::Needs => self
                .solution
                .table()
                .and_then(|table| table.get(room))
                .map_or("-".to_owned(), |need| need.to_string()),
            Panel::Healths if spot.health > 0 => spot.health.to_string(),
            Panel::Healths => if spot.is_death() { "×" } else { "·" }.to_owned(),
        }
    }

    /// The symbols that hurt or heal, each with what it does.
    pub(super) fn symbol_key(&self) -> impl Iterator<Item = (&str, i32, String)> {
        self.symbols.iter().map(|(symbol, cell)| {
            let value = format!("{:+}", cell.first);
            (
                symbol.as_str(),
                cell.first,
                if cell.again == cell.first {
                    fill(self.words.each_time, &[&value])
                } else {
                    value
                },
            )
        })
    }
}

/// Breaks `text` into lines no wider than `width`, at spaces or between wide characters.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};
    let (mut lines, mut line, mut last_break) = (Vec::new(), String::new(), 0);
    for character in text.chars() {
        let is_wide = character.width() == Some(2);
        if character == ' ' || (is_wide && !"，。：；）".contains(character)) {
            last_break = line.len();
        }
        if line.width() + character.width().unwrap_or(0) > width && !line.is_empty() {
            let rest = line.split_off(if last_break > 0 {
                last_break
            } else {
                line.len()
            });
            lines.push(std::mem::replace(&mut line, rest.trim_start().to_owned()));
            last_break = 0;
        }
        if character != ' ' || !line.is_empty() {
            line.push(character);
        }
    }
    lines.push(line);
    lines
}
