//! The lesson as text: a room a line, with its real numbers.

use minhp::{Level, Solver};

use crate::outcome::{Failure, Outcome};
use crate::solve::name_of_move;
use crate::words::Words;

pub fn write(level: &Level<'_>, rooms: &[Vec<i32>], words: &Words) -> Outcome<String> {
    let solution = Solver::new().route(true).table(true).solve(level)?;
    let (table, route) = solution
        .table()
        .zip(solution.route())
        .ok_or_else(|| Failure::new("a classic grid has a route"))?;
    let recurrence =
        "    need[i][j] = max(1, min(need[i+1][j], need[i][j+1]) - room[i][j])".to_owned();
    let mut lines = vec![
        words.line("explain.meaning", &[]),
        String::new(),
        recurrence,
        String::new(),
        words.line("explain.border", &[]),
        String::new(),
    ];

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
            lines.push(format!(
                "need[{row}][{col}] = max(1, {next} - {value}) = {}",
                table.get((row, col)).unwrap_or(1)
            ));
        }
    }

    let moves: String = route
        .places()
        .windows(2)
        .map(|step| name_of_move(step[0], step[1]))
        .collect();
    let healths: Vec<String> = route.health_after().iter().map(i64::to_string).collect();
    let answer = route.start_health();
    lines.extend([
        String::new(),
        words.line("explain.answer", &[("answer", &answer)]),
    ]);
    lines.extend((!moves.is_empty()).then(|| words.line("explain.route", &[("moves", &moves)])));
    lines.push(words.line("explain.healths", &[("healths", &healths.join(", "))]));
    lines.push(match answer {
        1 => words.line("explain.cannot_be_less", &[]),
        _ => words.line("explain.one_less", &[("less", &(answer - 1))]),
    });
    Ok(lines.join("\n") + "\n")
}
