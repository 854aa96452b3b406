//! Where an object lies, in pixels.

use std::f64::consts::FRAC_PI_2;

use serde::Deserialize;

/// The number of segments in a quarter of an ellipse. They are within 0.03% of its radius.
const ARC_STEPS: u32 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub top_left: Point,
    pub size: Point,
}

/// A geometry, rotated about a pivot.
#[derive(Clone)]
pub struct Shape {
    pub pivot: Point,
    /// Clockwise.
    pub degrees: f64,
    /// Relative to the pivot, before rotation.
    pub geometry: Geometry,
}

#[derive(Clone)]
pub enum Geometry {
    /// A point is a rectangle with no size.
    Rectangle(Rect),
    Ellipse(Rect),
    Capsule(Rect),
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
}

impl From<Rect> for Shape {
    fn from(rect: Rect) -> Self {
        Self {
            pivot: Point::default(),
            degrees: 0.0,
            geometry: Geometry::Rectangle(rect),
        }
    }
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// This offset, rounded to a whole number of rooms. Exactly half a room rounds toward 0.
    pub fn in_whole_rooms(self, room_size: Self) -> Self {
        let rounded =
            |offset: f64, side: f64| (offset.abs() / side - 0.5).ceil().copysign(offset) * side;
        Self::new(rounded(self.x, room_size.x), rounded(self.y, room_size.y))
    }

    pub fn distance_to(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }
}

impl Rect {
    /// The bounding box of the points.
    pub fn around(points: &[Point]) -> Self {
        let extreme = |pick: fn(f64, f64) -> f64| {
            let pick = |a: Point, b: Point| Point::new(pick(a.x, b.x), pick(a.y, b.y));
            points.iter().copied().reduce(pick).unwrap_or_default()
        };
        let top_left = extreme(f64::min);
        let bottom_right = extreme(f64::max);
        let size = Point::new(bottom_right.x - top_left.x, bottom_right.y - top_left.y);
        Self { top_left, size }
    }

    /// The point at these fractions of its width and height.
    pub fn at(self, across: f64, down: f64) -> Point {
        Point {
            x: self.top_left.x + across * self.size.x,
            y: self.top_left.y + down * self.size.y,
        }
    }

    pub fn corners(self) -> [Point; 4] {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| self.at(x, y))
    }

    /// Its outline, with a quarter of an ellipse of these radii at each corner.
    fn rounded(self, radii: Point) -> Vec<Point> {
        let corner = |quarter: u32| {
            let is_right = quarter == 0 || quarter == 3;
            let is_low = quarter < 2;
            let corner = self.at(f64::from(is_right), f64::from(is_low));
            let x = corner.x + if is_right { -radii.x } else { radii.x };
            let y = corner.y + if is_low { -radii.y } else { radii.y };
            (0..=ARC_STEPS).map(move |step| {
                let quarters = f64::from(quarter) + f64::from(step) / f64::from(ARC_STEPS);
                let (sin, cos) = (quarters * FRAC_PI_2).sin_cos();
                Point::new(x + radii.x * cos, y + radii.y * sin)
            })
        };
        (0..4).flat_map(corner).collect()
    }
}

impl Geometry {
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rectangle(rect) | Self::Ellipse(rect) | Self::Capsule(rect) => *rect,
            Self::Polygon(points) | Self::Polyline(points) => Rect::around(points),
        }
    }

    /// A polyline or polygon made by mapping each corner of its outline through `to`.
    pub fn moved(&self, to: impl Fn(Point) -> Point) -> Self {
        let corners = self.outline().into_iter().map(to).collect();
        match self {
            Self::Polyline(_) => Self::Polyline(corners),
            _ => Self::Polygon(corners),
        }
    }

    /// Its corners, in order. A curve has many.
    pub fn outline(&self) -> Vec<Point> {
        match self {
            Self::Rectangle(rect) => rect.corners().to_vec(),
            Self::Ellipse(rect) => rect.rounded(Point::new(rect.size.x / 2.0, rect.size.y / 2.0)),
            Self::Capsule(rect) => {
                let radius = rect.size.x.min(rect.size.y) / 2.0;
                rect.rounded(Point::new(radius, radius))
            }
            Self::Polygon(points) | Self::Polyline(points) => points.clone(),
        }
    }
}

impl Shape {
    /// A function from a point of the geometry to its position on the map.
    pub fn placement(&self) -> impl Fn(Point) -> Point {
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        move |Point { x, y }| Point {
            x: self.pivot.x + x * cos - y * sin,
            y: self.pivot.y + x * sin + y * cos,
        }
    }
}
