//! A cell's value as the text that its reader sees.

use std::fmt::{self, Write};

use calamine::{DataRef, ExcelDateTime};

use crate::level::{Legend, fold};

/// Longer text can only be a title, so it is truncated.
pub const MAX_TEXT: usize = u8::MAX as usize;
/// The symbol by which a legend gives every date one meaning. It is the same in every language.
const ANY_DATE: &str = "a date";
/// The significant digits that Excel keeps. Those beyond them are the noise of binary arithmetic.
const DIGITS: usize = 15;

/// Appends a cell's value as a person would see it, in at most [`MAX_TEXT`] bytes.
pub fn write(text: &mut String, value: &DataRef<'_>, is_formula: bool, legend: &Legend<'_>) {
    let start = text.len();
    let brief = |text: &mut String, cell: &str| {
        // A single character may be a map's symbol, so it is not folded.
        let cell = cell[..cell.floor_char_boundary(MAX_TEXT)].trim();
        text.write_str(
            &if cell.chars().nth(1).is_some() || cell.starts_with(char::is_numeric) {
                fold(cell)
            } else {
                cell.into()
            },
        )
    };
    let _ = match value {
        DataRef::Int(value) => write!(text, "{value}"),
        DataRef::Float(value) => write_number(text, *value),
        // Some writers save every formula's result as text.
        DataRef::String(value) => match value.parse() {
            Ok(number) if is_formula && value.len() > DIGITS => write_number(text, number),
            _ => brief(text, value),
        },
        DataRef::SharedString(value) => brief(text, value),
        DataRef::Bool(value) => text.write_str(if *value { "TRUE" } else { "FALSE" }),
        DataRef::Error(error) => write!(text, "{error}"),
        DataRef::Empty => Ok(()),
        _ if legend.names(ANY_DATE) => text.write_str(ANY_DATE),
        DataRef::DateTime(date) => write_date(text, date),
        DataRef::DateTimeIso(date) | DataRef::DurationIso(date) => write!(text, "date {date}"),
    };
    text.truncate(text.floor_char_boundary(start + MAX_TEXT));
}

fn write_number(text: &mut String, value: f64) -> fmt::Result {
    if f64::from(value as i32) == value {
        return write!(text, "{}", value as i32);
    }
    let value = format!("{value:.*e}", DIGITS - 1).parse().unwrap_or(value);
    if value.fract() == 0.0 {
        write!(text, "{value}")
    } else if (value * 1000.0).fract() == 0.0 {
        // A fourth decimal keeps 1.125 from being read as thousands.
        write!(text, "{value:.4}")
    } else if value.abs() < 1e-9 {
        write!(text, "{value:e}")
    } else {
        write!(text, "{value}")
    }
}

/// Writes a date after the word `date`, so that it counts as text and can start a title.
fn write_date(text: &mut String, date: &ExcelDateTime) -> fmt::Result {
    /// The days from 1900 to 9999. A number outside them is not a date, whatever its format.
    const DAYS: std::ops::Range<f64> = 0.0..2_958_466.0;
    let days = date.as_f64();
    if !DAYS.contains(&days) {
        return write_number(text, days);
    } else if date.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        let minutes = seconds / 60;
        return write!(
            text,
            "time {}:{:02}:{:02}",
            minutes / 60,
            minutes % 60,
            seconds % 60
        );
    }
    let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
    write!(text, "date {year}-{month:02}-{day:02}")?;
    if days.fract() > 0.0 {
        write!(text, " {hour:02}:{minute:02}:{second:02}")?;
    }
    Ok(())
}
