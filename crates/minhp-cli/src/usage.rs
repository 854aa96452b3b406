//! The messages for a command line that cannot be parsed.

use std::error::Error as _;
use std::ffi::OsString;
use std::path::Path;

use clap::Parser;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use minhp::words::{Language, Message, Value};

use crate::args::BadValue;
use crate::cli::Cli;
use crate::outcome::{Exit, Outcome, printable};

/// A longer argument is not repeated in a hint.
const MAX_REPEATED_BYTES: usize = 200;

/// Prints the help that was asked for, or refuses the command line.
pub fn answer(error: clap::Error, arguments: &[OsString], language: Language) -> Outcome {
    if !error.use_stderr() {
        let _ = error.print();
        return Ok(Exit::Success);
    }
    let first = arguments.get(1).map(|first| first.to_string_lossy());
    if error.kind() == ErrorKind::InvalidSubcommand
        && let Some(input) = first.filter(|first| looks_like_input(first))
    {
        let hint = Message::new("flags.command-first").with("input", shell_word(&input));
        return Err(hint.into());
    }
    let is_help = error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand;
    if language == Language::English || is_help {
        let _ = with_printable_arguments(arguments).unwrap_or(error).print();
        return Ok(Exit::BadInput);
    }
    let refusal = Message::new("flags.refusal").with("cause", with_similar(cause(&error), &error));
    Err(refusal.into())
}

/// The error for a printable copy of the arguments, since clap would echo them unescaped.
fn with_printable_arguments(arguments: &[OsString]) -> Option<clap::Error> {
    let shown = |argument: &OsString| printable(&argument.to_string_lossy());
    Cli::try_parse_from(arguments.iter().map(shown)).err()
}

fn looks_like_input(argument: &str) -> bool {
    Path::new(argument).is_file() || argument.contains(['.', '/', '[', '{']) || argument == "-"
}

/// The argument as it would be typed again.
fn shell_word(argument: &str) -> Value {
    let is_bare = argument
        .chars()
        .all(|character| character.is_alphanumeric() || "./_-".contains(character));
    match printable(argument) {
        long if long.len() > MAX_REPEATED_BYTES => Message::new("flags.any-input").into(),
        word if is_bare => word.into(),
        word => format!("'{}'", word.replace('\'', r"'\''")).into(),
    }
}

/// clap's error as a message, so that it can be translated.
fn cause(error: &clap::Error) -> Message {
    let text = |kind| texts(error, kind).concat();
    let flags = |kind| Vec::from_iter(texts(error, kind).iter().map(|shown| flag_name(shown)));
    let flag = flags(ContextKind::InvalidArg);
    let value = text(ContextKind::InvalidValue);
    let message = match error.kind() {
        ErrorKind::InvalidValue if value.is_empty() => Message::new("flags.no-value"),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            Message::new("flags.bad-value").with("cause", what_to_write(error))
        }
        ErrorKind::TooManyValues => Message::new("flags.unexpected-value"),
        ErrorKind::ArgumentConflict => match flags(ContextKind::PriorArg) {
            others if others == flag => Message::new("flags.repeated"),
            others => Message::new("flags.conflict").with("others", others),
        },
        ErrorKind::MissingRequiredArgument => {
            Message::new("flags.missing").with("flags", flag.clone())
        }
        ErrorKind::UnknownArgument => {
            Message::new("flags.unexpected").with("argument", text(ContextKind::InvalidArg))
        }
        ErrorKind::InvalidSubcommand => Message::new("flags.unknown-command")
            .with("command", text(ContextKind::InvalidSubcommand)),
        ErrorKind::MissingSubcommand => Message::new("flags.no-command"),
        ErrorKind::InvalidUtf8 => Message::new("flags.not-unicode"),
        kind => Message::new("flags.other").with("text", kind.to_string()),
    };
    message.with("flag", flag).with("value", value)
}

fn what_to_write(error: &clap::Error) -> Message {
    let Some(source) = error.source() else {
        let values = texts(error, ContextKind::ValidValue);
        return Message::new("flags.write.one-of").with("values", values);
    };
    if let Some(BadValue(message)) = source.downcast_ref() {
        message.clone()
    } else if let Some(error) = source.downcast_ref::<minhp::Error>() {
        error.message()
    } else {
        // Whole numbers are the only values that clap parses itself.
        Message::new("flags.write.number")
    }
}

fn with_similar(cause: Message, error: &clap::Error) -> Message {
    let kinds = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand];
    // The last suggestion is the closest.
    match kinds.into_iter().find_map(|kind| texts(error, kind).pop()) {
        Some(similar) => Message::new("flags.similar")
            .with("cause", cause)
            .with("similar", similar),
        None => cause,
    }
}

fn texts(error: &clap::Error, kind: ContextKind) -> Vec<String> {
    match error.get(kind) {
        Some(ContextValue::String(text)) => vec![text.clone()],
        Some(ContextValue::Strings(texts)) => texts.clone(),
        _ => Vec::new(),
    }
}

/// `--cap` for `--cap <N>`, since the placeholder is English.
fn flag_name(shown: &str) -> String {
    shown.split(' ').next().unwrap_or_default().to_owned()
}
