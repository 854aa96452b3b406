//! The one place that tells formats apart.

use super::error::{Choice, Fault, ReadError};
use super::format::Format;
use super::found::Found;
use super::input::Input;
use super::reader::Reader;
use super::rooms::Legend;
use super::sized::Judge;
use super::table::{self, Lines, Sheet};
use super::text::{self, Span, TextPositions};
use super::{literal, map, number, tiled};

pub fn read_text(bytes: &[u8], input: &Input, reader: &Reader) -> Result<Found, ReadError> {
    let shown = &*text::decode(bytes).map_err(|fault| fault.unplaced(&input.name))?;
    let place =
        |read, fault: Fault| fault.placed(&input.name, &TextPositions { read, shown }, reader);
    let as_map = || map::read(shown, reader).map_err(|fault| place(shown, fault));
    match reader.format {
        _ if shown.trim().is_empty() => {
            Err(Fault::general("the input is empty; give it a grid").unplaced(&input.name))
        }
        Some(Format::Map) => as_map(),
        Some(Format::Tiled) => tiled::read(shown, input, reader),
        None if tiled::is_tiled(shown) => tiled::read(shown, input, reader),
        _ => {
            let folded = &*text::fold(shown);
            let legend = &Legend::new(&reader.rules, text::fold);
            let is_map = || {
                reader.rules.others.is_none()
                    && shown.contains(['#', 'S', '@'])
                    && map::read(shown, reader).is_ok()
            };
            match (Numbers {
                text: folded,
                reader,
                legend,
            })
            .read()
            {
                Ok(None) => as_map(),
                Ok(Some(found))
                    if reader.format.is_none() && found.format == Format::Table && is_map() =>
                {
                    let message = "this may be a map or a table; give --format map for one room a character, or --format table";
                    Err(place(
                        folded,
                        Fault::doubt(0, message, [Format::Map, Format::Table].map(Choice::Format)),
                    ))
                }
                Ok(Some(found)) => Ok(found),
                Err(fault) if reader.format.is_none() && fault.choices.is_none() && is_map() => {
                    as_map()
                }
                Err(fault) => Err(place(folded, fault)),
            }
        }
    }
}

/// Folded text that may hold a grid of numbers.
struct Numbers<'a> {
    text: &'a str,
    reader: &'a Reader,
    legend: &'a Legend<'a>,
}

