//! Who acts in an opening, what they may do, and what they did.

use std::{fmt, ops::Not, str::FromStr};

use super::{OpeningError, error::excerpt};
use crate::game::{Point, parse_moves};

/// A player, whose colour may change until the opening is over. `!seat` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    /// Places the first stone, and starts as Black.
    First,
    /// Starts as White.
    Second,
}

impl Not for Seat {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A kind of [`Action`] that is open to the seat that acts. It prints as `place 3 stones`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Choice {
    /// Place this many stones.
    Place(usize),
    /// Exchange colours.
    Swap,
    /// Declare a number of fifth moves, from 1 to this.
    Declare(usize),
    /// Offer this many fifth moves.
    Offer(usize),
    /// Choose one of the fifth moves on offer.
    Choose,
}

impl Choice {
    pub(super) fn admits(self, action: &Action) -> bool {
        match (self, action) {
            (Self::Place(count), Action::Place(points))
            | (Self::Offer(count), Action::Offer(points)) => points.len() == count,
            (Self::Declare(most), Action::Declare(count)) => (1..=most).contains(count),
            (Self::Swap, Action::Swap) | (Self::Choose, Action::Choose(_)) => true,
            _ => false,
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(1) => write!(f, "place a stone"),
            Self::Place(count) => write!(f, "place {count} stones"),
            Self::Swap => write!(f, "swap"),
            Self::Declare(most) => write!(f, "declare 1 to {most} fifth moves"),
            Self::Offer(1) => write!(f, "offer a fifth move"),
            Self::Offer(count) => write!(f, "offer {count} fifth moves"),
            Self::Choose => write!(f, "choose one of the offered moves"),
        }
    }
}

/// One step of an opening, written `h8 h9 j10`, `swap`, `declare 2`, `offer g7 j9` or `choose g7`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Places stones in alternating colours, from the colour to move.
    Place(Vec<Point>),
    /// Takes the colour that moved last, and leaves the next stone to the opponent.
    Swap,
    /// Says how many fifth moves Black must offer.
    Declare(usize),
    /// Offers fifth moves, no two of them symmetric.
    Offer(Vec<Point>),
    /// Makes one of the offers the fifth move.
    Choose(Point),
    /// Gives the turn away, which is possible only once the opening is over.
    Pass,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spaced = |points: &[Point]| points.iter().map(Point::to_string).collect::<Vec<_>>();
        match self {
            Self::Place(points) => write!(f, "{}", spaced(points).join(" ")),
            Self::Swap => write!(f, "swap"),
            Self::Declare(count) => write!(f, "declare {count}"),
            Self::Offer(points) => write!(f, "offer {}", spaced(points).join(" ")),
            Self::Choose(point) => write!(f, "choose {point}"),
            Self::Pass => write!(f, "pass"),
        }
    }
}

impl FromStr for Action {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<Self, OpeningError> {
        let text = text.trim();
        let bad = || OpeningError::BadAction(excerpt(text));
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("", _) => Err(bad()),
            ("swap", "") => Ok(Self::Swap),
            ("pass", "") => Ok(Self::Pass),
            ("declare", count) => count.parse().map(Self::Declare).map_err(|_| bad()),
            ("offer", points) => Ok(Self::Offer(parse_moves(points)?)),
            ("choose", point) => Ok(Self::Choose(point.parse()?)),
            _ => parse_moves(text).map(Self::Place).map_err(|_| bad()),
        }
    }
}
