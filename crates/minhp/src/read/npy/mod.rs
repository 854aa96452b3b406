//! `npy`: a NumPy array, or a stack of them.

mod header;
mod item;

use super::blocks::{self, BLOCK_BYTES, STRIP_ROWS};
use super::error::ReadError;
use super::fault::Fault;
use super::input::Input;
use super::levels::Levels;
use super::number::{self, NumberError};
use super::reader::Reader;
use super::rooms::Rooms;
use super::text::Span;
use crate::level::{Legend, Origin};
use crate::limits::MAX_LEVEL_ROOMS;
use crate::words::{Message, Setting};
use crate::{Error, Grid, Level, Moves, Room, memory};
use header::Header;

/// About what an allocator takes for the text of one [`Symbol`].
const SYMBOL_TEXT_BYTES: usize = 32;

pub struct Array<'a> {
    header: Header,
    input: &'a Input,
    reader: &'a Reader,
    legend: Legend<'a>,
}

/// An item that no room can hold, but that the legend explains, such as `nan`.
struct Symbol {
    index: usize,
    text: String,
}

impl<'a> Array<'a> {
    pub fn open(input: &'a Input, reader: &'a Reader) -> Result<Self, ReadError> {
        let head = input.part(0, header::MAX_BYTES)?;
        let header =
            Header::parse(&head, input.size()).map_err(|fault| fault.unplaced(&input.name))?;
        if header.item.is_bool() && !reader.rules.has_symbols() {
            let legend = Setting::new("settings.legend.number")
                .with("symbol", "1")
                .to("wall");
            let message = Message::new("reading.array-of-booleans").with("remedy", legend);
            return Err(Fault::general(message).unplaced(&input.name));
        }
        Ok(Self {
            header,
            input,
            reader,
            legend: Legend::verbatim(&reader.rules),
        })
    }

    /// Gives `sink` blocks of rows from the bottom up. False if the array cannot be read so.
    pub fn stream(&self, sink: &mut dyn FnMut(&Grid<'_>)) -> Result<bool, ReadError> {
        let header = &self.header;
        if header.is_fortran || header.is_stack {
            return Ok(false);
        }
        let row_bytes = header.cols * header.item.size;
        let height = match BLOCK_BYTES / (header.cols * header.item.size.max(size_of::<i32>())) {
            few @ ..2 => few + 1,
            some => (some - some % STRIP_ROWS).max(STRIP_ROWS),
        };
        let decode = |block: u64, bytes: &mut Vec<u8>, values: &mut Vec<i32>| {
            let first = block as usize * height;
            let rows = height.min(header.rows - first);
            let offset = header.offset + first as u64 * row_bytes as u64;
            if header.item.is_i32() {
                memory::resize(values, rows * header.cols, 0)
                    .map_err(|error| self.input.blame(error))?;
                return self
                    .input
                    .read_at(offset, bytemuck::cast_slice_mut(values))
                    .map(|()| true);
            }
            values.clear();
            memory::resize(bytes, rows * row_bytes, 0)
                .and_then(|()| memory::reserve(values, rows * header.cols))
                .map_err(|error| self.input.blame(error))?;
            self.input.read_at(offset, bytes)?;
            Ok(header.item.narrow(bytes, values))
        };
        let count = header.rows.div_ceil(height) as u64;
        let is_sound = blocks::bottom_up(count, header.cols, self.reader.threads, decode, sink)?;
        if !is_sound {
            // Only the error is wanted, so nothing is kept.
            self.visit(|_| {})?;
        }
        Ok(is_sound)
    }

    pub fn read(&self) -> Result<Levels, ReadError> {
        if self.is_too_large() {
            return Err(self.input.blame(Error::TooLarge));
        }
        match (self.header.item.kind, self.header.item.size) {
            (b'i', 1) => self.read_as(|value| value as i8),
            (_, 1) => self.read_as(|value| value as u8),
            (b'i', 2) => self.read_as(|value| value as i16),
            _ => self.read_as(|value| value),
        }
    }

    /// Whether the header and the rules already show that the solver would refuse the grids.
    fn is_too_large(&self) -> bool {
        let rules = &self.reader.rules;
        let is_never_classic = rules.moves.is_some_and(|moves| moves != Moves::RightDown)
            || rules.cap.is_some()
            || rules.step_cost.is_some_and(|cost| cost > 0);
        let are_rules_final = self.reader.check_places;
        is_never_classic && are_rules_final && self.header.rows * self.header.cols > MAX_LEVEL_ROOMS
    }

    /// Holds the items as `T`, which must fit them all, so that narrow ones stay narrow.
    fn read_as<T: Room>(&self, store: impl Fn(i32) -> T) -> Result<Levels, ReadError> {
        let header = &self.header;
        let mut values = memory::with_capacity(header.grids * header.rows * header.cols)
            .map_err(|error| self.input.blame(error))?;
        let symbols = self.visit(|block| values.extend(block.iter().copied().map(&store)))?;
        let is_grid_as_stored = header.grids == 1 && !header.is_fortran && symbols.is_empty();
        let levels = if is_grid_as_stored {
            Grid::new(header.rows, header.cols, values)
                .and_then(|grid| Level::new(grid, &self.reader.rules))
                .map(|level| vec![level].into())
                .map_err(Fault::from)
        } else {
            (0..header.grids).try_fold(Levels::new(&self.reader.rules), |mut levels, grid| {
                self.rooms(grid, &values, &symbols)?
                    .finish_into(&mut levels, header.cols)?;
                Ok(levels)
            })
        };
        levels.map_err(|fault| fault.unplaced(&self.input.name))
    }

    /// Picks one grid out of all the file's items.
    fn rooms<T: Room>(
        &self,
        grid: usize,
        values: &[T],
        symbols: &[Symbol],
    ) -> Result<Rooms<'_>, Error> {
        let mut rooms = Rooms::new(self.reader, &self.legend, Origin::Numbers);
        for row in 0..self.header.rows {
            for col in 0..self.header.cols {
                let index = self.header.index_of(grid, row, col);
                match symbols.binary_search_by_key(&index, |symbol| symbol.index) {
                    Ok(symbol) => rooms.push_symbol(Span {
                        text: &symbols[symbol].text,
                        at: index,
                    })?,
                    Err(_) => rooms.push_number(values[index].narrow())?,
                }
            }
        }
        Ok(rooms)
    }

