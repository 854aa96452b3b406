//! Each [`Error`] as a [`Message`].

use std::fmt;

use super::message::{Message, Setting};
use crate::limits::{MAX_ADVISED_THINGS, MAX_JUMPS, MAX_LEVEL_ROOMS, MAX_REACH, MAX_SPAN};
use crate::plain_text::shortened;
use crate::{Error, Expected, Quantity, Role};

impl Error {
    /// The error as data: its kind, its place and its values.
    ///
    /// ```
    /// assert_eq!(minhp::Error::NoTable.message().kind(), "no-table");
    /// ```
    pub fn message(&self) -> Message {
        match *self {
            Self::Empty => Message::new("errors.empty"),
            Self::Ragged {
                row,
                found,
                expected,
            } => Message::new("errors.ragged")
                .with("row", row)
                .with("found", found)
                .with("expected", expected),
            Self::Shape {
                rows,
                cols,
                stride,
                len,
            } => Message::new("errors.shape")
                .with("rows", rows)
                .with("cols", cols)
                .with("stride", stride)
                .with("len", len),
            Self::TooLarge => Message::new("errors.too-large")
                .with("max_span", MAX_SPAN)
                .with("max_rooms", MAX_LEVEL_ROOMS),
            Self::OutOfMemory => Message::new("errors.out-of-memory"),
            Self::OutOfRange { place, value } => Message::new("errors.out-of-range")
                .with("place", place)
                .with("value", value)
                .with("min", i32::MIN)
                .with("max", i32::MAX),
            Self::NotWhole { place, ref value } => Message::new("errors.not-whole")
                .with("place", place)
                .with("value", value),
            Self::Setting {
                name,
                value,
                min,
                max,
            } => Message::new("errors.setting")
                .with("name", name.message())
                .with("value", value)
                .with("min", min)
                .with("max", max),
            Self::Word {
                ref found,
                expected,
            } => Message::new("errors.word")
                .with("found", shortened(found))
                .with("choices", expected.message()),
            Self::AboveCap { health, cap } => Message::new("errors.above-cap")
                .with("health", health)
                .with("cap", cap),
            Self::OffGrid {
                role,
                place,
                rows,
                cols,
            } => Message::new("errors.off-grid")
                .with("role", role.message())
                .with("place", place)
                .with("rows", rows)
                .with("cols", cols),
            Self::OnWall { role, place } => Message::new("errors.on-wall")
                .with("role", role.message())
                .with("place", place)
                .with("remedy", role.setting()),
            Self::SeveralStarts { first, second } => Message::new("errors.several-starts")
                .with("first", first)
                .with("place", second)
                .with("remedy", Role::Start.setting()),
            Self::NoExit { start } => Message::new("errors.no-exit")
                .with("place", start)
                .with("remedy", Role::Exit.setting()),
            Self::NoStart => Message::new("errors.no-start").with("remedy", Role::Start.setting()),
            Self::MovesUnsaid => Message::new("errors.moves-unsaid")
                .with("game", Setting::new("settings.moves.to").to("4"))
                .with(
                    "classic",
                    Setting::new("settings.moves.to").to("right-down"),
                ),
            Self::TwoMarks {
                role,
                ref named,
                ref default,
            } => Message::new("errors.two-marks")
                .with("role", role.message())
                .with("named", shortened(named))
                .with("default", default)
                .with("remedy", Setting::legend(default)),
            Self::NumbersLeftOver { ref numbers } => Message::new("errors.numbers-left-over")
                .with("numbers", numbers.clone())
                .with("remedy", Setting::new("settings.others.any")),
            Self::LetterCase {
                ref entry,
                ref symbol,
            } => Message::new("errors.letter-case")
                .with("entry", shortened(entry))
                .with("symbol", shortened(symbol))
                .with("remedy", Setting::legend(symbol)),
            Self::UnusedEntry {
                ref entry,
                ref other,
            } => Message::new("errors.unused-entry")
                .with("entry", shortened(entry))
                .with("other", shortened(other))
                .with("setting", Setting::new("settings.strict")),
            Self::ItemNeverGiven {
                ref symbol,
                ref item,
            } => {
                let remedy = Setting::new("settings.legend.to")
                    .with("symbol", Message::new("common.any-symbol"))
                    .to(format!("+{item}"));
                Message::new("errors.item-never-given")
                    .with("symbol", shortened(symbol))
                    .with("item", item)
                    .with("remedy", remedy)
            }
            Self::NoItem {
                ref symbol,
                ref found,
                ref suggestion,
            } => Message::new("errors.no-item")
                .with("symbol", shortened(symbol))
                .with("found", found)
                .with("spelling", suggestion),
            Self::LockOnStart { place } => Message::new("errors.lock-on-start")
                .with("place", place)
                .with("remedy", Role::Start.setting()),
            Self::LockOnLanding { place, from } => Message::new("errors.lock-on-landing")
                .with("place", place)
                .with("from", from),
            Self::JumpOnExit { place } => Message::new("errors.jump-on-exit")
                .with("place", place)
                .with("remedy", Role::Exit.setting()),
            Self::NoLanding { place, ref target } if is_field(target) => {
                Message::new("errors.no-landing.field")
                    .with("place", place)
                    .with("target", target)
                    .with("remedy", Setting::new("settings.world"))
            }
            Self::NoLanding { place, ref target } => Message::new("errors.no-landing")
                .with("place", place)
                .with("target", target),
            Self::FightsTooLarge => Message::new("errors.fights-too-large"),
            Self::FinishNeedsHealth => Message::new("errors.finish-needs-health")
                .with("remedy", Setting::new("settings.health.any")),
            Self::FinishNeedsCap { place } => Message::new("errors.finish-needs-cap")
                .with("place", place)
                .with("remedy", Setting::new("settings.cap.any")),
            Self::TooManyJumps => Message::new("errors.too-many-jumps").with("limit", MAX_JUMPS),
            Self::NotRightDown { place } => Message::new("errors.not-right-down")
                .with("place", place)
                .with("remedy", Setting::new("settings.moves.to").to("4")),
            Self::FightOnStart { place } => Message::new("errors.fight-on-start")
                .with("place", place)
                .with("remedy", Role::Start.setting()),
            Self::FightOnLanding { place, from } => Message::new("errors.fight-on-landing")
                .with("place", place)
                .with("from", from),
            Self::NoAttack { ref symbol } => {
                Message::new("errors.no-attack").with("symbol", shortened(symbol))
            }
            Self::StatTaken {
                ref symbol,
                ref item,
            } => Message::new("errors.stat-taken")
                .with("symbol", shortened(symbol))
                .with("item", item),
            Self::NoField {
                ref symbol,
                ref field,
            } => Message::new("errors.no-field")
                .with("symbol", shortened(symbol))
                .with("field", shortened(field)),
            Self::TooMuchReach => Message::new("errors.too-much-reach").with("limit", MAX_REACH),
            Self::TooManyThings => {
                Message::new("errors.too-many-things").with("limit", MAX_ADVISED_THINGS)
            }
            Self::InStack { grid, ref cause } => Message::new("errors.in-stack")
                .with("grid", grid)
                .with("cause", cause.message()),
            Self::NoTable => Message::new("errors.no-table")
                .with("remedy", Setting::new("settings.rooms.to").to("repeat")),
            Self::LegendFixed => Message::new("errors.legend-fixed"),
            Self::OtherLevel => Message::new("errors.other-level"),
        }
    }
}

