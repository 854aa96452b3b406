//! A piece of code in notes or in a notebook.

pub struct CodeBlock {
    /// What the notes call its language, in lower case.
    pub label: String,
    /// From 0.
    pub first_line: usize,
    pub text: String,
}

pub fn with_plain_spacing(text: &str) -> String {
    // Web pages indent code with no-break spaces, which no compiler takes.
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
}
