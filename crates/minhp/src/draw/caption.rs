//! A scene in words: its verdict, notes and headings, its key, and the events along its route.

use super::heat::HeatMap;
use super::highlight::PieceRole;
use super::labels::{Figure, MAX_NAME_CHARS};
use super::scene::Scene;
use crate::plain_text::printable_up_to;
use crate::rules::Target;
use crate::solution::Verdict;
use crate::solve::Coverage;
use crate::words::Message;
use crate::{Event, EventKind, MAX_HEALTH, Meaning, Place, Route, Stats};

const MAX_FIGURES: usize = 60;
const MAX_EVENTS: usize = 60;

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
                Message::new("pictures.cap-too-low").with("cap", self.setup.step_rule().cap())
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
    pub(super) fn notes(&self, heat: &HeatMap) -> Vec<String> {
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
                    .with("start", self.setup.start)
                    .with("exit", self.setup.exits[0]),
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
                    .with("rows", heat.viewport.rows.len())
                    .with("cols", heat.viewport.cols.len())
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

    /// The figures that need explaining, each with its name and what it does.
    pub(super) fn key_figures(&self) -> impl Iterator<Item = (&Figure, String)> {
        let figures = self.labels.iter().flat_map(|labels| &labels.figures);
        figures
            .filter_map(|figure| Some((figure, explain(figure)?.text(self.language))))
            .take(MAX_FIGURES)
    }

    /// The events that the picture lists, each with its number.
    pub(super) fn numbered_events(&self) -> impl Iterator<Item = (usize, &Event)> {
        (1..=MAX_EVENTS).zip(self.told_route().into_iter().flat_map(Route::events))
    }

    /// The route whose events are listed. A picture of advice draws the route, but lists no events.
    pub(super) fn told_route(&self) -> Option<&Route> {
        self.route().filter(|_| self.weights.is_none())
    }

    /// A line for each item that the route takes, each lock that it opens, each fight and each
    /// jump.
    pub(super) fn story(&self) -> Vec<String> {
        let Some(route) = self.told_route() else {
            return Vec::new();
        };
        let told = self.numbered_events().map(|(number, event)| {
            Message::new("pictures.event")
                .with("number", number)
                .with("place", event.place())
                .with("what", tell(event, route))
        });
        let untold = route.events().len().saturating_sub(MAX_EVENTS);
        let rest = (untold > 0).then(|| Message::new("pictures.more-events").with("count", untold));
        told.chain(rest)
            .map(|line| line.text(self.language))
            .collect()
    }

    pub(super) fn role_name(&self, role: PieceRole) -> String {
        self.phrase(match role {
            PieceRole::Gift => "pictures.gift",
            PieceRole::Fight => "pictures.fight",
            PieceRole::Opener => "pictures.opener",
            PieceRole::Lock => "pictures.lock",
            PieceRole::Jump => "pictures.jump",
            PieceRole::Landing => "pictures.landing",
        })
    }
}

fn tell(event: &Event, route: &Route) -> Message {
    let with_amount = |key| {
        counted(
            key,
            event.item().unwrap_or_default(),
            event.count().unwrap_or(0),
        )
    };
    let what = match event.kind() {
        EventKind::Gives => with_amount("pictures.event-gives"),
        EventKind::Takes => with_amount("pictures.event-takes"),
        EventKind::Needs => with_amount("pictures.event-needs"),
        EventKind::Fights => {
            let stats = event.stats().unwrap_or(Stats::of(&[0; 3]));
            let cost = match stats.shield {
                0 => Message::new("pictures.event-fights"),
                shield => Message::new("pictures.event-fights.shielded").with("shield", shield),
            };
            cost.with("count", event.count().unwrap_or(0))
                .with("attack", stats.attack)
                .with("defense", stats.defense)
        }
        EventKind::Jumps => {
            Message::new("pictures.event-jumps").with("landing", route.places()[event.step() + 1])
        }
    };
    match event.symbol() {
        "" => what.with("name", Message::new("pictures.unnamed")),
        name => what.with("name", short(name)),
    }
}

/// A figure's line in the key; `None` if its mark needs no explaining.
fn explain(figure: &Figure) -> Option<Message> {
    let says_nothing = figure.name.is_empty()
        || figure
            .name
            .eq_ignore_ascii_case(&figure.meaning.to_string());
    let is_renamed = !says_nothing && figure.name != figure.mark;
    let is_usual_end = matches!(
        (figure.mark.as_str(), figure.meaning.only()),
        ("S", Some(Meaning::Start)) | ("E", Some(Meaning::Exit))
    );
    let mut parts = changes_of_health(figure);
    for clause in figure.meaning.iter() {
        parts.extend(explain_clause(clause));
        if let Meaning::Fights(fight) = clause {
            parts.extend(fight.first.then(|| Message::new("pictures.fights.first")));
            parts.extend(fight.magic.then(|| Message::new("pictures.fights.magic")));
            let strikes = Message::new("pictures.fights.strikes").with("count", fight.strikes);
            parts.extend((fight.strikes > 1).then_some(strikes));
        }
    }
    parts.extend(figure.is_wired.then(|| Message::new("pictures.wired")));
    if figure.role == Some(PieceRole::Landing) {
        parts.push(Message::new("pictures.landing"));
    }
    let key = match (is_renamed, parts.is_empty()) {
        (true, false) => "pictures.named-figure",
        (true, true) => "pictures.idle-figure",
        (false, false) if !is_usual_end => "pictures.figure",
        (false, _) => return None,
    };
    Some(
        Message::new(key)
            .with("name", &figure.name)
            .with("parts", parts),
    )
}

fn changes_of_health(figure: &Figure) -> Vec<Message> {
    let again = i64::from(figure.impact.again);
    let once = i64::from(figure.impact.first) - again;
    [("pictures.once", once), ("pictures.each-time", again)]
        .into_iter()
        .filter(|&(_, value)| value != 0)
        .map(|(key, value)| Message::new(key).with("value", format!("{value:+}")))
        .collect()
}

/// `None` for a value, and for what changes nothing.
fn explain_clause(clause: &Meaning) -> Option<Message> {
    Some(match clause {
        Meaning::Start => Message::new("pictures.start"),
        Meaning::Exit => Message::new("pictures.exit"),
        Meaning::Gives { item, count } => counted("pictures.gives", item, (*count).into()),
        Meaning::Takes { item, count } => counted("pictures.takes", item, (*count).into()),
        Meaning::Needs { item, count } => counted("pictures.needs-item", item, (*count).into()),
        Meaning::NeedsAll { item } => Message::new("pictures.needs-all").with("item", short(item)),
        Meaning::Jumps(Target::Symbol(name)) => {
            Message::new("pictures.jumps-to").with("name", short(name))
        }
        Meaning::Jumps(Target::Field(field)) => {
            Message::new("pictures.jumps-by").with("field", short(field))
        }
        Meaning::Fights(fight) => Message::new("pictures.fights")
            .with("health", fight.health)
            .with("attack", fight.attack)
            .with("defense", fight.defense),
        Meaning::Within(steps) => Message::new("pictures.reaches").with("count", *steps),
        Meaning::Opens { field } => Message::new("pictures.opens").with("field", short(field)),
        _ => return None,
    })
}

fn counted(key: &'static str, item: &str, count: i64) -> Message {
    Message::new(key)
        .with("count", count)
        .with("item", short(item))
}

fn short(name: &str) -> String {
    printable_up_to(name, MAX_NAME_CHARS)
}
