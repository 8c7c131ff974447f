//! How Pentad's JSON names a position.
//!
//! An object about a plain game has version 1. Any other has version 2, so that a reader which
//! knows nothing of setups and passes refuses it.

use std::{borrow::Cow, fmt};

use anyhow::{Result, bail, ensure};
use pentad_core::game::{Colour, Move, Point, Position, Rule, Setup, Size};
use pentad_records::Reader;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{Error, SeqAccess, Visitor, value::SeqAccessDeserializer},
};

use crate::{
    OpeningName,
    fault::{Blame, Fault},
};

/// The fields by which a request gives a position.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PositionFields {
    #[schemars(with = "Rule", skip_serializing_if = "Option::is_none")]
    rule: Option<Rule>,
    size: Size,
    setup: Option<Stones>,
    /// The moves since the setup, or since the empty board.
    position: Moves,
}

/// The fields by which a result names its position's start.
#[derive(Serialize, JsonSchema)]
pub struct About {
    /// The version of this object: 2 with a setup or a pass, or else 1.
    version: u64,
    rule: Rule,
    size: Size,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<Stones>,
}

/// Any stones, and the side to move.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Setup")]
pub struct Stones {
    #[serde(default)]
    black: Vec<Point>,
    #[serde(default)]
    white: Vec<Point>,
    /// Stones that belong to neither side.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dead: Vec<Point>,
    to_move: Colour,
}

impl PositionFields {
    pub fn position(self) -> Result<Position, Fault> {
        self.position_under(None)
    }

    /// The position, under `usual` unless the request names a rule. A named opening is renju's.
    pub fn position_under(self, usual: Option<Rule>) -> Result<Position, Fault> {
        let Moves(opening, moves) = self.position;
        if moves.len() > Reader::MAX_DEPTH {
            let cause = format!("over the limit of {} moves", Reader::MAX_DEPTH);
            return Err(Fault::in_field("position", cause));
        }
        let rule = self.rule.or(usual).or(opening.map(|_| Rule::Renju)).unwrap_or_default();
        let mut position = start(rule, self.size, self.setup).position().blame("setup")?;
        let named = opening.into_iter().flat_map(|name| name.moves(self.size)).map(Move::Play);
        named.chain(moves).try_for_each(|turn| position.make(turn)).blame("position")?;
        Ok(position)
    }
}

impl About {
    pub fn of(position: &Position) -> Self {
        let (rule, size) = (position.rule(), position.size());
        Self { version: version(position), rule, size, setup: Stones::of(position) }
    }
}

impl Stones {
    /// What a position started from, unless it is a plain game.
    pub fn of(position: &Position) -> Option<Self> {
        let Setup { black, white, dead, to_move, .. } = position.start();
        (!position.is_plain_game()).then_some(Self { black, white, dead, to_move })
    }
}

fn start(rule: Rule, size: Size, stones: Option<Stones>) -> Setup {
    let mut setup = Setup::new(rule, size);
    if let Some(Stones { black, white, dead, to_move }) = stones {
        (setup.black, setup.white, setup.dead, setup.to_move) = (black, white, dead, to_move);
    }
    setup
}

/// The position that an object of this version has in a file.
pub fn stored(
    version: u64,
    (rule, size): (Rule, Size),
    stones: Option<Stones>,
    moves: &[Move],
) -> Result<Position> {
    ensure!(version >= 2 || stones.is_none(), "it has a setup, which needs version 2");
    let setup = start(rule, size, stones);
    setup.check()?;
    let mut position = setup.position()?;
    moves.iter().try_for_each(|&turn| position.make(turn))?;
    Ok(position)
}

/// The version of an object about this position.
pub fn version(position: &Position) -> u64 {
    if position.is_plain_game() { 1 } else { 2 }
}

/// Refuses a version that this release does not know.
pub fn check_version(version: u64) -> Result<()> {
    match version {
        0 => bail!("it has version 0, and the first is 1"),
        1 | 2 => Ok(()),
        _ => bail!("it has version {version}, which needs a newer Pentad"),
    }
}

/// Refuses a position in which there is no move to make.
pub fn check_open(position: &Position) -> Result<(), Fault> {
    position.game_result().map_or(Ok(()), |_| Err(Fault::in_field("position", "the game is over")))
}

/// Moves as people type them, or as a list.
#[derive(Default)]
struct Moves(Option<OpeningName>, Vec<Move>);

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Moves {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"moves, as "h8i9" or ["h8", "i9"]"#)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self, E> {
        let (name, rest) = OpeningName::starting(text).unzip();
        Ok(Self(name, Move::parse_line(rest.unwrap_or(text)).map_err(E::custom)?))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(|moves| Self(None, moves))
    }
}

impl JsonSchema for Moves {
    fn schema_name() -> Cow<'static, str> {
        "Moves".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "Such as `h8i9`, `h8 pass i9`, `kagetsu g7` or a list.",
            "anyOf": [{ "type": "string" }, generator.subschema_for::<Vec<Move>>()]
        })
    }
}
