//! From one source to its answers.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

use minhp::read::{Input, ReadError, Reader};
use minhp::words::{Language, Message};
use minhp::{Advice, LegendUse, Level, Rules, Solution, Solver};

use super::Task;
use super::args::Args;
use crate::outcome::Outcome;
use crate::progress::Count;
use crate::source::Source;
use crate::{parallel, progress};

/// How many grids of one input are solved and printed at a time, so that their answers do not pile
/// up.
const BATCH_LEN: usize = 8192;

#[derive(Clone, Copy, Default)]
pub struct Dimensions {
    pub rows: usize,
    pub cols: usize,
}

/// The result for one grid, or for an input that could not be read, which has no shape.
pub struct Answer {
    pub shape: Option<Dimensions>,
    /// What the input calls the grid, if anything.
    pub level: Option<String>,
    pub solution: Result<Solution, Message>,
    pub advice: Option<Box<Advice>>,
}

/// The results for one input.
#[derive(Default)]
pub struct Findings {
    pub notes: Vec<Message>,
    /// It is empty for an input that could not be read, since any symbol might be in that.
    pub legend_use: LegendUse,
    /// The answers for the current batch of grids.
    pub answers: Vec<Answer>,
    /// How many grids came before that batch.
    pub first_index: usize,
    unsolved: Option<Unsolved>,
}

/// The grids of an input that have been read but not yet solved.
struct Unsolved {
    levels: Box<dyn ExactSizeIterator<Item = Level<'static>> + Send>,
    /// How many grids the input has in all.
    total: usize,
}

pub struct Job {
    task: Task,
    language: Language,
    reader: Reader,
    pub is_strict: bool,
    solver: Solver,
    /// The threads for each input.
    threads: usize,
    can_stream: bool,
    /// A pasted input, which is read before any progress is shown.
    pasted: Option<Arc<Input>>,
    /// The number of grids. An input counts as one until it has been read.
    total: AtomicUsize,
    done: AtomicUsize,
    being_read: Mutex<Weak<Input>>,
    /// The things of the level that is being advised on.
    things: Count,
}

impl Findings {
    pub fn has_several_grids(&self) -> bool {
        self.unsolved.as_ref().is_some_and(|grids| grids.total > 1)
    }
}

impl Job {
    pub fn new(
        args: &Args,
        task: Task,
        sources: &[Source],
        threads: usize,
        language: Language,
    ) -> Outcome<Self> {
        let rules = args.rules.rules(args.health, args.format.encoding)?;
        let rules = args.format.add_rules(rules);
        let is_strict = rules.is_strict();
        // An entry that is unused in one input may match in the next, so with several the check
        // waits for the end.
        let rules = rules.strict(is_strict && sources.len() == 1);
        let reader = args.format.reader(Rules::new()).rules(rules);
        let reader = reader.threads(threads);
        let solver = args
            .rules
            .solver()
            .route(args.route)
            .table(args.table)
            .health(args.health)
            .finish(args.finish)
            .threads(threads);
        let pasted = match sources.iter().find(|source| source.is_paste()) {
            Some(source) => Some(Arc::new(source.open(&reader, language)?)),
            None => None,
        };
        Ok(Self {
            task,
            language,
            reader,
            is_strict,
            solver,
            threads,
            can_stream: task == Task::Solve && !args.route && !args.table && !args.finish,
            pasted,
            total: sources.len().into(),
            done: 0.into(),
            being_read: Mutex::default(),
            things: Count::default(),
        })
    }

    /// The line of progress.
    pub fn status(&self) -> Message {
        let done = self.done.load(Relaxed);
        let total = self.total.load(Relaxed);
        let being_read = self
            .being_read
            .lock()
            .ok()
            .and_then(|input| input.upgrade());
        match being_read {
            _ if total == 1 && self.things.has_begun() => self.things.status("command.advising"),
            Some(input) if total == 1 => progress::reading(&input),
            _ => Message::new("command.solving")
                .with("done", done)
                .with("total", total),
        }
    }

    pub fn solve(&self, source: &Source) -> Findings {
        let input = match self.open(source) {
            Ok(input) => input,
            Err(error) => return self.refuse(source.report(&error)),
        };
        if let Ok(mut being_read) = self.being_read.lock() {
            *being_read = Arc::downgrade(&input);
        }
        self.try_solve(&input, source)
            .unwrap_or_else(|error| self.refuse(source.report(&error)))
    }

