//! The library's doubts, as warnings.

use minhp::words::{Message, Setting};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::value_error;
use crate::words::say;

/// Native code has no frame, so 1 is the package's function, and 2 is its caller.
const CALLER: u8 = 2;

/// A doubt in Python's words, which can be pickled with its level.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, IntoPyObject)]
pub struct Doubt {
    kind: String,
    message: String,
}

impl From<&Message> for Doubt {
    fn from(doubt: &Message) -> Self {
        Self {
            kind: doubt.kind().to_owned(),
            message: say(doubt),
        }
    }
}

impl Doubt {
    /// Warns whoever called the package, of the file called `name` if the doubt comes from one.
    pub fn warn(&self, py: Python<'_>, name: Option<&str>) -> PyResult<()> {
        let text = match name {
            Some(name) => format!("{name}: {}", self.message),
            None => self.message.clone(),
        };
        let category = py.import("minhp._doubts")?.getattr("DoubtWarning")?;
        let warning = category.call1((text, &self.kind))?;
        py.import("warnings")?
            .call_method1("warn", (warning, category, CALLER))?;
        Ok(())
    }

    /// The error that strict rules make of it.
    pub fn refusal(&self) -> PyErr {
        let refusal = Message::new("errors.doubtful")
            .with("doubt", &self.message)
            .with("setting", Setting::new("settings.strict"));
        value_error(say(&refusal))
    }
}
