//! Fights whose cost depends on the player's attack, defense and shield.

use std::fmt;

/// The items that affect a fight. In a level with a fight they are items 0, 1 and 2.
pub(crate) const STATS: [&str; 3] = ["attack", "defense", "shield"];
pub(crate) const ATTACK: usize = 0;

/// What a player brings to a fight. See [`Event::stats`](crate::Event::stats).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// How many of the item `attack` are held.
    pub attack: i64,
    /// How many of the item `defense` are held.
    pub defense: i64,
    /// How many of the item `shield` are held.
    pub shield: i64,
}

impl Stats {
    /// Reads them from the counts of all items, in a level with a fight.
    #[inline]
    pub(crate) fn of(held: &[i64]) -> Self {
        Self {
            attack: held[ATTACK],
            defense: held[1],
            shield: held[2],
        }
    }
}

/// A monster, as in `fight 40/6/0 first x2`. It is made by parsing a [`Meaning`](crate::Meaning).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
#[non_exhaustive]
pub struct Fight {
    /// At least 1.
    pub health: u32,
    /// What each of its strikes takes, less the player's defense.
    pub attack: u32,
    /// What it blocks of each of the player's blows.
    pub defense: u32,
    /// It strikes before the player does.
    pub first: bool,
    /// Its blows ignore the player's defense.
    pub magic: bool,
    /// How often it strikes in each turn. At least 1.
    pub strikes: u32,
}

impl Fight {
    /// The health that the player loses; `None` if he cannot hurt the monster. Higher stats never
    /// increase it, which the solvers rely on.
    #[inline]
    pub(crate) fn damage(self, stats: Stats) -> Option<i64> {
        let hit = Some(stats.attack - i64::from(self.defense)).filter(|&hit| hit > 0)?;
        let blows = (i64::from(self.health) - 1) / hit + i64::from(self.first);
        let blocked = if self.magic { 0 } else { stats.defense };
        let strike = (i64::from(self.attack) - blocked).max(0);
        let total = blows.saturating_mul(strike.saturating_mul(self.strikes.into()));
        Some((total - stats.shield).max(0))
    }

    /// The least attack that hurts the monster.
    pub(crate) fn least_attack(self) -> i64 {
        i64::from(self.defense) + 1
    }

    /// The most that the fight can cost.
    pub(crate) fn worst_damage(self) -> i64 {
        let weakest = Stats::of(&[self.least_attack(), 0, 0]);
        self.damage(weakest).unwrap_or(0)
    }

    /// Parses what follows the word `fight`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let number = |text: &str| {
            let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
            text.parse::<u32>().ok().filter(|_| is_digits)
        };
        let mut words = text.split_whitespace();
        let numbers: Option<Vec<u32>> = words.next()?.split('/').map(number).collect();
        let [health @ 1..=u32::MAX, attack, defense] = numbers?[..] else {
            return None;
        };
        let (mut first, mut magic, mut strikes) = (false, false, None);
        for word in words.map(str::to_ascii_lowercase) {
            match word.as_str() {
                "first" if !first => first = true,
                "magic" if !magic => magic = true,
                _ if strikes.is_none() => strikes = Some(number(word.strip_prefix('x')?)?),
                _ => return None,
            }
        }
        (strikes != Some(0)).then_some(Self {
            health,
            attack,
            defense,
            first,
            magic,
            strikes: strikes.unwrap_or(1),
        })
    }
}

impl fmt::Display for Fight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "fight {}/{}/{}", self.health, self.attack, self.defense)?;
        if self.first {
            f.write_str(" first")?;
        }
        if self.magic {
            f.write_str(" magic")?;
        }
        if self.strikes > 1 {
            write!(f, " x{}", self.strikes)?;
        }
        Ok(())
    }
}
