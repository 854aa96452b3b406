//! A line of text that knows its width on a terminal.

use unicode_width::UnicodeWidthStr;

use crate::draw::colour::Colour;

#[derive(Clone, Copy, Default)]
pub struct TextStyle {
    pub ink: Option<Colour>,
    pub paper: Option<Colour>,
    pub is_bold: bool,
}

impl TextStyle {
    pub const PLAIN: Self = Self {
        ink: None,
        paper: None,
        is_bold: false,
    };
    pub const BOLD: Self = Self {
        is_bold: true,
        ..Self::PLAIN
    };

    /// The parameters of the ANSI sequence that selects this style.
    fn codes(self) -> Vec<String> {
        let bold = self.is_bold.then(|| "1".to_owned());
        let ink = self.ink.map(|ink| format!("38;5;{}", nearest(ink)));
        let paper = self.paper.map(|paper| format!("48;5;{}", nearest(paper)));
        [bold, ink, paper].into_iter().flatten().collect()
    }
}

#[derive(Clone, Default)]
pub struct Line {
    parts: Vec<(String, TextStyle)>,
    pub width: usize,
}

impl Line {
    pub fn of(text: impl Into<String>, style: TextStyle) -> Self {
        let mut line = Self::default();
        line.push(text, style);
        line
    }

    pub fn push(&mut self, text: impl Into<String>, style: TextStyle) {
        let text = text.into();
        self.width += text.width();
        self.parts.push((text, style));
    }

    /// Adds `other` from column `at` on.
    pub fn append_at(&mut self, at: usize, other: &Self) {
        self.push(" ".repeat(at - self.width), TextStyle::PLAIN);
        self.width += other.width;
        self.parts.extend_from_slice(&other.parts);
    }

    pub fn render(&self, has_colour: bool) -> String {
        let mut line = String::new();
        for (text, style) in &self.parts {
            let codes = if has_colour {
                style.codes()
            } else {
                Vec::new()
            };
            if codes.is_empty() {
                line += text;
            } else {
                line += &format!("\x1b[{}m{text}\x1b[0m", codes.join(";"));
            }
        }
        line.trim_end().to_owned() + "\n"
    }
}

/// The nearest of the 256 colours that nearly every terminal has.
fn nearest(colour: Colour) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let cube = (0..216).map(|index: u8| {
        (
            16 + index,
            [index / 36, index / 6 % 6, index % 6].map(|level| LEVELS[usize::from(level)]),
        )
    });
    let greys = (0..24).map(|index| (232 + index, [8 + 10 * index; 3]));
    let distance = |other: &Colour| {
        (0..3)
            .map(|part| u32::from(other[part].abs_diff(colour[part])).pow(2))
            .sum::<u32>()
    };
    // A pale tint must not turn grey, or it would look like floor.
    let is_tinted = colour[0].abs_diff(colour[2]) > 18;
    let choices = cube
        .chain(greys)
        .filter(|(_, other)| !is_tinted || other[0] != other[2]);
    choices
        .min_by_key(|(_, other)| distance(other))
        .map_or(0, |(index, _)| index)
}
