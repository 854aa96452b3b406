//! What the colours and marks mean.

use super::canvas::{CENTRED, Canvas, Hex, LEFT, text_width};
use super::rooms::{HATCH, death_mark, exit_mark, start_mark};
use crate::draw::Scene;
use crate::draw::heat::{ALARM, Colour, FLOOR, FOG, HARM, HEALING, INK, WALL, mix};
use crate::solve::UNREACHED;

const LINE: f64 = 28.0;
const FONT: f64 = 14.0;
const ICON: f64 = 18.0;
const MIDDLE: (f64, f64) = (ICON / 2.0, ICON / 2.0);

/// The key, and its height. Without `has_text`, the rooms are a heat map.
pub fn draw(scene: &Scene, has_text: bool, width: f64) -> (Canvas, f64) {
    let (words, shades, mut entries) = (scene.words, scene.heat.shades(), Vec::new());
    let mut entry = |is_used: bool, meaning: &str, draw: &dyn Fn(&mut Canvas) -> f64| {
        let mut icon = Canvas::default();
        let icon_width = draw(&mut icon);
        entries.extend(is_used.then(|| (icon, icon_width, meaning.to_owned())));
    };
    let swatch = |icon: &mut Canvas, colour: Colour, text: &str| {
        let width = ICON.max(text_width(text, 13.0) + 4.0);
        icon.rect((0.0, 0.0), (width, ICON), 3.0, Hex(colour));
        if !text.is_empty() {
            icon.text((width / 2.0, ICON / 2.0), 13.0, INK, CENTRED, text);
        }
        width
    };
    let mark = |draw: fn(&mut Canvas)| {
        move |icon: &mut Canvas| {
            draw(icon);
            ICON
        }
    };
    let any_spot = |is_wanted: fn(crate::draw::heat::Spot) -> bool| {
        scene.heat.spots().any(|(_, spot)| is_wanted(spot))
    };

    for (symbol, value, meaning) in scene.symbol_key() {
        entry(has_text, &meaning, &|icon| {
            swatch(
                icon,
                mix(FLOOR, if value < 0 { HARM } else { HEALING }, 0.8),
                symbol,
            )
        });
    }
    let is_explained = has_text && scene.is_map && !scene.symbols.is_empty();
    entry(shades.has_harm && !is_explained, words.harm, &|icon| {
        swatch(icon, HARM, "−")
    });
    entry(
        shades.has_healing && !is_explained,
        words.healing,
        &|icon| swatch(icon, HEALING, "+"),
    );
    entry(any_spot(|spot| spot.is_wall()), words.wall, &|icon| {
        swatch(icon, WALL, "")
    });
    entry(
        true,
        words.start,
        &mark(|icon| start_mark(icon, MIDDLE, 5.0)),
    );
    entry(true, words.exit, &mark(|icon| exit_mark(icon, MIDDLE, 5.0)));
    let arrow = mark(|icon| {
        icon.strokes(
            [
                &[(1.0, 9.0), (17.0, 9.0)][..],
                &[(12.0, 5.0), (17.0, 9.0), (12.0, 13.0)],
            ],
            2.0,
            INK,
        );
    });
    entry(scene.route().is_some(), words.route, &arrow);
    entry(
        scene.route().is_some(),
        words.tightest,
        &mark(|icon| icon.outline((1.0, 1.0), (16.0, 16.0), 3.0, 2.5, ALARM)),
    );
    let cross = mark(|icon| death_mark(icon, MIDDLE, 5.0));
    entry(any_spot(|spot| spot.is_death()), words.death, &|icon| {
        if has_text {
            cross(icon)
        } else {
            swatch(icon, ALARM, "")
        }
    });
    entry(
        scene.reach.is_some() && any_spot(|spot| spot.health == UNREACHED && !spot.is_wall()),
        words.unreached,
        &|icon| {
            let width = swatch(icon, mix(FLOOR, FOG, 0.7), "");
            icon.rect((0.0, 0.0), (ICON, ICON), 3.0, HATCH);
            width
        },
    );

    let (mut canvas, mut x, mut y) = (Canvas::default(), 0.0, 0.0);
    for (icon, icon_width, meaning) in entries {
        let entry_width = icon_width + 6.0 + text_width(&meaning, FONT);
        if x > 0.0 && x + entry_width > width {
            (x, y) = (0.0, y + LINE);
        }
        canvas.place((x, y), &icon);
        canvas.text(
            (x + icon_width + 6.0, y + ICON / 2.0),
            FONT,
            INK,
            LEFT,
            &meaning,
        );
        x += entry_width + 16.0;
    }
    (canvas, y + LINE)
}
