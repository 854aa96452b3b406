//! The verdict, for people or as JSON.

use std::io::{self, Write};
use std::time::Duration;

use minhp::draw::Scene;
use minhp::words::Message;
use minhp::{Grid, Solver};
use serde_json::json;

use super::process::{self, Ending, MAX_MEMORY_MB};
use super::reply::Reply;
use super::trial::{Counterexample, Remark, SHRINK_LIMIT};
use crate::outcome::{Exit, Outcome, printable, say_text};
use crate::words::Words;
use crate::{rooms, show};

/// The longest grid, in characters, that stands within a sentence, and that is printed at all.
const MAX_INLINE: usize = 100;
const MAX_PRINTED: usize = 4000;
const MAX_QUOTED_LINES: usize = 30;
const MAX_QUOTED_CHARS: usize = 300;

pub enum Verdict {
    Accepted,
    CompileError(String),
    Failed(Counterexample),
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::CompileError(_) => "compile-error",
            Self::Failed(found) if found.reply.is_too_slow() => "time-limit",
            Self::Failed(found) if found.reply.has_failed() => "runtime-error",
            Self::Failed(_) => "wrong-answer",
        }
    }

    pub fn counterexample(&self) -> Option<&Counterexample> {
        match self {
            Self::Failed(found) => Some(found),
            _ => None,
        }
    }
}

pub struct Report<'a> {
    pub verdict: Verdict,
    /// On how the solution was built and run.
    pub notes: Vec<String>,
    pub cases: usize,
    pub time_limit: Duration,
    pub words: &'a Words,
}

