//! Decimal text to a room's value, exactly: nothing passes through a float.

use super::fault::Fault;
use super::remedy;
use crate::plain_text::shortened;
use crate::words::Message;

/// The longest number, in characters.
const MAX_LENGTH: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberError {
    NotANumber,
    Fraction,
    TooLarge,
    TooLong,
    LeadingZero,
}

impl NumberError {
    pub fn fault(self, text: &str, at: usize) -> Fault {
        let message = match self {
            Self::NotANumber => Message::new("reading.not-a-number"),
            Self::Fraction => Message::new("reading.fraction"),
            Self::TooLarge => Message::new("reading.out-of-range")
                .with("min", i32::MIN)
                .with("max", i32::MAX),
            Self::TooLong => Message::new("reading.number-too-long").with("limit", MAX_LENGTH),
            Self::LeadingZero => {
                Message::new("reading.leading-zero").with("remedy", remedy::format())
            }
        };
        Fault::at(at, message.with("text", shortened(text)))
    }
}

/// Reads forms such as `-20`, `+3`, `-2.`, `-2.0` and `-2e+01`.
#[inline]
pub fn parse(text: &str, leading_zeros: bool) -> Result<i32, NumberError> {
    let (negative, digits) = match text.as_bytes() {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] | rest => (false, rest),
    };
    if matches!(digits, [b'0'] | [b'1'..=b'9', ..])
        && digits.len() <= 9
        && digits.iter().all(u8::is_ascii_digit)
    {
        let value = digits
            .iter()
            .fold(0, |value, digit| value * 10 + i32::from(digit - b'0'));
        return Ok(if negative { -value } else { value });
    }
    let magnitude = parse_in_full(digits, leading_zeros)?;
    i32::try_from(if negative { -magnitude } else { magnitude }).map_err(|_| NumberError::TooLarge)
}

fn parse_in_full(text: &[u8], leading_zeros: bool) -> Result<i64, NumberError> {
    let (whole, rest) = split_digits(text);
    let (fraction, rest) = rest
        .strip_prefix(b".")
        .map_or((&[][..], rest), split_digits);
    let exponent = match rest {
        [] => 0,
        [b'e' | b'E', exponent @ ..] => {
            let exponent = str::from_utf8(exponent)
                .ok()
                .and_then(|text| text.parse::<i32>().ok());
            i64::from(exponent.ok_or(NumberError::NotANumber)?)
        }
        _ => return Err(NumberError::NotANumber),
    };
    if whole.is_empty() && fraction.is_empty() {
        return Err(NumberError::NotANumber);
    } else if text.len() > MAX_LENGTH {
        return Err(NumberError::TooLong);
    } else if !leading_zeros && whole.len() > 1 && whole[0] == b'0' {
        return Err(NumberError::LeadingZero);
    }
    let digits = || {
        whole
            .iter()
            .chain(fraction)
            .map(|digit| i64::from(digit - b'0'))
    };
    let count =
        whole.len() + fraction.len() - digits().rev().take_while(|&digit| digit == 0).count();
    match whole.len() as i64 + exponent - count as i64 {
        _ if count == 0 => Ok(0),
        ..0 => Err(NumberError::Fraction),
        zeros => {
            let mut digits = digits().take(count).chain((0..zeros).map(|_| 0));
            digits
                .try_fold(0_i64, |value, digit| {
                    value.checked_mul(10)?.checked_add(digit)
                })
                .ok_or(NumberError::TooLarge)
        }
    }
}

fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

/// Whether the text is written as a number, even one that no room can hold.
pub fn is_numeric(text: &str) -> bool {
    parse(text, true) != Err(NumberError::NotANumber)
}

/// As [`parse`], and as source code writes numbers: `1_000`, `1'000`, `5L`, `-2i32`.
#[inline]
pub fn parse_code(text: &str, leading_zeros: bool) -> Result<i32, NumberError> {
    const SUFFIXES: [&str; 13] = [
        "LL", "ll", "L", "n", "f", "F", "i8", "i16", "i32", "i64", "isize", "f32", "f64",
    ];
    match parse(text, leading_zeros) {
        Err(NumberError::NotANumber)
            if text
                .trim_start_matches(['-', '+'])
                .starts_with(|first: char| first.is_ascii_digit()) =>
        {
            let bare = SUFFIXES
                .iter()
                .find_map(|suffix| text.strip_suffix(suffix))
                .unwrap_or(text);
            parse(&bare.replace(['_', '\''], ""), leading_zeros)
        }
        parsed => parsed,
    }
}

#[cfg(test)]
mod tests {
    use super::{NumberError::*, parse};

    #[test]
    fn whole_numbers_are_exact_in_every_form() {
        let cases = [
            ("-2147483648", Ok(i32::MIN)),
            ("2147483648", Err(TooLarge)),
            ("-2.147483648e9", Ok(i32::MIN)),
            ("1200e-2", Ok(12)),
            ("1e400", Err(TooLarge)),
            ("0e999", Ok(0)),
            (".5e1", Ok(5)),
            ("1.0000000000000000000001", Err(Fraction)),
            ("007", Err(LeadingZero)),
            ("-", Err(NotANumber)),
            ("1e", Err(NotANumber)),
            ("--1", Err(NotANumber)),
        ];
        for (text, expected) in cases {
            assert_eq!(parse(text, false), expected, "{text}");
        }
    }
}
