//! `npy`: a NumPy array. Only the header's three fields are read, and nothing is ever unpickled.

use super::blocks::{self, BLOCK_BYTES};
use super::error::{Fault, ReadError, quoted};
use super::input::Input;
use super::magic;
use super::number::{self, Problem};
use super::reader::Reader;
use super::rooms::Rooms;
use crate::level::{Legend, Origin};
use crate::{Grid, Level};

const MAX_HEADER: u64 = 1 << 16;

pub struct Array {
    /// `i`, `u`, `f` or `b`, as NumPy names them.
    kind: u8,
    item_size: usize,
    is_big_endian: bool,
    is_fortran: bool,
    is_stack: bool,
    count: usize,
    rows: usize,
    cols: usize,
    offset: u64,
}

impl Array {
    pub fn open(input: &Input, reader: &Reader) -> Result<Self, ReadError> {
        let array = Self::parse(&input.part(0, MAX_HEADER)?, input.size())
            .map_err(|fault| fault.unplaced(&input.name))?;
        if array.kind == b'b' && !reader.rules.has_symbols() {
            let message = "the array holds true and false; save numbers, or say what they mean, as in --legend 1=wall";
            return Err(Fault::general(message).unplaced(&input.name));
        }
        Ok(array)
    }

    fn parse(head: &[u8], file_size: u64) -> Result<Self, Fault> {
        let damaged = || {
            Fault::general(
                "the NumPy header is damaged or cut short; save the array again with numpy.save",
            )
        };
        let (start, len) = match head.strip_prefix(magic::NUMPY) {
            Some(&[1, _, a, b, ..]) => (10, usize::from(u16::from_le_bytes([a, b]))),
            Some(&[2 | 3, _, a, b, c, d, ..]) => (12, u32::from_le_bytes([a, b, c, d]) as usize),
            Some(_) => return Err(damaged()),
            None => {
                return Err(Fault::general(
                    "this is not a NumPy file; leave out --format",
                ));
            }
        };
        let header = String::from_utf8_lossy(head[start..].get(..len).ok_or_else(damaged)?)
            .replace('"', "'")
            .replace(' ', "");
        let field = |name: &str| {
            header
                .split_once(&format!("'{name}':"))
                .map(|(_, rest)| rest)
                .ok_or_else(damaged)
        };

        let descr = field("descr")?
            .strip_prefix('\'')
            .and_then(|rest| rest.split('\'').next())
            .unwrap_or("records");
        let (is_big_endian, kind, item_size) = match *descr.as_bytes() {
            [
                order @ (b'<' | b'>'),
                kind @ (b'i' | b'u' | b'f'),
                size @ (b'2' | b'4' | b'8'),
            ] => (order == b'>', kind, size),
            [b'|' | b'<' | b'>', kind @ (b'i' | b'u' | b'b'), size @ b'1'] => (false, kind, size),
            _ => {
                let descr = quoted(descr);
                return Err(Fault::general(format!(
                    "the array's type is {descr}, not integers or floats of up to 64 bits; save it with astype(int)"
                )));
            }
        };
        let is_fortran = match field("fortran_order")? {
            order if order.starts_with("True") => true,
            order if order.starts_with("False") => false,
            _ => return Err(damaged()),
        };
        let (shape, _) = field("shape")?
            .strip_prefix('(')
            .and_then(|rest| rest.split_once(')'))
            .ok_or_else(damaged)?;
        let sides = shape
            .split_terminator(',')
            .map(|side| side.trim_end_matches('L').parse::<u128>());
        let sides: Vec<u128> = sides.collect::<Result<_, _>>().map_err(|_| damaged())?;
        let ([count, rows, cols], is_stack) = match sides[..] {
            [rows, cols] => ([1, rows, cols], false),
            [count, rows, cols] => ([count, rows, cols], true),
            _ => {
                return Err(Fault::general(format!(
                    "the array is {}-D; save a 2-D grid or a 3-D stack of grids",
                    sides.len()
                )));
            }
        };

        let (item_size, offset) = (usize::from(item_size - b'0'), (start + len) as u64);
        let promised = sides
            .iter()
            .fold(item_size as u128, |bytes, &side| bytes.saturating_mul(side));
        let found = u128::from(file_size - offset);
        if promised == 0 {
            return Err(Fault::no_rooms(None));
        } else if found != promised {
            let (relation, shape) = (
                if found < promised {
                    "shorter"
                } else {
                    "longer"
                },
                super::error::shortened(shape),
            );
            return Err(Fault::general(format!(
                "the file is {relation} than its shape: ({shape}) takes {promised} bytes, and {found} follow the header; save it again, one array a file"
            )));
        }
        let [count, rows, cols] =
            [count, rows, cols].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        crate::rows::check_size(rows, cols)?;
        Ok(Self {
            kind,
            item_size,
            is_big_endian,
            is_fortran,
            is_stack,
            count,
            rows,
            cols,
            offset,
        })
    }

