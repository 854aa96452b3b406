//! The lesson as text: the recurrence for each room, with its real numbers.

use minhp::words::{Language, Message};
use minhp::{Level, Route, Solver, Table};

use crate::outcome::Outcome;
use crate::solve::name_of_move;

const RECURRENCE: &str = "need[i][j] = max(1, min(need[i+1][j], need[i][j+1]) - room[i][j])";

pub fn write(level: &Level<'_>, rooms: &[Vec<i32>], language: Language) -> Outcome<String> {
    let solution = Solver::new().route(true).table(true).solve(level)?;
    let table = solution.table().expect("a classic grid has a table");
    let route = solution.route().expect("a classic grid has a route");

    let conclusion: Vec<String> = conclusion(route)
        .iter()
        .map(|line| line.text(language))
        .collect();
    let paragraphs = [
        Message::new("lesson.meaning").text(language),
        format!("    {RECURRENCE}"),
        Message::new("lesson.border").text(language),
        equations(rooms, table).join("\n"),
        conclusion.join("\n"),
    ];
    Ok(paragraphs.join("\n\n") + "\n")
}

/// The recurrence for each room, from the exit backward.
fn equations(rooms: &[Vec<i32>], table: &Table) -> Vec<String> {
    let mut lines = Vec::new();
    for (row, values) in rooms.iter().enumerate().rev() {
        for (col, &value) in values.iter().enumerate().rev() {
            let next = match (table.get((row + 1, col)), table.get((row, col + 1))) {
                (Some(below), Some(right)) => format!("min({below}, {right})"),
                (below, right) => below.or(right).unwrap_or(1).to_string(),
            };
            let value = if value < 0 {
                format!("({value})")
            } else {
                value.to_string()
            };
            let need = table.get((row, col)).unwrap_or(1);
            lines.push(format!(
                "need[{row}][{col}] = max(1, {next} - {value}) = {need}"
            ));
        }
    }
    lines
}

/// The answer, the route that shows it is enough, and why less is not.
fn conclusion(route: &Route) -> Vec<Message> {
    let answer = route.start_health();
    let moves: String = route
        .places()
        .windows(2)
        .map(|step| name_of_move(step[0], step[1]))
        .collect();
    let healths: Vec<String> = route.health_after().iter().map(i64::to_string).collect();

    let mut lines = vec![Message::new("lesson.answer").with("answer", answer)];
    if !moves.is_empty() {
        lines.push(Message::new("lesson.route").with("moves", moves));
    }
    lines.push(Message::new("lesson.healths").with("healths", healths.join(", ")));
    lines.push(match answer {
        1 => Message::new("lesson.cannot-be-less"),
        _ => Message::new("lesson.one-less").with("less", answer - 1),
    });
    lines
}
