//! A scene's sentences and headings.

use super::heat::Heat;
use super::scene::Scene;
use crate::solution::Verdict;
use crate::solve::Coverage;
use crate::words::Message;
use crate::{MAX_HEALTH, Place};

/// One view of the rooms.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    Rooms,
    Needs,
    /// The most health in each room.
    Healths,
}

impl Scene {
    /// The words of a catalogue line that has no placeholders.
    pub(super) fn phrase(&self, key: &'static str) -> String {
        Message::new(key).text(self.language)
    }

    pub(super) fn verdict(&self) -> String {
        let sentences = self
            .solution
            .despite_the_budget()
            .into_iter()
            .chain([self.answer()]);
        let sentences: Vec<String> = sentences
            .map(|sentence| sentence.text(self.language))
            .collect();
        sentences.join(" ")
    }

    fn answer(&self) -> Message {
        match self.solution.verdict {
            Verdict::Solved(least) => match self.solution.health {
                None => Message::new("pictures.solved").with("least", least),
                Some(health) if health < least => Message::new("pictures.dies")
                    .with("health", health)
                    .with("least", least),
                Some(health) => Message::new("pictures.survives")
                    .with("health", health)
                    .with("least", least)
                    .with("margin", health - least),
            },
            Verdict::WalledOff if self.is_locked_out => Message::new("pictures.locked-out"),
            Verdict::WalledOff => Message::new("pictures.walled-off"),
            Verdict::CapTooLow => {
                Message::new("pictures.cap-too-low").with("cap", self.course.step_rule().cap())
            }
            Verdict::Undecided { low, high } => match high {
                Some(high) => Message::new("pictures.undecided")
                    .with("low", low)
                    .with("high", high),
                None => Message::new("pictures.undecided-unbounded").with("low", low),
            },
        }
    }

    /// The notes under a picture of `heat`.
    pub(super) fn notes(&self, heat: &Heat) -> Vec<String> {
        let mut notes = Vec::new();
        let finish = match (self.solution.best_finish(), self.solution.finish_bounds()) {
            (Some(best), _) => Some(Message::new("pictures.finish-note").with("best", best)),
            (_, bounds) => bounds
                .map(|(_, high)| Message::new("pictures.finish-note.undecided").with("high", high)),
        };
        notes.extend(
            finish
                .zip(self.solution.health)
                .map(|(note, health)| note.with("health", health)),
        );
        let ends_are_plain_to_see = self.is_map && !heat.is_reduced();
        if let Some(weights) = &self.weights {
            notes.extend_from_slice(&weights.notes);
        } else if let Some(route) = self.route() {
            let lowest = route.health_after().iter().copied().min().unwrap_or(1);
            notes.push(
                Message::new("pictures.tightest-note")
                    .with("health", route.start_health())
                    .with("place", route.tightest())
                    .with("lowest", lowest),
            );
        } else if !ends_are_plain_to_see {
            notes.push(
                Message::new("pictures.ends-note")
                    .with("start", self.course.start)
                    .with("exit", self.course.exits[0]),
            );
        }
        if self.route_is_too_long {
            notes.push(Message::new("pictures.long-route-note"));
        }
        match self.reach.map(|reach| reach.coverage) {
            Some(Coverage::Searched) => notes.push(Message::new("pictures.searched-note")),
            Some(Coverage::OutOfBudget) => notes.push(Message::new("pictures.out-of-budget-note")),
            Some(Coverage::Exact) | None => {}
        }
        if self.is_cropped {
            notes.push(Message::new("pictures.cropped-note"));
        }
        if heat.is_reduced() {
            notes.push(
                Message::new("pictures.reduced-note")
                    .with("rows", heat.window.rows.len())
                    .with("cols", heat.window.cols.len())
                    .with("spot_rows", heat.scale.rows)
                    .with("spot_cols", heat.scale.cols),
            );
        }
        notes.iter().map(|note| note.text(self.language)).collect()
    }

    pub(super) fn heading(&self, panel: Panel) -> String {
        let health = self.reach.and_then(|reach| reach.health);
        let heading = match (panel, health) {
            (Panel::Needs, _) => Message::new("pictures.needs"),
            (Panel::Healths, Some(health)) => {
                Message::new("pictures.healths").with("health", health)
            }
            (Panel::Rooms, Some(health)) => {
                Message::new("pictures.reach-with-health").with("health", health)
            }
            (_, None) if self.reach.is_some() => Message::new("pictures.reach"),
            (_, None) if self.weights.is_some() => Message::new("pictures.weights"),
            (_, None) => Message::new("pictures.rooms"),
        };
        heading.text(self.language)
    }

    /// The panels of numbers that can be shown beside the rooms.
    pub(super) fn tables(&self) -> Vec<Panel> {
        let mut panels = Vec::new();
        if self.is_small() && self.has_exact_healths() {
            panels.push(Panel::Healths);
        }
        let has_needs = self
            .solution
            .table()
            .is_some_and(|table| table.rows().flatten().any(|need| need.is_some()));
        if has_needs {
            panels.push(Panel::Needs);
        }
        panels
    }

    fn has_exact_healths(&self) -> bool {
        let is_exact = self
            .reach
            .is_some_and(|reach| reach.health.is_some() && reach.coverage == Coverage::Exact);
        // Where a loop heals without limit, the most health means nothing.
        is_exact && !self.heat.any(|spot| spot.health >= MAX_HEALTH / 2)
    }

    /// What a panel shows in a spot of one room.
    pub(super) fn label(&self, panel: Panel, place: Place) -> String {
        let spot = self.heat.at(place);
        match panel {
            Panel::Rooms => self
                .labels
                .as_ref()
                .map_or_else(String::new, |labels| labels.text(place)),
            _ if spot.is_wall() => "#".to_owned(),
            Panel::Needs => self
                .solution
                .table()
                .and_then(|table| table.get(self.heat.room_of(place)))
                .map_or("-".to_owned(), |need| need.to_string()),
            Panel::Healths if spot.health > 0 => spot.health.to_string(),
            Panel::Healths if spot.is_death() => "×".to_owned(),
            Panel::Healths => "·".to_owned(),
        }
    }
}
