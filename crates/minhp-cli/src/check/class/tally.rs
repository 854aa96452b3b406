//! How often each verdict and each mistake occurs in a class.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use minhp::words::Message;

use crate::check::report::Report;
use crate::outcome::Exit;
use crate::words::Words;

const NOT_CHECKED: &str = "error";
const WRONG_ANSWER: &str = "wrong-answer";
/// Each verdict with its line, in the order in which they are printed.
const VERDICTS: [(&str, &str); 6] = [
    ("accepted", "class.count.accepted"),
    (WRONG_ANSWER, "class.count.wrong-answer"),
    ("runtime-error", "class.count.runtime-error"),
    ("time-limit", "class.count.time-limit"),
    ("compile-error", "class.count.compile-error"),
    (NOT_CHECKED, "class.count.not-checked"),
];

#[derive(Default)]
pub struct Tally {
    verdicts: BTreeMap<&'static str, usize>,
    mistakes: BTreeMap<&'static str, usize>,
    /// Wrong answers that match no known mistake.
    unexplained: usize,
    worst: Option<Exit>,
}

impl Tally {
    /// `None` is a solution that could not be checked.
    pub fn add(&mut self, report: Option<&Report<'_>>) {
        let verdict = report.map_or(NOT_CHECKED, |report| report.verdict.name());
        *self.verdicts.entry(verdict).or_default() += 1;
        let found = report.and_then(|report| report.verdict.counterexample());
        let mistakes = found.map_or(&[][..], |found| &found.mistakes);
        for mistake in mistakes {
            *self.mistakes.entry(mistake).or_default() += 1;
        }
        self.unexplained += usize::from(verdict == WRONG_ANSWER && mistakes.is_empty());
        self.worst = self
            .worst
            .max(Some(report.map_or(Exit::BadInput, Report::exit)));
    }

    pub fn exit(&self) -> Exit {
        self.worst.unwrap_or(Exit::Success)
    }

    pub fn lines(&self, words: &Words) -> Vec<String> {
        let row = |count: usize, text: String| format!("{count:>4}  {text}");
        let total: usize = self.verdicts.values().sum();
        let mut lines = vec![words.line("class.verdicts", &[("total", &total)])];
        lines.extend(VERDICTS.iter().filter_map(|(verdict, key)| {
            Some(row(*self.verdicts.get(verdict)?, words.line(key, &[])))
        }));
        if self.mistakes.is_empty() {
            return lines;
        }

        lines.push(format!("\n{}", words.line("class.mistakes", &[])));
        let mut mistakes = Vec::from_iter(&self.mistakes);
        mistakes.sort_by_key(|&(_, count)| Reverse(count));
        for (name, &count) in mistakes {
            let summary = words.say(Message::in_topic("mistakes", name));
            lines.push(row(count, format!("[{name}] {summary}")));
        }
        if self.unexplained > 0 {
            lines.push(row(self.unexplained, words.line("class.unexplained", &[])));
        }
        lines
    }
}
