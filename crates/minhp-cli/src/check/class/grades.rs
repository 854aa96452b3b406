//! The folder that `--report` writes: a grade sheet, and a file of feedback for each student.

use std::collections::BTreeSet;
use std::path::Path;

use minhp::words::Language;
use minhp_check::rooms;

use super::row::ClassRow;
use crate::check::report::MAX_PRINTED;
use crate::outcome::{Outcome, printable};
use crate::output::write_file;

/// Short enough that, with a number and an extension, it fits in the 255 bytes of a file name.
const MAX_NAME_CHARS: usize = 60;

/// One student's rows, of which there is at least one.
pub struct Student<'a> {
    pub name: &'a str,
    pub rows: &'a [ClassRow],
}

impl Student<'_> {
    /// The first row with the worst grade.
    pub fn worst(&self) -> &ClassRow {
        let worst = self.rows.iter().rev().max_by_key(|row| row.grade());
        worst.unwrap_or(&self.rows[0])
    }

    fn record(&self) -> [String; 4] {
        let worst = self.worst();
        let found = worst
            .result
            .as_ref()
            .ok()
            .and_then(|report| report.verdict.counterexample());
        let grid = found.map(|found| match rooms::literal(&found.grid) {
            grid if grid.len() <= MAX_PRINTED => grid,
            _ => format!("{} x {}", found.grid.len(), found.grid[0].len()),
        });
        [
            as_text(self.name),
            worst.grade().name().into(),
            worst.mistakes().join(" "),
            grid.unwrap_or_default(),
        ]
    }

    fn feedback(&self, language: Language) -> Outcome<String> {
        let report = |row: &ClassRow| {
            let text = match &row.result {
                Ok(report) => report.whole_text()?,
                Err(_) => row.one_line(language) + "\n",
            };
            Ok(format!("== {}\n{text}", printable(&row.source)))
        };
        Ok(self
            .rows
            .iter()
            .map(report)
            .collect::<Outcome<Vec<_>>>()?
            .join("\n"))
    }
}

pub fn write(folder: &Path, students: &[Student<'_>], language: Language) -> Outcome<()> {
    let mut taken = BTreeSet::new();
    for student in students {
        let path = folder.join(file_name(student.name, &mut taken));
        write_file(&path, student.feedback(language)?.as_bytes())?;
    }
    write_file(&folder.join("grades.csv"), &sheet(students)?)
}

fn sheet(students: &[Student<'_>]) -> std::io::Result<Vec<u8>> {
    // Excel takes UTF-8 for a legacy encoding unless it has a byte-order mark.
    let is_ascii = students.iter().all(|student| student.name.is_ascii());
    let mut sheet = csv::Writer::from_writer(Vec::from(if is_ascii { "" } else { "\u{feff}" }));
    sheet.write_record(["student", "verdict", "mistakes", "grid"])?;
    for student in students {
        sheet.write_record(student.record())?;
    }
    sheet.into_inner().map_err(|error| error.into_error())
}

/// Puts an apostrophe before a name that a spreadsheet would run as a formula, or convert as it
/// does `007`.
fn as_text(name: &str) -> String {
    let name = printable(name);
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    let is_numeric =
        name.parse::<f64>().is_ok_and(f64::is_finite) || !name.contains(char::is_alphabetic);
    let survives = name
        .parse::<u32>()
        .is_ok_and(|number| number.to_string() == name);
    if is_formula || (is_numeric && !survives) {
        format!("'{name}")
    } else {
        name
    }
}

/// A file name that every system allows, and that differs from those `taken` in more than letter
/// case.
fn file_name(student: &str, taken: &mut BTreeSet<String>) -> String {
    let plain = printable(student).replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_");
    let stem = String::from_iter(plain.trim_start_matches('.').chars().take(MAX_NAME_CHARS));
    let mut name = format!("{stem}.txt");
    for count in 2.. {
        if taken.insert(name.to_lowercase()) {
            break;
        }
        name = format!("{stem}-{count}.txt");
    }
    name
}
