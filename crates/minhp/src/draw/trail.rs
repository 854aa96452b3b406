//! A route as the moves between spots, each once however often it is made.

use std::collections::BTreeSet;

use super::heat::Heat;
use crate::{Place, Route};

#[derive(Default)]
pub struct Trail(BTreeSet<(Place, Place)>);

/// A point in pixels: across, then down.
pub type Point = (f64, f64);

impl Trail {
    pub fn new(route: Option<&Route>, heat: &Heat) -> Self {
        let steps = route
            .into_iter()
            .flat_map(|route| route.places().windows(2));
        Self(
            steps
                .map(|step| (heat.spot_of(step[0]), heat.spot_of(step[1])))
                .filter(|(from, to)| from != to)
                .collect(),
        )
    }

    pub fn moves(&self) -> impl Iterator<Item = (Place, Place)> {
        self.0.iter().copied()
    }

    pub fn has(&self, from: Place, to: Place) -> bool {
        self.0.contains(&(from, to))
    }

    pub fn leaves(&self, spot: Place) -> bool {
        self.leaving(spot).next().is_some()
    }

    /// Where the route goes from `spot`.
    pub fn leaving(&self, spot: Place) -> impl Iterator<Item = Place> {
        self.0
            .range((spot, Place::default())..)
            .take_while(move |&&(from, _)| from == spot)
            .map(|&(_, to)| to)
    }

    /// Each move as a line between spots of `size` pixels, ending `inset` of a move short of each
    /// centre. A move that is also made the other way keeps to its right, so that both can be seen.
    pub fn lines(&self, size: Point, inset: impl Fn(Place) -> f64) -> impl Iterator<Item = Line> {
        self.moves().map(move |(from, to)| {
            let start = centre(from, size);
            let end = centre(to, size);
            let (across, down) = (end.0 - start.0, end.1 - start.1);
            let length = across.hypot(down);
            let heading = (across / length, down / length);
            let is_two_way = self.has(to, from);
            let lane = if is_two_way {
                0.16 * size.0.min(size.1)
            } else {
                0.0
            };
            let at = |share: f64| {
                (
                    start.0 + across * share - heading.1 * lane,
                    start.1 + down * share + heading.0 * lane,
                )
            };
            Line {
                from: at(inset(from)),
                to: at(1.0 - inset(to)),
                heading,
            }
        })
    }
}

pub fn centre(spot: Place, size: Point) -> Point {
    (
        (spot.col as f64 + 0.5) * size.0,
        (spot.row as f64 + 0.5) * size.1,
    )
}

#[derive(Clone, Copy)]
pub struct Line {
    pub from: Point,
    pub to: Point,
    heading: Point,
}

impl Line {
    /// The three points of an arrowhead whose tip is `share` of the way along.
    pub fn head(self, share: f64, size: f64) -> [Point; 3] {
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
