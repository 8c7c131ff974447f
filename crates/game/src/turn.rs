use std::{fmt, str::FromStr};

use super::{GameError, Point};

/// What a player does with a turn, written `h8` or `pass`.
///
/// ```
/// # mod pentad { pub use pentad_game as game; }
/// use pentad::game::Move;
///
/// assert_eq!("Pass".parse(), Ok(Move::Pass));
/// assert_eq!("h8".parse::<Move>()?.point(), Some("h8".parse()?));
/// # Ok::<(), pentad::game::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Puts a stone on this point.
    Play(Point),
    /// Gives the turn away.
    Pass,
}

impl Move {
    const PASS: &str = "pass";

    /// The point, unless this is a pass.
    #[inline]
    pub const fn point(self) -> Option<Point> {
        match self {
            Self::Play(point) => Some(point),
            Self::Pass => None,
        }
    }

    /// Like [`parse_moves`](super::parse_moves), but takes passes too, as in `h8 pass i9`.
    pub fn parse_line(text: &str) -> Result<Vec<Self>, GameError> {
        let mut line = Vec::new();
        for (index, points) in text.to_ascii_lowercase().split(Self::PASS).enumerate() {
            line.extend((index > 0).then_some(Self::Pass));
            line.extend(super::parse_moves(points)?.into_iter().map(Self::Play));
        }
        Ok(line)
    }
}

impl From<Point> for Move {
    #[inline]
    fn from(point: Point) -> Self {
        Self::Play(point)
    }
}

impl FromStr for Move {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        if text.eq_ignore_ascii_case(Self::PASS) {
            Ok(Self::Pass)
        } else {
            text.parse().map(Self::Play)
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(point) => point.fmt(f),
            Self::Pass => f.pad(Self::PASS),
        }
    }
}
