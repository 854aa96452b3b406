//! `--json`: one object a line. Its keys are a stable interface.

use std::cell::Cell;
use std::io::{self, Write};

use minhp::words::is_unprintable;
use minhp::{Advice, Event, Kind, Place, Removal, Route, ShutLock, Solution, Stats};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::Task;
use super::args::Args;
use super::job::Answer;

pub fn write(
    out: &mut impl Write,
    source: &str,
    index: usize,
    answer: &Answer,
    args: &Args,
    task: Task,
) -> io::Result<()> {
    let solution = answer.solution.as_ref().ok();
    let status = solution.map_or("error".into(), |solution| solution.status().to_string());
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, Printable);
    let mut object = serializer.serialize_map(None)?;
    object.serialize_entry("source", source)?;
    object.serialize_entry("index", &index)?;
    if let Some(level) = &answer.level {
        object.serialize_entry("level", level)?;
    }
    object.serialize_entry("status", &status)?;
    object.serialize_entry("rows", &answer.shape.map(|shape| shape.rows))?;
    object.serialize_entry("cols", &answer.shape.map(|shape| shape.cols))?;
    object.serialize_entry("min_health", &solution.and_then(Solution::min_health))?;
    if let Err(message) = &answer.solution {
        object.serialize_entry("error", &message.to_string())?;
    }
    if let Some(bounds) = solution.and_then(Solution::bounds) {
        object.serialize_entry("bounds", &bounds)?;
    }
    if args.health.is_some() {
        object.serialize_entry("survives", &solution.and_then(Solution::survives))?;
        object.serialize_entry("margin", &solution.and_then(Solution::margin))?;
    }
    if args.finish {
        object.serialize_entry("best_finish", &solution.and_then(Solution::best_finish))?;
    }
    if let Some(bounds) = solution.and_then(Solution::finish_bounds) {
        object.serialize_entry("finish_bounds", &bounds)?;
    }
    if args.route {
        let route = solution.and_then(Solution::route);
        let places = route.map(|route| pairs(route.places()));
        object.serialize_entry("route", &places)?;
        object.serialize_entry("start_health", &route.map(Route::start_health))?;
        object.serialize_entry("health_after", &route.map(Route::health_after))?;
        object.serialize_entry("tightest", &route.map(Route::tightest).map(pair))?;
        if let Some(events) = route.map(Route::events).filter(|events| !events.is_empty()) {
            object.serialize_entry("events", &Lazy::new(events.iter().map(event_object)))?;
        }
    }
    if args.table {
        let table = solution.and_then(Solution::table);
        let rows = table.map(|table| Lazy::new(table.rows().map(Lazy::new)));
        object.serialize_entry("table", &rows)?;
    }
    if task != Task::Solve {
        write_advice(&mut object, answer.advice.as_deref())?;
    }
    object.end()?;
    writeln!(out)
}

/// After an error there is no advice, and its keys are null.
fn write_advice<M: SerializeMap>(object: &mut M, advice: Option<&Advice>) -> Result<(), M::Error> {
    let things = advice.map(|advice| Lazy::new(advice.things().iter().map(thing_object)));
    object.serialize_entry("things", &things)?;
    let hazards = advice.map(|advice| Lazy::new(advice.hazards().iter().map(thing_object)));
    object.serialize_entry("hazards", &hazards)?;
    let kinds = advice.map(|advice| Lazy::new(advice.kinds().iter().map(kind_object)));
    object.serialize_entry("kinds", &kinds)?;
    let fewest = advice.and_then(Advice::fewest_removals);
    let places = fewest.map(|things| Lazy::new(things.iter().map(|thing| pair(thing.place()))));
    object.serialize_entry("fewest_removals", &places)?;
    object.serialize_entry("least_cap", &advice.and_then(Advice::least_cap))?;
    object.serialize_entry("trap", &advice.map(|advice| advice.trap().to_string()))?;
    let trap_route = advice.and_then(Advice::trap_route);
    object.serialize_entry("trap_route", &trap_route.map(pairs))?;
    let walls = advice.map_or(&[][..], Advice::walls_in_the_way);
    if !walls.is_empty() {
        object.serialize_entry("walls_in_the_way", &pairs(walls))?;
    }
    let locks = advice.map_or(&[][..], Advice::locks_in_the_way);
    if !locks.is_empty() {
        let locks = Lazy::new(locks.iter().map(lock_object));
        object.serialize_entry("locks_in_the_way", &locks)?;
    }
    Ok(())
}

fn thing_object(removal: &Removal) -> serde_json::Value {
    let mut object = json!({
        "place": pair(removal.thing().place()),
        "symbol": removal.thing().symbol(),
        "status": removal.status().to_string(),
        "min_health": removal.min_health(),
    });
    if let Some(id) = removal.thing().id() {
        // Tiled's ids are numbers, and LDtk's are text.
        object["id"] = id.parse::<u64>().map_or_else(|_| id.into(), Into::into);
    }
    object
}

fn kind_object(kind: &Kind) -> serde_json::Value {
    json!({
        "symbol": kind.symbol(),
        "count": kind.count(),
        "on_route": kind.on_route(),
        "enough": kind.enough(),
    })
}

fn lock_object(lock: &ShutLock) -> serde_json::Value {
    json!({
        "place": pair(lock.place()),
        "symbol": lock.symbol(),
        "item": lock.item(),
        "lacking": lock.lacking(),
    })
}

fn event_object(event: &Event) -> serde_json::Value {
    let named =
        |it: Stats| json!({"attack": it.attack, "defense": it.defense, "shield": it.shield});
    json!({
        "step": event.step(),
        "place": pair(event.place()),
        "symbol": event.symbol(),
        "kind": event.kind().to_string(),
        "item": event.item(),
        "count": event.count(),
        "stats": event.stats().map(named),
    })
}

fn pair(place: Place) -> [usize; 2] {
    [place.row, place.col]
}

fn pairs(places: &[Place]) -> impl Serialize {
    Lazy::new(places.iter().copied().map(pair))
}

/// An array that is written as it is made, since it may be very long.
struct Lazy<I>(Cell<Option<I>>);

impl<I> Lazy<I> {
    fn new(items: I) -> Self {
        Self(Cell::new(Some(items)))
    }
}

impl<I: Iterator<Item: Serialize>> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().into_iter().flatten())
    }
}

/// A JSON formatter that also escapes the characters which a terminal would act on.
struct Printable;

impl serde_json::ser::Formatter for Printable {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut rest = text;
        while let Some((at, found)) = rest
            .char_indices()
            .find(|&(_, found)| is_unprintable(found))
        {
            write!(out, r"{}\u{:04x}", &rest[..at], u32::from(found))?;
            rest = &rest[at + found.len_utf8()..];
        }
        out.write_all(rest.as_bytes())
    }
}
