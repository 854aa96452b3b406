//! What well-known functions and methods do to a grid. Any other is taken to leave it alone.

use super::names::{is_name_char, path_before};
use super::prose::{ends_operand, past_comments};

/// Functions and methods that give other rooms, or another shape, in the languages and array
/// libraries that people use. Case is ignored.
const CHANGERS: &str = "abs adjoint array_reverse circshift clamp clip column_stack concatenate \
    ctranspose cumsum diff divide dot flatten flip fliplr flipud hcat hstack kron matmul \
    moveaxis mul multiply neg negative pad permute permutedims ravel repeat repmat reshape resize \
    rev reverse reversed roll rot180 rot90 rotl90 rotr90 subtract swapaxes tile toreversed transpose \
    tril triu np.add np.delete torch.add";
/// As methods these change rooms too. As functions they may be anyone's.
const CHANGING_METHODS: &str =
    "add concat div drop fill iloc mt skip slice sub sublist t take view";
/// Methods that apply their argument to each row or room.
const MAPPERS: &str = "apply applymap map mapv select";
/// Functions that are no [makers](Role::Maker) of rows, but keep a grid as it is.
const KEEPERS: &str =
    "arr2 asmatrix constant copy dataframe deepcopy mat matrix single stack vstack";
/// Functions that add one item to a list, and those that join lists of rows.
const ADDERS: &str = "add addlast append emplace_back insert push push_back";
const JOINERS: &str = "addall addrange concat extend np.append vcat vstack";

/// The path of the function whose arguments open at `open`, in lower case.
pub fn function(text: &str, open: usize) -> String {
    path_before(text, open).to_ascii_lowercase()
}

/// Whether `path` ends in one of `names`.
fn is_among(path: &str, names: &str) -> bool {
    let is_named = |name| {
        path.strip_suffix(name)
            .is_some_and(|rest| !rest.ends_with(is_name_char))
    };
    !path.is_empty() && names.split(' ').any(is_named)
}

pub fn changes_rooms(function: &str) -> bool {
    is_among(function, CHANGERS)
}

pub fn keeps_rooms(function: &str) -> bool {
    is_among(function, KEEPERS)
}

pub fn adds_item(function: &str) -> bool {
    is_among(function, ADDERS)
}

pub fn joins_rows(function: &str) -> bool {
    is_among(function, JOINERS)
}

fn is_changing_method(name: &str, arguments: &str) -> bool {
    let name = name.trim_end_matches('_').to_ascii_lowercase();
    changes_rooms(&name)
        || is_among(&name, CHANGING_METHODS)
        || is_among(&name, MAPPERS) && does_arithmetic(arguments)
}

/// Whether a function's body has an operator, or calls what changes rooms.
pub fn does_arithmetic(code: &str) -> bool {
    let code = code.to_ascii_lowercase().replace("->", "");
    // A star with nothing on its left unpacks or dereferences.
    let multiplies = code
        .rsplit('*')
        .skip(1)
        .any(|left| left.trim_end().ends_with(ends_operand));
    multiplies
        || code.contains(['+', '-', '/'])
        || code.split(|gap| !is_name_char(gap)).any(changes_rooms)
}

/// What follows a chain of methods or pipes; `None` if one of them changes the rooms.
pub fn after_methods(mut after: &str) -> Option<&str> {
    loop {
        let next = past_comments(after, &["//", "#"]);
        let piped = || {
            ["|>", "%>%"]
                .iter()
                .find_map(|pipe| next.strip_prefix(pipe))
                .map(str::trim_start)
        };
        let Some(call) = next
            .strip_prefix('.')
            .or_else(piped)
            .filter(|call| call.starts_with(|first: char| first.is_ascii_alphabetic()))
        else {
            return Some(after);
        };
        let rest = call.trim_start_matches(is_name_char);
        let (arguments, rest) = rest.split_at(arguments_len(rest));
        if is_changing_method(
            &call[..call.len() - arguments.len() - rest.len()],
            arguments,
        ) {
            return None;
        }
        after = rest;
    }
}

/// The length of the round brackets at the start of `text`, with all that they hold.
fn arguments_len(text: &str) -> usize {
    let mut depth = 0;
    let closes_all = |byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    };
    if text.starts_with('(') {
        text.bytes()
            .position(closes_all)
            .map_or(text.len(), |last| last + 1)
    } else {
        0
    }
}
