//! SVG elements. All text goes in through [`SvgCanvas::text`], which escapes it.

use std::fmt::{self, Display, Write};

use unicode_width::UnicodeWidthStr;

use crate::draw::colour::Colour;
use crate::draw::trail::Vec2;

pub struct Hex(pub Colour);

impl Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

/// Rounds to a tenth of a pixel. Adding 0 turns -0 into 0.
pub fn short(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0 + 0.0
}

/// A generous estimate, since the viewer picks the font.
pub fn text_width(text: &str, size: f64) -> f64 {
    text.width() as f64 * size * 0.57
}

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

pub const LEFT: &str = "";
pub const BOLD: &str = r#" font-weight="600""#;
pub const CENTRED: &str = r#" text-anchor="middle""#;
pub const RIGHT: &str = r#" text-anchor="end""#;

#[derive(Default)]
pub struct SvgCanvas(pub String);

impl SvgCanvas {
    pub fn add(&mut self, element: impl Display) {
        let _ = writeln!(self.0, "{element}");
    }

    /// Draws `part` with its origin at a point.
    pub fn place(&mut self, (x, y): Vec2, part: &Self) {
        self.add(format_args!(
            "<g transform=\"translate({} {})\">\n{}</g>",
            short(x),
            short(y),
            part.0
        ));
    }

    /// `y` is the middle of the text.
    pub fn text(&mut self, (x, y): Vec2, size: f64, colour: Colour, attributes: &str, text: &str) {
        let baseline = y + 0.35 * size;
        let [x, y, size] = [x, baseline, size].map(short);
        let colour = Hex(colour);
        self.add(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{attributes}>{}</text>"#,
            escaped(text)
        ));
    }

    pub fn rect(&mut self, (x, y): Vec2, (width, height): Vec2, radius: f64, fill: impl Display) {
        let [x, y, width, height, radius] = [x, y, width, height, radius].map(short);
        self.add(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}"/>"#
        ));
    }

    pub fn outline(
        &mut self,
        (x, y): Vec2,
        (width, height): Vec2,
        radius: f64,
        stroke: f64,
        colour: Colour,
    ) {
        self.rect(
            (x, y),
            (width, height),
            radius,
            format_args!(
                r#"none" stroke="{}" stroke-width="{}"#,
                Hex(colour),
                short(stroke)
            ),
        );
    }

    pub fn strokes<L: AsRef<[Vec2]>>(
        &mut self,
        lines: impl IntoIterator<Item = L>,
        width: f64,
        colour: Colour,
    ) {
        let mut path = String::new();
        for line in lines {
            for (index, &(x, y)) in line.as_ref().iter().enumerate() {
                let verb = if index == 0 { 'M' } else { 'L' };
                let _ = write!(path, "{verb}{} {}", short(x), short(y));
            }
        }
        if !path.is_empty() {
            self.add(format_args!(
                r#"<path d="{path}" fill="none" stroke="{}" stroke-width="{}"/>"#,
                Hex(colour),
                short(width)
            ));
        }
    }
}
