//! Prints what was found in each input, and sums it all up.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use minhp::words::{Language, Message};
use minhp::{Advice, LegendUse, Status, Trap};

use super::args::Args;
use super::job::{Answer, Findings};
use super::{Task, json, text};
use crate::outcome::{Exit, Failure, Outcome, as_error, as_note, printable, say};
use crate::output::BUFFER_BYTES;
use crate::source::{self, Source};

pub struct Printer<'a> {
    args: &'a Args,
    task: Task,
    language: Language,
    /// The code that takes precedence so far.
    exit: Exit,
    /// How many grids were solved in each way.
    tally: BTreeMap<Exit, usize>,
    /// How many grids have a trap, not counting those that are walled off.
    traps: usize,
    undecided_traps: usize,
    /// In the inputs so far; `None` before the first.
    legend_use: Option<LegendUse>,
    has_printed: bool,
    is_pipe_closed: bool,
}

impl<'a> Printer<'a> {
    pub fn new(args: &'a Args, task: Task, language: Language) -> Self {
        Self {
            args,
            task,
            language,
            exit: Exit::Success,
            tally: BTreeMap::new(),
            traps: 0,
            undecided_traps: 0,
            legend_use: None,
            has_printed: false,
            is_pipe_closed: false,
        }
    }

    pub fn print_notes(&mut self, source: &Source, findings: &Findings) {
        let more = findings.legend_use.clone();
        self.legend_use = Some(
            self.legend_use
                .take()
                .into_iter()
                .fold(more, LegendUse::and),
        );
        if !self.is_pipe_closed {
            source.say_notes(&findings.notes, self.language);
        }
    }

    /// A closed pipe ends the work, unless a health or advice was asked for. The exit code must
    /// then cover every level, so the rest are still solved but not printed.
    pub fn print_answers(&mut self, source: &Source, findings: &Findings) -> Outcome<()> {
        for answer in &findings.answers {
            let exit = answer.solution.as_ref().map_or(Exit::BadInput, Exit::of);
            *self.tally.entry(exit).or_default() += 1;
            self.exit = self.exit.max(exit);
            if let Some(advice) = &answer.advice {
                self.count_trap(advice);
            }
        }
        if self.is_pipe_closed {
            return Ok(());
        }
        match self.write_answers(source, findings).map_err(Failure::from) {
            Err(Failure::ClosedPipe) if self.args.health.is_some() || self.task == Task::Advise => {
                self.is_pipe_closed = true;
                Ok(())
            }
            written => written,
        }
    }

    fn count_trap(&mut self, advice: &Advice) {
        self.exit = self.exit.max(Exit::of_advice(advice));
        let is_walled_off = advice.solution().status() == Status::WalledOff;
        self.traps += usize::from(advice.trap() == Trap::Found && !is_walled_off);
        self.undecided_traps += usize::from(advice.trap() == Trap::Undecided);
    }

    fn write_answers(&mut self, source: &Source, findings: &Findings) -> io::Result<()> {
        let name = source.name();
        let shown = printable(&name);
        let has_several_inputs = self.args.inputs.len() > 1;
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
        for (index, answer) in (findings.first_index..).zip(&findings.answers) {
            if self.args.json {
                json::write(&mut out, &name, index, answer, self.args, self.task)?;
            } else if let Some(advice) = &answer.advice {
                if std::mem::replace(&mut self.has_printed, true) {
                    writeln!(out)?;
                }
                let subject = if findings.has_several_grids() {
                    source.subject_among_several(index, answer.level.as_deref())
                } else {
                    source.subject()
                };
                let report = text::report(advice, subject, self.language);
                out.write_all(report.as_bytes())?;
                text::write_details(&mut out, advice.solution())?;
            } else if let Ok(solution) = &answer.solution {
                if has_several_inputs {
                    write!(out, "{shown}: ")?;
                }
                if let Some(level) = answer
                    .level
                    .as_ref()
                    .filter(|_| findings.has_several_grids())
                {
                    write!(out, "{}: ", printable(level))?;
                }
                text::write(&mut out, solution, self.args.health)?;
            }
            if let Some(remark) = self.remark(source, answer) {
                // The remark must follow its answer where both streams go to one place.
                out.flush()?;
                say(&remark, self.language);
            }
        }
        out.flush()
    }

    /// The note on standard error for one grid, if any.
    fn remark(&self, source: &Source, answer: &Answer) -> Option<Message> {
        let solution = match &answer.solution {
            Ok(solution) => solution,
            Err(message) => return Some(as_error(message.clone())),
        };
        let has_upper_bound = matches!(solution.bounds(), Some((_, Some(_))));
        let can_be_survived = solution.min_health().is_some() || has_upper_bound;
        if self.args.route && can_be_survived && solution.route().is_none() {
            let note = Message::new("command.route-too-long");
            return Some(as_note(source.about(note)));
        }
        let is_told_enough =
            self.args.json || answer.advice.is_some() || solution.survives().is_some();
        if is_told_enough {
            return None;
        }
        let note = match solution.bounds()? {
            (low, Some(high)) => Message::new("command.undecided")
                .with("low", low)
                .with("high", high),
            (low, None) => Message::new("command.undecided.unbounded").with("low", low),
        };
        Some(as_note(source.about(note)))
    }

    /// Prints the notes and the totals that depend on every input.
    pub fn finish(&mut self, is_strict: bool) {
        let legend_use = self.legend_use.take().unwrap_or_default();
        if is_strict && let Err(error) = legend_use.check() {
            self.exit = Failure::from(error).report(self.language);
            return;
        }
        if self.is_pipe_closed {
            return;
        }
        source::note_unused(&legend_use, self.language);
        let total: usize = self.tally.values().sum();
        if let Some(health) = self.args.health
            && total > 1
        {
            let verdicts = (self.tally.iter()).map(|(&exit, &count)| (describe(exit), count));
            let traps = [
                (Message::new("command.tally.trap"), self.traps),
                (
                    Message::new("command.tally.trap-undecided"),
                    self.undecided_traps,
                ),
            ];
            let counts: Vec<Message> = verdicts
                .chain(traps)
                .filter(|&(_, count)| count > 0)
                .map(|(words, count)| words.with("count", count))
                .collect();
            let tally = Message::new("command.tally")
                .with("total", total)
                .with("health", health)
                .with("counts", counts);
            say(&tally, self.language);
        }
    }

    pub fn exit(&self) -> Exit {
        self.exit
    }
}

fn describe(exit: Exit) -> Message {
    match exit {
        Exit::Success => Message::new("command.tally.survived"),
        Exit::Undecided => Message::new("command.tally.undecided"),
        Exit::Negative => Message::new("command.tally.negative"),
        Exit::BadInput | Exit::Interrupted => Message::new("command.tally.error"),
    }
}
