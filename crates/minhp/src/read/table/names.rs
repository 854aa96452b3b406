//! Tells text that only names a row or a column from text that may hold a room.

use crate::read::number;

/// What lies between the delimiters of any kind.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '|', ' ', '\t', '\n'])
        .filter(|word| !word.is_empty())
}

/// Two letters in a row, or one of a script that needs no more.
pub fn has_word(text: &str) -> bool {
    text.as_bytes()
        .windows(2)
        .any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
        || text.contains(|letter: char| !letter.is_ascii() && letter.is_alphabetic())
}

/// What a spreadsheet shows for a formula that failed, in any language: `#REF!`, `#N/A`, `#值!`.
pub fn is_error(text: &str) -> bool {
    text.starts_with('#')
        && (text.ends_with(['!', '?']) || text.contains('/'))
        && !text.contains(|letter: char| letter.is_lowercase() || letter == ' ')
}

/// The numbers in a text, and how many pieces it has in all.
pub fn count_numbers(text: &str) -> (usize, usize) {
    let pieces = || {
        words(text)
            .flat_map(|word| word.split(['[', ']', '"']))
            .filter(|piece| !piece.is_empty())
    };
    let numbers = pieces().filter(|piece| number::is_numeric(piece));
    (numbers.count(), pieces().count())
}

/// Text that is more likely numbers gone wrong than a name: `-1o`, `$5`, `6-`, an error, or a row
/// with another delimiter.
pub fn is_damaged(text: &str) -> bool {
    let is_trimming = |mark| "()'%$¢£¥".contains(mark) || ('₠'..='₿').contains(&mark);
    let bare = text.trim_matches(is_trimming);
    let (numbers, pieces) = count_numbers(text);
    matches!(bare.as_bytes(), [b'-' | b'+', b'0'..=b'9', ..])
        || number::is_numeric(bare.strip_suffix('-').unwrap_or(bare))
        || is_error(text)
        || (2 * numbers > pieces && !is_r_index(text) && !is_date(text))
}

/// `[2,]` or `[,2]`, as R numbers the rows and columns of a matrix.
fn is_r_index(text: &str) -> bool {
    let inside = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    let index = inside.and_then(|inside| inside.strip_prefix(',').or(inside.strip_suffix(',')));
    index.is_some_and(|index| index.parse::<usize>().is_ok())
}

/// A day and a year beside a month's name, or a year, a month and a day that end in points. Other
/// dates do not look like numbers.
fn is_date(text: &str) -> bool {
    let figures = || {
        words(text)
            .map(|word| word.trim_end_matches('.'))
            .filter(|word| word.parse::<u16>().is_ok())
    };
    let lens: Vec<usize> = figures().map(str::len).take(4).collect();
    match lens[..] {
        _ if lens.len() != count_numbers(text).0 => false,
        [1 | 2, 4] | [4, 1 | 2] => has_word(text),
        [4, 1 | 2, 1 | 2] => text.matches(". ").count() == 2,
        _ => false,
    }
}

/// Text that ends in a number which is set off from the rest, as in `Row 1: -6` and `# -9`. In
/// `Floor -1` the number belongs to the word before it.
pub struct Tagged<'a> {
    pub tag: &'a str,
    pub number: &'a str,
}

impl<'a> Tagged<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let start = text.rfind([' ', '-'])?;
        let tag = text[..start].trim_ascii_end();
        let number = text[start..].trim_ascii_start();
        // A dash that follows a digit makes a date or a range.
        let is_hyphen = number.starts_with('-') && text[..start].ends_with(char::is_numeric);
        let is_set_off = tag.ends_with([':', '=']) || !tag.contains(char::is_alphabetic);
        (is_set_off && !is_hyphen && number::is_numeric(number) && !is_date(text))
            .then_some(Self { tag, number })
    }
}

/// Whether a cell that is no number holds a room all the same, whatever the cells beside it hold.
pub fn holds_room(text: &str) -> bool {
    is_damaged(text) || Tagged::of(text).is_some_and(|tagged| tagged.number.starts_with('-'))
}

/// 0, 1, 2, … or 1, 2, 3, …
pub fn counts_up<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers = texts.map(|text| {
        text.parse::<usize>()
            .ok()
            .filter(|_| !text.starts_with('+'))
    });
    let first = numbers.next().flatten().filter(|&first| first <= 1);
    first.is_some_and(|first| {
        numbers
            .zip(first + 1..)
            .all(|(number, due)| number == Some(due))
    })
}
