//! The open brackets, and what each becomes when it closes: a cell, a row, a grid or nothing.
//!
//! Text around a grid is full of brackets, so most faults are *soft*: they are reported only if no
//! grid is found. A fault in what was plainly meant as a grid is an error at once.

use super::flaw::Flaw;
use super::grids::{Grids, Literal};
use super::group::{Group, Row};
use super::lone::{self, LoneRows};
use super::names::{self, Role};
use super::pending::Pending;
use crate::level::Legend;
use crate::read::fault::Fault;
use crate::read::number::{self, Problem};
use crate::read::text::Span;
use crate::words::Message;

const MAX_NESTING: usize = 256;
/// How deep in brackets the cells of a grid lie, and those of a stack of grids.
const GRID_DEPTH: usize = 2;
const STACK_DEPTH: usize = 3;

pub struct Nest<'a> {
    text: &'a str,
    pub legend: &'a Legend<'a>,
    leading_zeros: bool,
    open: Vec<Group>,
    pending: Pending<'a>,
    /// The end of the last subscript or call, which a further subscript may follow.
    subscript_end: Option<usize>,
    lone: LoneRows,

    pub grids: Grids,
    /// `[1; 2]`, which is a grid only in a text that has no other.
    columns: Grids,
    pub soft_fault: Option<Fault>,
}

impl<'a> Nest<'a> {
    pub fn new(text: &'a str, legend: &'a Legend<'a>, leading_zeros: bool) -> Self {
        Self {
            text,
            legend,
            leading_zeros,
            open: Vec::new(),
            pending: Pending::default(),
            subscript_end: None,
            lone: LoneRows::new(),
            grids: Grids::default(),
            columns: Grids::default(),
            soft_fault: None,
        }
    }

    #[inline]
    pub fn top(&mut self) -> Option<&mut Group> {
        self.open.last_mut()
    }

    fn top_is(&self, test: impl FnOnce(&Group) -> bool) -> bool {
        self.open.last().is_some_and(test)
    }

    pub fn open(&mut self, at: usize, margin: &'static str) -> Result<(), Fault> {
        if self.open.len() == MAX_NESTING {
            return Err(Fault::at(
                at,
                Message::new("reading.brackets-too-deep").with("limit", MAX_NESTING),
            ));
        }
        let bytes = self.text.as_bytes();
        let (closer, role) = match bytes[at] {
            b'[' if self.subscript_end == Some(at) => (b']', Role::Subscript),
            b'[' => (b']', names::role(bytes, at)),
            b'(' => (b')', names::role(bytes, at)),
            _ => (b'}', Role::List),
        };
        let first_value = self.pending.values.len();
        let first_symbol = self.pending.symbols.len();
        self.open.push(Group::new(
            at,
            closer,
            role,
            first_value,
            first_symbol,
            margin,
        ));
        Ok(())
    }

    #[inline]
    pub fn add_cell(&mut self, cell: Span<'a>, is_quoted: bool) {
        let Some(group) = self.open.last_mut() else {
            return;
        };
        let is_named = self.legend.names(cell.text);
        match number::parse_code(cell.text, self.leading_zeros) {
            Ok(value) if !is_named => {
                group.add_cell(cell.at, true);
                self.pending.push_number(value);
            }
            Err(problem) if !is_named && problem != Problem::NotANumber => {
                let len = cell.text.len();
                group.spoil(cell.at, Flaw::Number { problem, len });
                group.add_cell(cell.at, true);
                self.pending.push_number(0);
            }
            _ => {
                let is_key = !is_named && !is_quoted && cell.text.contains([':', '=']);
                group.has_keys |= is_key;
                group.add_cell(cell.at, !is_key && self.legend.explains(cell.text));
                self.pending.push_symbol(cell);
            }
        }
    }

