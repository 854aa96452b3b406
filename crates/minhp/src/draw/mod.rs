//! Pictures of a solved level, for a terminal, as SVG and as PNG. Needs the feature `draw`.
//!
//! A [`Scene`] holds all that is shown, and each format only lays it out. How pictures look may
//! change from release to release.

mod caption;
mod colour;
mod glyph;
mod heat;
mod highlight;
mod image;
mod joins;
mod key;
mod labels;
mod pixels;
mod png;
mod scene;
mod svg;
mod terminal;
mod trail;
mod viewport;
mod weights;
mod wrap;

pub use crate::words::Language;
pub use scene::Scene;
pub use svg::SvgParts;

impl Scene {
    /// Plain text for a terminal that is `width` columns wide.
    pub fn text(&self, width: usize) -> String {
        terminal::draw(self, width, false)
    }

    /// The same as [`text`](Self::text), with ANSI colours.
    pub fn ansi(&self, width: usize) -> String {
        terminal::draw(self, width, true)
    }

    /// A self-contained SVG image, with a key and a chart of health along the route.
    pub fn svg(&self) -> String {
        svg::draw(self)
    }

    /// A PNG image of the rooms and the route. The answer and the key below them are always in
    /// English.
    pub fn png(&self) -> Vec<u8> {
        png::draw(self)
    }
}
