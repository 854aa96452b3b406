//! From one source to its answers.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

use minhp::read::{Input, ReadError, Reader};
use minhp::{Level, Solution, Solver};

use super::Args;
use crate::outcome::{Failure, Outcome, printable};
use crate::source::{self, Source};
use crate::{parallel, progress};

pub struct Answer {
    /// Rows and columns.
    pub size: Option<(usize, usize)>,
    pub solution: Result<Solution, String>,
}

#[derive(Default)]
pub struct Report {
    pub notes: Vec<String>,
    /// Empty for an input that could not be read, since any symbol might be in it.
    pub unused_symbols: Vec<String>,
    pub answers: Vec<Answer>,
}

pub struct Job {
    reader: Reader,
    solver: Solver,
    /// For each input.
    threads: usize,
    can_stream: bool,
    /// Asked for before any progress is shown.
    pasted: Option<Arc<Input>>,
    /// The inputs, each counted as one grid until it is read.
    total: AtomicUsize,
    done: AtomicUsize,
    being_read: Mutex<Weak<Input>>,
}

impl Job {
    pub fn new(args: &Args, sources: &[Source], threads: usize) -> Outcome<Self> {
        let reader = args
            .format
            .reader(args.rules.rules(args.health)?)
            .threads(threads);
        let paste = sources.iter().find(|source| source.is_paste());
        Ok(Self {
            pasted: paste
                .map(|source| source.open(&reader).map(Arc::new))
                .transpose()
                .map_err(Failure::new)?,
            reader,
            solver: args
                .rules
                .solver()
                .route(args.route)
                .table(args.table)
                .health(args.health)
                .threads(threads),
            threads,
            can_stream: !args.route && !args.table,
            total: sources.len().into(),
            done: 0.into(),
            being_read: Mutex::default(),
        })
    }

    pub fn status(&self) -> String {
        let input = self
            .being_read
            .lock()
            .ok()
            .and_then(|input| input.upgrade());
        match (self.done.load(Relaxed), self.total.load(Relaxed), input) {
            (_, 1, Some(input)) => progress::reading(&input),
            (done, total, _) => format!("{done} of {total} solved"),
        }
    }

    pub fn solve(&self, source: &Source) -> Report {
        let pasted = self.pasted.clone().filter(|_| source.is_paste());
        let opened = pasted.map_or_else(|| source.open(&self.reader).map(Arc::new), Ok);
        let solved = opened.map_err(|error| error.to_string()).and_then(|input| {
            let _ = self
                .being_read
                .lock()
                .map(|mut shown| *shown = Arc::downgrade(&input));
            self.solve_input(&input, &printable(&source.name()))
                .map_err(|error| source::describe(&error, &input))
        });
        solved.unwrap_or_else(|message| {
            self.done.fetch_add(1, Relaxed);
            Report {
                answers: vec![Answer {
                    size: None,
                    solution: Err(message),
                }],
                ..Report::default()
            }
        })
    }

    fn solve_input(&self, input: &Input, name: &str) -> Result<Report, ReadError> {
        if let Some(report) = self
            .can_stream
            .then(|| self.stream(input, name))
            .transpose()?
            .flatten()
        {
            return Ok(report);
        }
        let reading = self.reader.read(input)?;
        let (levels, mut answers) = (reading.levels(), Vec::new());
        self.total.fetch_add(levels.len() - 1, Relaxed);
        let solver = self
            .solver
            .clone()
            .threads((self.threads / levels.len()).max(1));
        let solve = |level: &Level<'_>| {
            let solution = solver.solve(level);
            self.done.fetch_add(1, Relaxed);
            solution
        };
        let Ok(()) = parallel::in_order(levels, self.threads, solve, |level, solution| {
            let grid = if levels.len() > 1 {
                format_args!("grid {}: ", answers.len())
            } else {
                format_args!("")
            };
            let solution = solution.map_err(|error| format!("{name}: {grid}{error}"));
            answers.push(Answer {
                size: Some((level.rows(), level.cols())),
                solution,
            });
            Ok::<_, Infallible>(())
        });
        Ok(Report {
            notes: reading.notes().to_vec(),
            unused_symbols: reading.unused_symbols().to_vec(),
            answers,
        })
    }

    fn stream(&self, input: &Input, name: &str) -> Result<Option<Report>, ReadError> {
        // The reader's threads keep the cores busy.
        let (mut feed, mut size) = (self.solver.clone().threads(1).feed(), (0, 0));
        let streamed = self.reader.stream(input, |block| {
            size = (size.0 + block.rows(), block.cols());
            // The feed keeps an error for the end.
            let _ = feed.push_above(block);
        })?;
        Ok(streamed.map(|reading| {
            self.done.fetch_add(1, Relaxed);
            let solution = feed.finish().map_err(|error| format!("{name}: {error}"));
            Report {
                notes: reading.notes().to_vec(),
                answers: vec![Answer {
                    size: Some(size),
                    solution,
                }],
                ..Report::default()
            }
        }))
    }
}
