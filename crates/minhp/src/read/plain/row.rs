//! One row of plain integers: `-?(0|[1-9][0-9]*)`, with a delimiter between them.

const ONES: u64 = u64::MAX / 255;

// What each byte of a row is. A digit keeps its value in the low four bits; any other byte is 0.
const DIGIT: u8 = 0x10;
const SPACE: u8 = 0x20;
const MINUS: u8 = 0x40;
const DELIMITER: u8 = 0x80;

/// Each loop over a row's bytes has no branch, so that the compiler turns it into vector code.
pub struct RowParser {
    delimiter: u8,
    /// The row's bytes by kind, between delimiters, with room to load whole words at both ends.
    kinds: Vec<u8>,
}

impl RowParser {
    pub fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            kinds: vec![DELIMITER; 8],
        }
    }

    /// Appends the values of `row`. False if it is anything but plain values.
    pub fn parse(&mut self, row: &[u8], values: &mut Vec<i32>) -> bool {
        let len = values.len();
        self.parse_tight(row, values) || {
            values.truncate(len);
            parse_padded(row, self.delimiter, values)
        }
    }

    /// The usual case: up to eight bytes a value, of which at most one is a leading space.
    fn parse_tight(&mut self, row: &[u8], values: &mut Vec<i32>) -> bool {
        let delimiter = self.delimiter;
        let kinds = &mut self.kinds;
        let flag = |holds: bool, kind: u8| if holds { kind } else { 0 };
        let space = if delimiter == b' ' { 0 } else { SPACE };
        kinds.truncate(8);
        kinds.extend(row.iter().map(|&byte| {
            let digit = flag(byte.is_ascii_digit(), byte & 0x1f);
            digit
                | flag(byte == b'-', MINUS)
                | flag(byte == delimiter, DELIMITER)
                | flag(byte == b' ', space)
        }));
        kinds.push(DELIMITER);
        kinds.extend([0; 64]);

        let neighbours = kinds[7..]
            .iter()
            .zip(&kinds[8..=8 + row.len()])
            .zip(&kinds[9..]);
        let flaws = neighbours.fold(0, |flaws, ((&before, &kind), &after)| {
            let after_digit = before & DIGIT != 0;
            let starts_value = before & (DELIMITER | SPACE) != 0;
            let is_misplaced = (kind == MINUS) & !starts_value
                | (kind == DELIMITER) & !after_digit
                | (kind == SPACE) & (before != DELIMITER);
            let is_leading_zero = (kind == DIGIT) & !after_digit & (after & DIGIT != 0);
            flaws | u8::from((kind == 0) | is_misplaced | is_leading_zero)
        });
        flaws == 0 && convert(kinds, values)
    }
}

/// Appends the value before each delimiter. False if one is over eight bytes long.
fn convert(kinds: &[u8], values: &mut Vec<i32>) -> bool {
    let mut found = [0; 64];
    let mut start = 0_usize;
    // Each value's length less one, or-ed together, so that one test at the end checks them all.
    let mut lengths = 0;
    for window in kinds.array_windows::<72>().step_by(64) {
        // One bit for each byte of a word that is a delimiter.
        let gather = |word: &[u8; 8]| {
            (u64::from_le_bytes(*word) & (ONES * 0x80)).wrapping_mul(0x0002_0408_1020_4081) >> 56
        };
        let mut ends = window[8..]
            .as_chunks()
            .0
            .iter()
            .rfold(0, |ends, word| ends << 8 | gather(word));
        let mut count = 0;
        while ends != 0 {
            let end = ends.trailing_zeros() as usize;
            let last = end.wrapping_sub(start).wrapping_sub(1);
            ends &= ends - 1;
            start = end + 1;
            lengths |= last;
            let word = window[end..]
                .first_chunk()
                .map_or(0, |&word| u64::from_le_bytes(word))
                & TOP_BYTES[last % 8];
            let magnitude = from_digits(word & (ONES * 0x0f));
            found[count % 64] = if word & (ONES * u64::from(MINUS)) == 0 {
                magnitude
            } else {
                -magnitude
            };
            count += 1;
        }
        values.extend_from_slice(&found[..count]);
        start = start.wrapping_sub(64);
    }
    lengths < 8
}

/// Masks for the top one to eight bytes of a word.
const TOP_BYTES: [u64; 8] = [
    !0 << 56,
    !0 << 48,
    !0 << 40,
    !0 << 32,
    !0 << 24,
    !0 << 16,
    !0 << 8,
    !0,
];

/// Eight digits, the first in the low byte. Neighbours merge into pairs, fours and then eight.
#[inline(always)]
fn from_digits(word: u64) -> i32 {
    let pairs = (word.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i32
}

/// Any spaces around the values, and any length.
fn parse_padded(row: &[u8], delimiter: u8, values: &mut Vec<i32>) -> bool {
    let mut cells = row
        .split(|&byte| byte == delimiter)
        .filter(|cell| delimiter != b' ' || !cell.is_empty());
    cells.all(|cell| {
        plain_value(trim_spaces(cell))
            .map(|value| values.push(value))
            .is_some()
    })
}

fn trim_spaces(mut cell: &[u8]) -> &[u8] {
    while let [b' ', rest @ ..] | [rest @ .., b' '] = cell {
        cell = rest;
    }
    cell
}

fn plain_value(cell: &[u8]) -> Option<i32> {
    let digits = cell.strip_prefix(b"-").unwrap_or(cell);
    if !matches!(digits, [b'0'] | [b'1'..=b'9', ..])
        || digits.len() > 10
        || !digits.iter().all(u8::is_ascii_digit)
    {
        return None;
    }
    let magnitude = digits
        .iter()
        .fold(0, |value, digit| value * 10 + i64::from(digit - b'0'));
    i32::try_from(if digits.len() < cell.len() {
        -magnitude
    } else {
        magnitude
    })
    .ok()
}
