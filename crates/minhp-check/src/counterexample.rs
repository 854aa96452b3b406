//! A grid on which a solution fails, and the words for it.

use std::time::Duration;

use minhp::words::printable;
use minhp::words::{Language, Message};

use crate::clues::{AnswerTable, Clues};
use crate::reply::{Crash, Reply};
use crate::rooms::{self, Rooms};
use crate::slowness::Slowness;

/// The longest grid, in characters, that stands within a sentence.
const MAX_INLINE: usize = 100;
const MAX_QUOTED_LINES: usize = 15;
const MAX_QUOTED_CHARS: usize = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Remark {
    IgnoresInput,
    KeepsState,
    Unsteady,
    NotFullyShrunk(Duration),
    OnlyNonSquare,
    Slow(Slowness),
}

impl Remark {
    fn message(self) -> Message {
        match self {
            Self::IgnoresInput => Message::new("check.ignores_input"),
            Self::KeepsState => Message::new("check.keeps_state"),
            Self::Unsteady => Message::new("check.unsteady"),
            Self::NotFullyShrunk(limit) => {
                Message::new("check.not_fully_shrunk").with("seconds", limit.as_secs())
            }
            Self::OnlyNonSquare => Message::new("check.hint_non_square"),
            Self::Slow(slowness) => slowness.hint(),
        }
    }
}

/// A grid on which the solution fails, and what is known of why.
pub struct Counterexample {
    /// As small as it could be made.
    pub grid: Rooms,
    /// What the solution gave for it.
    pub reply: Reply,
    /// The names of the known mistakes that together give all of the solution's answers.
    pub mistakes: Vec<&'static str>,
    pub(crate) remarks: Vec<Remark>,
    pub(crate) clues: Clues,
    time_limit: Duration,
}

impl Counterexample {
    pub(crate) fn new(grid: &Rooms, reply: &Reply, time_limit: Duration) -> Self {
        Self {
            grid: grid.clone(),
            reply: reply.clone(),
            mistakes: Vec::new(),
            remarks: Vec::new(),
            clues: Clues::default(),
            time_limit,
        }
    }

    /// Whether the solution never read the grid, which is then of no interest.
    pub fn is_unread(&self) -> bool {
        self.remarks.contains(&Remark::IgnoresInput)
    }

    /// Whether the first of the [`lines`](Self::lines) has room for the whole grid.
    pub fn is_inline(&self) -> bool {
        rooms::literal(&self.grid).len() <= MAX_INLINE
    }

    /// The report. Its first line is the verdict.
    pub fn lines(&self, language: Language) -> Vec<String> {
        let mut lines = self.sentences(language);
        lines.extend(self.table().iter().flat_map(|table| table.lines(language)));
        lines
    }

    /// The solution's own table of a small grid, if it could be had.
    pub fn table(&self) -> Option<&AnswerTable> {
        self.clues.table.as_ref()
    }

    /// The report, without the [`table`](Self::table).
    pub fn sentences(&self, language: Language) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.is_unread() {
            lines.push(self.headline().text(language));
        }
        if let Reply::Crashed(crash) = &self.reply {
            lines.extend(last_words(crash, language));
        }
        let remarks = self.remarks.iter().map(|remark| remark.message());
        let messages = self.mistake_messages().chain(remarks);
        lines.extend(messages.map(|message| message.text(language)));
        lines.extend(self.clues.lines(language));
        lines
    }

    fn headline(&self) -> Message {
        let wrong_answer = |got: String| Message::new("check.wrong_answer").with("got", got);
        let verdict = match &self.reply {
            Reply::Number(got) => wrong_answer(got.to_string()),
            Reply::Other(text) if text.is_empty() => Message::new("check.no_answer"),
            Reply::Other(text) => wrong_answer(format!("\"{text}\"")),
            Reply::TooSlow => Message::new("check.time_limit")
                .with("seconds", self.time_limit.as_secs_f64().to_string()),
            Reply::Crashed(crash) => {
                Message::new("check.runtime_error").with("cause", crash.cause.clone())
            }
        };
        let verdict = verdict.with("expected", rooms::answer(&self.grid));
        if self.is_inline() {
            return verdict.with("grid", rooms::literal(&self.grid));
        }
        let size = Message::new("check.a_grid")
            .with("rows", self.grid.len())
            .with("cols", self.grid[0].len());
        verdict.with("grid", size)
    }

    fn mistake_messages(&self) -> impl Iterator<Item = Message> {
        self.mistakes.iter().enumerate().flat_map(|(index, name)| {
            let key = match index {
                0 => "check.one_mistake",
                _ => "check.also_mistake",
            };
            [
                Message::new(key).with("summary", Message::in_topic("mistakes", name)),
                Message::in_topic("reasons", name),
            ]
        })
    }
}

/// Where it crashed, and the end of what it printed.
fn last_words(crash: &Crash, language: Language) -> Vec<String> {
    let indented = |line: &str| format!("    {}", quoted(line));
    let mut lines = Vec::from_iter(crash.place.as_deref().map(indented));
    let printed = Vec::from_iter(crash.printed.trim().lines());
    if !printed.is_empty() {
        lines.push(Message::new("check.its_output").text(language));
        let last = &printed[printed.len().saturating_sub(MAX_QUOTED_LINES)..];
        lines.extend(last.iter().copied().map(indented));
    }
    lines
}

/// The start of a line of a solution or its compiler, made safe to print.
pub fn quoted(line: &str) -> String {
    let spaced = line.replace('\t', "    ");
    printable(&String::from_iter(spaced.chars().take(MAX_QUOTED_CHARS)))
}
