//! The game's small types, as JSON writes them.

use std::fmt;

use pentad_core::{game, opening};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{Error, SeqAccess, Visitor, value::SeqAccessDeserializer},
};

/// One of core's types that JSON holds as a string. Wrapped, it can have a schema.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Word<T>(pub T);

pub type Point = Word<game::Point>;
pub type Move = Word<game::Move>;
pub type Colour = Word<game::Colour>;
pub type Rule = Word<game::Rule>;
pub type OpeningRule = Word<opening::OpeningRule>;
pub type Seat = Word<opening::Seat>;

pub fn words<T>(values: impl IntoIterator<Item = T>) -> Vec<Word<T>> {
    values.into_iter().map(Word).collect()
}

pub fn values<T>(words: Vec<Word<T>>) -> Vec<T> {
    words.into_iter().map(|Word(value)| value).collect()
}

/// A board's size, which may also be given as a number.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Size(pub game::Size);

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let size = match Deserialize::deserialize(from)? {
            serde_json::Value::String(text) => text.parse(),
            other => other.to_string().parse(),
        };
        size.map(Self).map_err(Error::custom)
    }
}

/// Moves as people type them, or as a list.
#[derive(Default)]
pub struct Moves(pub Vec<game::Move>);

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(MovesVisitor).map(Self)
    }
}

struct MovesVisitor;

impl<'de> Visitor<'de> for MovesVisitor {
    type Value = Vec<game::Move>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"moves, as "h8i9" or ["h8", "i9"]"#)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        game::Move::parse_line(text).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }
}

/// The winner, or a draw.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Black,
    White,
    Draw,
}

impl From<game::Outcome> for Outcome {
    fn from(outcome: game::Outcome) -> Self {
        match outcome {
            game::Outcome::Win(game::Colour::Black) => Self::Black,
            game::Outcome::Win(game::Colour::White) => Self::White,
            game::Outcome::Draw => Self::Draw,
        }
    }
}

impl From<Outcome> for game::Outcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Black => Self::Win(game::Colour::Black),
            Outcome::White => Self::Win(game::Colour::White),
            Outcome::Draw => Self::Draw,
        }
    }
}