    fn try_solve(&self, input: &Input, source: &Source) -> Result<Findings, ReadError> {
        if self.can_stream
            && let Some(findings) = self.solve_in_blocks(input, source)?
        {
            return Ok(findings);
        }
        self.solve_whole(input, source)
    }

    fn refuse(&self, description: Message) -> Findings {
        self.done.fetch_add(1, Relaxed);
        let answer = Answer {
            shape: None,
            level: None,
            solution: Err(description),
            advice: None,
        };
        Findings {
            answers: vec![answer],
            ..Findings::default()
        }
    }

    fn open(&self, source: &Source) -> Result<Arc<Input>, ReadError> {
        match &self.pasted {
            Some(pasted) if source.is_paste() => Ok(Arc::clone(pasted)),
            _ => source.open(&self.reader, self.language).map(Arc::new),
        }
    }

    fn solve_whole(&self, input: &Input, source: &Source) -> Result<Findings, ReadError> {
        let reading = self.reader.read(input)?;
        let mut findings = Findings {
            notes: reading.notes().to_vec(),
            legend_use: reading.legend_use().clone(),
            ..Findings::default()
        };
        let levels = Box::new(reading.into_each_level());
        let total = levels.len();
        self.total.fetch_add(total - 1, Relaxed);
        findings.unsolved = Some(Unsolved { levels, total });
        self.solve_batch(source, &mut findings, self.threads);
        Ok(findings)
    }

    /// Replaces the answers with those of the next batch. After the last batch they are empty.
    pub fn solve_batch(&self, source: &Source, findings: &mut Findings, threads: usize) {
        findings.first_index += findings.answers.len();
        findings.answers.clear();
        let Some(Unsolved { levels, total }) = &mut findings.unsolved else {
            return;
        };
        let solver = self.solver.clone().threads((threads / *total).max(1));
        let is_alone = *total == 1;
        let indices = findings.first_index..*total;
        let batch = indices.zip(levels).take(BATCH_LEN);
        let answer = |(index, level): (usize, Level<'_>)| {
            let (solution, advice) = self.work_on(&level, &solver);
            self.done.fetch_add(1, Relaxed);
            let shape = Dimensions {
                rows: level.rows(),
                cols: level.cols(),
            };
            let index = Some(index).filter(|_| !is_alone);
            let solution = solution.map_err(|error| source.blame(&level, index, &error));
            Answer {
                shape: Some(shape),
                level: level.name().map(str::to_owned),
                solution,
                advice,
            }
        };
        let Ok(()) = parallel::in_order(batch, threads, answer, |answer| {
            findings.answers.push(answer);
            Ok::<_, Infallible>(())
        });
    }

    fn work_on(
        &self,
        level: &Level<'_>,
        solver: &Solver,
    ) -> (Result<Solution, minhp::Error>, Option<Box<Advice>>) {
        if self.task == Task::Solve {
            return (solver.solve(level), None);
        }
        match solver.advise_with_progress(level, |done, total| self.things.set(done, total)) {
            Ok(advice) => (Ok(advice.solution().clone()), Some(Box::new(advice))),
            Err(error) => (Err(error), None),
        }
    }

    /// `None` for an input that must be read whole.
    fn solve_in_blocks(
        &self,
        input: &Input,
        source: &Source,
    ) -> Result<Option<Findings>, ReadError> {
        // The reader's threads keep the cores busy.
        let mut feed = self.solver.clone().threads(1).feed();
        let mut shape = Dimensions::default();
        let streamed = self.reader.stream(input, |block| {
            shape.rows += block.rows();
            shape.cols = block.cols();
            // The feed keeps an error for the end.
            let _ = feed.push_above(block);
        })?;
        let Some(reading) = streamed else {
            return Ok(None);
        };
        self.done.fetch_add(1, Relaxed);
        let answer = Answer {
            shape: Some(shape),
            level: None,
            solution: feed.finish().map_err(|error| source.about(error.message())),
            advice: None,
        };
        Ok(Some(Findings {
            notes: reading.notes().to_vec(),
            answers: vec![answer],
            ..Findings::default()
        }))
    }
}
