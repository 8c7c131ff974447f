//! How strongly the engine plays.

use std::{fmt, str::FromStr};

use anyhow::{Context, Error, Result, ensure};

use pentad_core::engine::Settings;

/// A strength from 0 to 100, which may have a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "u8")]
pub struct Level(u8);

const NAMES: [(&str, u8); 5] = [
    ("beginner", 0),
    ("easy", 25),
    ("medium", 50),
    ("hard", 75),
    ("full", Settings::FULL_STRENGTH),
];

const ADVICE: &str = "a level is beginner, easy, medium, hard, full, or a number from 0 to 100";

impl Level {
    pub const MEDIUM: Self = Self(50);

    pub fn strength(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for Level {
    type Error = Error;

    fn try_from(strength: u8) -> Result<Self> {
        ensure!(strength <= Settings::FULL_STRENGTH, ADVICE);
        Ok(Self(strength))
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = NAMES.iter().find(|(name, _)| text.eq_ignore_ascii_case(name));
        named.map(|&(_, strength)| strength).or(text.parse().ok()).context(ADVICE)?.try_into()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMES.iter().find(|&&(_, strength)| strength == self.0) {
            Some((name, _)) => f.pad(name),
            None => self.0.fmt(f),
        }
    }
}
