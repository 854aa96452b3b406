//! The verdict, for people or as JSON.

use std::io::{self, Write};
use std::time::Duration;

use minhp::draw::{Language, Scene};
use minhp::words::Message;
use minhp::{Grid, Solver};
use serde_json::json;

use super::process::{Ending, MAX_MEMORY_MB};
use super::subject::Reply;
use super::trial::{Counterexample, Remark, SHRINK_LIMIT};
use crate::outcome::{Outcome, printable};
use crate::words::Words;
use crate::{rooms, show};

/// The longest grid, in characters, that stands within a sentence, and that is printed at all.
const MAX_INLINE: usize = 100;
const MAX_PRINTED: usize = 4000;
const MAX_QUOTED_LINES: usize = 30;

pub enum Verdict {
    Accepted,
    CompileError(String),
    Failed(Counterexample),
}

pub struct Report<'a> {
    pub verdict: Verdict,
    pub cases: usize,
    pub time_limit: Duration,
    pub language: Language,
    pub words: &'a Words,
}

impl Report<'_> {
    fn counterexample(&self) -> Option<&Counterexample> {
        if let Verdict::Failed(counterexample) = &self.verdict {
            Some(counterexample)
        } else {
            None
        }
    }

    pub fn print_json(&self) -> Outcome<()> {
        let verdict = match &self.verdict {
            Verdict::Accepted => "accepted",
            Verdict::CompileError(_) => "compile-error",
            Verdict::Failed(counterexample) if counterexample.reply.is_too_slow() => "time-limit",
            Verdict::Failed(Counterexample {
                reply: Reply::Failed { .. },
                ..
            }) => "runtime-error",
            Verdict::Failed(_) => "wrong-answer",
        };
        let counterexample = self.counterexample();
        let object = json!({
            "verdict": verdict,
            "cases": self.cases,
            "grid": counterexample.map(|counterexample| &counterexample.grid),
            "expected": counterexample.map(|counterexample| rooms::answer(&counterexample.grid)),
            "got": counterexample.and_then(|counterexample| counterexample.reply.number()),
            "mistakes": counterexample.map_or(&[][..], |counterexample| &counterexample.mistakes),
        });
        // The keys have no place for a compiler's messages or for hints.
        if !matches!(self.verdict, Verdict::Accepted) {
            crate::outcome::say(self.lines().join("\n"));
        }
        Ok(writeln!(io::stdout(), "{object}")?)
    }

    pub fn print(&self) -> Outcome<()> {
        writeln!(io::stdout(), "{}", self.lines().join("\n"))?;
        let Some(counterexample) = self.counterexample() else {
            return Ok(());
        };
        match rooms::literal(&counterexample.grid) {
            text if text.len() > MAX_PRINTED => {
                writeln!(io::stdout(), "{}", self.words.line("check.in_json", &[]))?;
            }
            text if text.len() > MAX_INLINE => {
                writeln!(
                    io::stdout(),
                    "{}\n{text}",
                    self.words.line("check.whole_grid", &[])
                )?;
            }
            _ => {
                writeln!(io::stdout())?;
                show::print(
                    &Scene::new(
                        &Grid::from_rows(&counterexample.grid)?.into(),
                        &Solver::new(),
                    )?
                    .language(self.language),
                )?;
            }
        }
        Ok(())
    }

    fn lines(&self) -> Vec<String> {
        let words = self.words;
        let counterexample = match &self.verdict {
            Verdict::Accepted => {
                return vec![words.line("check.accepted", &[("cases", &self.cases)])];
            }
            Verdict::CompileError(messages) => {
                let mut lines: Vec<String> = messages.lines().map(quoted).collect();
                // The last line may be a hint.
                let last = lines.pop();
                lines.truncate(MAX_QUOTED_LINES);
                lines.extend(last);
                return [vec![words.line("check.compile_error", &[])], lines].concat();
            }
            Verdict::Failed(counterexample) => counterexample,
        };
        let mut lines = self.describe(counterexample);
        for (index, name) in counterexample.mistakes.iter().enumerate() {
            let summary = words.say(Message::in_topic("mistakes", name));
            lines.push(words.line(
                if index == 0 {
                    "check.one_mistake"
                } else {
                    "check.also_mistake"
                },
                &[("summary", &summary)],
            ));
            lines.push(words.say(Message::in_topic("reasons", name)));
        }
        lines.extend(counterexample.remarks.iter().map(|remark| match remark {
            Remark::KeepsState => words.line("check.keeps_state", &[]),
            Remark::Unsteady => words.line("check.unsteady", &[]),
            Remark::NotFullyShrunk => words.line(
                "check.not_fully_shrunk",
                &[("seconds", &SHRINK_LIMIT.as_secs())],
            ),
            Remark::OnlyNonSquare => words.line("check.hint_non_square", &[]),
            Remark::OnlyLarger => words.line("check.hint_memo", &[]),
        }));
        lines
    }

    fn describe(&self, counterexample: &Counterexample) -> Vec<String> {
        let (words, expected) = (self.words, rooms::answer(&counterexample.grid));
        let grid =
            Some(rooms::literal(&counterexample.grid)).filter(|text| text.len() <= MAX_INLINE);
        let grid = grid.unwrap_or_else(|| {
            words.line(
                "check.a_grid",
                &[
                    ("rows", &counterexample.grid.len()),
                    ("cols", &counterexample.grid[0].len()),
                ],
            )
        });
        let line = |key: &'static str, name: &'static str, value: String| {
            words.line(
                key,
                &[("grid", &grid), ("expected", &expected), (name, &value)],
            )
        };
        let (cause, printed) = match &counterexample.reply {
            Reply::Number(got) => return vec![line("check.wrong_answer", "got", got.to_string())],
            Reply::Other(text) if text.is_empty() => {
                return vec![line("check.no_answer", "", String::new())];
            }
            Reply::Other(text) => {
                return vec![line(
                    "check.wrong_answer",
                    "got",
                    format!("\"{}\"", printable(text)),
                )];
            }
            Reply::Failed {
                ending: Ending::TooSlow,
                ..
            } => {
                return vec![line(
                    "check.time_limit",
                    "seconds",
                    self.time_limit.as_secs_f64().to_string(),
                )];
            }
            Reply::Failed {
                ending: Ending::TooLarge,
                printed,
            } => (
                words.line("check.too_much_memory", &[("megabytes", &MAX_MEMORY_MB)]),
                printed,
            ),
            Reply::Failed {
                ending: Ending::Exited(status),
                printed,
            } => (words.line("check.ended", &[("status", status)]), printed),
        };
        let mut lines = vec![line("check.runtime_error", "cause", cause)];
        let printed: Vec<String> = printed
            .trim()
            .lines()
            .map(|line| format!("    {}", quoted(line)))
            .collect();
        lines.extend((!printed.is_empty()).then(|| words.line("check.its_output", &[])));
        lines.extend_from_slice(&printed[printed.len().saturating_sub(MAX_QUOTED_LINES / 2)..]);
        lines
    }
}

fn quoted(line: &str) -> String {
    printable(
        &line
            .replace('\t', "    ")
            .chars()
            .take(300)
            .collect::<String>(),
    )
}
