//! A route as the moves and jumps between spots, each once however often it is made.

use std::collections::BTreeSet;

use super::heat::HeatMap;
use super::scene::Scene;
use crate::{EventKind, Place, Route};

/// The length of a dash of a jump's arc, and of the gap after it, in pixels.
const DASH: f64 = 6.0;

#[derive(Default)]
pub struct Trail {
    /// Each is to a neighbouring spot.
    moves: BTreeSet<(Place, Place)>,
    jumps: BTreeSet<(Place, Place)>,
}

/// A point in pixels: across, then down.
pub type Vec2 = (f64, f64);

impl Trail {
    /// The scene's route or, if it has none, the jumps that it shows instead.
    pub fn new(scene: &Scene, heat: &HeatMap) -> Self {
        let mut trail = Self::default();
        if let Some(route) = scene.route() {
            trail.follow(route, heat);
        }
        let idle = scene.idle_jumps.iter();
        trail
            .jumps
            .extend(idle.map(|jump| (heat.spot_of(jump.from), heat.spot_of(jump.to))));
        trail.jumps.retain(|(from, to)| from != to);
        trail
    }

    /// The walk into the trap, if the scene shows one.
    pub fn of_trap(scene: &Scene) -> Self {
        let mut trail = Self::default();
        let walk = scene
            .weights
            .iter()
            .flat_map(|weights| weights.trap.windows(2));
        for rooms in walk {
            let step = (scene.heat.spot_of(rooms[0]), scene.heat.spot_of(rooms[1]));
            if step.0 == step.1 {
                continue;
            } else if rooms[0].is_beside(rooms[1]) {
                trail.moves.insert(step);
            } else {
                trail.jumps.insert(step);
            }
        }
        trail
    }

    fn follow(&mut self, route: &Route, heat: &HeatMap) {
        let jumps = route
            .events()
            .iter()
            .filter(|event| event.kind() == EventKind::Jumps);
        let mut jump_steps = jumps.map(|jump| jump.step()).peekable();
        for (step, rooms) in route.places().windows(2).enumerate() {
            let from = heat.spot_of(rooms[0]);
            let to = heat.spot_of(rooms[1]);
            if jump_steps.next_if_eq(&step).is_some() {
                self.jumps.insert((from, to));
            } else if from != to {
                self.moves.insert((from, to));
            }
        }
    }

    pub fn has_jumps(&self) -> bool {
        !self.jumps.is_empty()
    }

    pub fn jumps_from(&self, spot: Place) -> bool {
        let next = self.jumps.range((spot, Place::default())..).next();
        next.is_some_and(|&(from, _)| from == spot)
    }

    /// The strokes of each jump, between spots of `size` pixels in a panel of `bounds`.
    pub fn arcs(&self, size: Vec2, bounds: Vec2) -> Vec<Vec<Vec2>> {
        let side = size.0.min(size.1);
        let of_jump =
            |&(from, to): &(Place, Place)| arc(centre(from, size), centre(to, size), side, bounds);
        self.jumps.iter().flat_map(of_jump).collect()
    }

    pub fn moves(&self) -> impl Iterator<Item = (Place, Place)> {
        self.moves.iter().copied()
    }

    pub fn has(&self, from: Place, to: Place) -> bool {
        self.moves.contains(&(from, to))
    }

    pub fn leaves(&self, spot: Place) -> bool {
        self.leaving(spot).next().is_some()
    }

    /// Where the route walks to from `spot`.
    pub fn leaving(&self, spot: Place) -> impl Iterator<Item = Place> {
        self.moves
            .range((spot, Place::default())..)
            .take_while(move |&&(from, _)| from == spot)
            .map(|&(_, to)| to)
    }

    /// Each move as a line between spots of `size` pixels, ending `inset` of a move short of each
    /// centre. A move that is also made in reverse is shifted to its right, so that both can be
    /// seen.
    pub fn lines(&self, size: Vec2, inset: impl Fn(Place) -> f64) -> impl Iterator<Item = Segment> {
        self.moves().map(move |(from, to)| {
            let start = centre(from, size);
            let end = centre(to, size);
            let (across, down) = (end.0 - start.0, end.1 - start.1);
            let length = across.hypot(down);
            let heading = (across / length, down / length);
            let is_two_way = self.has(to, from);
            let shift = if is_two_way {
                0.16 * size.0.min(size.1)
            } else {
                0.0
            };
            let at = |share: f64| {
                (
                    start.0 + across * share - heading.1 * shift,
                    start.1 + down * share + heading.0 * shift,
                )
            };
            Segment {
                from: at(inset(from)),
                to: at(1.0 - inset(to)),
                heading,
            }
        })
    }
}

/// A dashed arrow that bends to its left, so that it looks like neither a move nor the jump back.
/// It stops short of the centres of the rooms at its ends, which are `side` pixels across.
fn arc(start: Vec2, end: Vec2, side: f64, bounds: Vec2) -> Vec<Vec<Vec2>> {
    let across = end.0 - start.0;
    let down = end.1 - start.1;
    let length = across.hypot(down);
    let bulge = (0.3 * side + 0.08 * length) / length;
    let at = |distance: f64| {
        let share = distance / length;
        let aside = 4.0 * share * (1.0 - share) * bulge;
        (
            (start.0 + across * share + down * aside).clamp(2.0, bounds.0 - 2.0),
            (start.1 + down * share - across * aside).clamp(2.0, bounds.1 - 2.0),
        )
    };
    let first = 0.3 * side;
    let last = length - first;
    let dashes = ((last - first) / (2.0 * DASH)).ceil().max(1.0);
    let pitch = (last - first) / (dashes - 0.5);
    let dash = |index: usize| {
        let from = first + index as f64 * pitch;
        vec![at(from), at(from + pitch / 2.0)]
    };
    let head = Segment::between(at(last - 0.1 * side), at(last)).head(1.0, (0.16 * side).max(5.0));
    (0..dashes as usize)
        .map(dash)
        .chain([head.to_vec()])
        .collect()
}

pub fn centre(spot: Place, size: Vec2) -> Vec2 {
    (
        (spot.col as f64 + 0.5) * size.0,
        (spot.row as f64 + 0.5) * size.1,
    )
}

#[derive(Clone, Copy)]
pub struct Segment {
    pub from: Vec2,
    pub to: Vec2,
    heading: Vec2,
}

impl Segment {
    fn between(from: Vec2, to: Vec2) -> Self {
        let (sin, cos) = (to.1 - from.1).atan2(to.0 - from.0).sin_cos();
        Self {
            from,
            to,
            heading: (cos, sin),
        }
    }

    /// The three points of an arrowhead whose tip is `share` of the way along.
    pub fn head(self, share: f64, size: f64) -> [Vec2; 3] {
        let tip = (
            self.from.0 + (self.to.0 - self.from.0) * share,
            self.from.1 + (self.to.1 - self.from.1) * share,
        );
        let (x, y) = (self.heading.0 * size, self.heading.1 * size);
        [
            (tip.0 - x - 0.8 * y, tip.1 - y + 0.8 * x),
            tip,
            (tip.0 - x + 0.8 * y, tip.1 - y - 0.8 * x),
        ]
    }
}
