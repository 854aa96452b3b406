//! A literal is taken only if nothing computes with it.
//!
//! Each grid is judged when it closes, and so is each bracket around it that still stands for its
//! rooms. Any other call, such as `solve(…)`, gives something else, which code may use as it likes.

use super::calls;
use super::flaw::Flaw;
use super::grids::Grids;
use super::group::{GRID_DEPTH, Group};
use super::names::{self, Role};
use super::operand::{Operand, Verdict};
use crate::read::fault::Fault;
use crate::read::format::Format;
use crate::read::remedy::Choice;
use crate::words::Message;

/// Fails if `group`, which ends at `end`, is an operand. Gives a doubt if it may be one.
pub fn check_operand(
    text: &str,
    group: &Group,
    end: usize,
    outer: Option<&Group>,
) -> Result<Option<Message>, Fault> {
    // Prose leaves round brackets open, as in `(0, 200]`.
    let is_in_call = outer.is_some_and(|outer| {
        let is_code = outer.role != Role::List || text[outer.open + 1..].starts_with('\n');
        outer.closer == b')' && outer.margin.is_empty() && is_code
    });
    match Operand::new(text, group.open..end, is_in_call).verdict() {
        Verdict::Bare => Ok(None),
        Verdict::Unclear => Ok(Some(doubt(Message::new("doubts.dash-or-minus")))),
        Verdict::Computed => Err(Flaw::Computed.fault(text, group.open)),
    }
}

pub fn doubt(message: Message) -> Message {
    message.with("remedy", Choice::Format(Format::Literal).setting())
}

/// Whether `group` stands for the rooms that it holds, as a constructor or a stack does.
pub fn wraps_rooms(text: &str, group: &Group) -> bool {
    match group.role {
        Role::Maker => group.rooms.is_some() || group.has_sound_row,
        _ if group.rooms.is_none() => false,
        Role::Cast => true,
        Role::List | Role::Macro => group.cells == 0,
        Role::Call | Role::Subscript => calls::keeps_rooms(&calls::function(text, group.open)),
    }
}

/// Whether `group` is a call or a comprehension that makes other rooms of those that it holds.
pub fn changes_rooms(text: &str, group: &Group, end: usize, grids: &Grids) -> bool {
    let Some(rooms) = &group.rooms else {
        return false;
    };
    if group.role == Role::List {
        let code = &text[group.open..rooms.start];
        let is_over_rows = group.closer == b']' && group.depth == GRID_DEPTH;
        return is_over_rows
            && code
                .split_once(" for ")
                .is_some_and(|(item, _)| calls::does_arithmetic(item));
    }
    let is_last_argument = text[rooms.end..end - 1].trim_start().is_empty();
    let holds_several = grids
        .spans
        .iter()
        .nth_back(1)
        .is_some_and(|span| span.start > group.open);
    match calls::function(text, group.open).as_str() {
        // R's transposition. With more arguments it is someone's test.
        "t" => is_last_argument,
        name => calls::changes_rooms(name) || holds_several && calls::joins_rows(name),
    }
}

/// Whether a grid of one row is rather a row that code adds to a grid. `outer` is the call around it.
pub fn is_added_row(text: &str, group: &Group, outer: Option<&Group>) -> bool {
    let function = outer
        .map(|outer| calls::function(text, outer.open))
        .unwrap_or_default();
    let start = group.open - names::path_before(text, group.open).len();
    // `cases.append([[1]])` adds a grid, but `rows.append(list((1, 2)))` adds a row.
    let is_made_by_call = group.closer == b')';
    group.wraps_flat_list(text)
        || is_made_by_call && calls::adds_item(&function)
        || calls::joins_rows(&function)
        || text[..start].trim_end().ends_with("+=")
}

/// Whether `group` is a call such as `rows.append([1, 2])`.
pub fn adds_row(text: &str, group: &Group) -> bool {
    group.rows > 0 && group.known > 1 && calls::adds_item(&calls::function(text, group.open))
}

/// Whether the call that [adds a row](adds_row) is a method of the name that the last grid was given.
pub fn adds_to_last_grid(text: &str, call: &Group, grids: &Grids) -> bool {
    /// The longest declaration, in bytes.
    const REACH: usize = 128;
    let (Some(grid), Some((_, cols))) = (grids.spans.last(), grids.last_size) else {
        return false;
    };
    let before = &text[text.floor_char_boundary(grid.start.saturating_sub(REACH))..grid.start];
    let declaration = before.rsplit(['\n', ';']).next().unwrap_or_default();
    let receiver = names::path_before(text, call.open).rsplit('.').nth(1);
    let mut names = declaration.split(|gap| !names::is_name_char(gap));
    call.first_row.is_some_and(|row| row.len == cols) && names.any(|name| Some(name) == receiver)
}
