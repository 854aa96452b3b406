//! The colours of rooms.

use super::heat::{HeatMap, Spot};
use super::highlight::PieceRole;
use super::joins::Joins;
use crate::level::Impact;

pub type Colour = [u8; 3];

// Orange and blue can be told apart with every common colour blindness, and dark text is legible on
// both.
pub const HARM: Colour = [0xee, 0x8a, 0x2f];
pub const HEALING: Colour = [0x5a, 0xa7, 0xdd];
pub const FLOOR: Colour = [0xf6, 0xf4, 0xef];
pub const WALL: Colour = [0x56, 0x5b, 0x66];
pub const INK: Colour = [0x1b, 0x1f, 0x2a];
pub const PAPER: Colour = [0xff, 0xff, 0xff];
pub const FOG: Colour = [0xc9, 0xcc, 0xd3];
pub const ALARM: Colour = [0xa8, 0x10, 0x50];
/// The band that marks a walk into a trap.
pub const PALE_ALARM: Colour = [0xec, 0x9d, 0xbd];

/// The strength of the palest tint that is not floor.
pub const WEAKEST: f64 = 0.2;

pub fn mix(from: Colour, to: Colour, share: f64) -> Colour {
    std::array::from_fn(|part| {
        (f64::from(from[part]) * (1.0 - share) + f64::from(to[part]) * share).round() as u8
    })
}

impl PieceRole {
    /// The colour of its lines. A glyph or a letter always shows the role too.
    pub fn ink(self) -> Colour {
        match self {
            Self::Gift => [0x80, 0x62, 0x00],
            Self::Fight => [0x9c, 0x1c, 0x1c],
            Self::Lock | Self::Opener => [0x0b, 0x5d, 0x46],
            Self::Jump | Self::Landing => [0x66, 0x38, 0xc0],
        }
    }

    fn paper(self) -> Colour {
        match self {
            Self::Gift => [0xfb, 0xe8, 0x6a],
            Self::Fight => [0xf3, 0xb0, 0xae],
            Self::Opener => [0xd3, 0xef, 0xe0],
            Self::Lock => [0x8f, 0xd6, 0xb4],
            Self::Jump => [0xcd, 0xb8, 0xf5],
            Self::Landing => [0xea, 0xe1, 0xfb],
        }
    }
}

/// The colours of a map's room. What acts on every entry colours its ground, and any other thing is
/// a token on top.
#[derive(Clone, Copy)]
pub struct RoomColours {
    pub ground: Colour,
    pub token: Option<Colour>,
}

impl RoomColours {
    pub fn plain(ground: Colour) -> Self {
        Self {
            ground,
            token: None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Shades {
    strongest: f64,
    pub has_harm: bool,
    pub has_healing: bool,
}

impl Shades {
    pub fn of(heat: &HeatMap) -> Self {
        let open = || heat.spots().filter(|(_, spot)| !spot.is_wall());
        let values = || open().map(|(_, spot)| spot.value());
        let harm = -values().fold(0.0, f64::min);
        let healing = values().fold(0.0, f64::max);
        Self {
            strongest: harm.max(healing),
            has_harm: harm > 0.0,
            has_healing: healing > 0.0,
        }
    }

    /// From 0 for floor to 1 for the strongest spot. Even the weakest stands out from floor.
    pub fn strength(self, value: f64) -> f64 {
        if value == 0.0 {
            0.0
        } else {
            WEAKEST + (1.0 - WEAKEST) * (value.abs() / self.strongest).min(1.0).powf(0.7)
        }
    }

    pub fn colour(self, spot: Spot) -> Colour {
        if spot.is_wall() {
            WALL
        } else {
            self.tint(spot.value(), spot.role)
        }
    }

    pub fn look(self, impact: Impact, role: Option<PieceRole>, joins: Joins) -> RoomColours {
        let ground = self.tint(impact.again.into(), None);
        let once = f64::from(impact.first) - f64::from(impact.again);
        let token = if role.is_some() || once != 0.0 {
            Some(self.tint(once, role))
        } else {
            joins.any().then_some(ground)
        };
        RoomColours { ground, token }
    }

    fn tint(self, value: f64, role: Option<PieceRole>) -> Colour {
        match role {
            Some(role) if value == 0.0 => role.paper(),
            _ if value < 0.0 => mix(FLOOR, HARM, self.strength(value)),
            _ => mix(FLOOR, HEALING, self.strength(value)),
        }
    }
}