impl Report<'_> {
    pub fn exit(&self) -> Exit {
        match self.verdict {
            Verdict::Accepted => Exit::Success,
            _ => Exit::Negative,
        }
    }

    pub fn json(&self, source: &str) -> serde_json::Value {
        let found = self.verdict.counterexample();
        json!({
            "verdict": self.verdict.name(),
            "cases": self.cases,
            "grid": found.map(|found| &found.grid),
            "expected": found.map(|found| rooms::answer(&found.grid)),
            "got": found.and_then(|found| found.reply.number()),
            "mistakes": found.map_or(&[][..], |found| &found.mistakes),
            "source": source,
        })
    }

    pub fn print_json(&self, source: &str) -> Outcome<()> {
        // The keys have no place for a compiler's messages or for hints.
        if !matches!(self.verdict, Verdict::Accepted) {
            say_text(&self.lines().join("\n"));
        } else {
            for note in &self.notes {
                say_text(&quoted(note));
            }
        }
        Ok(writeln!(io::stdout(), "{}", self.json(source))?)
    }

    pub fn print(&self) -> Outcome<()> {
        let mut out = io::stdout();
        writeln!(out, "{}", self.lines().join("\n"))?;
        let Some(found) = self.verdict.counterexample() else {
            return Ok(());
        };
        let text = rooms::literal(&found.grid);
        if text.len() > MAX_PRINTED {
            writeln!(out, "{}", self.words.line("check.in_json", &[]))?;
        } else if text.len() > MAX_INLINE {
            writeln!(out, "{}\n{text}", self.words.line("check.whole_grid", &[]))?;
        } else {
            writeln!(out)?;
            let level = Grid::from_rows(&found.grid)?.into();
            show::print(&Scene::new(&level, &Solver::new())?.language(self.words.language()))?;
        }
        Ok(())
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = self.describe_verdict();
        lines.extend(self.notes.iter().map(|note| quoted(note)));
        lines
    }

    fn describe_verdict(&self) -> Vec<String> {
        match &self.verdict {
            Verdict::Accepted => vec![self.words.line("check.accepted", &[("cases", &self.cases)])],
            Verdict::CompileError(messages) => self.describe_compile_error(messages),
            Verdict::Failed(found) => {
                let mut lines = vec![self.describe_reply(found)];
                lines.extend(
                    found
                        .reply
                        .place()
                        .map(|place| format!("    {}", quoted(place))),
                );
                lines.extend(self.quote_last_words(&found.reply));
                lines.extend(self.describe_mistakes(&found.mistakes));
                lines.extend(
                    found
                        .remarks
                        .iter()
                        .map(|&remark| self.describe_remark(remark)),
                );
                lines.extend(found.clues.lines(self.words));
                lines
            }
        }
    }

    fn describe_compile_error(&self, messages: &str) -> Vec<String> {
        let mut messages = messages.lines().map(quoted);
        // The last line may be a hint.
        let last = messages.next_back();
        let mut lines = vec![self.words.line("check.compile_error", &[])];
        lines.extend(messages.take(MAX_QUOTED_LINES).chain(last));
        lines
    }

    fn describe_reply(&self, found: &Counterexample) -> String {
        let words = self.words;
        let expected = rooms::answer(&found.grid);
        let grid = match rooms::literal(&found.grid) {
            text if text.len() <= MAX_INLINE => text,
            _ => words.line(
                "check.a_grid",
                &[("rows", &found.grid.len()), ("cols", &found.grid[0].len())],
            ),
        };
        let line = |key: &'static str, name: &'static str, value: String| {
            words.line(
                key,
                &[("grid", &grid), ("expected", &expected), (name, &value)],
            )
        };
        let wrong_answer = |got| line("check.wrong_answer", "got", got);
        let runtime_error = |cause| line("check.runtime_error", "cause", cause);
        match &found.reply {
            Reply::Number(got) => wrong_answer(got.to_string()),
            Reply::Other(text) if text.is_empty() => line("check.no_answer", "", String::new()),
            Reply::Other(text) => wrong_answer(format!("\"{}\"", printable(text))),
            Reply::Failed {
                fault: Some(fault),
                ending: Ending::Exited(_),
                ..
            } => runtime_error(fault.describe(words)),
            Reply::Failed { ending, .. } => match ending {
                Ending::TooSlow => {
                    let seconds = self.time_limit.as_secs_f64();
                    line("check.time_limit", "seconds", seconds.to_string())
                }
                Ending::TooLarge => runtime_error(
                    words.line("check.too_much_memory", &[("megabytes", &MAX_MEMORY_MB)]),
                ),
                Ending::Exited(status) => runtime_error(words.say(process::describe(*status))),
            },
        }
    }

    /// The end of what a solution printed before it crashed.
    fn quote_last_words(&self, reply: &Reply) -> Vec<String> {
        let printed: Vec<&str> = match reply {
            Reply::Failed { printed, .. } if !reply.is_too_slow() => {
                printed.trim().lines().collect()
            }
            _ => Vec::new(),
        };
        if printed.is_empty() {
            return Vec::new();
        }
        let last = &printed[printed.len().saturating_sub(MAX_QUOTED_LINES / 2)..];
        let mut lines = vec![self.words.line("check.its_output", &[])];
        lines.extend(last.iter().map(|line| format!("    {}", quoted(line))));
        lines
    }

    fn describe_mistakes(&self, names: &[&'static str]) -> Vec<String> {
        let mut lines = Vec::new();
        for name in names {
            let key = if lines.is_empty() {
                "check.one_mistake"
            } else {
                "check.also_mistake"
            };
            let summary = self.words.say(Message::in_topic("mistakes", name));
            lines.push(self.words.line(key, &[("summary", &summary)]));
            lines.push(self.words.say(Message::in_topic("reasons", name)));
        }
        lines
    }

    fn describe_remark(&self, remark: Remark) -> String {
        let words = self.words;
        match remark {
            Remark::KeepsState => words.line("check.keeps_state", &[]),
            Remark::Unsteady => words.line("check.unsteady", &[]),
            Remark::NotFullyShrunk => words.line(
                "check.not_fully_shrunk",
                &[("seconds", &SHRINK_LIMIT.as_secs())],
            ),
            Remark::OnlyNonSquare => words.line("check.hint_non_square", &[]),
            Remark::OnlyLarger(slowness) => slowness.hint(words),
        }
    }
}

fn quoted(line: &str) -> String {
    let start: String = line
        .replace('\t', "    ")
        .chars()
        .take(MAX_QUOTED_CHARS)
        .collect();
    printable(&start)
}
