use std::{fmt, ops::Not, str::FromStr};

use super::{GameError, error::excerpt};

/// A player. Black moves first, and `!colour` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// The first player.
    Black,
    /// The second player.
    White,
}

impl Colour {
    /// Black, then White.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// Who is to move after this many turns of a game that Black began.
    #[inline]
    pub const fn after(stones: usize) -> Self {
        Self::BOTH[stones % 2]
    }
}

impl Not for Colour {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl FromStr for Colour {
    type Err = GameError;

    /// Takes the name or its first letter, in either case.
    fn from_str(text: &str) -> Result<Self, GameError> {
        match text.to_ascii_lowercase().as_str() {
            "black" | "b" => Ok(Self::Black),
            "white" | "w" => Ok(Self::White),
            _ => Err(GameError::BadColour(excerpt(text))),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// What stands on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stone {
    /// A player's stone.
    Live(Colour),
    /// A spent stone of a continuous game. It belongs to no line and seals none.
    Dead,
}
