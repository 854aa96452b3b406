//! The answer as text: first the bare number, then whatever was asked for, for people.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::io::{self, Write};

use minhp::words::printable;
use minhp::words::{Language, Message};
use minhp::{Advice, Event, EventKind, Place, Route, Solution, Stats, Table};

pub fn write(out: &mut impl Write, solution: &Solution, health: Option<i64>) -> io::Result<()> {
    match solution.min_health() {
        Some(least) => write!(out, "{least}")?,
        None => write!(out, "{}", solution.status())?,
    }
    if let Some(health) = health {
        write_survival(out, solution, health)?;
    }
    writeln!(out)?;
    match (solution.best_finish(), solution.finish_bounds()) {
        (Some(best), _) => writeln!(out, "  best finish {best}")?,
        (_, Some((Some(low), high))) => {
            writeln!(out, "  best finish undecided, from {low} to {high}")?;
        }
        (_, Some((None, high))) => writeln!(out, "  best finish undecided, at most {high}")?,
        (None, None) => {}
    }
    write_details(out, solution)
}

/// The advice on the level that `subject` names.
pub fn report(advice: &Advice, subject: Message, language: Language) -> String {
    let lines = advice.report(subject).into_iter();
    lines.map(|line| line.text(language) + "\n").collect()
}

/// The route and the table, if there are any.
pub fn write_details(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    if let Some(route) = solution.route() {
        write_route(out, route)?;
    }
    if let Some(table) = solution.table() {
        write_table(out, table)?;
    }
    Ok(())
}

fn write_survival(out: &mut impl Write, solution: &Solution, health: i64) -> io::Result<()> {
    let verdict = match solution.survives() {
        Some(true) => "survives",
        Some(false) => "dies",
        None => "is undecided",
    };
    if let Some(margin) = solution.margin() {
        write!(
            out,
            " is the least health; {health} {verdict}, margin {margin}"
        )
    } else if let Some(known) = solution.bounds().map(bounds) {
        write!(out, " (the least health is {known}); {health} {verdict}")
    } else {
        write!(out, "; {health} {verdict}")
    }
}

fn bounds((low, high): (i64, Option<i64>)) -> String {
    match high {
        Some(high) => format!("from {low} to {high}"),
        None => format!("{low} or more, if any is enough"),
    }
}

fn write_route(out: &mut impl Write, route: &Route) -> io::Result<()> {
    let places = route.places();
    let mut names = (1..places.len()).map(|step| name_of_step(route, step));
    let has_diagonal = names.clone().any(|name| name.len() > 1);
    let gap = if has_diagonal { " " } else { "" };
    let first = names.next().unwrap_or("no move");
    write!(out, "  route from {}: {first}", places[0])?;
    for name in names {
        write!(out, "{gap}{name}")?;
    }
    writeln!(out)?;
    write!(out, "  health from {}:", route.start_health())?;
    for health in route.health_after() {
        write!(out, " {health}")?;
    }
    writeln!(out, "\n  tightest at {}", route.tightest())?;
    for event in route.events() {
        write_event(out, event, places)?;
    }
    Ok(())
}

/// How the route gets to its place of this index: by a move, or by a jump.
fn name_of_step(route: &Route, step: usize) -> &'static str {
    let events = route.events();
    let earlier = &events[..events.partition_point(|event| event.step() < step)];
    match earlier.last() {
        Some(event) if event.kind() == EventKind::Jumps && event.step() + 1 == step => "J",
        _ => name_of_move(route.places()[step - 1], route.places()[step]),
    }
}

fn write_event(out: &mut impl Write, event: &Event, places: &[Place]) -> io::Result<()> {
    let step = event.step();
    let symbol = printable(event.symbol());
    write!(out, "  step {step}, at {}: {symbol} ", event.place())?;
    if let Some((cost, stats)) = event.count().zip(event.stats()) {
        let Stats {
            attack,
            defense,
            shield,
            ..
        } = stats;
        return writeln!(
            out,
            "is fought for {cost}, with attack {attack}, defense {defense}, shield {shield}"
        );
    }
    let Some((count, item)) = event.count().zip(event.item().map(printable)) else {
        return writeln!(out, "jumps to {}", places[step + 1]);
    };
    match event.kind() {
        EventKind::Gives => writeln!(out, "gives {count} {item}"),
        EventKind::Takes => writeln!(out, "opens, and takes {count} {item}"),
        _ => writeln!(out, "opens with {count} {item}"),
    }
}

pub fn name_of_move(from: Place, to: Place) -> &'static str {
    match (to.row.cmp(&from.row), to.col.cmp(&from.col)) {
        (Equal, Less) => "L",
        (Equal, _) => "R",
        (Less, Equal) => "U",
        (Less, Less) => "UL",
        (Less, Greater) => "UR",
        (Greater, Equal) => "D",
        (Greater, Less) => "DL",
        (Greater, Greater) => "DR",
    }
}

fn write_table(out: &mut impl Write, table: &Table) -> io::Result<()> {
    let largest = table.rows().flatten().flatten().max().unwrap_or(1);
    let width = largest.to_string().len();
    writeln!(out, "  need:")?;
    for row in table.rows() {
        write!(out, "  ")?;
        for need in row {
            match need {
                Some(need) => write!(out, "  {need:>width$}")?,
                None => write!(out, "  {:>width$}", "-")?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
