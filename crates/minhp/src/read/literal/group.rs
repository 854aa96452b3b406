//! What is known of one pair of brackets while its contents are scanned.

use super::names::Role;
use crate::read::error::Fault;
use crate::read::number::Problem;

/// Something that spoils a grid, if the brackets that hold it turn out to be one.
#[derive(Clone, Copy, Debug)]
pub enum Flaw {
    Number { problem: Problem, len: usize },
    Ragged { found: usize, expected: usize },
    Ellipsis,
    Semicolon,
    Missing,
    MixedGaps,
    Stray,
    Computed,
    EmptyLine,
}

impl Flaw {
    pub fn fault(self, text: &str, at: usize) -> Fault {
        let message = match self {
            Self::Number { problem, len } => return problem.fault(&text[at..at + len], at),
            Self::Ragged { found, expected } => return Fault::ragged(at, found, expected),
            Self::Ellipsis => {
                "this print-out leaves values out; print all of it, as with tolist(), or save the array with numpy.save"
            }
            Self::Semicolon => {
                "this semicolon may repeat a value or end a row; write the values out, with commas"
            }
            Self::Missing => "a value is missing before this comma; add it, or remove the comma",
            Self::MixedGaps => {
                "some values of this row have a comma between them and some do not; use commas throughout"
            }
            Self::Computed => {
                "this code works out rooms, or their shape, and minhp runs no code; write the rows out"
            }
            Self::EmptyLine => {
                "empty lines part some of these rows, so they may be several grids; remove those lines, or put each grid in brackets of its own"
            }
            Self::Stray => {
                "this stands among the rows of a grid, but is not a row of numbers; correct the brackets, or write the rows out"
            }
        };
        Fault::at(at, message)
    }
}

/// A closed list that holds no list.
#[derive(Clone, Copy)]
pub struct Row {
    pub open: usize,
    pub len: usize,
    /// How many of its cells are numbers, or symbols with a meaning.
    pub known: usize,
    pub flaw: Option<(usize, Flaw)>,
}

pub struct Group {
    pub open: usize,
    pub closer: u8,
    pub role: Role,
    /// Where its values and symbols begin in the scanner's lists.
    pub first_value: usize,
    pub first_symbol: usize,
    /// The comment mark that starts the line on which it opened, and so may start each line in it.
    pub margin: &'static str,

    pub items: usize,
    pub cells: usize,
    pub rows: usize,
    pub first_row: Option<Row>,
    /// Of the cells in it and in its rows.
    pub known: usize,
    pub has_sound_row: bool,
    /// How deep the grids in it are nested; 0 if there are none.
    pub depth: usize,
    pub starts_with_list: bool,
    /// Whether it holds words, operators or calls.
    pub has_code: bool,
    /// Whether it holds a `:` or `=`, as an object or a block does.
    pub has_keys: bool,
    pub flaw: Option<(usize, Flaw)>,
    /// The first item that is not a row.
    pub first_stray: Option<usize>,
    pub first_semicolon: Option<usize>,
    /// The cells seen at each semicolon or line end, and where that is.
    pub breaks: Vec<(usize, usize)>,

    /// The separator since the last item.
    pub gap: Option<u8>,
    pub has_commas: Option<bool>,
}

impl Group {
    pub fn new(
        open: usize,
        closer: u8,
        role: Role,
        firsts: (usize, usize),
        margin: &'static str,
    ) -> Self {
        Self {
            open,
            closer,
            role,
            first_value: firsts.0,
            first_symbol: firsts.1,
            margin,
            items: 0,
            cells: 0,
            rows: 0,
            first_row: None,
            known: 0,
            has_sound_row: false,
            depth: 0,
            starts_with_list: false,
            has_code: false,
            has_keys: false,
            flaw: None,
            first_stray: None,
            first_semicolon: None,
            breaks: Vec::new(),
            gap: None,
            has_commas: None,
        }
    }

    /// Whether all that it holds so far could be part of a grid or a stack.
    pub fn is_pure_list(&self) -> bool {
        !self.has_code && !matches!(self.role, Role::Call | Role::Cast)
    }

    /// Whether its rows were meant as a grid, sound or not.
    pub fn is_meant_as_grid(&self) -> bool {
        self.rows > 0
            && !self.has_keys
            && self.role != Role::Call
            && (self.starts_with_list || !self.has_code)
    }

    pub fn spoil(&mut self, at: usize, flaw: Flaw) {
        if self.flaw.is_none_or(|(earlier, _)| at < earlier) {
            self.flaw = Some((at, flaw));
        }
    }

    #[inline]
    pub fn add_cell(&mut self, at: usize, is_known: bool) {
        if self.cells > 0 && self.gap != Some(b';') {
            let has_comma = self.gap.is_some();
            if *self.has_commas.get_or_insert(has_comma) != has_comma {
                self.spoil(at, Flaw::MixedGaps);
            }
        }
        self.cells += 1;
        self.known += usize::from(is_known);
        self.has_code |= !is_known;
        self.add_other(at);
    }

    #[inline]
    pub fn add_other(&mut self, at: usize) {
        self.first_stray.get_or_insert(at);
        (self.items, self.gap) = (self.items + 1, None);
    }

    pub fn add_row(&mut self, row: Row) {
        let expected = self.first_row.get_or_insert(row).len;
        match row.flaw {
            Some((at, flaw)) => self.spoil(at, flaw),
            None if row.len != expected => self.spoil(
                row.open,
                Flaw::Ragged {
                    found: row.len,
                    expected,
                },
            ),
            None => self.has_sound_row |= row.known == row.len && row.len > 1,
        }
        self.starts_with_list |= self.items == 0;
        (self.rows, self.known) = (self.rows + 1, self.known + row.known);
        (self.items, self.gap) = (self.items + 1, None);
    }

    pub fn add_separator(&mut self, separator: u8, at: usize) {
        if separator == b';' {
            self.first_semicolon.get_or_insert(at);
            self.add_break(at);
        } else if self.gap.is_some() || self.items == 0 {
            self.spoil(at, Flaw::Missing);
        }
        self.gap = Some(separator);
    }

    pub fn add_break(&mut self, at: usize) {
        if self.cells > self.breaks.last().map_or(0, |last| last.0) {
            self.breaks.push((self.cells, at));
        }
    }

    /// Its first flaw as a row: a semicolon is one.
    pub fn as_row(&mut self) -> Row {
        if let Some(at) = self.first_semicolon {
            self.spoil(at, Flaw::Semicolon);
        }
        Row {
            open: self.open,
            len: self.cells,
            known: self.known,
            flaw: self.flaw,
        }
    }
}
