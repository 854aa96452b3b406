//! How a command ends, and what it says on standard error.

use std::io::{self, Write};

use minhp::read::ReadError;
pub use minhp::words::printable;
use minhp::words::{Language, Message, Value};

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

    /// The exit code for a solution. If a health was asked about, only whether it survives counts.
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
    Message(Message),
    /// The reader of the output has closed the pipe.
    ClosedPipe,
    /// Ctrl-C, caught so that child processes and temporary files are cleaned up.
    Interrupted,
}

pub type Outcome<T = Exit> = Result<T, Failure>;

impl Failure {
    /// `message`, with an I/O error as its `cause`.
    pub fn from_io(message: Message, error: &io::Error) -> Self {
        message.with("cause", Message::from_io(error)).into()
    }

    pub fn report(self, language: Language) -> Exit {
        match self {
            Self::Message(message) => {
                say(&as_error(message), language);
                Exit::BadInput
            }
            Self::ClosedPipe => Exit::Success,
            Self::Interrupted => Exit::Interrupted,
        }
    }
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::from_io(Message::new("command.cannot-write.output"), &error),
        }
    }
}

impl From<minhp::Error> for Failure {
    fn from(error: minhp::Error) -> Self {
        error.message().into()
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        error.report().clone().into()
    }
}

/// `exit`, unless printing failed for a reason other than a closed pipe.
pub fn after_printing(printed: Outcome<()>, exit: Exit) -> Outcome {
    match printed {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(exit),
        Err(failure) => Err(failure),
    }
}

pub fn say(message: &Message, language: Language) {
    say_text(&message.text(language));
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
pub fn say_text(line: &str) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// `text`, marked as an error.
pub fn as_error(text: Message) -> Message {
    Message::new("command.error").with("text", text)
}

/// `text`, marked as a note.
pub fn as_note(text: Message) -> Message {
    Message::new("command.note").with("text", text)
}

/// `text`, on a line of its own below an error.
pub fn as_detail(text: Message) -> Message {
    Message::new("command.detail").with("text", text)
}

/// `text`, after the name of the input that it is about.
pub fn about(name: impl Into<Value>, text: Message) -> Message {
    Message::new("command.about")
        .with("name", name)
        .with("text", text)
}