    pub fn close(&mut self, at: usize) -> Result<(), Fault> {
        let closer = self.text.as_bytes()[at];
        while let Some(group) = self.open.pop() {
            if group.closer == closer {
                return self.settle(group, at + 1);
            } else if self.is_broken_grid(&group) {
                let message = Message::new("reading.wrong-bracket")
                    .with("found", char::from(closer))
                    .with("expected", char::from(group.closer));
                return Err(self.first_of(&group, Fault::at(at, message)));
            } else if !self.open.iter().any(|outer| outer.closer == closer) {
                self.open.push(group);
                return Ok(());
            }
            self.discard(&group);
        }
        let before = self.text[..at].trim_ascii_end();
        let follows_row = before.ends_with(|last: char| last == ']' || last.is_ascii_digit());
        let has_found_rows = !self.grids.is_empty() || !self.lone.is_empty();
        if closer == b']' && follows_row && has_found_rows {
            return Err(Fault::at(at, Message::new("reading.unopened-bracket")));
        }
        Ok(())
    }

    /// Whether a group that does not close properly was on its way to being a grid or a stack.
    fn is_broken_grid(&self, group: &Group) -> bool {
        let is_grid = group.is_meant_as_grid() && group.known > 0;
        let is_row = self.top_is(Group::is_bracketed_list)
            && group.closer != b')'
            && (group.known > 0 || group.items == 0 || group.cells == 1);
        let is_square_list = group.closer == b']' && group.is_pure_list();
        let is_stack = is_square_list && group.depth > 0;
        let is_matlab = is_square_list && group.first_semicolon.is_some();
        is_grid || is_row || is_stack || is_matlab
    }

    /// Decides what a group is, now that it has closed just before `end`.
    fn settle(&mut self, mut group: Group, end: usize) -> Result<(), Fault> {
        if group.role == Role::Maker {
            self.check_maker(&mut group, end)?;
        }
        if let Some(row) = self.wrapped_row(&group)
            && let Some(outer) = self.open.last_mut()
        {
            self.pending.truncate(group.first_value + row.len);
            outer.add_row(row);
        } else if group.is_meant_as_grid() {
            self.settle_grid(group, end)?;
        } else if group.depth > 0 {
            let depth = group.depth + usize::from(group.is_bracketed_list());
            if depth > STACK_DEPTH {
                return Err(Fault::at(
                    group.open,
                    Message::new("reading.stack-of-stacks"),
                ));
            }
            self.hand_up_grids(&group, depth);
        } else if group.is_scalar()
            && let Some(outer) = self.open.last_mut()
        {
            outer.add_cell(group.open, group.known == 1);
            if let Some((at, flaw)) = group.flaw {
                outer.spoil(at, flaw);
            }
        } else if group.is_code() {
            self.subscript_end = Some(end);
            self.discard(&group);
        } else if group.is_matlab() && !self.top_is(Group::is_bracketed_list) {
            self.settle_matlab(group, end)?;
        } else {
            self.settle_row(group, end);
        }
        Ok(())
    }

    /// A [maker](Role::Maker) must hold the rooms themselves, and nothing may change them.
    fn check_maker(&self, group: &mut Group, end: usize) -> Result<(), Fault> {
        let bytes = self.text.as_bytes();
        let holds_rooms = group.depth > 0 || group.has_sound_row;
        if holds_rooms && names::is_changed(bytes, group.open..end) {
            return Err(Flaw::Computed.fault(self.text, group.open));
        }
        if group.rows == 0 && names::takes_size(bytes, group.open, group.known) {
            group.spoil(group.open, Flaw::Computed);
        }
        Ok(())
    }

    /// In a list, `np.array([1, 2], dtype=int)` is the row that it wraps.
    fn wrapped_row(&self, group: &Group) -> Option<Row> {
        let row = group.first_row?;
        let wraps_one = group.role == Role::Maker && group.rows == 1;
        let is_round = self.text.as_bytes()[row.open] == b'(';
        let has_type_arguments = self.text[..group.open].ends_with('>');
        let is_wrapper = wraps_one && (!is_round || has_type_arguments);
        (is_wrapper && self.top_is(Group::is_pure_list)).then_some(row)
    }

    fn settle_row(&mut self, mut group: Group, end: usize) {
        if group.items > group.cells {
            group.spoil(group.open, Flaw::Stray);
        }
        let row = group.as_row();
        if let Some(outer) = self.top() {
            outer.add_row(row);
        } else if !self.lone.add(self.text, &group, row, end) {
            self.discard(&group);
        }
    }

