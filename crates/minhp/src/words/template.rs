//! Fills the gaps of a template.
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
pub struct Gap<'a> {
    pub name: &'a str,
    pub style: Style<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Style<'a> {
    Plain,
    Choice { one: &'a str, other: &'a str },
    Joined,
    Escaped,
    Shell,
}

impl<'a> Gap<'a> {
    fn parse(inside: &'a str) -> Option<Self> {
        let name_end = inside.find([':', '|']).unwrap_or(inside.len());
        let (name, style) = inside.split_at(name_end);
        let style = match style {
            "" => Style::Plain,
            ":joined" => Style::Joined,
            ":escaped" => Style::Escaped,
            ":shell" => Style::Shell,
            forms => {
                let (one, other) = forms.strip_prefix('|')?.split_once('|')?;
                Style::Choice { one, other }
            }
        };
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        is_name.then_some(Self { name, style })
    }
}

/// Puts what `filling` gives into each gap. What is put in is never searched for gaps.
pub fn fill(template: &str, mut filling: impl FnMut(Gap<'_>) -> String) -> String {
    let mut text = String::new();
    for piece in unescape(template).split_inclusive('}') {
        match split_off_gap(piece) {
            Some((before, gap)) => {
                text += before;
                text += &filling(gap);
            }
            None => text += piece,
        }
    }
    text
}

pub fn unescape(template: &str) -> String {
    template.replace(r"\n", "\n").replace(r"\s", " ")
}

/// The gap with which `piece` ends, and the text before it.
fn split_off_gap(piece: &str) -> Option<(&str, Gap<'_>)> {
    let (before, inside) = piece.strip_suffix('}')?.rsplit_once('{')?;
    Some((before, Gap::parse(inside)?))
}
