//! The small icons for the roles of things, shared by SVG and PNG.

use std::f64::consts::TAU;

use super::highlight::PieceRole;
use super::trail::Vec2;

const SEGMENTS: u8 = 24;

/// The lines of a role's drawing, which reaches about `radius` from `centre`.
pub fn glyph(role: PieceRole, centre: Vec2, radius: f64) -> Vec<Vec<Vec2>> {
    let lines = match role {
        PieceRole::Gift => vec![
            circle((-0.55, 0.0), 0.45),
            vec![(-0.1, 0.0), (1.0, 0.0), (1.0, 0.5)],
            vec![(0.5, 0.0), (0.5, 0.4)],
        ],
        PieceRole::Lock => vec![
            vec![
                (-0.75, -0.1),
                (0.75, -0.1),
                (0.75, 0.9),
                (-0.75, 0.9),
                (-0.75, -0.1),
            ],
            vec![
                (-0.45, -0.1),
                (-0.45, -0.65),
                (-0.2, -0.95),
                (0.2, -0.95),
                (0.45, -0.65),
                (0.45, -0.1),
            ],
            vec![(0.0, 0.3), (0.0, 0.5)],
        ],
        // Crossed swords.
        PieceRole::Fight => vec![
            vec![(-0.85, 0.85), (0.85, -0.85)],
            vec![(0.85, 0.85), (-0.85, -0.85)],
            vec![(-0.8, 0.2), (-0.2, 0.8)],
            vec![(0.8, 0.2), (0.2, 0.8)],
        ],
        // A lever.
        PieceRole::Opener => vec![
            vec![(-0.8, 0.8), (0.8, 0.8)],
            vec![(-0.1, 0.8), (0.3, -0.3)],
            circle((0.4, -0.6), 0.3),
        ],
        PieceRole::Jump => vec![
            vec![(-0.8, -0.7), (-0.1, 0.0), (-0.8, 0.7)],
            vec![(0.1, -0.7), (0.8, 0.0), (0.1, 0.7)],
        ],
        PieceRole::Landing => vec![circle((0.0, 0.0), 0.8), vec![(0.0, 0.0); 2]],
    };
    let place = |(x, y): Vec2| (centre.0 + x * radius, centre.1 + y * radius);
    let place_line = |line: Vec<Vec2>| line.into_iter().map(place).collect();
    lines.into_iter().map(place_line).collect()
}

pub fn circle((x, y): Vec2, radius: f64) -> Vec<Vec2> {
    (0..=SEGMENTS)
        .map(|step| (f64::from(step) / f64::from(SEGMENTS) * TAU).sin_cos())
        .map(|(sin, cos)| (x + radius * cos, y + radius * sin))
        .collect()
}
