//! Where an object lies, in pixels.

use serde::Deserialize;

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

/// A figure, turned about a pivot.
pub struct Shape {
    pub pivot: Point,
    /// Clockwise.
    pub degrees: f64,
    /// Before turning, from the pivot.
    pub figure: Figure,
}

pub enum Figure {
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
            figure: Figure::Rectangle(rect),
        }
    }
}
