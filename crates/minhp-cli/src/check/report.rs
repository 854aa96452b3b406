//! The verdict, for people or as JSON.

use std::io::{self, Write};

use minhp::draw::Scene;
use minhp::words::{Language, Message};
use minhp::{Grid, Solver};
use minhp_check::{Counterexample, Reply, quoted, rooms};
use serde_json::json;

use super::sandbox::MAX_SCRATCH_MB;
use crate::outcome::{Exit, Outcome, say_text};
use crate::show;

/// The longest grid, in characters, that is printed in a terminal or put in a spreadsheet's cell.
pub const MAX_PRINTED: usize = 4000;
const MAX_QUOTED_LINES: usize = 30;
const FILE_WIDTH: usize = 100;
/// Strings that mark the most useful line of a compiler's output.
const SIGNS_OF_ERROR: [&str; 4] = ["error:", "error ", "error[", "Error"];

pub enum JudgeVerdict {
    Accepted,
    CompileError(String),
    Failed(Box<Counterexample>),
}

impl JudgeVerdict {
    pub fn counterexample(&self) -> Option<&Counterexample> {
        match self {
            Self::Failed(found) => Some(found),
            _ => None,
        }
    }
}

/// The kinds of verdict, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    CompileError,
    NotChecked,
}

impl Grade {
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::CompileError => "compile-error",
            Self::NotChecked => "error",
        }
    }

    pub fn exit(self) -> Exit {
        match self {
            Self::Accepted => Exit::Success,
            Self::NotChecked => Exit::BadInput,
            _ => Exit::Negative,
        }
    }
}

pub struct Report {
    pub verdict: JudgeVerdict,
    /// Notes on how the solution was built and run.
    pub notes: Vec<String>,
    /// Whether it may have failed only because it was confined.
    pub met_confinement: bool,
    cases: usize,
    language: Language,
}

impl Report {
    pub fn new(verdict: JudgeVerdict, cases: usize, language: Language) -> Self {
        Self {
            verdict,
            notes: Vec::new(),
            met_confinement: false,
            cases,
            language,
        }
    }

    pub fn grade(&self) -> Grade {
        match &self.verdict {
            JudgeVerdict::Accepted => Grade::Accepted,
            JudgeVerdict::CompileError(_) => Grade::CompileError,
            JudgeVerdict::Failed(found) => match found.reply {
                Reply::TooSlow => Grade::TimeLimit,
                Reply::Crashed(_) => Grade::RuntimeError,
                _ => Grade::WrongAnswer,
            },
        }
    }

    pub fn mistakes(&self) -> &[&'static str] {
        self.verdict
            .counterexample()
            .map_or(&[], |found| &found.mistakes)
    }

    pub fn json(&self, source: &str) -> serde_json::Value {
        let found = self.verdict.counterexample();
        json!({
            "verdict": self.grade().name(),
            "cases": self.cases,
            "grid": found.map(|found| &found.grid),
            "expected": found.map(|found| rooms::answer(&found.grid)),
            "got": found.and_then(|found| found.reply.number()),
            "mistakes": self.mistakes(),
            "source": source,
        })
    }

    pub fn print_json(&self, source: &str) -> Outcome<()> {
        // The JSON has no keys for a compiler's messages or for hints, so those go to standard
        // error.
        let is_accepted = matches!(self.verdict, JudgeVerdict::Accepted);
        for line in self.lines().iter().skip(is_accepted.into()) {
            say_text(line);
        }
        Ok(writeln!(io::stdout(), "{}", self.json(source))?)
    }

    pub fn print(&self) -> Outcome<()> {
        write!(io::stdout(), "{}", self.text(MAX_PRINTED))?;
        if let Some(scene) = self.picture()? {
            writeln!(io::stdout())?;
            show::print(&scene)?;
        }
        Ok(())
    }

    /// The report for a file, which has room for any grid.
    pub fn whole_text(&self) -> Outcome<String> {
        let picture = self
            .picture()?
            .map(|scene| format!("\n{}", scene.text(FILE_WIDTH)));
        Ok(self.text(usize::MAX) + &picture.unwrap_or_default())
    }

    /// The lines, followed by the grid if it was too long for the first of them.
    fn text(&self, longest_grid: usize) -> String {
        let mut lines = self.lines();
        if let Some(found) = self
            .shown_counterexample()
            .filter(|found| !found.is_inline())
        {
            match rooms::literal(&found.grid) {
                grid if grid.len() > longest_grid => lines.push(self.phrase("check.in_json")),
                grid => lines.extend([self.phrase("check.whole_grid"), grid]),
            }
        }
        lines.join("\n") + "\n"
    }

    fn picture(&self) -> Outcome<Option<Scene>> {
        let Some(found) = self
            .shown_counterexample()
            .filter(|found| found.is_inline())
        else {
            return Ok(None);
        };
        let level = Grid::from_rows(&found.grid)?.into();
        Ok(Some(
            Scene::new(&level, &Solver::new())?.language(self.language),
        ))
    }

    fn shown_counterexample(&self) -> Option<&Counterexample> {
        self.verdict
            .counterexample()
            .filter(|found| !found.is_unread())
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = match &self.verdict {
            JudgeVerdict::Accepted => {
                vec![
                    Message::new("check.accepted")
                        .with("cases", self.cases)
                        .text(self.language),
                ]
            }
            JudgeVerdict::CompileError(messages) => {
                let mut messages = messages.lines().map(quoted);
                // The last line may be a hint.
                let last = messages.next_back();
                let mut lines = vec![self.phrase("check.compile_error")];
                lines.extend(messages.take(MAX_QUOTED_LINES).chain(last));
                lines
            }
            JudgeVerdict::Failed(found) => found.lines(self.language),
        };
        lines.extend(self.notes.iter().map(|note| quoted(note)));
        if self.met_confinement {
            let note = Message::new("check.confined").with("megabytes", MAX_SCRATCH_MB);
            lines.push(note.text(self.language));
        }
        lines
    }

    /// The verdict, with the names of the mistakes or the compiler's first error.
    pub fn one_line(&self) -> String {
        let mut details = self.lines();
        let mut parts = vec![details.remove(0)];
        if matches!(self.verdict, JudgeVerdict::CompileError(_)) {
            let is_error = |line: &&String| SIGNS_OF_ERROR.iter().any(|sign| line.contains(sign));
            let error = details.iter().find(is_error).or(details.first());
            parts.extend(error.map(|line| line.trim().to_owned()));
        }
        if !self.mistakes().is_empty() {
            parts.push(format!("[{}]", self.mistakes().join(", ")));
        }
        if self.met_confinement {
            parts.push(self.phrase("class.confined"));
        }
        parts.join(" ")
    }

    fn phrase(&self, key: &'static str) -> String {
        Message::new(key).text(self.language)
    }
}
