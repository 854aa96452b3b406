//! The rooms as pixels, for a PNG and for an SVG of a large level.

use super::colour::{ALARM, FOG, INK, PAPER, RoomColours, Shades, mix};
use super::image::Image;
use super::joins::Joins;
use super::scene::Scene;

/// The least size in pixels at which a spot has room for a border and a sign.
pub const ROOMY: usize = 12;

/// The rooms alone, each spot `wide` by `tall` pixels.
pub fn heat_map(scene: &Scene, wide: usize, tall: usize, margin: usize) -> Image {
    let heat = &scene.heat;
    let shades = Shades::of(heat);
    let is_roomy = wide.min(tall) >= ROOMY;
    let mut image = Image::new(heat.cols * wide, heat.rows * tall, margin);
    for (place, spot) in heat.spots() {
        let is_unreached = scene.is_unreached(spot);
        let has_border = is_roomy && !spot.is_wall();
        // A spot that is too small for a plus sign shows healing with dots.
        let is_healing = scene.weights.is_none() && spot.value() > 0.0 && !spot.is_wall();
        let is_dotted = !is_roomy && is_healing;
        let veiled = |colour| match colour {
            _ if is_unreached => mix(colour, FOG, 0.8),
            _ if spot.is_death() && !is_roomy => ALARM,
            _ => colour,
        };
        let look = if is_roomy {
            scene.look(shades, place)
        } else {
            RoomColours::plain(scene.flat_colour(shades, place))
        };
        let ground = veiled(look.ground);
        let token = look.token.map(veiled);
        let joins = scene.joins(place);
        for down in 0..tall {
            for across in 0..wide {
                let token = token.filter(|_| is_on_token((across, down), (wide, tall), joins));
                let colour = token.unwrap_or(ground);
                let x = place.col * wide + across;
                let y = place.row * tall + down;
                let is_on_border = has_border && token.is_none() && (down == 0 || across == 0);
                let is_on_stripe = is_unreached && (x + y).is_multiple_of(10);
                let is_on_dot = is_dotted && x % 3 == 1 && y % 3 == 1;
                let pixel = match colour {
                    _ if is_on_border => PAPER,
                    _ if is_on_stripe => mix(colour, INK, 0.2),
                    _ if is_on_dot => PAPER,
                    _ => colour,
                };
                image.set(x, y, pixel);
            }
        }
    }
    image
}

/// A token leaves a gap at each side of its room, unless its object continues there.
fn is_on_token((across, down): (usize, usize), (wide, tall): (usize, usize), joins: Joins) -> bool {
    let gap = wide.min(tall) / 10 + 1;
    (joins.left || across >= gap)
        && (joins.up || down >= gap)
        && (joins.right || across + gap <= wide)
        && (joins.down || down + gap <= tall)
}
