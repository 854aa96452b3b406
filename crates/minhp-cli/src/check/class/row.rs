//! The result for one solution of a class.

use minhp::words::{Language, Message};
use serde_json::json;

use crate::check::report::{Grade, Report};

pub struct ClassRow {
    /// The index of the submission.
    pub owner: usize,
    /// The file, with the place in it if it holds several solutions.
    pub source: String,
    /// The report, or why there is none.
    pub result: Result<Report, Message>,
}

impl ClassRow {
    pub fn grade(&self) -> Grade {
        self.result
            .as_ref()
            .map_or(Grade::NotChecked, Report::grade)
    }

    pub fn mistakes(&self) -> &[&'static str] {
        self.result.as_ref().map_or(&[], Report::mistakes)
    }

    pub fn json(&self, student: &str) -> serde_json::Value {
        let mut object = match &self.result {
            Ok(report) => report.json(&self.source),
            Err(cause) => {
                json!({"verdict": self.grade().name(), "error": cause.to_string(), "source": self.source})
            }
        };
        object["student"] = student.into();
        object
    }

    pub fn one_line(&self, language: Language) -> String {
        match &self.result {
            Ok(report) => report.one_line(),
            Err(cause) => Message::new("class.not_checked")
                .with("cause", cause.clone())
                .text(language),
        }
    }
}
