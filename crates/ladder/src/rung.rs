//! The twelve rungs.

use std::{fmt, str::FromStr};

use pentad_core::{
    engine::Control,
    game::{Point, Position},
};

use super::{Decision, skill::Skill};

/// About 150 Elo apart, as `benches/ladder.rs` measures.
const SKILLS: [Skill; Rung::COUNT as usize] = [
    Skill { oversight: 85, whim: 300, care: 0, nodes: 0 },
    Skill { oversight: 57, whim: 228, care: 0, nodes: 0 },
    Skill { oversight: 34, whim: 165, care: 0, nodes: 0 },
    Skill { oversight: 18, whim: 105, care: 0, nodes: 0 },
    Skill { oversight: 8, whim: 66, care: 11, nodes: 100 },
    Skill { oversight: 4, whim: 44, care: 44, nodes: 145 },
    Skill { oversight: 2, whim: 29, care: 75, nodes: 235 },
    Skill { oversight: 1, whim: 20, care: 90, nodes: 450 },
    Skill { oversight: 0, whim: 20, care: 98, nodes: 850 },
    Skill { oversight: 0, whim: 0, care: 100, nodes: 1_800 },
    Skill { oversight: 0, whim: 0, care: 100, nodes: 4_300 },
    Skill { oversight: 0, whim: 0, care: 100, nodes: 11_000 },
];

/// An opponent of fixed strength, from 1, the weakest, to 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(try_from = "u8")]
pub struct Rung(u8);

/// A number or a text that names no rung.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a rung is from 1 to {}", Rung::COUNT)]
pub struct BadRung;

impl Rung {
    /// How many rungs there are.
    pub const COUNT: u8 = 12;

    /// Every rung, the weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::COUNT).map(Self)
    }

    /// From 1 to [`COUNT`](Self::COUNT).
    pub fn number(self) -> u8 {
        self.0
    }

    /// Its move, unless no point is legal. The same seed and position give the same move.
    pub fn play(self, position: &Position, seed: u64) -> Option<Point> {
        Some(self.decide(position, &|_| true, seed, &Control::new())?.point)
    }

    /// Like [`play`](Self::play), but among the allowed points, and cut short if `control` is stopped.
    pub fn decide(
        self,
        position: &Position,
        is_allowed: &dyn Fn(Point) -> bool,
        seed: u64,
        control: &Control,
    ) -> Option<Decision> {
        SKILLS[usize::from(self.0 - 1)].decide(position, is_allowed, seed, control)
    }
}

impl TryFrom<u8> for Rung {
    type Error = BadRung;

    fn try_from(number: u8) -> Result<Self, BadRung> {
        Self::all().find(|rung| rung.0 == number).ok_or(BadRung)
    }
}

impl FromStr for Rung {
    type Err = BadRung;

    fn from_str(text: &str) -> Result<Self, BadRung> {
        text.parse::<u8>().map_err(|_| BadRung)?.try_into()
    }
}

impl fmt::Display for Rung {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rung {}", self.0)
    }
}
