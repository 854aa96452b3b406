//! Fills the placeholders of a template.
//!
//! | in a template | gives |
//! |---|---|
//! | `{name}` | the value of that name; a list has the language's separator between its items |
//! | `{name\|room\|rooms}` | the first form if the value is 1, true or a list of one; else the second |
//! | `{name:joined}` | a list, with nothing between its items |
//! | `{name:escaped}` | text in double quotes, with backslash escapes |
//! | `{name:shell}` | text that is safe between a shell's single quotes |
//! | `\n`, `\s` | a line break, and a space that an editor will not trim |
//!
//! Any other brace stands for itself.

/// What stands between a pair of braces.
#[derive(Clone, Copy, Debug)]
pub struct Placeholder<'a> {
    pub name: &'a str,
    pub style: Formatting<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Formatting<'a> {
    Plain,
    Choice { one: &'a str, other: &'a str },
    Joined,
    Escaped,
    Shell,
}

impl<'a> Placeholder<'a> {
    fn parse(inside: &'a str) -> Option<Self> {
        let name_end = inside.find([':', '|']).unwrap_or(inside.len());
        let (name, style) = inside.split_at(name_end);
        let style = match style {
            "" => Formatting::Plain,
            ":joined" => Formatting::Joined,
            ":escaped" => Formatting::Escaped,
            ":shell" => Formatting::Shell,
            forms => {
                let (one, other) = forms.strip_prefix('|')?.split_once('|')?;
                Formatting::Choice { one, other }
            }
        };
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        is_name.then_some(Self { name, style })
    }
}

/// Replaces each placeholder with what `filling` gives for it. The inserted text is never searched
/// for placeholders.
pub fn fill(template: &str, mut filling: impl FnMut(Placeholder<'_>) -> String) -> String {
    let mut text = String::new();
    for piece in unescape(template).split_inclusive('}') {
        match split_off_placeholder(piece) {
            Some((before, placeholder)) => {
                text += before;
                text += &filling(placeholder);
            }
            None => text += piece,
        }
    }
    text
}

pub fn unescape(template: &str) -> String {
    template.replace(r"\n", "\n").replace(r"\s", " ")
}

/// The placeholder with which `piece` ends, and the text before it.
fn split_off_placeholder(piece: &str) -> Option<(&str, Placeholder<'_>)> {
    let (before, inside) = piece.strip_suffix('}')?.rsplit_once('{')?;
    Some((before, Placeholder::parse(inside)?))
}
