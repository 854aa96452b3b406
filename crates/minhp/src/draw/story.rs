//! What things do, in words: in a picture's key, and along its route.

use super::cast::Role;
use super::figure::Figure;
use super::labels::MAX_NAME_CHARS;
use super::scene::Scene;
use crate::plain_text::printable_up_to;
use crate::rules::Target;
use crate::words::Message;
use crate::{Event, EventKind, Meaning, Route, Stats};

const MAX_FIGURES: usize = 60;
const MAX_EVENTS: usize = 60;

impl Scene {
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

    /// A line for each item that the route takes, each lock that it opens, each fight and each jump.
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

    pub(super) fn role_name(&self, role: Role) -> String {
        self.phrase(match role {
            Role::Gift => "pictures.gift",
            Role::Fight => "pictures.fight",
            Role::Opener => "pictures.opener",
            Role::Lock => "pictures.lock",
            Role::Jump => "pictures.jump",
            Role::Landing => "pictures.landing",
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
    if figure.role == Some(Role::Landing) {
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
