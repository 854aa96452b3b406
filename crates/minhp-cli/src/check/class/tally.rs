//! How often each verdict and each mistake occurs in a class.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use minhp::words::{Language, Message};

use super::row::Row;
use crate::check::report::Grade;

/// `rows` has the one that counts for each student.
pub fn lines(rows: &[&Row], language: Language) -> Vec<String> {
    let line = |count: usize, text: Message| format!("{count:>4}  {}", text.text(language));
    let mut lines = vec![
        Message::new("class.verdicts")
            .with("total", rows.len())
            .text(language),
    ];
    let grades = counts(rows.iter().map(|row| row.grade()));
    lines.extend(
        grades
            .into_iter()
            .map(|(grade, count)| line(count, describe(grade))),
    );

    let mut mistakes = Vec::from_iter(counts(rows.iter().flat_map(|row| row.mistakes())));
    if mistakes.is_empty() {
        return lines;
    }
    lines.push(format!(
        "\n{}",
        Message::new("class.mistakes").text(language)
    ));
    mistakes.sort_by_key(|&(_, count)| Reverse(count));
    for (name, count) in mistakes {
        let summary = Message::in_topic("mistakes", name).text(language);
        lines.push(format!("{count:>4}  [{name}] {summary}"));
    }
    let is_unexplained =
        |row: &&&Row| row.grade() == Grade::WrongAnswer && row.mistakes().is_empty();
    if let count @ 1.. = rows.iter().filter(is_unexplained).count() {
        lines.push(line(count, Message::new("class.unexplained")));
    }
    lines
}

fn counts<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

fn describe(grade: Grade) -> Message {
    Message::new(match grade {
        Grade::Accepted => "class.count.accepted",
        Grade::WrongAnswer => "class.count.wrong-answer",
        Grade::RuntimeError => "class.count.runtime-error",
        Grade::TimeLimit => "class.count.time-limit",
        Grade::CompileError => "class.count.compile-error",
        Grade::NotChecked => "class.count.not-checked",
    })
}
