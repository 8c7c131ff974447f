use std::{fmt, str::FromStr};

use super::{Colour, GameError, error::excerpt};

/// How a game ended, written `black`, `white` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This colour has a winning row.
    Win(Colour),
    /// The board is full.
    Draw,
}

impl FromStr for Outcome {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let draw = text.eq_ignore_ascii_case("draw").then_some(Self::Draw);
        draw.or(text.parse().ok().map(Self::Win))
            .ok_or_else(|| GameError::BadOutcome(excerpt(text)))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(Colour::Black) => "black",
            Self::Win(Colour::White) => "white",
            Self::Draw => "draw",
        })
    }
}
