//! What is known of one pair of brackets while its contents are scanned.

use std::ops::Range;

use super::flaw::Flaw;
use super::names::Role;

/// How deep in brackets the cells of a grid lie, and those of a stack of grids.
pub const GRID_DEPTH: usize = 2;
pub const STACK_DEPTH: usize = 3;

/// A closed list that holds no list.
#[derive(Clone, Copy)]
pub struct Row {
    pub open: usize,
    pub len: usize,
    /// How many of its cells are numbers, or symbols with a meaning.
    pub known: usize,
    pub flaw: Option<(usize, Flaw)>,
}

/// A semicolon or a line end, either of which ends a row in MATLAB.
pub struct Break {
    pub at: usize,
    pub cells_before: usize,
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
    /// The last of its items that is a grid, or stands for one.
    pub rooms: Option<Range<usize>>,
    pub starts_with_list: bool,
    /// Whether it holds words, operators or calls.
    pub has_code: bool,
    /// Whether it holds a `:` or `=`, as an object or a block does.
    pub has_keys: bool,
    pub flaw: Option<(usize, Flaw)>,
    /// The first item that is not a row.
    pub first_stray: Option<usize>,
    pub first_semicolon: Option<usize>,
    pub breaks: Vec<Break>,
    /// The first cell that only a line end parts from the one before.
    pub first_after_line: Option<usize>,

    /// The separator since the last item.
    pub gap: Option<u8>,
    pub has_commas: Option<bool>,
}

impl Group {
    pub fn new(
        open: usize,
        closer: u8,
        role: Role,
        first_value: usize,
        first_symbol: usize,
        margin: &'static str,
    ) -> Self {
        Self {
            open,
            closer,
            role,
            first_value,
            first_symbol,
            margin,
            items: 0,
            cells: 0,
            rows: 0,
            first_row: None,
            known: 0,
            has_sound_row: false,
            depth: 0,
            rooms: None,
            starts_with_list: false,
            has_code: false,
            has_keys: false,
            flaw: None,
            first_stray: None,
            first_semicolon: None,
            breaks: Vec::new(),
            first_after_line: None,
            gap: None,
            has_commas: None,
        }
    }

    /// Whether all that it holds so far could be part of a grid or a stack.
    pub fn is_pure_list(&self) -> bool {
        !self.has_code && !matches!(self.role, Role::Call | Role::Cast)
    }

    /// Whether it is a pure list in square or curly brackets. Round ones may be mere prose.
    pub fn is_bracketed_list(&self) -> bool {
        self.is_pure_list() && self.closer != b')'
    }

    /// Whether it is one value in round brackets, such as `(-5)` or `np.int64(-5)`.
    pub fn is_scalar(&self) -> bool {
        matches!(self.role, Role::Cast | Role::List)
            && self.closer == b')'
            && self.gap.is_none()
            && self.items == 1
            && self.cells == 1
    }

    /// Whether it is written as `[1 2; 3 4]` is, or with a line end for that semicolon.
    pub fn is_matlab(&self) -> bool {
        self.first_semicolon.or(self.first_after_line).is_some()
            && self.role == Role::List
            && self.closer == b']'
            && !self.has_code
    }

    /// Whether it can be no row: a block, an object, a call or a subscript.
    pub fn is_code(&self) -> bool {
        self.rows > 0
            || self.has_keys
            || matches!(self.role, Role::Call | Role::Cast | Role::Subscript)
    }

    /// Whether its rows were meant as a grid, sound or not.
    pub fn is_meant_as_grid(&self) -> bool {
        self.rows > 0
            && !self.has_keys
            && self.role != Role::Call
            && (self.starts_with_list || !self.has_code)
    }

    /// Whether it only converts one list, as `np.array([1, 2])` does. `listOf(listOf(1, 2))` nests it.
    pub fn wraps_flat_list(&self, text: &str) -> bool {
        let is_nested =
            |row: Row| text.as_bytes()[row.open] == b'(' && !text[..self.open].ends_with('>');
        self.role == Role::Maker && self.rows == 1 && !self.first_row.is_some_and(is_nested)
    }

    pub fn spoil(&mut self, at: usize, flaw: Flaw) {
        if self.flaw.is_none_or(|(earlier, _)| at < earlier) {
            self.flaw = Some((at, flaw));
        }
    }

    #[inline]
    pub fn add_cell(&mut self, at: usize, is_known: bool) {
        let follows_break = self
            .breaks
            .last()
            .is_some_and(|last| last.cells_before == self.cells);
        if follows_break && self.gap.is_none() {
            self.first_after_line.get_or_insert(at);
        } else if self.cells > 0 && self.gap != Some(b';') {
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
        self.items += 1;
        self.gap = None;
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
        self.rows += 1;
        self.known += row.known;
        self.items += 1;
        self.gap = None;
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
        if self.cells > self.breaks.last().map_or(0, |last| last.cells_before) {
            self.breaks.push(Break {
                at,
                cells_before: self.cells,
            });
        }
    }

    /// Its first flaw as a row: a semicolon is one, and so is a line end in place of a comma.
    pub fn as_row(&mut self) -> Row {
        if let Some(at) = self.first_semicolon {
            self.spoil(at, Flaw::Semicolon);
        }
        if let (Some(at), Some(true)) = (self.first_after_line, self.has_commas) {
            self.spoil(at, Flaw::MixedGaps);
        }
        Row {
            open: self.open,
            len: self.cells,
            known: self.known,
            flaw: self.flaw,
        }
    }
}