    /// Gives `keep` the file's items in order, and returns the symbols among them.
    fn visit(&self, mut keep: impl FnMut(&[i32])) -> Result<Vec<Symbol>, ReadError> {
        let Header {
            item,
            offset: start,
            ..
        } = &self.header;
        let step = BLOCK_BYTES.next_multiple_of(size_of::<u64>());
        let mut values = Vec::new();
        let mut symbols = Vec::new();
        for offset in (*start..self.input.size()).step_by(step) {
            let bytes = self.input.part(offset, step as u64)?;
            if !item.narrow(&bytes, &mut values) {
                memory::reserve(&mut symbols, values.len())
                    .and_then(|()| memory::ensure(values.len() * SYMBOL_TEXT_BYTES))
                    .map_err(|error| self.input.blame(error))?;
                let first = (offset - start) as usize / item.size;
                for (index, stored) in (first..).zip(bytes.chunks(item.size)) {
                    symbols.extend(self.symbol(index, item.text_of(stored))?);
                }
            }
            keep(&values);
        }
        Ok(symbols)
    }

    /// An item that no room can hold is a symbol, or else an error.
    fn symbol(&self, index: usize, text: String) -> Result<Option<Symbol>, ReadError> {
        let Err(problem) = number::parse(&text, true) else {
            return Ok(None);
        };
        let spellings = [text.clone(), text.to_lowercase()];
        let named = spellings.into_iter().find(|text| self.legend.names(text));
        let is_one_of_others = problem != NumberError::Fraction
            && (self.legend.explains(&text) || self.reader.keeps_unknown);
        match named {
            Some(text) => Ok(Some(Symbol { index, text })),
            None if is_one_of_others => Ok(Some(Symbol { index, text })),
            None => {
                let place = |index| self.header.place_of(index);
                Err(problem.fault(&text, index).placed(&self.input.name, &place))
            }
        }
    }
}