impl Quantity {
    fn message(self) -> Message {
        Message::new(match self {
            Self::Cap => "terms.cap",
            Self::StepCost => "terms.step-cost",
            Self::Health => "terms.health",
        })
    }
}

impl Role {
    fn message(self) -> Message {
        Message::new(match self {
            Self::Start => "terms.start",
            Self::Exit => "terms.exit",
            Self::Room => "terms.room",
        })
    }

    /// The setting that places it.
    fn setting(self) -> Setting {
        Setting::new(match self {
            Self::Start => "settings.start.any",
            Self::Exit | Self::Room => "settings.exit.any",
        })
    }
}

impl Expected {
    fn message(self) -> Message {
        Message::new(match self {
            Self::Moves => "terms.choices.moves",
            Self::Effect => "terms.choices.rooms",
            Self::Meaning => "terms.choices.meaning",
            Self::WallAlone => "terms.choices.wall-alone",
            Self::OneReach => "terms.choices.one-reach",
            Self::OneJump => "terms.choices.one-jump",
            Self::OneFight => "terms.choices.one-fight",
            Self::OneValueOfAKind => "terms.choices.one-value-of-a-kind",
            Self::ValuesThatFit => "terms.choices.values-that-fit",
            Self::Language => "terms.choices.language",
            Self::Format => "terms.choices.format",
            Self::Encoding => "terms.choices.encoding",
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

/// Whether what follows `to` is a `[FIELD]`, and neither a symbol nor a selector.
fn is_field(target: &str) -> bool {
    target.len() > 2 && target.starts_with('[') && !target.contains('=')
}
