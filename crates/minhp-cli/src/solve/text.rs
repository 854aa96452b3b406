//! The answer as text: first the bare number, then whatever was asked for, for people.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::io::{self, Write};

use minhp::{Place, Route, Solution, Table};

pub fn write(out: &mut impl Write, solution: &Solution, health: Option<i64>) -> io::Result<()> {
    match solution.min_health() {
        Some(least) => write!(out, "{least}")?,
        None => write!(out, "{}", solution.status())?,
    }
    if let Some(health) = health {
        let verdict =
            solution.survives().map_or(
                "is undecided",
                |survives| if survives { "survives" } else { "dies" },
            );
        match (solution.margin(), solution.bounds()) {
            (Some(margin), _) => write!(
                out,
                " is the least health; {health} {verdict}, margin {margin}"
            )?,
            (_, Some(known)) => write!(
                out,
                " (the least health is {}); {health} {verdict}",
                bounds(known)
            )?,
            _ => write!(out, "; {health} {verdict}")?,
        }
    }
    writeln!(out)?;
    solution
        .route()
        .map_or(Ok(()), |route| write_route(out, route))?;
    solution
        .table()
        .map_or(Ok(()), |table| write_table(out, table))
}

pub fn bounds((low, high): (i64, Option<i64>)) -> String {
    high.map_or(format!("{low} or more, if any is enough"), |high| {
        format!("from {low} to {high}")
    })
}

fn write_route(out: &mut impl Write, route: &Route) -> io::Result<()> {
    let places = route.places();
    let moves: Vec<&str> = places
        .windows(2)
        .map(|step| name_of_move(step[0], step[1]))
        .collect();
    let moves = moves.join(if moves.iter().any(|name| name.len() > 1) {
        " "
    } else {
        ""
    });
    writeln!(
        out,
        "  route from {}: {}",
        places[0],
        if moves.is_empty() { "no move" } else { &moves }
    )?;
    write!(out, "  health from {}:", route.start_health())?;
    route
        .health_after()
        .iter()
        .try_for_each(|health| write!(out, " {health}"))?;
    writeln!(out, "\n  tightest at {}", route.tightest())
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
    let width = table
        .rows()
        .flatten()
        .flatten()
        .max()
        .unwrap_or(1)
        .to_string()
        .len();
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