impl Numbers<'_> {
    /// `None` if it has no delimited numbers, and so is a map.
    fn read(&self) -> Result<Option<Found>, Fault> {
        let format = self.reader.format;
        if matches!(format, None | Some(Format::Literal)) {
            let found = literal::read(self.text, self.legend, format.is_some())?;
            match (
                found.levels.is_empty(),
                found.table_at.filter(|_| format.is_none()),
                found.soft_fault,
            ) {
                (false, None, _) => {
                    return Ok(Some(Found::new(Format::Literal, found.levels, None)));
                }
                (false, Some(at), _) => {
                    let message = "there are rows of numbers here, and a grid in brackets too; give --format table for these, or --format literal for the other";
                    return Err(Fault::doubt(
                        at,
                        message,
                        [Format::Table, Format::Literal].map(Choice::Format),
                    ));
                }
                (true, None, Some(fault)) => return Err(fault),
                _ if format.is_some() => {
                    return Err(Fault::general(
                        "there is no grid in brackets here; write one like [[1, 2], [3, 4]]",
                    ));
                }
                _ => {}
            }
        }

        let lines = Lines::new(self.text, self.legend);
        let filled: Vec<Span<'_>> = lines.filled().collect();
        let as_table = || {
            table::read(&lines, self.reader, self.legend)
                .map(|(level, note)| Found::new(Format::Table, vec![level], note))
        };
        let titles = filled
            .iter()
            .take_while(|line| {
                line.text.starts_with(char::is_alphabetic) && table::has_word(line.text)
            })
            .count();
        let judge = Judge {
            lines: &filled[titles..],
            legend: self.legend,
            is_forced: format.is_some(),
        };
        let as_judge = |format| {
            let note = (titles > 0)
                .then(|| format!("skipped the title {}", super::error::quoted(filled[0].text)));
            judge
                .read(format == Format::Cases)
                .map(|levels| Found::new(format, levels, note))
        };
        match format {
            Some(format @ (Format::Sized | Format::Cases)) => return as_judge(format).map(Some),
            Some(_) => return as_table().map(Some),
            None if self.is_bare_block(&filled)? || !self.has_delimited_numbers(&lines) => {
                return Ok(None);
            }
            None => {}
        }

        // Asking about a header or labels says that it is a table.
        let may_be_judge = lines.delimiter == b' ' || lines.delimiter == b'\t';
        let may_be_judge =
            may_be_judge && self.reader.header.is_none() && self.reader.labels.is_none();
        let judged = [Format::Cases, Format::Sized]
            .into_iter()
            .filter(|&format| may_be_judge && judge.opens_with_size(format == Format::Cases));
        let mut tries: Vec<_> = judged.map(as_judge).collect();
        // A size line is as wide as the rows under it only by chance, so then the table's error is the one.
        let width = |index: usize| judge.lines.get(index).map(|line| line.words().count());
        tries.insert(
            if width(0) == width(1) || width(1).is_none() {
                0
            } else {
                tries.len()
            },
            as_table(),
        );

        let (mut readings, mut first_fault) = (Vec::new(), None);
        for tried in tries {
            match tried {
                Ok(found) => readings.push(found),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        readings.sort_by_key(|found| found.format == Format::Table);
        if let [one, other, ..] = &readings[..] {
            let describe = |found: &Found| match &found.levels[..] {
                [level] => {
                    format!(
                        "--format {} reads {} x {} rooms",
                        found.format,
                        level.rows(),
                        level.cols()
                    )
                }
                levels => format!("--format {} reads {} grids", found.format, levels.len()),
            };
            let message = format!(
                "this may be a size or rooms; {}, and {}",
                describe(one),
                describe(other)
            );
            return Err(Fault::doubt(
                judge.lines[0].at,
                message,
                [one.format, other.format].map(Choice::Format),
            ));
        }
        readings.pop().map_or_else(
            || first_fault.map_or(Ok(None), Err),
            |found| Ok(Some(found)),
        )
    }

    /// Whether the lines are equally long, have no delimiter, and are not all numbers.
    fn is_bare_block(&self, lines: &[Span<'_>]) -> Result<bool, Fault> {
        let [first, _, ..] = lines else {
            return Ok(false);
        };
        let width = first.text.trim_ascii().chars().count();
        let texts = || lines.iter().map(|line| line.text.trim_ascii());
        if width < 3
            || !texts().all(|text| {
                !text.contains([',', ';', '|', ' ', '\t', '-', '"'])
                    && text.chars().count() == width
            })
        {
            return Ok(false);
        } else if texts().all(|text| text.bytes().all(|byte| byte.is_ascii_digit())) {
            let message = "these lines may be a map or one column of numbers; give --format map, with a legend, for one room a digit, or --format table";
            return Err(Fault::doubt(
                first.at,
                message,
                [Format::Map, Format::Table].map(Choice::Format),
            ));
        }
        Ok(!texts().all(number::is_numeric))
    }

    /// Whether some row is mostly numbers, or all rows are delimited alike.
    fn has_delimited_numbers(&self, lines: &Lines<'_>) -> bool {
        let (mut cells, mut widths) = (Vec::new(), Vec::new());
        for row in 0..lines.rows() {
            lines.cells(row, &mut cells);
            let filled = || cells.iter().filter(|cell| !cell.text.is_empty());
            let numbers = filled().filter(|cell| cell.is_numeric()).count();
            if numbers > 0 && (2 * numbers >= filled().count() || lines.delimiter != b' ') {
                return true;
            }
            widths.extend((filled().count() > 0).then(|| (cells.len(), filled().count())));
        }
        let is_alike = widths.iter().all(|&(all, filled)| {
            all == widths[0].0 && (filled > 1 || self.reader.blank.is_some())
        });
        b",;\t".contains(&lines.delimiter) && !widths.is_empty() && is_alike
    }
}
