//! One row of plain integers: `-?(0|[1-9][0-9]*)`, with a delimiter between them.

/// The bytes that must exist on each side of a row, so that whole words can be loaded.
pub const PADDING: usize = 64;

const ONES: u64 = u64::MAX / 255;

/// Appends the values of `bytes[row]`. False if it is anything but plain values.
#[inline]
pub fn parse(bytes: &[u8], row: std::ops::Range<usize>, delimiter: u8, values: &mut Vec<i32>) -> bool {
    let len = values.len();
    parse_tight(bytes, row.clone(), delimiter, values) || {
        values.truncate(len);
        parse_padded(&bytes[row], delimiter, values)
    }
}

/// The usual case, eight bytes at a time: up to eight digits, after at most one space.
#[inline]
fn parse_tight(bytes: &[u8], row: std::ops::Range<usize>, delimiter: u8, values: &mut Vec<i32>) -> bool {
    let (mut start, mut flaws) = (row.start, 0);
    let mut found = [0; 64];
    for chunk in (row.start..=row.end).step_by(64) {
        let Some(window) = bytes[chunk - 16..].first_chunk::<80>() else { return false };
        let mut ends = positions_of(&window[16..], delimiter);
        if row.end - chunk < 64 {
            let end = 1 << (row.end - chunk);
            ends = ends & (end - 1) | end;
        }
        let count = ends.count_ones() as usize;
        for value in &mut found[..count] {
            let end = ends.trailing_zeros() as usize % 64;
            ends &= ends - 1;
            let len = (chunk + end - start).min(11);
            start = chunk + end + 1;

            let space = usize::from(window[16 + end - len] == b' ');
            let negative = window[(16 + end - len + space).min(79)] == b'-';
            let digits = len.wrapping_sub(space + usize::from(negative));
            let unused = (64_usize.wrapping_sub(digits.wrapping_mul(8))) % 64;
            let word = (word_at(&window[8 + end..]) ^ (ONES * 0x30)) >> unused;
            flaws |= (word.wrapping_add(ONES * 0x76) | word) & (ONES * 0x80);
            flaws |= u64::from(digits.wrapping_sub(1) >= 8) | u64::from((word & 0xff == 0) & (digits > 1));
            let magnitude = from_digits(word << unused);
            *value = if negative { magnitude.wrapping_neg() } else { magnitude };
        }
        values.extend_from_slice(&found[..count]);
        if flaws != 0 {
            return false;
        }
    }
    true
}

#[inline(always)]
fn word_at(bytes: &[u8]) -> u64 {
    bytes.first_chunk().map_or(0, |&word| u64::from_le_bytes(word))
}

/// A bit for each of 64 bytes that is `wanted`.
#[inline(always)]
fn positions_of(bytes: &[u8], wanted: u8) -> u64 {
    let matches: [u8; 64] = std::array::from_fn(|index| u8::from(bytes[index] == wanted));
    let gather = |word: &[u8; 8]| u64::from_le_bytes(*word).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    matches.as_chunks().0.iter().rfold(0, |bits, word| bits << 8 | gather(word))
}

/// Eight digits, the first in the low byte. Neighbours merge into pairs, fours and then eight.
#[inline(always)]
fn from_digits(word: u64) -> i32 {
    let pairs = (word.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i32
}

/// Any spaces around the values, and any length.
fn parse_padded(row: &[u8], delimiter: u8, values: &mut Vec<i32>) -> bool {
    let mut cells = row.split(|&byte| byte == delimiter).filter(|cell| delimiter != b' ' || !cell.is_empty());
    cells.all(|cell| plain_value(trim_spaces(cell)).map(|value| values.push(value)).is_some())
}

fn trim_spaces(mut cell: &[u8]) -> &[u8] {
    while let [b' ', rest @ ..] | [rest @ .., b' '] = cell {
        cell = rest;
    }
    cell
}

fn plain_value(cell: &[u8]) -> Option<i32> {
    let digits = cell.strip_prefix(b"-").unwrap_or(cell);
    if !matches!(digits, [b'0'] | [b'1'..=b'9', ..]) || digits.len() > 10 || !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let magnitude = digits.iter().fold(0, |value, digit| value * 10 + i64::from(digit - b'0'));
    i32::try_from(if digits.len() < cell.len() { -magnitude } else { magnitude }).ok()
}
