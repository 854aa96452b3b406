//! One cell of a table, and the ways in which spreadsheets format a number.

use unicode_segmentation::UnicodeSegmentation;

use crate::level::Legend;
use crate::plain_text::shortened;
use crate::read::fault::Fault;
use crate::read::number::{self, NumberError};
use crate::read::text::Span;
use crate::words::Message;

/// What programs write for a value that is not a number.
const CONSTANTS: [&str; 8] = ["false", "inf", "n/a", "na", "nan", "none", "null", "true"];

#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    /// Trimmed, and without its quotes.
    pub text: &'a str,
    pub at: usize,
    pub is_quoted: bool,
}

impl<'a> From<Span<'a>> for Cell<'a> {
    fn from(Span { text, at }: Span<'a>) -> Self {
        Self {
            text,
            at,
            is_quoted: false,
        }
    }
}

impl<'a> Cell<'a> {
    pub fn unplaced(text: &'a str) -> Self {
        Span { text, at: 0 }.into()
    }

    /// As a message quotes it, on one line.
    pub fn shown(self) -> String {
        shortened(&self.text.replace('\n', " "))
    }

    /// Without a `(K)` or `(P)` beside it, and without Markdown's emphasis.
    fn bare(self) -> &'a str {
        let plain = |text: &'a str| text.trim_matches(['*', '`', ' ']).trim_start_matches('\\');
        let text = plain(self.text);
        let unmarked = ["(K)", "(P)"]
            .iter()
            .find_map(|note| text.strip_suffix(note).or(text.strip_prefix(note)));
        plain(unmarked.unwrap_or(text))
    }

    pub fn is_numeric(self) -> bool {
        self.parse(true, false) != Err(NumberError::NotANumber)
    }

    pub fn number(self) -> Option<i32> {
        self.parse(true, false).ok()
    }

    /// Whether it is words, a date or one of R's `[1,]`, and so certainly not a room. `6-`,
    /// `#REF!`, `NaN` and `Row 1: -6` are not text, since they may be damaged rooms.
    pub fn is_text(self, legend: &Legend<'_>) -> bool {
        let text = self.bare();
        let has_letter = text.contains(|it: char| it.is_alphabetic() || it == '\u{fffd}');
        let is_date = text.starts_with(|first: char| first.is_ascii_digit())
            && text
                .split(['-', '/', '.'])
                .filter(|part| !part.is_empty())
                .count()
                > 2;
        let is_index = text.starts_with("[,") || text.starts_with('[') && text.ends_with(",]");
        let is_error = text.starts_with('#') && text.contains(['!', '?', '/']);
        let is_constant = CONSTANTS.iter().any(|it| it.eq_ignore_ascii_case(text));
        let tail = text.rsplit_once(':').filter(|_| has_letter && !is_date);
        let ends_in_room = tail.is_some_and(|(head, tail)| {
            !head.contains(':') && number::is_numeric(tail.trim_ascii())
        });
        let is_signed =
            text.starts_with(['-', '+']) || text.strip_prefix('负').is_some_and(number::is_numeric);
        (has_letter || is_date || is_index)
            && !(is_error || is_constant || ends_in_room || is_signed)
            && !self.is_numeric()
            && !legend.names(self.text)
    }

    pub fn is_one_character(self) -> bool {
        self.text.graphemes(true).nth(1).is_none() && !self.text.contains('\u{fffd}')
    }

    pub fn span(self) -> Span<'a> {
        Span {
            text: self.text,
            at: self.at,
        }
    }

    /// The mark, if the cell ends in a point or a comma and exactly three digits.
    #[inline]
    pub fn mark_before_three_digits(self) -> Option<u8> {
        let text = if self.text.ends_with([')', '*', '`']) {
            self.bare()
        } else {
            self.text
        };
        match *text.as_bytes() {
            [.., before, mark @ (b'.' | b','), a, b, c]
                if [before, a, b, c].iter().all(u8::is_ascii_digit) =>
            {
                Some(mark)
            }
            _ => None,
        }
    }

    /// Whether it could be thousands or a decimal, as `-1.000` could and `-1234.000` could not.
    #[inline]
    pub fn is_ambiguous(self) -> bool {
        self.mark_before_three_digits().is_some_and(|mark| {
            let digits = self.bare().trim_start_matches(['-', '+']);
            digits.len() <= 7 && without_groups(digits, char::from(mark)).is_some()
        })
    }

    pub fn thousands_or_decimal_fault(self) -> Fault {
        let with_point = self.bare().replace(',', ".");
        let decimal = with_point.trim_end_matches('0').trim_end_matches('.');
        let thousands = self.bare().replace(['.', ','], "");
        let message = Message::new("reading.thousands-or-decimal")
            .with("text", shortened(self.text))
            .with("decimal", decimal)
            .with("thousands", thousands);
        Fault::at(self.at, message)
    }

    /// The cell's value. `is_thousands` says how to read an [ambiguous](Self::is_ambiguous) one.
    #[inline]
    pub fn parse(self, leading_zeros: bool, is_thousands: bool) -> Result<i32, NumberError> {
        if is_thousands {
            return number::parse(&self.bare().replace(['.', ','], ""), leading_zeros);
        }
        match number::parse(self.text, leading_zeros) {
            Err(NumberError::NotANumber)
                if self.text.contains(|digit: char| digit.is_ascii_digit()) =>
            {
                self.parse_formatted(leading_zeros)
            }
            parsed => parsed,
        }
    }

    fn parse_formatted(self, leading_zeros: bool) -> Result<i32, NumberError> {
        let text = self.bare();
        let simple = number::parse(&text.replacen(',', ".", 1), leading_zeros);
        if simple != Err(NumberError::NotANumber) {
            return simple;
        }
        let (sign, digits) = text.split_at(usize::from(text.starts_with(['-', '+'])));
        let ungrouped = [',', '.', '\'', ' '].iter().find_map(|&mark| {
            let point = digits
                .find(|point| point != mark && matches!(point, '.' | ','))
                .unwrap_or(digits.len());
            Some(format!(
                "{sign}{}{}",
                without_groups(&digits[..point], mark)?,
                digits[point..].replacen(',', ".", 1)
            ))
        });
        number::parse(&ungrouped.ok_or(NumberError::NotANumber)?, leading_zeros)
    }
}

/// `1,200,000` as `1200000`; `None` unless `mark` sets off groups of three digits.
fn without_groups(digits: &str, mark: char) -> Option<String> {
    let (first, rest) = digits.split_once(mark)?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3);
    Some(digits.replace(mark, ""))
        .filter(|joined| is_grouped && joined.bytes().all(|byte| byte.is_ascii_digit()))
}
