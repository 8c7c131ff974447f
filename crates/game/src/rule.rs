use std::{fmt, str::FromStr};

use super::{Colour, GameError, error::excerpt};

/// What wins a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row.
    #[default]
    Freestyle,
    /// Exactly five.
    Standard,
    /// Black needs exactly five and may not make an overline, a double four or a double three.
    Renju,
    /// Six or more, or five not sealed by opposing stones at both ends.
    Caro,
    /// Exactly five, not sealed at both ends.
    CaroExact,
}

/// An unbroken row of one colour. Opposing stones at both ends seal it; the edge seals nothing.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Run {
    pub colour: Colour,
    pub len: u8,
    pub sealed: bool,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] =
        &[Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::CaroExact];

    /// The name that commands and files use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroExact => "caro-exact",
        }
    }

    /// The value of the protocol's `INFO rule`.
    pub const fn number(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::Caro => 8,
            Self::CaroExact => 9,
        }
    }

    /// The rule for any mix of the protocol's bits: 1 exactly five, 4 renju, 8 caro.
    /// Renju overrides the others, and bits that do not say what wins are ignored.
    pub const fn from_number(bits: u64) -> Self {
        match (bits & 4 != 0, bits & 8 != 0, bits & 1 != 0) {
            (true, _, _) => Self::Renju,
            (_, true, true) => Self::CaroExact,
            (_, true, false) => Self::Caro,
            (_, false, true) => Self::Standard,
            (_, false, false) => Self::Freestyle,
        }
    }

    /// Whether some points are forbidden to this colour.
    #[inline]
    pub const fn restricts(self, colour: Colour) -> bool {
        matches!((self, colour), (Self::Renju, Colour::Black))
    }

    #[doc(hidden)]
    #[inline]
    pub const fn wins(self, Run { colour, len, sealed }: Run) -> bool {
        match (self, colour) {
            (Self::Freestyle, _) | (Self::Renju, Colour::White) => len >= 5,
            (Self::Standard, _) | (Self::Renju, Colour::Black) => len == 5,
            (Self::Caro, _) => len > 5 || (len == 5 && !sealed),
            (Self::CaroExact, _) => len == 5 && !sealed,
        }
    }
}

impl FromStr for Rule {
    type Err = GameError;

    /// Takes a rule's name or its protocol number.
    fn from_str(text: &str) -> Result<Self, GameError> {
        let is_meant = |rule: &Self| {
            text.eq_ignore_ascii_case(rule.name()) || text.parse() == Ok(rule.number())
        };
        Self::ALL.iter().copied().find(is_meant).ok_or_else(|| GameError::BadRule(excerpt(text)))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
