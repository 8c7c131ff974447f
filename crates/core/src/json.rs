//! How Pentad's JSON formats carry a setup, and a tree node by node.
//!
//! An object about a plain game keeps version 1. Any other has version 2, so that a reader which
//! knows nothing of setups and passes refuses it.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::game::{Colour, GameError, Move, Point, Position, Rule, Setup, Size};

/// The value of `setup`. The rule, the size and the moves since stand beside it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stones {
    #[serde(default)]
    black: Vec<Point>,
    #[serde(default)]
    white: Vec<Point>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dead: Vec<Point>,
    to_move: Colour,
}

impl Stones {
    /// What a position started from, unless it is a plain game.
    pub fn of(position: &Position) -> Option<Self> {
        let Setup { black, white, dead, to_move, .. } = position.start();
        (!position.is_plain_game()).then_some(Self { black, white, dead, to_move })
    }
}

/// The position that `moves` lead to, from `stones` or else from the empty board.
pub fn position(
    rule: Rule,
    size: Size,
    stones: Option<&Stones>,
    moves: &[Move],
) -> Result<Position, GameError> {
    let setup = match stones.cloned() {
        Some(Stones { black, white, dead, to_move }) => {
            let mut setup = Setup::new(rule, size);
            (setup.black, setup.white, setup.dead, setup.to_move) = (black, white, dead, to_move);
            setup
        }
        None => Setup::new(rule, size),
    };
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

/// Refuses an object that a reader of version 1 would take for another position.
pub fn check_setup(version: u64, stones: Option<&Stones>) -> Result<()> {
    ensure!(version >= 2 || stones.is_none(), "it has a setup, which needs version 2");
    Ok(())
}

/// The fields by which an analysis names its position.
pub(crate) fn about(position: &Position) -> serde_json::Value {
    let mut object = serde_json::json!({
        "version": version(position),
        "rule": position.rule(),
        "size": position.size(),
        "moves": position.history(),
    });
    if let Some(stones) = Stones::of(position) {
        object["setup"] = serde_json::json!(stones);
    }
    object
}

/// The moves since the start as people type them: `h8i9`, or with spaces if one is a pass.
pub fn moves_text(position: &Position) -> String {
    let history = position.history();
    let gap = if history.contains(&Move::Pass) { " " } else { "" };
    history.iter().map(Move::to_string).collect::<Vec<_>>().join(gap)
}