    /// Gives `sink` blocks of rows from the bottom up. False if the array cannot be read so.
    pub fn stream(
        &self,
        input: &Input,
        reader: &Reader,
        sink: &mut dyn FnMut(&Grid<'_>),
    ) -> Result<bool, ReadError> {
        if self.is_fortran || self.is_stack {
            return Ok(false);
        }
        let row_bytes = self.cols * self.item_size;
        // The kernel is fastest on a multiple of 16 rows.
        let height = match BLOCK_BYTES / (self.cols * self.item_size.max(4)) {
            few @ ..2 => few + 1,
            some => some.next_multiple_of(16),
        };
        let decode = |block: u64, bytes: &mut Vec<u8>, values: &mut Vec<i32>| {
            let first = block as usize * height;
            bytes.resize(height.min(self.rows - first) * row_bytes, 0);
            input.read_at(self.offset + first as u64 * row_bytes as u64, bytes)?;
            Ok(self.narrow(bytes, values))
        };
        let is_sound = blocks::bottom_up(
            self.rows.div_ceil(height) as u64,
            self.cols,
            reader.threads,
            decode,
            sink,
        )?;
        if !is_sound {
            // Only the error is wanted, so nothing is kept.
            self.visit(
                input,
                reader,
                &Legend::verbatim(&reader.rules),
                |_| {},
                &mut Vec::new(),
            )?;
        }
        Ok(is_sound)
    }

    pub fn read(&self, input: &Input, reader: &Reader) -> Result<Vec<Level<'static>>, ReadError> {
        let legend = Legend::verbatim(&reader.rules);
        let (mut values, mut symbols) = (Vec::new(), Vec::new());
        self.visit(
            input,
            reader,
            &legend,
            |block| values.extend_from_slice(block),
            &mut symbols,
        )?;

        let (count, rows, cols) = (self.count, self.rows, self.cols);
        let level = |grid: usize| {
            let mut rooms = Rooms::new(&legend, Origin::Numbers);
            for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
                let index = if self.is_fortran {
                    (col * rows + row) * count + grid
                } else {
                    (grid * rows + row) * cols + col
                };
                match symbols.binary_search_by_key(&index, |symbol| symbol.0) {
                    Ok(symbol) => rooms.push_symbol(&symbols[symbol].1, index),
                    Err(_) => rooms.push_number(values[index]),
                }
            }
            rooms.finish(cols)
        };
        let levels = if count == 1 && !self.is_fortran && symbols.is_empty() {
            Grid::new(rows, cols, values)
                .and_then(|grid| Level::new(grid, &reader.rules))
                .map(|level| vec![level])
                .map_err(Fault::from)
        } else {
            (0..count).map(level).collect()
        };
        levels.map_err(|fault| fault.unplaced(&input.name))
    }

    /// Goes through the file in order. An item that no room can hold is a symbol, or else an error.
    fn visit(
        &self,
        input: &Input,
        reader: &Reader,
        legend: &Legend<'_>,
        mut keep: impl FnMut(&[i32]),
        symbols: &mut Vec<(usize, String)>,
    ) -> Result<(), ReadError> {
        let (step, mut values) = (BLOCK_BYTES.next_multiple_of(8), Vec::new());
        for offset in (self.offset..input.size()).step_by(step) {
            let bytes = input.part(offset, step as u64)?;
            if !self.narrow(&bytes, &mut values) {
                let first = (offset - self.offset) as usize / self.item_size;
                for (index, item) in (first..).zip(bytes.chunks(self.item_size)) {
                    let text = self.text_of(item);
                    let Err(problem) = number::parse(&text, true) else {
                        continue;
                    };
                    match [text.clone(), text.to_lowercase()]
                        .into_iter()
                        .find(|text| legend.names(text))
                    {
                        Some(symbol) => symbols.push((index, symbol)),
                        None if problem != Problem::Fraction && legend.explains(&text) => {
                            symbols.push((index, text));
                        }
                        None => {
                            return Err(problem.fault(&text, index).placed(
                                &input.name,
                                &|index| self.describe(index),
                                reader,
                            ));
                        }
                    }
                }
            }
            keep(&values);
        }
        Ok(())
    }

    fn describe(&self, index: usize) -> String {
        let (count, rows, cols) = (self.count, self.rows, self.cols);
        let (grid, row, col) = match self.is_fortran {
            true => (index % count, index / count % rows, index / count / rows),
            false => (index / cols / rows, index / cols % rows, index % cols),
        };
        let grid = if self.is_stack {
            format!("grid {grid}, ")
        } else {
            String::new()
        };
        format!("{grid}row {row}, column {col}")
    }

    /// Replaces `values` with the items. False if some item is not a 32-bit integer.
    fn narrow(&self, bytes: &[u8], values: &mut Vec<i32>) -> bool {
        let mut exact = true;
        macro_rules! narrow {
            ($stored:ty $(, $widen:ident)?) => {{
                let mut convert = |stored: $stored| {
                    let item = $($widen)?(stored);
                    exact &= f64::from(item as i32) == item as f64;
                    item as i32
                };
                let items = bytes.as_chunks().0.iter();
                match self.is_big_endian {
                    true => values.extend(items.map(|&item| convert(<$stored>::from_be_bytes(item)))),
                    false => values.extend(items.map(|&item| convert(<$stored>::from_le_bytes(item)))),
                }
            }};
        }
        values.clear();
        match (self.kind, self.item_size) {
            (b'i', 1) => narrow!(i8),
            (b'i', 2) => narrow!(i16),
            (b'i', 4) => narrow!(i32),
            (b'i', _) => narrow!(i64),
            (b'f', 2) => narrow!(u16, from_half),
            (b'f', 4) => narrow!(f32),
            (b'f', _) => narrow!(f64),
            (_, 1) => narrow!(u8),
            (_, 2) => narrow!(u16),
            (_, 4) => narrow!(u32),
            (_, _) => narrow!(u64),
        }
        exact
    }

    fn text_of(&self, item: &[u8]) -> String {
        let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian {
            item.iter().fold(0, push)
        } else {
            item.iter().rfold(0, push)
        };
        let unused = 64 - 8 * self.item_size;
        match (self.kind, self.item_size) {
            (b'f', 2) => from_half(bits as u16).to_string(),
            (b'f', 4) => f64::from(f32::from_bits(bits as u32)).to_string(),
            (b'f', _) => f64::from_bits(bits).to_string(),
            (b'i', _) => ((bits << unused).cast_signed() >> unused).to_string(),
            _ => bits.to_string(),
        }
    }
}

fn from_half(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff);
    let magnitude = match bits >> 10 & 0x1f {
        0 => fraction / f64::from(1 << 24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        exponent => (1024.0 + fraction) * f64::from(1 << exponent) / f64::from(1 << 25),
    };
    if bits >> 15 == 1 {
        -magnitude
    } else {
        magnitude
    }
}
