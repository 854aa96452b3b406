//! The names that programming languages put before a bracket.

/// The longest type name, in bytes. It keeps looking ahead from taking quadratic time.
const MAX_NAME: usize = 96;

/// What a bracket is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    List,
    /// `vec![…]`, in which a semicolon repeats.
    Macro,
    /// `np.array(…)`: a list, or the one list that it wraps.
    Maker,
    /// `np.int64(…)`.
    Cast,
    /// The arguments of any other call.
    Call,
    /// `d[4]`.
    Subscript,
}

fn is_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

pub fn is_name_char(character: char) -> bool {
    u8::try_from(character).is_ok_and(is_name)
}

/// The text before the bracket at `open`, without any type arguments, and the name that ends it.
fn name_before(bytes: &[u8], open: usize) -> (&[u8], &[u8]) {
    let mut before = &bytes[open.saturating_sub(MAX_NAME)..open];
    if bytes[open] == b'(' && before.ends_with(b">") {
        before = &before[..before
            .iter()
            .rposition(|&byte| byte == b'<')
            .unwrap_or(before.len())];
    }
    let name = &before[before
        .iter()
        .rposition(|&byte| !is_name(byte))
        .map_or(0, |last| last + 1)..];
    (before, name)
}

/// The role of the bracket at `open`, by what is just before it.
pub fn role(bytes: &[u8], open: usize) -> Role {
    let (before, name) = name_before(bytes, open);
    let is_escape = matches!(before, [.., b'\\', b'n' | b't' | b'r']);
    match bytes[open] {
        b'[' if before.ends_with(b"!") => Role::Macro,
        _ if name.is_empty() || is_escape => Role::List,
        // Julia's `Int32[1 2; 3 4]`.
        b'[' if matches!(
            name,
            b"Int" | b"Int8" | b"Int16" | b"Int32" | b"Int64" | b"Float64"
        ) =>
        {
            Role::List
        }
        b'[' => Role::Subscript,
        b'(' => {
            let name = String::from_utf8_lossy(name).to_ascii_lowercase();
            let makes_list = ["array", "list", "vec", "tuple", "seq", "tensor"]
                .iter()
                .any(|word| name.contains(word));
            match name.trim_end_matches(|last: char| last.is_ascii_digit()) {
                "int" | "uint" | "long" | "float" | "double" => Role::Cast,
                "of" | "c" | "rbind" | "from" => Role::Maker,
                _ if makes_list => Role::Maker,
                _ => Role::Call,
            }
        }
        _ => Role::List,
    }
}

/// Whether a [maker](Role::Maker)'s numbers may be a size, as in `vector<int>(3, 0)` or `Array(3)`.
pub fn takes_size(bytes: &[u8], open: usize, numbers: usize) -> bool {
    matches!(
        (name_before(bytes, open).1, numbers),
        (b"vector", 1..=2) | (b"Array" | b"ArrayList", 1)
    )
}

/// The name that is joined to the bracket at `open`, with its path, such as `np.array` or `vec!`.
pub fn path_before(text: &str, open: usize) -> &str {
    let before = &text[text.ceil_char_boundary(open.saturating_sub(MAX_NAME))..open];
    let mut rest = before.strip_suffix('!').unwrap_or(before);
    let mut path = "";
    while rest.ends_with(is_name_char) {
        rest = rest.trim_end_matches(is_name_char);
        path = &before[rest.len()..];
        rest = rest
            .strip_suffix('.')
            .or(rest.strip_suffix("::"))
            .unwrap_or("");
    }
    path
}

/// If a name such as `vec!`, `new int[]`, `[]int` or `List.of` starts at `start`, the bracket after it.
pub fn bracket_after(bytes: &[u8], start: usize) -> Option<usize> {
    let text = &bytes[start..bytes.len().min(start + MAX_NAME)];
    let mut at = 0;
    let mut angles = 0;
    loop {
        let (before, rest) = text.split_at(at);
        at += match *rest {
            [b'(', b')', ref after @ ..]
                if before.starts_with(b"new") && after.trim_ascii_start().starts_with(b"{") =>
            {
                2
            }
            [b'[' | b'{' | b'(', ..] => match dimensions(before, rest) {
                Some(len) => len,
                None => return (at > 0 && angles == 0).then_some(start + at),
            },
            [b':', b':', ..] => 2,
            [b'<', ..] => {
                angles += 1;
                1
            }
            [b'>', ..] if angles > 0 => {
                angles -= 1;
                1
            }
            [b',' | b' ', ..] if angles > 0 => 1,
            [b' ', next, ..] if next == b'{' || before.ends_with(b"new") => 1,
            [byte, ..] if is_name(byte) || b".!&@".contains(&byte) => 1,
            _ => return None,
        };
    }
}

/// The length of `[]`, `[4][5]` or `[,]` at the start of `rest`, if that is part of a type.
fn dimensions(before: &[u8], rest: &[u8]) -> Option<usize> {
    let mut after = rest;
    while let Some(inside) = after.strip_prefix(b"[") {
        let len = inside
            .iter()
            .take_while(|byte| byte.is_ascii_digit() || b",.".contains(byte))
            .count();
        after = inside[len..].strip_prefix(b"]")?;
    }
    let is_type = match before.last() {
        None => after.first().is_some_and(u8::is_ascii_alphabetic),
        Some(&last) => is_name(last) && after.trim_ascii_start().starts_with(b"{"),
    };
    Some(rest.len() - after.len()).filter(|&len| is_type && len > 0)
}