    fn settle_grid(&mut self, mut group: Group, end: usize) -> Result<(), Fault> {
        match (group.first_stray, group.first_semicolon) {
            (Some(stray), Some(semicolon)) if semicolon < stray => {
                group.spoil(semicolon, Flaw::Semicolon);
            }
            (Some(stray), _) => group.spoil(stray, Flaw::Stray),
            _ => {}
        }
        let after = self.text[end..].trim_start_matches(' ');
        let factor = after
            .strip_prefix('*')
            .unwrap_or_default()
            .trim_start_matches(' ');
        if factor.starts_with(|first: char| first.is_ascii_digit()) {
            group.spoil(self.text.len() - after.len(), Flaw::Computed);
        }
        match self.build(&group, group.first_row.map_or(0, |row| row.len), end) {
            Ok(grid) => {
                self.grids.push(grid)?;
                self.hand_up_grids(&group, GRID_DEPTH);
                Ok(())
            }
            Err(fault) => self.settle_spoilt_grid(&group, end, fault),
        }
    }

    /// The fault is an error if this was plainly meant as a grid, and soft if it may have been.
    fn settle_spoilt_grid(&mut self, group: &Group, end: usize, fault: Fault) -> Result<(), Fault> {
        let is_formula = group.rows < 2 && (group.has_code || group.first_semicolon.is_some());
        // Such as Rust's `[[i32; 3]; 2]`.
        let is_type = group.first_row.is_some_and(|row| {
            matches!(row.flaw, Some((_, Flaw::Semicolon))) && row.known < row.len
        });
        let has_numbers = group.known > 0 && (group.closer != b')' || group.has_sound_row);
        let is_square_list = group.closer == b']' && !group.has_code;
        let is_in_stack = self.top_is(|outer| outer.is_pure_list() && outer.closer == b']');
        let is_listed =
            is_square_list && (is_in_stack || lone::is_alone(self.text, group.open..end));
        if is_listed || (has_numbers && !is_formula && !is_type) {
            return Err(fault);
        }
        if has_numbers || is_square_list {
            self.soft_fault.get_or_insert(fault);
        }
        self.discard(group);
        Ok(())
    }

    /// `[1 2; 3 4]`, in which a line end ends a row too.
    fn settle_matlab(&mut self, mut group: Group, end: usize) -> Result<(), Fault> {
        group.add_break(end);
        let cols = group.breaks.first().map_or(0, |first| first.cells_before);
        let mut rows = group
            .breaks
            .windows(2)
            .map(|pair| (pair[0].at + 1, pair[1].cells_before - pair[0].cells_before));
        if let Some((start, found)) = rows.find(|&(_, len)| len != cols) {
            let at = self.text.len() - self.text[start..].trim_ascii_start().len();
            group.spoil(
                at,
                Flaw::Ragged {
                    found,
                    expected: cols,
                },
            );
        }
        match cols {
            0 => {}
            1 => self.columns.push(self.build(&group, cols, end)?)?,
            _ => self.grids.push(self.build(&group, cols, end)?)?,
        }
        self.discard(&group);
        Ok(())
    }

    /// Forgets a group's cells. To the group around it, it is code.
    fn discard(&mut self, group: &Group) {
        self.pending.forget(group);
        if let Some(outer) = self.top() {
            outer.has_code = true;
            outer.add_other(group.open);
        }
    }

    fn hand_up_grids(&mut self, group: &Group, depth: usize) {
        self.pending.forget(group);
        if let Some(outer) = self.top() {
            outer.depth = outer.depth.max(depth);
            outer.add_other(group.open);
        }
    }

    fn build(&self, group: &Group, cols: usize, end: usize) -> Result<Literal, Fault> {
        Ok(Literal {
            span: group.open..end,
            level: self.pending.build(group, cols, self.text, self.legend)?,
        })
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
                && !self.lone.is_empty()
                && group.known > 0
                && group.closer == self.text.as_bytes()[self.lone.end - 1];
            if self.is_broken_grid(&group) || is_last_row {
                let message = Message::new("reading.unclosed-grid");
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
        if let Some(cols) = self.lone.cols()? {
            self.grids
                .push(self.build(&self.lone.group, cols, self.lone.end)?)?;
        }
        Ok(())
    }
}
