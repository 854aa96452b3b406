//! The answer and the key, under the rooms. The font has no Chinese, so they are in English.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::draw::colour::{
    ALARM, Colour, FLOOR, FOG, HARM, HEALING, INK, PALE_ALARM, PAPER, WALL, mix,
};
use crate::draw::glyph::{circle, glyph};
use crate::draw::highlight::PieceRole;
use crate::draw::image::Image;
use crate::draw::key::{self, Sign};
use crate::draw::scene::Scene;
use crate::draw::trail::Vec2;
use crate::draw::wrap::wrap;
use crate::words::Language;

/// A narrower image would leave too few words on a line.
pub const MIN_WIDTH: usize = 288;
const FONT: RasterHeight = RasterHeight::Size20;
const LETTER: usize = get_raster_width(FontWeight::Regular, FONT);
const LINE: usize = 24;
const ICON: usize = 18;
const SPACE: usize = 8;

/// Draws the caption below the rooms, which end at `top`. `is_roomy` says that they have crosses
/// and signs.
pub fn add(image: &mut Image, scene: &Scene, top: usize, is_roomy: bool) {
    let scene = &scene.clone().language(Language::English);
    let mut pen = Pen {
        image,
        x: 0,
        y: top + 2 * SPACE,
    };
    pen.paragraph(&scene.verdict(), FontWeight::Bold, INK);
    for note in scene.notes(&scene.heat) {
        pen.paragraph(&note, FontWeight::Regular, WALL);
    }
    pen.y += SPACE;
    for (sign, meaning) in key::entries(scene, false) {
        // A PNG shows neither outcomes nor wires.
        if !matches!(sign, Sign::Outcome | Sign::Wire) {
            pen.entry(sign, &meaning, is_roomy);
        }
    }
}

struct Pen<'a> {
    image: &'a mut Image,
    x: usize,
    y: usize,
}

impl Pen<'_> {
    /// Wraps text between `x` and the right edge, and moves the pen to the start of the next line.
    fn paragraph(&mut self, text: &str, weight: FontWeight, colour: Colour) {
        for line in wrap(text, (self.image.inner_width() - self.x) / LETTER) {
            self.write(&line, weight, colour);
            self.y += LINE;
        }
        self.x = 0;
    }

    fn write(&mut self, text: &str, weight: FontWeight, colour: Colour) {
        self.image.extend_to(self.y + LINE);
        for (index, character) in text.chars().enumerate() {
            let raster =
                get_raster(character, weight, FONT).or_else(|| get_raster('?', weight, FONT));
            for (down, row) in raster.iter().flat_map(|raster| raster.rows()).enumerate() {
                for (across, &cover) in row.iter().enumerate() {
                    let pixel = mix(PAPER, colour, f64::from(cover) / 255.0);
                    self.image
                        .set(self.x + index * LETTER + across, self.y + down, pixel);
                }
            }
        }
    }

    /// Entries share a line while they fit.
    fn entry(&mut self, sign: Sign<'_>, meaning: &str, is_roomy: bool) {
        let text_width = meaning.chars().count() * LETTER;
        let fits = |pen: &Self| pen.x + ICON + SPACE + text_width <= pen.image.inner_width();
        if self.x > 0 && !fits(self) {
            (self.x, self.y) = (0, self.y + LINE);
        }
        let is_one_line = fits(self);
        self.image.extend_to(self.y + LINE);
        self.icon(sign, is_roomy);
        self.x += ICON + SPACE;
        if is_one_line {
            self.write(meaning, FontWeight::Regular, INK);
            self.x += text_width + 3 * SPACE;
        } else {
            self.paragraph(meaning, FontWeight::Regular, INK);
        }
    }

    fn icon(&mut self, sign: Sign<'_>, is_roomy: bool) {
        const MIDDLE: Vec2 = (9.0, 9.0);
        let square = |near, far| {
            [
                (near, near),
                (far, near),
                (far, far),
                (near, far),
                (near, near),
            ]
        };
        match sign {
            Sign::Outcome | Sign::Figure(_) | Sign::Reach | Sign::Wire => {}
            Sign::Weight(colour) => {
                self.swatch(colour);
                self.strokes([square(0.5, 17.5)], 1.0, FOG);
            }
            Sign::Harm => self.swatch(HARM),
            Sign::Healing => self.swatch(HEALING),
            Sign::Wall => self.swatch(WALL),
            Sign::Unreached => {
                self.swatch(mix(FLOOR, FOG, 0.8));
                self.strokes([[(1.0, 17.0), (17.0, 1.0)]], 1.0, mix(FOG, INK, 0.2));
            }
            Sign::Death if is_roomy => self.strokes(
                [[(4.0, 4.0), (14.0, 14.0)], [(4.0, 14.0), (14.0, 4.0)]],
                3.0,
                ALARM,
            ),
            Sign::Death => self.swatch(ALARM),
            Sign::TrapRoute => self.strokes([[(4.0, 9.0), (14.0, 9.0)]], 8.0, PALE_ALARM),
            Sign::Frame => self.strokes([circle(MIDDLE, 7.5)], 2.2, ALARM),
            Sign::Role(role) => self.strokes(glyph(role, MIDDLE, 8.0), 2.0, role.ink()),
            Sign::Start => self.strokes([[MIDDLE; 2]], 12.0, INK),
            Sign::Exit => self.strokes([square(3.0, 15.0)], 2.2, INK),
            Sign::Route => self.strokes(
                [
                    vec![(1.0, 9.0), (17.0, 9.0)],
                    vec![(12.0, 5.0), (17.0, 9.0), (12.0, 13.0)],
                ],
                2.2,
                INK,
            ),
            Sign::Jump => {
                let dashes = [
                    [(1.0, 12.0), (3.0, 9.5)],
                    [(7.0, 7.0), (11.0, 7.0)],
                    [(15.0, 9.5), (17.0, 12.0)],
                ];
                self.strokes(dashes, 2.0, PieceRole::Jump.ink());
            }
        }
    }

    fn swatch(&mut self, colour: Colour) {
        for pixel in 0..ICON * ICON {
            self.image
                .set(self.x + pixel % ICON, self.y + pixel / ICON, colour);
        }
    }

    /// The points are measured from the pen.
    fn strokes(
        &mut self,
        lines: impl IntoIterator<Item: AsRef<[Vec2]>>,
        width: f64,
        colour: Colour,
    ) {
        for line in lines {
            let moved = line
                .as_ref()
                .iter()
                .map(|&(x, y)| (x + self.x as f64, y + self.y as f64));
            self.image.stroke(&Vec::from_iter(moved), width, colour);
        }
    }
}
