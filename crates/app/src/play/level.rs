//! How strongly the opponent plays.

use std::{fmt, str::FromStr};

use anyhow::{Context, Error, Result};
use pentad_core::engine::Settings;
use serde::{Deserialize, Serialize};

use super::Rung;
use crate::analysis::SearchOptions;

/// An opponent, written `easy`, `37` or `rung 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub enum Level {
    /// The engine, at a strength from 0 to 100.
    Strength(u8),
    /// A rung of the ladder, whose strength is fixed.
    Rung(Rung),
}

/// In a saved game a strength is a number, and a rung is text.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = r#"a level is a number from 0 to 100, or such as "rung 4""#)]
enum Written {
    Number(u8),
    Text(String),
}

const NAMES: [(&str, u8); 5] = [
    ("beginner", 0),
    ("easy", 25),
    ("medium", 50),
    ("hard", 75),
    ("full", Settings::FULL_STRENGTH),
];

const ADVICE: &str =
    "a level is beginner, easy, medium, hard, full, a number from 0 to 100, or rung 1 to rung 12";

impl Level {
    pub const MEDIUM: Self = Self::Strength(50);
    pub const FULL: Self = Self::Strength(Settings::FULL_STRENGTH);

    /// The search that gives this opponent's move.
    pub fn options(self, seed: Option<u64>) -> SearchOptions {
        let (strength, rung) = match self {
            Self::Strength(strength) => (Some(strength), None),
            Self::Rung(rung) => (None, Some(rung)),
        };
        SearchOptions { rung, strength, seed, ..SearchOptions::default() }
    }

    /// Such as `level easy` or `rung 4`.
    pub fn title(self) -> String {
        match self {
            Self::Strength(_) => format!("level {self}"),
            Self::Rung(_) => self.to_string(),
        }
    }
}

impl TryFrom<u8> for Level {
    type Error = Error;

    fn try_from(strength: u8) -> Result<Self> {
        (strength <= Settings::FULL_STRENGTH).then_some(Self::Strength(strength)).context(ADVICE)
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_ascii_lowercase();
        if let Some(number) = text.strip_prefix("rung") {
            return Ok(Self::Rung(number.trim_start().parse()?));
        }
        let named = NAMES.iter().find(|(name, _)| text == *name);
        named.map(|&(_, strength)| strength).or(text.parse().ok()).context(ADVICE)?.try_into()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Rung(rung) => rung.fmt(f),
            Self::Strength(strength) => match NAMES.iter().find(|named| named.1 == strength) {
                Some((name, _)) => f.pad(name),
                None => strength.fmt(f),
            },
        }
    }
}

impl TryFrom<Written> for Level {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        match written {
            Written::Number(strength) => strength.try_into(),
            Written::Text(text) => text.parse(),
        }
    }
}

impl From<Level> for Written {
    fn from(level: Level) -> Self {
        match level {
            Level::Strength(strength) => Self::Number(strength),
            Level::Rung(rung) => Self::Text(rung.to_string()),
        }
    }
}
