//! One plain integer: `-?(0|[1-9][0-9]*)`, within 32 bits.

const ONES: u64 = u64::MAX / 255;
/// The most digits of an `i32`.
const MAX_DIGITS: usize = 10;

/// The value that `text` ends with, and its length in bytes. `None` if it is not plain.
#[inline(always)]
pub fn at_end_of(text: &[u8]) -> Option<(i32, usize)> {
    let (magnitude, digits) = short_run(text).or_else(|| any_run(text))?;
    let (before, run) = text.split_at(text.len() - digits);
    if (run.first()? == &b'0') & (digits > 1) {
        return None;
    }
    let is_negative = before.last() == Some(&b'-');
    let value = std::hint::select_unpredictable(is_negative, -magnitude, magnitude);
    Some((value.try_into().ok()?, digits + usize::from(is_negative)))
}

/// The digits that `text` ends with, as a number, and how many they are. It takes no loop, and is
/// `None` unless they are one to seven, in a text of eight bytes or more.
#[inline]
fn short_run(text: &[u8]) -> Option<(i64, usize)> {
    let word = u64::from_le_bytes(*text.last_chunk()?) ^ (ONES * u64::from(b'0'));
    // A digit is now its value. Any other byte has its top bit set, or gets it from the sum.
    let others = (((word & (ONES * 0x7f)) + ONES * (0x80 - 10)) | word) & (ONES * 0x80);
    let digits = others.leading_zeros() / 8;
    let number = from_digits(word & !u64::MAX.unbounded_shr(8 * digits));
    (1..8)
        .contains(&digits)
        .then_some((number, digits as usize))
}

/// The same, for as many digits as a value can have.
#[cold]
fn any_run(text: &[u8]) -> Option<(i64, usize)> {
    let digits = text
        .iter()
        .rev()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    let run = &text[text.len() - digits..];
    let append = |number, digit: &u8| number * 10 + i64::from(digit - b'0');
    (digits <= MAX_DIGITS).then(|| (run.iter().fold(0, append), digits))
}

/// Eight digits, the first in the low byte. Neighbours merge into pairs, fours and then eight.
#[inline]
fn from_digits(word: u64) -> i64 {
    let pairs = (word.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64
}
