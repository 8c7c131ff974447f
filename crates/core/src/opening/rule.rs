use std::{fmt, str::FromStr};

use super::{OpeningError, error::excerpt};
use crate::game::Size;

/// How the first stones are placed and the colours are settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpeningRule {
    /// The first player places three stones. The second takes either colour, or places two more
    /// and lets the first take either colour.
    Swap2,
    /// The first player places three central stones, and the second may swap. White plays the
    /// fourth move, Black offers two fifth moves, and White chooses one.
    Rif,
    /// Like [`Rif`](Self::Rif), but with the fourth move White declares how many fifth moves are
    /// to be offered, up to eight, and Black may then swap.
    Soosorv8,
    /// The first five moves lie in growing central squares, and a swap may follow each. Instead of
    /// swapping or playing the fifth move, Black may offer ten, anywhere, for White to choose from.
    Taraguchi10,
    /// Like [`Rif`](Self::Rif), but with the three stones the first player declares how many fifth
    /// moves are to be offered, up to twelve.
    Yamaguchi,
}

impl OpeningRule {
    /// Every opening rule.
    pub const ALL: &[Self] =
        &[Self::Swap2, Self::Rif, Self::Soosorv8, Self::Taraguchi10, Self::Yamaguchi];

    /// The name that commands and files use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Swap2 => "swap2",
            Self::Rif => "rif",
            Self::Soosorv8 => "soosorv-8",
            Self::Taraguchi10 => "taraguchi-10",
            Self::Yamaguchi => "yamaguchi",
        }
    }

    /// How many of the first moves lie in the central squares of side 1, 3, 5, 7 and 9.
    pub(super) const fn central_moves(self) -> usize {
        match self {
            Self::Swap2 => 0,
            Self::Rif | Self::Soosorv8 | Self::Yamaguchi => 3,
            Self::Taraguchi10 => 5,
        }
    }

    /// Nine holds the largest central square, and twelve distinct offers in any position.
    pub(super) const fn min_side(self) -> u8 {
        match self {
            Self::Swap2 => Size::MIN_SIDE,
            Self::Rif | Self::Soosorv8 | Self::Taraguchi10 | Self::Yamaguchi => 9,
        }
    }
}

impl FromStr for OpeningRule {
    type Err = OpeningError;

    /// Takes a rule's name, and also the spelling `soosyrv-8`.
    fn from_str(text: &str) -> Result<Self, OpeningError> {
        let name = text.to_ascii_lowercase().replace("soosyrv", "soosorv");
        let rule = Self::ALL.iter().copied().find(|rule| rule.name() == name);
        rule.ok_or_else(|| OpeningError::BadRule(excerpt(text)))
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl serde::Serialize for OpeningRule {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for OpeningRule {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for OpeningRule {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "OpeningRule".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "string", "enum": Self::ALL })
    }
}
