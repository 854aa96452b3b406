//! How a command ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};

pub use minhp::plain_text::printable;
use minhp::words::Message;

/// In rising order of precedence, for when there are several grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    Undecided,
    /// The level cannot be survived, or the solution that was checked is wrong.
    Negative,
    BadInput,
    Interrupted,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::BadInput => 2,
            Self::Undecided => 3,
            Self::Interrupted => 130,
        }
    }

    /// If a health was asked about, that question alone decides.
    pub fn of(solution: &minhp::Solution) -> Self {
        match (solution.survives(), solution.status()) {
            (Some(true), _) | (None, minhp::Status::Solved) => Self::Success,
            (None, minhp::Status::Undecided) => Self::Undecided,
            _ => Self::Negative,
        }
    }

    /// A trap counts against a level too.
    pub fn of_advice(advice: &minhp::Advice) -> Self {
        let of_trap = match advice.trap() {
            minhp::Trap::Found => Self::Negative,
            minhp::Trap::None => Self::Success,
            _ => Self::Undecided,
        };
        Self::of(advice.solution()).max(of_trap)
    }
}

/// Why a command could not do its job.
#[derive(Debug)]
pub enum Failure {
    Message(String),
    /// Whoever reads the output has stopped, and wants no more.
    ClosedPipe,
    /// Ctrl-C, caught so that child processes and temporary files go too.
    Interrupted,
}

pub type Outcome<T = Exit> = Result<T, Failure>;

impl Failure {
    pub fn new(message: impl ToString) -> Self {
        Self::Message(message.to_string())
    }

    pub fn report(self) -> Exit {
        match self {
            Self::Message(message) => {
                say(as_error(message));
                Exit::BadInput
            }
            Self::ClosedPipe => Exit::Success,
            Self::Interrupted => Exit::Interrupted,
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(
                Message::new("command.cannot-write.output").with("cause", error.to_string()),
            ),
        }
    }
}

impl From<minhp::Error> for Failure {
    fn from(error: minhp::Error) -> Self {
        Self::new(error)
    }
}

/// `exit`, whether or not anyone stayed to read what was `printed` about it.
pub fn after_printing(printed: Outcome<()>, exit: Exit) -> Outcome {
    match printed {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(exit),
        Err(failure) => Err(failure),
    }
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
pub fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// `text`, marked as an error.
pub fn as_error(text: impl Display) -> String {
    format!("{} {text}", Message::new("command.error"))
}

/// `text`, marked as a note.
pub fn as_note(text: impl Display) -> String {
    format!("{} {text}", Message::new("command.note"))
}

/// Says each note on the input called `name`, marked as a doubt if it is one.
pub fn say_notes(name: &str, notes: &[Message]) {
    for note in notes {
        let text = about(name, note);
        if note.is_doubt() {
            say(format_args!("{} {text}", Message::new("command.doubt")));
        } else {
            say(as_note(text));
        }
    }
}

/// `text`, after the name of the input that it is about.
pub fn about(name: &str, text: impl Display) -> String {
    format!("{}: {text}", printable(name))
}
