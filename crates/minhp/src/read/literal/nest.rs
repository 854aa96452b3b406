//! The open brackets, and what each becomes when it closes: a cell, a row, a grid or nothing.
//!
//! Text around a grid is full of brackets, so most faults are *soft*: they are reported only if no
//! grid is found. A fault in what was plainly meant as a grid is an error at once.

use std::ops::Range;

use super::group::{Flaw, Group, Row};
use super::names::{self, Role};
use crate::Level;
use crate::level::{Legend, Origin};
use crate::read::error::Fault;
use crate::read::number::{self, Problem};
use crate::read::rooms::Rooms;
use crate::read::text::Span;

const MAX_NESTING: usize = 256;

pub struct Nest<'a> {
    text: &'a str,
    pub legend: &'a Legend<'a>,
    leading_zeros: bool,
    open: Vec<Group>,
    /// The cells of the open groups. A symbol holds its place with a 0.
    values: Vec<i32>,
    symbols: Vec<(usize, Range<usize>)>,
    /// The end of the last subscript or call, which a further subscript may follow.
    subscript_end: usize,

    /// Gathers the rows that stand alone on their lines.
    lone: Group,
    lone_end: usize,
    /// Whether empty lines part those rows: all of them, or none.
    lone_is_spaced: Option<bool>,
    /// Other rows outside any bracket.
    flat: Vec<Row>,

    pub grids: Vec<(Range<usize>, Level<'static>)>,
    /// `[1; 2]`, which is a grid only in a text that has no other.
    columns: Vec<(Range<usize>, Level<'static>)>,
    pub soft_fault: Option<Fault>,
}

impl<'a> Nest<'a> {
    pub fn new(text: &'a str, legend: &'a Legend<'a>, leading_zeros: bool) -> Self {
        let (open, values, symbols, flat, grids, columns) = Default::default();
        let lone = Group::new(0, b']', Role::List, (0, 0), "");
        let (subscript_end, lone_end, soft_fault) = (usize::MAX, 0, None);
        Self {
            text,
            legend,
            leading_zeros,
            open,
            values,
            symbols,
            subscript_end,
            lone,
            lone_end,
            lone_is_spaced: None,
            flat,
            grids,
            columns,
            soft_fault,
        }
    }

    #[inline]
    pub fn top(&mut self) -> Option<&mut Group> {
        self.open.last_mut()
    }

    pub fn open(&mut self, at: usize, margin: &'static str) -> Result<(), Fault> {
        if self.open.len() == MAX_NESTING {
            return Err(Fault::at(
                at,
                format!("brackets are nested over the limit of {MAX_NESTING}; a grid takes two"),
            ));
        }
        let bytes = self.text.as_bytes();
        let (closer, role) = match bytes[at] {
            b'[' if at == self.subscript_end => (b']', Role::Subscript),
            b'[' => (b']', names::role(bytes, at)),
            b'(' => (b')', names::role(bytes, at)),
            _ => (b'}', Role::List),
        };
        self.open.push(Group::new(
            at,
            closer,
            role,
            (self.values.len(), self.symbols.len()),
            margin,
        ));
        Ok(())
    }

    #[inline]
    pub fn add_cell(&mut self, cell: Span<'_>, is_quoted: bool) {
        let Some(group) = self.open.last_mut() else {
            return;
        };
        let is_named = self.legend.names(cell.text);
        match number::parse_code(cell.text, self.leading_zeros) {
            Ok(value) if !is_named => {
                self.values.push(value);
                return group.add_cell(cell.at, true);
            }
            Err(problem) if !is_named && problem != Problem::NotANumber => {
                group.spoil(
                    cell.at,
                    Flaw::Number {
                        problem,
                        len: cell.text.len(),
                    },
                );
                group.add_cell(cell.at, true);
            }
            _ => {
                let is_key = !is_named && !is_quoted && cell.text.contains([':', '=']);
                group.has_keys |= is_key;
                group.add_cell(cell.at, !is_key && self.legend.explains(cell.text));
                self.symbols
                    .push((self.values.len(), cell.at..cell.at + cell.text.len()));
            }
        }
        self.values.push(0);
    }

    pub fn close(&mut self, at: usize) -> Result<(), Fault> {
        let closer = self.text.as_bytes()[at];
        while let Some(group) = self.open.pop() {
            if group.closer == closer {
                return self.settle(group, at + 1);
            } else if self.is_broken_grid(&group) {
                let (found, wanted) = (char::from(closer), char::from(group.closer));
                return Err(self.first_of(
                    &group,
                    Fault::at(
                        at,
                        format!("{found} stands where {wanted} is due; correct the brackets"),
                    ),
                ));
            } else if !self.open.iter().any(|outer| outer.closer == closer) {
                self.open.push(group);
                return Ok(());
            }
            self.discard(&group);
        }
        let before = self.text[..at].trim_ascii_end();
        if closer == b']'
            && (before.ends_with(']') || before.ends_with(|last: char| last.is_ascii_digit()))
            && self.has_found_rows()
        {
            return Err(Fault::at(
                at,
                "this bracket closes nothing, so part of a grid may be lost; correct the brackets",
            ));
        }
        Ok(())
    }

    fn has_found_rows(&self) -> bool {
        !self.grids.is_empty() || self.lone.rows > 0
    }

    /// Whether a group that does not close properly was on its way to being a grid or a stack.
    fn is_broken_grid(&self, group: &Group) -> bool {
        let in_list = self
            .open
            .last()
            .is_some_and(|outer| outer.is_pure_list() && outer.closer != b')');
        let is_row = in_list
            && group.closer != b')'
            && (group.known > 0 || group.items == 0 || group.cells == 1);
        let is_stack = group.depth > 0 && group.closer == b']' && group.is_pure_list();
        let is_matlab =
            group.first_semicolon.is_some() && group.closer == b']' && group.is_pure_list();
        (group.is_meant_as_grid() && group.known > 0) || is_row || is_stack || is_matlab
    }

    fn settle(&mut self, mut group: Group, end: usize) -> Result<(), Fault> {
        let bytes = self.text.as_bytes();
        if group.role == Role::Maker {
            if (group.depth > 0 || group.has_sound_row) && names::is_changed(bytes, group.open..end)
            {
                return Err(Flaw::Computed.fault(self.text, group.open));
            } else if group.rows == 0 && names::takes_size(bytes, group.open, group.known) {
                group.spoil(group.open, Flaw::Computed);
            }
        }
        let in_list = self.open.last().is_some_and(Group::is_pure_list);
        let is_scalar = matches!(group.role, Role::Cast | Role::List)
            && group.closer == b')'
            && group.gap.is_none();
        if let (Some(row), Some(outer)) = (group.first_row, self.open.last_mut())
            && group.role == Role::Maker
            && group.rows == 1
            && in_list
            && (bytes[row.open] != b'(' || self.text[..group.open].ends_with('>'))
        {
            // `np.array([1, 2], dtype=int)` is the row that it wraps.
            self.values.truncate(group.first_value + row.len);
            self.symbols.truncate(
                self.symbols
                    .partition_point(|symbol| symbol.0 < self.values.len()),
            );
            outer.add_row(row);
        } else if group.is_meant_as_grid() {
            self.settle_grid(group, end, in_list)?;
        } else if group.depth > 0 {
            let depth = group.depth + usize::from(group.closer != b')' && group.is_pure_list());
            if depth > 3 {
                return Err(Fault::at(
                    group.open,
                    "these brackets are four deep; give a grid, or one stack of grids",
                ));
            }
            self.hand_up_grids(&group, depth);
        } else if is_scalar
            && group.items == 1
            && group.cells == 1
            && let Some(outer) = self.open.last_mut()
        {
            outer.add_cell(group.open, group.known == 1);
            group
                .flaw
                .into_iter()
                .for_each(|(at, flaw)| outer.spoil(at, flaw));
        } else if group.rows > 0
            || group.has_keys
            || matches!(group.role, Role::Call | Role::Cast | Role::Subscript)
        {
            self.subscript_end = end;
            self.discard(&group);
        } else if group.first_semicolon.is_some()
            && (group.role, group.closer, group.has_code) == (Role::List, b']', false)
            && !self
                .open
                .last()
                .is_some_and(|outer| outer.is_pure_list() && outer.closer != b')')
        {
            self.settle_matlab(group, end)?;
        } else {
            if group.items > group.cells {
                group.spoil(group.open, Flaw::Stray);
            }
            let row = group.as_row();
            match self.open.last_mut() {
                Some(outer) => outer.add_row(row),
                None => self.settle_outside(&group, row, end),
            }
        }
        Ok(())
    }

    fn settle_grid(&mut self, mut group: Group, end: usize, in_list: bool) -> Result<(), Fault> {
        match (group.first_stray, group.first_semicolon) {
            (Some(stray), Some(semicolon)) if semicolon < stray => {
                group.spoil(semicolon, Flaw::Semicolon)
            }
            (Some(stray), _) => group.spoil(stray, Flaw::Stray),
            _ => {}
        }
        let after = self.text[end..].trim_start_matches(' ');
        if after.strip_prefix('*').is_some_and(|factor| {
            factor
                .trim_start_matches(' ')
                .starts_with(|first: char| first.is_ascii_digit())
        }) {
            group.spoil(self.text.len() - after.len(), Flaw::Computed);
        }
        match self.build(&group, group.first_row.map_or(0, |row| row.len)) {
            Ok(level) => {
                self.grids.push((group.open..end, level));
                self.hand_up_grids(&group, 2);
            }
            Err(fault) => {
                let is_formula =
                    group.rows < 2 && (group.has_code || group.first_semicolon.is_some());
                let is_type = group.first_row.is_some_and(|row| {
                    matches!(row.flaw, Some((_, Flaw::Semicolon))) && row.known < row.len
                });
                let has_numbers = group.known > 0 && (group.closer != b')' || group.has_sound_row);
                let is_listed = group.closer == b']'
                    && !group.has_code
                    && (in_list && self.open.last().is_some_and(|outer| outer.closer == b']')
                        || self.is_alone(group.open..end));
                if is_listed || (has_numbers && !is_formula && !is_type) {
                    return Err(fault);
                } else if has_numbers || (group.closer == b']' && !group.has_code) {
                    self.soft_fault.get_or_insert(fault);
                }
                self.discard(&group);
            }
        }
        Ok(())
    }

    /// `[1 2; 3 4]`, in which a line end ends a row too.
    fn settle_matlab(&mut self, mut group: Group, end: usize) -> Result<(), Fault> {
        group.add_break(end);
        let cols = group.breaks.first().map_or(0, |first| first.0);
        if let Some(pair) = group
            .breaks
            .windows(2)
            .find(|pair| pair[1].0 - pair[0].0 != cols)
        {
            let at = self.text.len() - self.text[pair[0].1 + 1..].trim_ascii_start().len();
            group.spoil(
                at,
                Flaw::Ragged {
                    found: pair[1].0 - pair[0].0,
                    expected: cols,
                },
            );
        }
        if cols > 0 {
            let level = self.build(&group, cols)?;
            if cols > 1 {
                &mut self.grids
            } else {
                &mut self.columns
            }
            .push((group.open..end, level));
        }
        self.discard(&group);
        Ok(())
    }

    fn settle_outside(&mut self, group: &Group, row: Row, end: usize) {
        let is_aside =
            group.closer == b')' && group.has_commas != Some(true) && group.gap.is_none();
        if !is_aside && (row.known > 0 || self.lone.rows > 0) && self.is_alone(group.open..end) {
            let between = self.text[self.lone_end..group.open]
                .rsplit_once('\n')
                .map_or("", |(lines, _)| lines);
            let between = || between.split('\n').skip(1);
            let is_spaced = between().any(|line| line.trim_ascii().is_empty());
            if self.lone.rows == 0 {
                self.lone.open = group.open;
            } else if !between().all(is_blank) {
                self.lone.spoil(group.open, Flaw::Stray);
            } else if *self.lone_is_spaced.get_or_insert(is_spaced) != is_spaced {
                self.lone.spoil(group.open, Flaw::EmptyLine);
            }
            self.lone.add_row(row);
            self.lone_end = end;
            return;
        }
        if !is_aside && !group.has_code && (row.len > 0 || self.is_alone(group.open..end)) {
            self.flat.push(row);
        }
        self.discard(group);
    }

    fn is_alone(&self, span: Range<usize>) -> bool {
        // A dash and a space start an item of YAML or Markdown.
        let before = &self.text[..span.start];
        let before = before
            .strip_suffix("- ")
            .unwrap_or(before)
            .trim_end_matches([' ', '\t']);
        let after = self.text[span.end..].trim_start_matches([' ', '\t', ',', ';']);
        (before.is_empty() || before.ends_with('\n'))
            && (after.is_empty() || ["\n", "//", "#"].iter().any(|end| after.starts_with(end)))
    }

    /// Forgets a group's cells. To the group around it, it is code.
    fn discard(&mut self, group: &Group) {
        self.values.truncate(group.first_value);
        self.symbols.truncate(group.first_symbol);
        if let Some(outer) = self.top() {
            outer.has_code = true;
            outer.add_other(group.open);
        }
    }

    fn hand_up_grids(&mut self, group: &Group, depth: usize) {
        self.values.truncate(group.first_value);
        self.symbols.truncate(group.first_symbol);
        if let Some(outer) = self.top() {
            outer.depth = outer.depth.max(depth);
            outer.add_other(group.open);
        }
    }

    fn rooms(&self, group: &Group) -> Rooms<'a> {
        let (mut rooms, mut next) = (Rooms::new(self.legend, Origin::Numbers), group.first_value);
        for (index, span) in &self.symbols[group.first_symbol..] {
            rooms.push_numbers(&self.values[next..*index]);
            rooms.push_symbol(&self.text[span.clone()], span.start);
            next = index + 1;
        }
        rooms.push_numbers(&self.values[next..]);
        rooms
    }

    fn build(&self, group: &Group, cols: usize) -> Result<Level<'static>, Fault> {
        match group.flaw {
            Some((at, flaw @ Flaw::Semicolon)) => Err(flaw.fault(self.text, at)),
            Some((at, flaw)) => Err(self.rooms(group).first_of(flaw.fault(self.text, at))),
            None if cols == 0 => Err(Fault::no_rooms(Some(group.open))),
            None => self.rooms(group).finish(cols),
        }
    }

    /// `fault`, unless the grid that `group` is part of had an earlier one.
    fn first_of(&self, group: &Group, fault: Fault) -> Fault {
        let outer = self.open.last().filter(|outer| outer.is_meant_as_grid());
        outer
            .and_then(|outer| outer.flaw)
            .or(group.flaw)
            .map_or(fault, |(at, flaw)| flaw.fault(self.text, at))
    }

    pub fn end(&mut self) -> Result<(), Fault> {
        while let Some(group) = self.open.pop() {
            let is_last_row = self.open.is_empty()
                && self.lone.rows > 0
                && group.known > 0
                && group.closer == self.text.as_bytes()[self.lone_end - 1];
            if self.is_broken_grid(&group) || is_last_row {
                let message =
                    "the input ends inside the grid; add the rest, with its closing brackets";
                return Err(
                    self.first_of(&group, Fault::at(self.text.trim_ascii_end().len(), message))
                );
            }
            self.discard(&group);
        }
        if self.grids.is_empty() {
            self.grids = std::mem::take(&mut self.columns);
        }
        if self.grids.is_empty() && self.soft_fault.is_none() {
            self.soft_fault = self.settle_lone_rows().err();
        }
        Ok(())
    }

    fn settle_lone_rows(&mut self) -> Result<(), Fault> {
        let cols = self.lone.first_row.map(|row| row.len);
        if let Some(row) = self
            .flat
            .iter()
            .find(|row| cols.map_or(row.len != 1, |cols| row.len == cols))
        {
            let message = "this is one list, not a list of rows; put all the rows in one more pair of brackets, or each alone on a line";
            return Err(if row.len == 0 {
                Fault::no_rooms(Some(row.open))
            } else {
                Fault::at(row.open, message)
            });
        }
        if let Some(cols) = cols {
            self.grids
                .push((self.lone.open..self.lone_end, self.build(&self.lone, cols)?));
        }
        Ok(())
    }
}

fn is_blank(line: &str) -> bool {
    let line = line.trim_ascii();
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}
